"""Every place that shows a mark shows the same one."""

import pytest

import dicelib as dl
from diceclass.site.browser.scorm.unit import Unit
from dicelib import views
from dicelib.classroom.report import read_report
from dicelib.practice.assignments import Exam
from dicelib.practice.course import current_course
from dicelib.practice.marks import Marks
from dicelib.practice.progress import FileStore, Progress, use_progress
from dicelib.practice.work import ExerciseAttempt

QUESTIONS = """
[[exercise]]
name = "third"
title = "A third"
prompt = "What is the chance of a 5 or a 6?"
answer = "1/3"
kind = "probability"

[[assignment]]
name = "quiz"
title = "Quiz"
exercises = ["outcomes", "third"]
test = true

[[assignment]]
name = "home"
title = "Home"
exercises = ["podium", "third"]
"""


@pytest.fixture
def progress(tmp_path, monkeypatch):
    for folder in ("questions", "progress"):
        (tmp_path / folder).mkdir()
    (tmp_path / "questions/mine.toml").write_text(QUESTIONS)
    monkeypatch.chdir(tmp_path)
    use_progress(progress := Progress("Ada", FileStore(tmp_path / "progress/ada.jsonl")))
    yield progress
    use_progress(None)


def report(folder, **options):
    return read_report(folder / "progress", course=folder, **options)


def test_a_prediction_earns_nothing_and_costs_nothing(progress, tmp_path):
    guess = dl.exercise("predict-eleven-twelve")
    for letter in sorted(guess.questions[0].options, key=lambda letter: letter == guess.questions[0].answer):
        ExerciseAttempt(guess, progress).answer(0, letter)
    ExerciseAttempt(dl.exercise("outcomes"), progress).answer(0, "4096")
    names = dl.exercise_names(1)
    out_of = sum(not name.startswith("predict-") for name in names)
    assert report(tmp_path).who().rows == [["Ada", 1, 1, 0, f"1/{out_of}", ""]]
    assert Unit("01", names).score(progress.records()).percent == round(100 / out_of, 2)
    assert f"<div>1 of {out_of}</div>" in views.ProgressView().body.value


def test_a_test_counts_once_finished_and_an_imprecise_answer_in_it_is_wrong(progress, tmp_path):
    exam, unit = Exam(current_course().assignment("quiz"), 0, progress), Unit("quiz", (), True, True)
    exam.answer((0, 0), "4096")
    exam.answer((1, 0), "0.33")
    assert report(tmp_path).pupils[0].summary()[1:4] == [0, 0, 0] and unit.score(progress.records()).marks is None
    assert report(tmp_path, assignment="quiz").marks().rows == [["Ada", 1, 2, "no", 1, 0]]
    exam.hand_in()
    for options in ({}, {"assignment": "quiz"}):
        assert report(tmp_path, **options).pupils[0].summary()[1:4] == [1, 2, 1]
    assert report(tmp_path, assignment="quiz").marks().rows == [["Ada", 1, 2, "yes", 1, 0]]
    assert unit.score(progress.records()).percent == 50
    assert "Finished: 1 of 2 marks" in views.Assignment("quiz").questions.children[0].body.value


def test_homework_that_has_arrived_is_handed_in(progress, tmp_path):
    attempt = ExerciseAttempt(dl.exercise("third"), progress, "home")
    attempt.answer(0, "0.33")
    assert Marks(progress.records()).work == {}  # it may be given again, more exactly
    attempt.answer(0, "1/3")
    rows = report(tmp_path, assignment="home", pupils=["Ada", "Ben"]).marks().rows
    assert rows == [["Ada", 1, 2, "yes", "", 1], ["Ben", "", 2, "no", "", ""]]
    assert "So far: 1 of 2 marks" in views.Assignment("home").body.value
