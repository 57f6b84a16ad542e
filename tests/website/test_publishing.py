"""What pupils may fetch: every file of a built site is searched, with its packs undone."""

import gzip
import json
import random
import shutil
import tomllib
import zipfile
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from site_pupils import record

from diceclass.cli import main
from diceclass.course import releasing
from diceclass.course.contents import pages_in
from diceclass.course.publishing import pages_without, questions_for
from dicelib.practice import course as courses
from dicelib.practice.course import QUESTIONS, course_with, own_notebooks
from dicelib.practice.schedule import Schedule, next_exercise
from dicelib.text.errors import DiceError
from dicelib.text.saving import write_files


def question(name, more=""):
    return f'[[exercise]]\nname = "{name}"\ntitle = "Title"\nprompt = "Words of {name}?"\nanswer = "1"\n{more}\n'


QUESTION_FILE = "".join(
    [
        "# AN ASIDE: Bo copies\n",
        *map(question, ["loose", "shared", "in-lesson"]),
        question("secret", 'topic = "Hidden topic"'),
        '[[assignment]]\nname = "week"\ntitle = "Week"\nexercises = ["shared"]\n',
    ]
)
TEST = """[[assignment]]
name = "final"
title = "The big one"
exercises = ["Secret", "shared", "in-lesson", "birth-months"]
test = true
"""
OF_THE_TEST = ["Words of secret", "The big one", "Hidden topic", "Birth months"]


def write_notebook(path, *cells):
    nbformat.write(new_notebook(cells=list(cells)), path)


@pytest.fixture
def course(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(own_notebooks() / QUESTIONS, "mine/questions")
    shutil.copy(own_notebooks() / "practice.ipynb", "mine")
    Path("mine/questions/q.toml").write_text(QUESTION_FILE)
    Path("mine/questions/test.toml").write_text(TEST)
    write_notebook(
        Path("mine/02-combinations.ipynb"),
        new_markdown_cell("# Ours\n\n<!-- AN ASIDE: slowly -->"),
        new_code_cell("import dicelib as dl  # AN ASIDE: dull\nword = 'secret'"),
        new_code_cell("# dl.exercise('secret')\ndl.exercise('in-lesson')"),
        new_code_cell("dl.exercise('secret')", metadata={"tags": ["notebook-only"]}),
    )
    write_notebook(Path("mine/50-sit.ipynb"), new_code_cell("from dicelib import views\nviews.Assignment('final')"))
    return Path("mine")


def published(course):
    return b"".join(questions_for(course, pages_without(course, releasing.held_back(course))).values()).decode()


def found_in(files, words):
    everything = b"".join(gzip.decompress(body) if name.endswith(".bin") else body for name, body in files.items())
    return [each for each in words if each.encode() in everything]


def site(*options):
    assert main(["site", "mine", *options]) == 0
    return {path.as_posix(): path.read_bytes() for path in Path("site").rglob("*") if path.is_file()}


@pytest.mark.slow
def test_a_site_holds_nothing_of_a_test_until_it_is_released(course, capsys):
    never = ["AN ASIDE:", "Out of the dungeon", "Homework: counting", "yahtzee-full-house", "3. Yahtzee"]
    needed = ["Words of loose", "Words of shared", "Words of in-lesson", "mixed-committee"]
    words = [*needed, *OF_THE_TEST, *never]
    assert found_in(site(), words) == needed
    assert "Held back from pupils: example-homework, example-test and final." in capsys.readouterr().out
    for options in (["--release", "Final"], []):
        assert found_in(files := site(*options), words) == needed + OF_THE_TEST
        assert {"site/50-sit.html", "site/assignment-final.html"} <= set(files)
    assert found_in(site("--hold", "final"), words) == needed
    assert found_in(site("--release", "example-homework"), never) == ["Homework: counting"]

    assert main(["site", "mine", "--scorm", "--lesson", "2", "--out", "two.zip"]) == 0
    with zipfile.ZipFile("two.zip") as package:
        assert not found_in({name: package.read(name) for name in package.namelist()}, OF_THE_TEST + never)


@pytest.mark.parametrize(
    "text",
    [
        TEST,
        "".join(f"# {line}\n" for line in TEST.splitlines()),
        TEST.replace("birth-months", "birth-moths"),
        TEST.replace("exercises", "questions"),
        TEST.replace("true", "True"),
        TEST.replace('"', "”"),
        TEST + " " * 2 * 10**6,
    ],
    ids=["sound", "commented out", "wrong name", "wrong key", "not TOML", "curly quotes", "too long to read"],
)
def test_a_tests_questions_stay_behind_whatever_is_wrong_with_it(course, text):
    (course / "questions/test.toml").write_text(text, encoding="utf-8")
    assert "Words of secret" not in published(course) and "Words of shared" in published(course)


def test_practice_sets_only_what_is_published(course, tmp_path, monkeypatch):
    (course / "02-combinations.ipynb").rename(course / "07-at-least-one.ipynb")
    (course / "questions/q.toml").unlink()
    files = questions_for(course, pages_without(course, releasing.held_back(course)))
    write_files({tmp_path / "pack" / name: contents for name, contents in files.items()})
    monkeypatch.setattr(courses, "_our_own", courses._our_own.__wrapped__)
    monkeypatch.setattr(courses, "_course", courses._course.__wrapped__)
    monkeypatch.setattr(courses, "_published", tmp_path / "pack")
    assert set(courses.current_course().lessons) == {7}
    assert courses.current_course().entry(next_exercise(Schedule([]), 0, random.Random(0)).name).lesson == 7


def test_questions_are_published_just_as_they_were_read(course):
    odd = r'numbers = { n = { from = 1, to = 3 }, "k" = [1e22, 0.5, "\u007f😀\n\"\\"], z = [{ a = [[1], [2]] }] }'
    (course / "questions/odd.toml").write_text(question("odd", odd), encoding="utf-8")
    for folder in (own_notebooks(), course):
        files, whole = questions_for(folder, pages_in(folder)), course_with(folder / QUESTIONS)
        texts = [text for name, text in files.items() if name.endswith(".toml")]
        tables = [table for text in texts for table in tomllib.loads(text.decode()).get("exercise", [])]
        tables += json.loads(files[courses.PUBLISHED])
        assert [json.dumps(table) for table in tables if "picture" not in table] == [
            json.dumps(whole.entry(each["name"]).table) for each in tables if "picture" not in each
        ]
        assert len(tables) == len(whole.entries) if folder != course else "odd" in [each["name"] for each in tables]


@pytest.mark.parametrize("sign", ["site/assignment-final.html", "site-progress/a.jsonl", "mine/progress/a.jsonl"])
def test_a_test_that_a_site_or_a_class_has_used_stays_released(course, sign):
    write_files({Path(sign): json.dumps(record("a", assignment="final")).encode()})
    releasing.release_those_in_use(course, Path("site"))
    if sign.endswith(".jsonl"):
        with pytest.raises(DiceError, match="Pupils have begun final"):
            releasing.decide(course, Path("site"), "final", release=False)
    Path(sign).unlink()
    assert releasing.held_back(course) == ["example-homework", "example-test"]


def test_a_wrong_name_or_a_damaged_record_releases_nothing(course, capsys):
    assert main(["site", "mine", "--release", "finale"]) == 1 and "'final'" in capsys.readouterr().err
    (course / releasing.DECISIONS).write_text("{")
    assert main(["site", "mine"]) == 1 and "released.json is damaged" in capsys.readouterr().err
    assert not Path("site").exists()
