"""Homework and tests, and a teacher's questions in Practice."""

import random
from itertools import product

import pytest

from diceclass.course.contents import pages_in
from diceclass.site.browser import controls
from dicelib import views
from dicelib.practice.assignments import Attempt, assignment_seed
from dicelib.practice.course import current_course
from dicelib.practice.history import topic_number
from dicelib.practice.marks import Marks
from dicelib.practice.progress import FileStore, MemoryStore, Progress, read_file, use_progress
from dicelib.practice.schedule import Schedule
from dicelib.text.errors import DiceError

QUESTIONS = """
topic = "Spinners <b>"

[[exercise]]
name = "spins"
title = "Spins"
level = "stretch"
numbers = { f = [3, 4, 5, 7, 8, 9, 11] }
intro = "A spinner has {f} sides."

[[exercise.part]]
prompt = "How many results can two spins give?"
answer = "{f}^2"
marks = 2
hints = ["Multiply."]

[[exercise.part]]
prompt = "What is the chance that they match?"
answer = "1/{f}"

[[exercise]]
name = "coins"
title = "Coins"
prompt = "How many results can three coins give?"
answer = "8"

[[assignment]]
name = "week"
title = "This week"
exercises = ["coins", "outcomes"]

[[assignment]]
name = "unit"
title = "Unit test"
test = true
exercises = ["spins", "outcomes"]
"""


@pytest.fixture
def progress(tmp_path, monkeypatch):
    (tmp_path / "questions").mkdir()
    (tmp_path / "questions" / "mine.toml").write_text(QUESTIONS)
    (tmp_path / "questions" / "bad.toml").write_text("[[exercise")
    monkeypatch.chdir(tmp_path)
    progress = Progress("Ada O'Neil", FileStore(tmp_path / "work.jsonl"))
    use_progress(progress)
    yield progress
    use_progress(None)


def html(widget):
    return controls.draw(widget, live=False)


def sit():
    return views.Assignment("unit").questions.children[0]


def save(paper, place, typed):
    paper.boxes[place].value = typed
    paper.saves[place].click()


def pairs(paper):
    return len(list(product(range(paper.exam.exercises[0].given["f"]), repeat=2)))


def finish(paper):
    paper.finish.click()
    paper.confirm.click()


def test_a_pupil_has_one_seed_however_the_name_is_typed():
    assert assignment_seed("unit", "Ada O'Neil") == assignment_seed("unit", " ada  o’neil")
    assert len({assignment_seed(*pair) for pair in product(["unit", "week"], ["Ada", "Ben"])}) == 4


def test_no_question_shows_without_a_name_and_a_new_name_keeps_begun_work(progress):
    progress.learner = ""
    page = views.Assignment("unit")
    assert "spinner" not in html(page) and "not secure" in html(page)
    page.learner.value = "Ada"
    page.act(page._give_name)
    assert "spinner" in html(page) and "spinner" not in page.still()
    save(page.questions.children[0], (0, 0), "1")
    progress.add("name", name="Ben")
    assert sit().exam.exercises[0].seed == assignment_seed("unit", "Ada")


def test_right_wrong_and_imprecise_answers_look_alike_until_the_end(progress):
    pages, marks = set(), []
    for typed in ("0.111", "0.11", "0.777"):
        progress.store = MemoryStore()
        progress.learner = next(
            name
            for name in map(str, range(99))
            if current_course().entry("spins").pick(assignment_seed("unit", name)).given["f"] == 9
        )
        paper = sit()
        save(paper, (0, 1), typed)
        pages.add((html(paper) + html(views.ProgressView())).replace(f'"{typed}"', "").replace(f"{typed}<", "<"))
        assert Marks(progress.records()).work == {}
        finish(paper)
        marks.append((Marks(progress.records()).score(paper.exam.assignment).marks, progress.records()[-1]["status"]))
    assert len(pages) == 1
    assert marks == [(1, "correct"), (0, "imprecise"), (0, "wrong")]


def test_a_second_tab_gives_no_second_attempt_but_an_unreadable_answer_is_free(progress):
    one, other, late = sit(), sit(), sit()
    save(one, (0, 0), "3 +* (")
    assert "3 +* (" in one.forms[0].replies[0].value and progress.records() == []
    save(one, (0, 0), "1")
    save(other, (0, 0), str(pairs(other)))
    assert other.boxes[0, 0].value == "1" and sit().boxes[0, 0].disabled
    one.finish.click()
    assert "no saved answer to 1<b>(b)</b> or 2." in one.body.value and "Answer:" not in html(one)
    one.confirm.click()
    save(late, (0, 1), f"1/{late.exam.exercises[0].given['f']}")
    assert "Finished: 0 of 4 marks" in late.body.value and "Answer:" in html(late)
    assert [record["event"] for record in progress.records()] == ["test-answer", "hand-in", "answer"]
    assert read_file(progress.store.path).damaged == 0


def test_only_the_first_answer_in_time_counts_when_files_are_merged(progress):
    paper = sit()
    variant = paper.exam.exercises[0]
    place = {"assignment": "unit", "exercise": "spins", "seed": variant.seed}
    progress.add("test-answer", **place, part=0, typed=str(pairs(paper)))
    progress.add("test-answer", **place, part=0, typed="1")
    progress.add("hand-in", assignment="unit")
    progress.add("test-answer", **place, part=1, typed=f"1/{variant.given['f']}")
    result = Attempt(paper.exam.assignment, progress.records())
    assert (
        Marks(progress.records()).score(paper.exam.assignment).marks,
        result.out_of,
        result.handed_in,
        result.works[1],
    ) == (2, 4, True, None)


def test_homework_keeps_a_total_to_which_a_copied_solution_adds_nothing(progress):
    page = views.Assignment("week")
    coins, outcomes = page.questions.children
    for typed in ("6", "8"):
        coins.act(lambda typed=typed: coins.attempt.answer(0, typed))
    outcomes.solution.click()
    outcomes.act(lambda: outcomes.attempt.answer(0, str(outcomes.attempt.exercise.questions[0].answer)))
    assert outcomes.attempt.solved and "So far: 1 of 2 marks" in page.body.value
    assert {record["assignment"] for record in progress.records()} == {"week"}


def test_practice_sets_a_teachers_questions_but_keeps_back_those_in_a_test(progress):
    def drawn():
        topic, chance = topic_number(current_course().entry("coins")), random.Random(1)
        return set(Schedule(progress.records()).in_order_of_need(topic, chance))

    assert drawn() == {"coins"}
    finish(sit())
    assert drawn() == {"coins", "spins"}
    practice = views.Practice(1)
    practice.topic.label = "Spinners <b>"
    shown = html(practice)
    practice.next.click()
    shown += html(practice)
    assert "(stretch)" in shown and "[2 marks]" in shown and "[1 mark]" in shown
    assert views.Practice().topic.label == "Spinners <b>"
    assert "Spinners &lt;b&gt;" in html(views.ProgressView())


def test_a_question_that_cannot_be_made_is_named_and_practice_passes_over_it(progress, tmp_path):
    spoilt = '[[exercise]]\nname = "never"\ntitle = "Never"\nnumbers = { f = [2] }\nconditions = ["f > 3"]\n'
    (tmp_path / "questions" / "mine.toml").write_text(f'{QUESTIONS}\n{spoilt}prompt = "{{f}}?"\nanswer = "1"\n')
    practice = views.Practice(1)
    practice.topic.label = "Spinners <b>"
    practice.next.click()
    assert practice.current.attempt.exercise.name == "coins" and "passed over" in practice.body.value
    path = tmp_path / "questions" / "mine.toml"
    path.write_text(path.read_text().replace('["coins", "outcomes"]', '["never"]'))
    page = views.Assignment("week")
    assert "mine.toml, never" in page.problem.value and "Give your name" not in html(page)


def test_assignments_are_pages_despite_a_bad_file(progress, tmp_path):
    assert pages_in(tmp_path) == {"assignment-week.ipynb": "This week", "assignment-unit.ipynb": "Unit test"}
    with pytest.raises(DiceError, match="week"):
        views.Assignment("weak")
