"""A SCORM package: what is in the zip, what it scores, and what survives in 4,096 characters."""

import json
import random
import re
import shutil
import zipfile
from datetime import UTC, datetime, timedelta
from pathlib import Path
from xml.etree import ElementTree

import pytest
from bs4 import BeautifulSoup
from driving import ROOT

from diceclass.cli import main
from diceclass.site import scorm_package as package
from diceclass.site.browser.scorm.condensing import ever_shorter
from diceclass.site.browser.scorm.suspend import ROOM, report, resume, summary
from diceclass.site.browser.scorm.unit import Unit
from diceclass.site.python import runtime
from dicelib.classroom.folders import opened_course
from dicelib.classroom.report import read_report
from dicelib.practice.assignments import Exam, assignment_seed
from dicelib.practice.course import current_course
from dicelib.practice.exercise import entries, exercise, exercise_names
from dicelib.practice.progress import MemoryStore, Progress
from dicelib.practice.real_throws import standing_throws
from dicelib.practice.work import ExerciseAttempt

LESSON = Unit("03-yahtzee-patterns", exercise_names(3))
CP = "{http://www.imsproject.org/xsd/imscp_rootv1p1p2}"


@pytest.fixture
def questions():
    with opened_course(ROOT / "notebooks") as course:
        yield course


def unit_of(questions, name):
    assignment = questions.assignment(name)
    return Unit(name, assignment.exercises, True, assignment.test)


def device(records=()):
    store = MemoryStore()
    store.append(list(records))
    return Progress("Ada", store)


def elsewhere(unit, progress, room=ROOM):
    """Another device, which has only the summary."""
    text = summary(unit, progress.records(), room)
    assert len(text) <= room and re.fullmatch(r"[\w-]+", text, re.ASCII)
    return device(resume(unit, text, [])["records"])


def padded(typed, chance):
    """The same number, in nearly the most characters that an answer may have, and hard to compress."""
    noise = chance.randrange(10**200, 10**201)
    return f"({typed}) + {noise} - {noise}"


def some_answer(question, chance):
    right = question.model_answer
    if question.kind == "choice":
        return chance.choice([right, *question.options])
    wrong = str(chance.randrange(2, 10 ** chance.choice([2, 5, 300])))
    return chance.choice([right, right, padded(right, chance), wrong, padded(wrong, chance), "no idea 🎲"])


def work_at_random(unit, progress, chance, moves, seed=0):
    attempts = [ExerciseAttempt(exercise(name, seed), progress, unit.name if seed else None) for name in unit.exercises]
    for attempt in chance.choices(attempts, k=moves):
        move, part = chance.random(), chance.randrange(len(attempt.parts))
        if (attempt.solved or attempt.revealed) and move < 0.4 and not unit.is_assignment:
            attempt.try_another()
        elif move < 0.75:
            attempt.answer(part, some_answer(attempt.exercise.questions[part], chance))
        elif move < 0.97:
            attempt.hint(part)
        else:
            attempt.reveal()


def on_show(unit, progress, seed=0):
    """Of each exercise: the variant in hand, its hints, whether its solution is seen, and whether it has a tick."""
    attempts = [ExerciseAttempt(exercise(name, seed), progress) for name in unit.exercises]
    return [(s.exercise.seed, [p.hints for p in s.parts], s.revealed, seed or bool(s.solved_seeds())) for s in attempts]


def reported(progress, folder, assignment=None):
    (folder / "ada.jsonl").write_text("".join(json.dumps(record) + "\n" for record in progress.records()))
    return read_report(folder, course=ROOT / "notebooks", assignment=assignment)


def test_a_lesson_scores_what_the_report_says_is_solved_and_leaves_out_its_prediction(tmp_path):
    progress = device()
    assert report(LESSON, [])["percent"] is None
    guesses = [name for name in LESSON.exercises if entries()[name].guess]
    prediction = ExerciseAttempt(exercise(guesses[0]), progress)
    question = prediction.exercise.questions[0]
    prediction.answer(0, next(option for option in question.options if option != question.answer))
    for done, name in enumerate((name for name in LESSON.exercises if name not in guesses), 1):
        attempt = ExerciseAttempt(exercise(name), progress)
        for part, question in enumerate(attempt.exercise.questions):
            attempt.answer(part, question.model_answer)
        told = report(LESSON, progress.records())
        assert told["marks"] == done == reported(progress, tmp_path).who().rows[0][1]
        assert told["finished"] == (done == len(LESSON.exercises) - len(guesses)) == (told["percent"] == 100)


def test_a_short_attempt_comes_back_whole():
    progress = device()
    attempt = ExerciseAttempt(exercise(LESSON.exercises[1]), progress)
    attempt.answer(0, "6 × 5 🎲")
    attempt.hint()
    apart = {"id": "", "name": ""}
    assert [r | apart for r in elsewhere(LESSON, progress).records()] == [r | apart for r in progress.records()]


def test_a_long_lesson_survives_moving_from_device_to_device():
    chance, progress = random.Random(0), device()
    for _ in range(2):
        work_at_random(LESSON, progress, chance, 150)
        moved = elsewhere(LESSON, progress)
        assert len(moved.records()) < len(progress.records())
        assert on_show(LESSON, moved) == on_show(LESSON, progress)
        assert LESSON.score(moved.records()) == LESSON.score(progress.records())
        progress = moved


def test_homework_keeps_the_reports_marks_however_little_room_there_is(questions, tmp_path):
    unit, progress, seed = unit_of(questions, "example-homework"), device(), assignment_seed("example-homework", "Ada")
    work_at_random(unit, progress, random.Random(2), 90, seed)
    assert on_show(unit, elsewhere(unit, progress), seed) == on_show(unit, progress, seed)
    *_, least = ever_shorter(unit, progress.records())
    for moved in (elsewhere(unit, progress), elsewhere(unit, progress, 1200), device(least)):
        assert unit.score(moved.records()) == unit.score(progress.records())
    score = unit.score(least)
    assert [score.marks, score.out_of] == list(reported(progress, tmp_path, unit.name).marks().rows[0][1:3])


def test_a_follow_through_mark_outlives_the_slip_that_it_follows(questions):
    unit, progress = unit_of(questions, "example-homework"), device()
    attempt, huge = ExerciseAttempt(exercise("example-quiz-team", 5), progress, unit.name), 7**280
    for part, typed in enumerate([str(huge), "3", f"3/{huge}"]):
        attempt.answer(part, typed)
    assert attempt.parts[2].verdict.followed
    *_, least = ever_shorter(unit, progress.records())
    assert unit.score(least).marks == 1 and max(len(record["typed"]) for record in least) < 10


def test_a_test_of_the_longest_answers_keeps_its_marks_and_gives_none_away(questions):
    unit, chance = unit_of(questions, "example-test"), random.Random(0)
    exam = Exam(current_course().assignment(unit.name), 7, device())
    values = {}
    for number, variant in enumerate(exam.exercises):
        for part, question in enumerate(variant.questions):
            if question.kind == "choice":
                values[number, part] = typed = chance.choice(list(question.options))
            else:
                values[number, part] = str(question.answer + chance.randrange(2))
                typed = f"{chance.randrange(10**480)} × 0 + {values[number, part]}"
            exam.answer((number, part), typed)
    told = report(unit, exam.progress.records())
    assert (told["marks"], told["percent"], told["finished"]) == (None, None, False)
    moved = Exam(current_course().assignment(unit.name), 7, elsewhere(unit, exam.progress))
    shown, typed = moved.attempt().answers, exam.attempt().answers
    assert shown != typed and all(shown[place] in (typed[place], values[place]) for place in typed)
    exam.hand_in()
    moved.hand_in()
    score = unit.score(exam.progress.records())
    assert 0 < score.marks < score.out_of and score.finished
    *_, least = ever_shorter(unit, exam.progress.records())
    assert unit.score(moved.progress.records()) == unit.score(least) == score
    assert Exam(current_course().assignment(unit.name), 7, device(least)).attempt().answers.keys() == typed.keys()


def test_real_throws_are_kept_while_there_is_room_and_go_before_any_mark():
    chance, progress = random.Random(1), device()
    work_at_random(LESSON, progress, chance, 20)

    def throw(times):
        rolls = " ".join(str(chance.randint(1, 6)) for _ in range(times))
        return progress.add("throws", dice="one die", question="the total", rolls=rolls)

    progress.add("take-back", entry=throw(5)["id"])
    kept = throw(20)
    assert [record["id"] for record in standing_throws(elsewhere(LESSON, progress).records())] == [kept["id"]]
    latest = [throw(900) for _ in range(12)][-1]
    moved = elsewhere(LESSON, progress)
    assert standing_throws(moved.records())[-1]["rolls"] == latest["rolls"]
    assert len(standing_throws(moved.records())) < 12
    assert on_show(LESSON, moved) == on_show(LESSON, progress)


def test_unsent_work_joins_what_was_done_elsewhere_and_never_lowers_it(questions):
    unit, laptop = unit_of(questions, "example-homework"), device()

    def sit(name, progress):
        return ExerciseAttempt(exercise(name, 5), progress, unit.name)

    sit("podium", laptop).hint()
    phone = elsewhere(unit, laptop)
    sit("committee", laptop).reveal()  # neither of these two reaches the LMS
    sit("podium", laptop).answer(0, exercise("podium", 5).questions[0].model_answer)
    sit("committee", phone).answer(0, exercise("committee", 5).questions[0].model_answer)
    later = (datetime.now(UTC) + timedelta(minutes=1)).isoformat()
    sent = [*phone.records()[:-1], phone.records()[-1] | {"time": later}]
    joined = resume(unit, summary(unit, sent), laptop.records())["records"]
    assert unit.score(joined).marks == 2
    assert [record["event"] for record in joined].count("hint") == 1
    assert resume(unit, summary(unit, joined), joined)["records"] == joined


def test_an_unsent_finish_does_not_undo_a_test_that_went_on_elsewhere(questions):
    unit = unit_of(questions, "example-test")
    laptop, phone = (
        Exam(current_course().assignment(unit.name), 7, device()),
        Exam(current_course().assignment(unit.name), 7, device()),
    )
    phone.answer((0, 0), phone.exercises[0].questions[0].model_answer)
    phone.hand_in()
    unsent = laptop.progress.add("hand-in", assignment=unit.name, time="2020-01-01T09:00:00+00:00")
    joined = resume(unit, summary(unit, phone.progress.records()), [unsent])["records"]
    assert unit.score(joined) == unit.score(phone.progress.records()) and unit.score(joined).marks


def test_a_damaged_summary_is_noticed_and_this_browsers_copy_stands():
    progress = device()
    work_at_random(LESSON, progress, random.Random(0), 10)
    text = summary(LESSON, progress.records())
    changed = text[:40] + ("A" if text[40] != "A" else "B") + text[41:]
    for damaged in (text[:-9], changed, "é", "{}", summary(Unit("04-other", ()), progress.records())):
        found = resume(LESSON, damaged, [*progress.records(), {"version": 1}])
        assert found["damaged"] and found["records"] == progress.records()


@pytest.fixture
def site(tmp_path, monkeypatch, capsys):
    """Runs the command on a small course, without Python for the browser. Returns the exit code and the words."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(runtime, "runtime_files", lambda *_: ({"morphdom.js": b"", "licences.txt": b""}, {}))
    shutil.copytree(ROOT / "notebooks/questions", "course/questions")
    prose = (
        "# Dice & <coins>\n\n## Here\n\n[next](02-next.ipynb), [up](01-first.ipynb#Here), [out](https://example.org)"
    )
    for name in ("01-first", "02-next", "02-ours"):
        cells = [{"cell_type": "markdown", "metadata": {}, "source": prose}]
        notebook = {"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": cells}
        Path(f"course/{name}.ipynb").write_text(json.dumps(notebook))

    def run(flags):
        code = main(["site", "course", *flags.split()])
        return code, "".join(capsys.readouterr())

    return run


def test_the_manifest_lists_every_file_and_no_link_leads_nowhere(site):
    code, said = site("--scorm --lesson 1")
    assert code == 0 and "reports no score" in said
    with zipfile.ZipFile("01-first.zip") as made:
        names, manifest = set(made.namelist()), ElementTree.fromstring(made.read("imsmanifest.xml"))
        page = BeautifulSoup(made.read("index.html"), "html.parser")
    assert [child.tag for child in manifest] == [f"{CP}metadata", f"{CP}organizations", f"{CP}resources"]
    assert [child.text for child in manifest[0]] == ["ADL SCORM", "1.2"]
    (organisation,), (resource,) = manifest[1:]
    (item,) = organisation.findall(f"{CP}item")
    assert manifest[1].get("default") == organisation.get("identifier")
    assert item.findtext(f"{CP}title") == "1. Dice & <coins>"
    assert item.get("identifierref") == resource.get("identifier")
    assert resource.get("{http://www.adlnet.org/xsd/adlcp_rootv1p2}scormtype") == "sco"
    assert resource.get("href") in {file.get("href") for file in resource} == names - {"imsmanifest.xml"}
    for tag in page.select("[href], [src]"):
        address = tag.get("href") or tag["src"]
        if address.startswith("#"):
            assert address == "#" or page.find(id=address[1:])
        else:
            assert address in names or address == "https://example.org"
            assert tag.name != "a" or tag["target"] == "_blank"


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("--scorm", "Say what the SCORM package is to hold"),
        ("--lesson 1", "Add --scorm"),
        ("--out a.zip", "add --scorm"),
        ("--scorm --lesson 1 --assignment example-test", "not both"),
        ("--scorm --lesson 1 --out folder", "does not end in .zip"),
        ("--scorm --lesson 9", "Choose 1 or 2"),
        ("--scorm --lesson 2", "02-next.ipynb or 02-ours.ipynb"),
        ("--scorm --assignment example-tset", "example-test"),
    ],
)
def test_a_bad_request_is_refused_with_its_cause(site, flags, words):
    code, said = site(flags)
    assert code == 1 and words in said
    assert [path.name for path in Path().iterdir()] == ["course"]


def test_only_our_own_unchanged_package_is_replaced(site):
    assert [site(f"--scorm --lesson {lesson} --out new/a.zip")[0] for lesson in ("1", "02-ours")] == [0, 0]
    assert "/a.zip" in Path("new/.gitignore").read_text().split()  # it may hold a test
    with zipfile.ZipFile("new/a.zip", "a") as changed:
        changed.writestr("mine.txt", "mine")
    Path("b.zip").write_text("mine")
    for path in map(Path, ("new/a.zip", "b.zip")):
        before = path.read_bytes()
        assert "is in the way" in site(f"--scorm --lesson 1 --out {path}")[1]
        assert path.read_bytes() == before


def test_a_package_that_is_too_large_is_refused(site, monkeypatch):
    monkeypatch.setattr(package, "MOST_BYTES", 1000)
    assert "smaller" in site("--scorm --lesson 1")[1] and not Path("01-first.zip").exists()


def test_an_assignment_that_might_not_fit_is_refused(site):
    names = [f"sum-{number}" for number in range(150)]
    table = '[[exercise]]\nname = "{}"\ntitle = "A"\nprompt = "How many?"\nanswer = "{}"'
    tables = [table.format(name, 7**30 % (999 + number)) for number, name in enumerate(names)]
    for size in (40, 150):
        tables.append(f'[[assignment]]\nname = "of-{size}"\ntitle = "A"\nexercises = {json.dumps(names[:size])}')
    Path("course/questions/sums.toml").write_text("\n".join(tables))
    assert site("--scorm --assignment of-40")[0] == 0
    assert "Split it" in site("--scorm --assignment of-150")[1]
