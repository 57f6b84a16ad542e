import errno
import json
import random
import subprocess
import sys
from collections import defaultdict
from fractions import Fraction
from itertools import product
from pathlib import Path

import pytest
from widgets.test_views import controls

import dicelib as dl
from dicelib import views
from dicelib.classroom.report import read_report
from dicelib.practice.exercise import entries, own_exercise
from dicelib.practice.marks import Marks
from dicelib.practice.progress import MemoryStore, Progress, read_file, use_progress
from dicelib.practice.questions.marking import Mistake
from dicelib.practice.schedule import Schedule, next_exercise
from dicelib.practice.work import ExerciseAttempt
from dicelib.views.notation import prose
from dicelib.views.widgets.exercises.exercise import ExercisePanel


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.setenv("DICELIB_PROGRESS", str(tmp_path / "mine.jsonl"))
    return tmp_path / "mine.jsonl"


def sit(name="yahtzee-two-pair"):
    return ExerciseAttempt(dl.exercise(name), Progress())


def test_one_slip_costs_one_mark():
    attempt = sit()
    verdicts = [attempt.answer(i, typed) for i, typed in enumerate(["6x5", "4", "30", "3600", "3600/7776"])]
    assert verdicts[0].mistake == "equal groups put in order"
    assert [v.followed for v in verdicts] == [False, False, False, True, True]
    assert (attempt.marks, attempt.solved) == (4, False)
    for i, typed in [(0, "15"), (3, "1800"), (4, "25/108")]:
        attempt.answer(i, typed)
    assert (attempt.marks, attempt.solved) == (5, True)


def test_only_marked_answers_cost_an_attempt():
    attempt = sit("at-least-one")
    for typed in ["", "what?", "0.33", "3/8", "3/8"]:
        attempt.answer(0, typed)
    assert attempt.attempts == 1


def test_an_exercise_comes_back_as_it_was_left(file):
    first = sit()
    first.reveal()
    first.try_another()
    first.answer(0, "7")
    first.hint()
    back = sit()
    assert back.exercise.given == first.exercise.given != {"f": 6}
    assert (back.parts, back.attempts, back.revealed) == (first.parts, 1, False)
    assert ExerciseAttempt(dl.exercise("yahtzee-two-pair", 999), Progress()).attempts == 0


def test_copying_the_solution_is_not_solving(file):
    attempt = sit("outcomes")
    attempt.reveal()
    attempt.answer(0, "8^4")
    assert not Marks(Progress().records()).work["outcomes"].solved


def test_checking_from_code_saves_nothing_and_saved_output_holds_no_progress(file):
    fresh = dl.exercise("outcomes")._repr_mimebundle_()["text/html"]
    dl.exercise("outcomes").questions[0].check("4096")
    assert not file.exists()
    sit("outcomes").answer(0, "4096")
    assert dl.exercise("outcomes")._repr_mimebundle_()["text/html"] == fresh
    assert "8 faces" in fresh and "4096" not in fresh.replace(",", "")


def test_two_writers_lose_nothing(file):
    script = "from dicelib.practice.progress import *\nfor i in range(150): Progress().add('name', name=str(i))"
    writers = [subprocess.Popen([sys.executable, "-c", script]) for _ in range(3)]
    assert [writer.wait() for writer in writers] == [0, 0, 0]
    assert len(read_file(file).records) == 450


@pytest.mark.parametrize(
    "damage", [b'{"version": 1, "id": "ab', b'{"ver', b"\0\0\0\0", b'{"version": 1, "event": []}\n']
)
@pytest.mark.parametrize("before", [0, 1])
def test_a_damaged_line_costs_only_itself(file, damage, before):
    for _ in range(before):
        sit("outcomes").answer(0, "1")
    with file.open("ab") as out:
        out.write(damage)
    sit("outcomes").answer(0, "4096")
    contents = read_file(file)
    assert (len(contents.records), contents.damaged, sit("outcomes").solved) == (before + 1, 1, True)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_again_by_notepad(file, encoding):
    sit("outcomes").answer(0, "½")
    file.write_text(file.read_text(), encoding=encoding, newline="\r\n")
    sit("outcomes").answer(0, "4096")
    assert [record["typed"] for record in read_file(file).records] == ["½", "4096"]


@pytest.mark.parametrize(("text", "reason"), [('{"version": 2}\n', "newer"), ("Name\nAl\n", "not a progress file")])
def test_other_files_are_left_untouched(file, text, reason):
    file.write_text(text)
    panel = ExercisePanel(dl.exercise("outcomes"))
    panel.act(lambda: panel.attempt.answer(0, "4096"))
    assert "Solved" in panel.body.value and reason in panel.body.value
    assert file.read_text() == text


def test_a_read_only_folder(file, monkeypatch):
    def refuse(*_, **__):  # chmod would not stop a test that runs as root
        raise PermissionError(13, "Permission denied")

    panel = ExercisePanel(dl.exercise("outcomes"))
    monkeypatch.setattr(Path, "open", refuse)
    panel.act(lambda: panel.attempt.answer(0, "4096"))
    assert "Solved" in panel.body.value and "not saving" in panel.body.value


def test_version_1_as_documented_still_opens(file):
    documented = (Path(__file__).parents[2] / "docs" / "internals.md").read_text(encoding="utf-8")
    file.write_text("\n".join(line for line in documented.splitlines() if line.startswith('{"version"')))
    assert read_file(file).damaged == 0 and sit("outcomes").solved
    assert json.loads(file.read_text().splitlines()[0])["version"] == 1


def page(panel):
    return "".join(c.value for c in controls(panel) if type(c).__name__ == "HTML")


def offered(panel):
    buttons = (panel.hint, panel.solution, panel.another)
    return [b.description for b in buttons if b.layout.display != "none" and not b.disabled]


def give(panel, *answers):
    for index, typed in enumerate(answers):
        panel.act(lambda: panel.attempt.answer(index, typed))  # noqa: B023


def solve(panel):
    give(panel, *(question.model_answer for question in panel.attempt.exercise.questions))


def test_hints_then_the_solution_then_another():
    panel = ExercisePanel(dl.exercise("outcomes"))
    for expected, button in [("Hint", panel.hint)] * 2 + [
        ("Show solution", panel.solution),
        ("Try another", panel.another),
    ]:
        assert offered(panel) == [expected]
        button.click()
    assert offered(panel) == ["Hint"] and panel.attempt.exercise.seed > 0


@pytest.mark.sweep
@pytest.mark.parametrize("name", dl.exercise_names())
def test_every_exercise_widget_can_be_worked(name):
    panel = ExercisePanel(dl.exercise(name))
    for box in panel.boxes.values():
        box.value = "<img src=x>"
    for button in [c for c in controls(panel) if hasattr(c, "click") and c is not panel.another]:
        button.click()
    assert "Answer:" in page(panel) and not panel.problem.value


def test_words_from_a_question_or_a_file_stay_text(file):
    tag = "<img src=x>"
    question = dl.Question(f"Prompt {tag}", 4, hints=f"Hint {tag}", mistakes=[Mistake(f"Name {tag}", 5, f"Why {tag}")])
    panel = ExercisePanel(own_exercise(question))
    panel.hint.click()
    give(panel, "5")
    shown = page(panel) + page(views.ProgressView())
    assert "<img src" not in shown
    for start in ("Prompt", "Hint", "Why", "Name"):
        assert f"{start} &lt;img src" in shown


def test_later_parts_are_marked_again(file):
    panel = ExercisePanel(dl.exercise("yahtzee-two-pair"))
    give(panel, "15", "5", "30", "15*5*30", "2250/7776")
    assert panel.attempt.marks == 4
    give(panel, "15", "4")
    for attempt in (panel.attempt, sit()):
        assert [part.verdict.status for part in attempt.parts] == ["correct"] * 3 + ["wrong", "correct"]
        assert attempt.parts[4].verdict.followed and (attempt.attempts, attempt.solved) == (6, False)
    assert "4 of 5 marks" in panel.body.value


def test_parts_answered_in_two_tabs(file):
    one, two = (ExercisePanel(dl.exercise("yahtzee-two-pair"), Progress()) for _ in range(2))
    give(one, "15", "4", "30")
    for index, typed in [(0, "99"), (3, "1800"), (4, "25/108")]:
        two.act(lambda: two.attempt.answer(index, typed))  # noqa: B023
    assert "Solved" in two.body.value and two.boxes[0].value == "15"
    assert Marks(Progress().records()).work["yahtzee-two-pair"].solved


def test_a_solution_seen_in_another_tab_counts(file):
    one, two = sit("outcomes"), sit("outcomes")
    one.reveal()
    two.answer(0, "4096")
    assert two.helped and not Marks(Progress().records()).work["outcomes"].solved


START = ("15", "4", "30")


def as_released(file, name, *moves):
    """Write answers (part, typed, status, solved) and solutions (None) as release 1.0 did, all in one second."""
    lines = []
    for number, move in enumerate(moves):
        record = {"version": 1, "id": f"{99 - number}", "time": "2027-01-11T09:30:05+00:00", "event": "solution"}
        if move:
            record |= {"event": "answer", **dict(zip(("part", "typed", "status", "solved"), move, strict=True))}
        lines.append(json.dumps({**record, "exercise": name, "seed": 0}) + "\n")
    file.write_text("".join(lines))


@pytest.mark.parametrize(
    ("name", "moves", "solved"),
    [
        ("yahtzee-two-pair", [(i, t, "correct", False) for i, t in enumerate([*START, "1800", "25/108"])], True),
        ("yahtzee-two-pair", [(i, t, "correct", False) for i, t in enumerate([*START, "2250", "25/108"])], False),
        ("outcomes", [None, (0, "4096", "correct", True)], True),
        ("outcomes", [None, (0, "4096", "correct", False)], False),
        ("outcomes", [(0, "4096", "correct", True), (0, "1", "wrong", False), None], True),
    ],
)  # fmt: skip
def test_the_page_and_the_report_agree_on_released_files(file, name, moves, solved):
    as_released(file, name, *moves)
    said = ExercisePanel(dl.exercise(name)).body.value
    assert ("solved" in said.lower()) == read_report(file.parent).pupils[0].work[name].solved == solved


def test_an_exercise_with_no_variants_starts_afresh(file):
    panel = ExercisePanel(dl.exercise("ship-within-three"))
    panel.act(panel.attempt.reveal)
    solve(panel)
    assert offered(panel) == ["Start afresh"] and not Marks(Progress().records()).work["ship-within-three"].solved
    panel.another.click()
    panel = ExercisePanel(dl.exercise("ship-within-three"))
    assert offered(panel) == ["Hint"] and not panel.boxes[0].value and "Answer:" not in page(panel)
    solve(panel)
    assert "Solved" in panel.body.value and Marks(Progress().records()).work["ship-within-three"].solved


def test_a_wrong_prediction_is_not_worth_another_go(file):
    for name in ("predict-teams", "flaw-handshakes"):
        question = dl.exercise(name).questions[0]
        sit(name).answer(0, next(letter for letter in question.options if letter != question.answer))
    table = views.ProgressView().body.value
    assert prose(dl.exercise("flaw-handshakes").title) in table
    assert prose(dl.exercise("predict-teams").title) not in table


def test_try_another_still_says_that_the_lessons_version_was_solved(file):
    panel = ExercisePanel(dl.exercise("outcomes"))
    solve(panel)
    panel.another.click()
    for each in (panel, ExercisePanel(dl.exercise("outcomes"))):
        assert "solved the lesson's version" in each.body.value and not each.attempt.solved


def test_practice_avoids_recent_variants_and_the_lessons_own():
    progress, chance, drawn = Progress(store=MemoryStore()), random.Random(3), defaultdict(list)
    for _ in range(60):
        chosen = next_exercise(Schedule(progress.records()), 2, chance)
        progress.add("another", exercise=chosen.name, seed=chosen.seed, origin=chosen.seed, topic=2)
        assert chosen.given not in [dl.exercise(chosen.name).given, *drawn[chosen.name][-3:]]
        drawn[chosen.name].append(chosen.given)


def test_try_another_goes_round_the_variants():
    attempt, drawn = sit("flaw-handshakes"), []  # it has five
    for _ in range(8):
        attempt.try_another()
        drawn.append(repr(attempt.exercise.given))
    assert len(set(drawn)) == 4 and drawn[:4] == drawn[4:]


def test_practice_keeps_its_question_and_its_count(file):
    practice = views.Practice(seed=1)
    practice.topic.value = 2
    solve(practice.current)
    assert "1 question done, 1 solved" in practice.body.value
    assert practice.current.another.layout.display == "none"
    practice.next.click()
    practice.current.act(practice.current.attempt.reveal)
    assert "2 questions done, 1 solved" in practice.body.value
    practice.next.click()
    back = views.Practice(seed=2)
    assert back.current.attempt.exercise.seed == practice.current.attempt.exercise.seed
    assert back.topic.value == 2 and "2 questions done, 1 solved" in back.body.value
    assert back.still() == practice.still() and read_file(file).damaged == 0


def test_an_answer_is_saved_once_the_disk_has_room(file, monkeypatch):
    real_open = Path.open

    def full(path, mode="r", *rest, **options):
        if "a" in mode:
            raise OSError(errno.ENOSPC, "No space left on device")
        return real_open(path, mode, *rest, **options)

    first, second = ExercisePanel(dl.exercise("outcomes")), ExercisePanel(dl.exercise("podium"))
    with monkeypatch.context() as patch:
        patch.setattr(Path, "open", full)
        give(first, "4096")
    assert "No space left" in first.body.value and not file.exists()
    give(second, "504")
    assert [record["typed"] for record in read_file(file).records] == ["4096", "504"]
    assert "not saving" not in second.body.value


@pytest.mark.parametrize("code", [errno.ENOLCK, errno.EOPNOTSUPP])
def test_a_share_with_no_locks(file, monkeypatch, code):
    def refuse(*_):
        raise OSError(code, "No locks")

    if sys.platform != "win32":
        monkeypatch.setattr("fcntl.flock", refuse)
    sit("outcomes").answer(0, "4096")
    assert len(read_file(file).records) == 1


def test_any_store_will_do_and_its_records_are_put_in_order(file):
    store = MemoryStore()
    late = {"version": 1, "id": "a", "time": "2999-01-01T00:00:00+00:00", "event": "name", "name": "Late"}
    early = {**late, "id": "b", "time": "2999-01-01T00:30:00+01:00", "name": "Early"}
    store.append([late, early, late, {**late, "id": "c", "time": "noon", "name": "Untimed"}])
    use_progress(Progress("Ada", store))
    try:
        give(ExercisePanel(dl.exercise("outcomes")), "4096")
    finally:
        use_progress(None)
    assert [record["name"] for record in Progress(store=store).records()] == ["Early", "Late", "Untimed", "Ada"]
    assert not file.exists()


@pytest.mark.parametrize(("typed", "said"), [("1001", "too large"), ("3", "too small")])
def test_a_wrong_answer_with_no_known_cause_is_told_which_way_it_is_out(typed, said):
    verdict = dl.Question("How many rolls of two dice are there?", 36).check(typed)
    assert said in verdict.message and verdict.mistakes == ()


def test_a_wrong_answer_is_offered_the_question_in_parts(file):
    panel = ExercisePanel(own_exercise(dl.event_question("5d6", "exactly two sixes")))
    offer, breakdown = panel._offers[0], panel._breakdowns[0]
    assert offer.layout.display == "none"
    panel.act(lambda: panel._answer(0, "0.777"))
    assert offer.layout.display != "none"
    offer.click()
    (in_parts,) = breakdown.children
    answers = [question.answer for question in in_parts.attempt.exercise.questions]
    ways = sum(roll.count(6) == 2 for roll in product(range(1, 7), repeat=5))
    assert len(answers) > 2 and answers[-2:] == [ways, Fraction(ways, 6**5)]
    in_parts.attempt.answer(0, "10")
    assert [record["event"] for record in Progress().records()] == ["answer", "hint"]


def test_the_rehearsed_wrong_answer_is_not_held_against_anyone(file):
    for typed in ("12", "36"):
        sit("warm-up").answer(0, typed)
    standing = Marks(Progress().records()).work["warm-up"]
    assert (standing.solved, standing.wrong, standing.mistakes) == (True, 0, {})


def test_every_topic_can_be_practised():
    practice = views.Practice(seed=1)
    for practice.topic.value in range(1, max(entry.lesson or 0 for entry in entries().values()) + 1):
        practice.next.click()
        assert practice.current.attempt.exercise.name in dl.exercise_names(practice.topic.value)
