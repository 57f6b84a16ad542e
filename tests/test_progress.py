import json
import random
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest
from test_views import controls

import dicelib as dl
from dicelib import views
from dicelib.practice.history import next_exercise, standings
from dicelib.practice.progress import Progress, read_file
from dicelib.practice.sitting import Sitting
from dicelib.views.widgets.exercise import ExercisePanel


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.setenv("DICELIB_PROGRESS", str(tmp_path / "mine.jsonl"))
    return tmp_path / "mine.jsonl"


def sit(name="yahtzee-two-pair"):
    return Sitting(dl.exercise(name), Progress())


def test_one_slip_costs_one_mark():
    sitting = sit()
    verdicts = [sitting.answer(i, typed) for i, typed in enumerate(["6x5", "4", "30", "3600", "3600/7776"])]
    assert verdicts[0].mistake == "equal groups put in order"
    assert [v.followed for v in verdicts] == [False, False, False, True, True]
    assert (sitting.marks, sitting.solved) == (4, False)
    for i, typed in [(0, "15"), (3, "1800"), (4, "25/108")]:
        sitting.answer(i, typed)
    assert (sitting.marks, sitting.solved) == (5, True)


def test_only_marked_answers_cost_an_attempt():
    sitting = sit("at-least-one")
    for typed in ["", "what?", "0.33", "3/8", "3/8"]:
        sitting.answer(0, typed)
    assert sitting.attempts == 1


def test_an_exercise_comes_back_as_it_was_left(file):
    first = sit()
    first.reveal()
    first.try_another()
    first.answer(0, "7")
    first.hint()
    back = sit()
    assert back.exercise.given == first.exercise.given != {"f": 6}
    assert (back.parts, back.attempts, back.revealed) == (first.parts, 1, False)
    assert Sitting(dl.exercise("yahtzee-two-pair", 999), Progress()).attempts == 0


def test_copying_the_solution_is_not_solving(file):
    sitting = sit("outcomes")
    sitting.reveal()
    sitting.answer(0, "8^4")
    assert not standings(Progress().records())["outcomes"].solved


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
    panel.act(lambda: panel.sitting.answer(0, "4096"))
    assert "Solved" in panel.body.value and reason in panel.body.value
    assert file.read_text() == text


def test_a_read_only_folder(file, monkeypatch):
    def refuse(*_, **__):  # chmod would not stop a test that runs as root
        raise PermissionError(13, "Permission denied")

    panel = ExercisePanel(dl.exercise("outcomes"))
    monkeypatch.setattr(Path, "open", refuse)
    panel.act(lambda: panel.sitting.answer(0, "4096"))
    assert "Solved" in panel.body.value and "not saving" in panel.body.value


def test_version_1_as_documented_still_opens(file):
    documented = (Path(__file__).parents[1] / "docs" / "progress.md").read_text(encoding="utf-8")
    file.write_text("\n".join(line for line in documented.splitlines() if line.startswith('{"version"')))
    assert read_file(file).damaged == 0 and sit("outcomes").solved
    assert json.loads(file.read_text().splitlines()[0])["version"] == 1


def test_hints_then_the_solution_then_another():
    panel = ExercisePanel(dl.exercise("outcomes"))

    def offered():
        return [b.description for b in (panel.hint, panel.solution, panel.another) if b.layout.display != "none"]

    for expected, button in [("Hint", panel.hint)] * 2 + [
        ("Show solution", panel.solution),
        ("Try another", panel.another),
    ]:
        assert offered() == [expected]
        button.click()
    assert offered() == ["Hint"] and panel.sitting.exercise.seed > 0


@pytest.mark.parametrize("name", dl.exercise_names())
def test_every_exercise_widget_can_be_worked(name):
    panel = ExercisePanel(dl.exercise(name))
    for box in panel.boxes.values():
        box.value = "<img src=x>"
    for button in [c for c in controls(panel) if hasattr(c, "click") and c is not panel.another]:
        button.click()
    page = "".join(c.value for c in controls(panel) if type(c).__name__ == "HTML")
    assert "Answer:" in page and "<img src=x" not in page and not panel.problem.value


def test_mixed_practice_favours_weak_skills(file):
    for typed in "1234":
        sit("committee").answer(0, typed)
    sit("podium").answer(0, "504")
    records, chance = Progress().records(), random.Random(1)
    drawn = Counter(next_exercise(records, None, chance).name for _ in range(400))
    assert drawn["committee"] > 3 * drawn["line-up"] > 3 * drawn["podium"]
    assert "A committee" in views.ProgressView().body.value


def test_the_rehearsed_wrong_answer_is_not_held_against_anyone(file):
    for typed in ("12", "36"):
        sit("warm-up").answer(0, typed)
    standing = standings(Progress().records())["warm-up"]
    assert (standing.solved, standing.wrong, standing.mistakes) == (True, 0, {})


def test_every_topic_can_be_practised():
    practice = views.Practice(seed=1)
    for practice.topic.index in range(1, len(practice.topic.options)):
        practice.next.click()
        assert practice.current.sitting.exercise.name in dl.exercise_names(practice.topic.value)
