import csv
import re
import shutil

import pytest
from driving import ROOT
from site_pupils import file_name

import dicelib as dl
from diceclass.cli import main
from diceclass.sheets.papers import lesson_paper
from diceclass.sheets.worksheets import _seeds, sheets_of
from dicelib.classroom.dashboard import ClassReport
from dicelib.classroom.report import read_report
from dicelib.practice.course import course_with
from dicelib.practice.progress import FileStore, Progress
from dicelib.practice.work import ExerciseAttempt

CLASS = ["Zoë Özil", "Al Smith", "Al Smith"]


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def test_copying_never_replaces_work(here, capsys):
    assert main(["lessons", "my course"]) == 0
    mine, gone = here / "my course/03-yahtzee-patterns.ipynb", here / "my course/data/simulated-tally.csv"
    mine.write_text("my work")
    gone.unlink()
    assert main(["lessons", "my course"]) == 0
    assert mine.read_text() == "my work" and gone.exists()
    assert "Kept my course" in capsys.readouterr().out


@pytest.mark.parametrize("lesson", range(1, 19))
def test_every_pupil_gets_a_different_sheet(lesson):
    paper = lesson_paper(course_with(), lesson)
    seeds = _seeds(paper, [f"Pupil {i % 25}" for i in range(30)], 0)
    assert len({repr([entry.pick(seed).given for entry in paper.entries]) for seed in seeds}) == 30
    (sheet,), notes = sheets_of(paper, ["Pupil 0"])
    assert not notes and [e.given for e in sheet.exercises] == [entry.pick(seeds[0]).given for entry in paper.entries]


def test_adding_a_pupil_changes_nobody_else():
    def codes(names, seed=0):
        return [sheet.code for sheet in sheets_of(lesson_paper(course_with(), 1), names, seed)[0]]

    assert codes(["Aaron", *CLASS])[1:] == codes(CLASS) != codes(CLASS, seed=1)


def test_worksheets_keep_names_as_text_and_answers_in_the_key(here, capsys):
    (here / "class.csv").write_text("<b>Al</b>\n{{ 7*7 }}\nनेहा", encoding="utf-8")
    assert main(["worksheet", "--lesson", "3", "--pupils", "class.csv", "--out", "out"]) == 0
    assert "Read 3 names" in capsys.readouterr().out
    sheets, key = ((here / "out" / name).read_text(encoding="utf-8") for name in ("worksheets.html", "key.html"))
    for page in (sheets, key):
        assert "&lt;b&gt;Al" in page and "{{ 7*7 }}" in page and "नेहा" in page
        assert not re.search("https?:|<script src", page)
    assert "2,880" in key and "2,880" not in sheets
    assert re.findall(r"Sheet \S+<", sheets)[0] in key


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("worksheet --lesson 3 --pupils missing.csv", "no file called 'missing.csv'"),
        ("worksheet --lesson 3 --pupils empty.csv", "empty"),
        ("worksheet --lesson 3 --pupils heading.csv", "nothing that I can read below"),
        ("worksheet --lesson 99 --copies 2", "from 1 to"),
        ("worksheet --lesson x --copies 2", "takes numbers"),
        ("worksheet --lesson 3 --copies 0", "--copies"),
        ("worksheet --lesson 3", "--pupils"),
        ("worksheet --lesson 3 --copies 1 --out .", "may hold your own work"),
        ("worksheet --lesson 3 --copies 1 --out empty.csv", "is a file"),
        ("lessons empty.csv", "is a file"),
        ("report nowhere", "no folder"),
        ("report .", "no progress"),
        ("serve --port 0", "--port"),
    ],
)
def test_a_problem_is_one_clear_line(here, capsys, command, cause):
    for name, text in {"empty.csv": "", "heading.csv": "Name\n", "key.html": "mine"}.items():
        (here / name).write_text(text)
    try:
        code = main(command.split())
    except SystemExit as stop:
        code = stop.code
    (line,) = capsys.readouterr().err.splitlines()
    assert code and cause in line


def test_names_are_safe_as_file_names():
    names = ["../x", "x", "CON", "a/b", "a\\b", "नेहा", "😀" * 200, "..", "Al", "王" * 200]
    files = [file_name(name) for name in names]
    assert len(set(files)) == len(names) and file_name(" al ") == file_name("AL")
    assert all(re.fullmatch(r"[^./\\:]+-[0-9a-f]{12}\.jsonl", name) and len(name.encode()) < 200 for name in files)


@pytest.fixture
def handed_in(here):
    (here / "in").mkdir()

    def work(file, name, *answers):
        for typed in answers:
            ExerciseAttempt(dl.exercise("outcomes"), Progress(name, FileStore(here / "in" / file))).answer(0, typed)

    work("a.jsonl", "=1+1", "4^8")
    shutil.copy(here / "in/a.jsonl", here / "in/a (older).jsonl")
    work("a.jsonl", "=1+1", "8^4")
    work("b.jsonl", "<b>नेहा</b>", "4^8", "=2+2")
    work("Bo.jsonl", "", "4096")
    shutil.copy(here / "in/b.jsonl", here / "in/b again.jsonl")
    (here / "in/broken.jsonl").write_bytes(b"\xff\0 nonsense")
    with (here / "in/Bo.jsonl").open("a") as file:
        file.write('{"version": 1, "id')
    return here / "in"


def test_the_report(handed_in):
    report = read_report(handed_in)
    assert [pupil.summary()[:4] for pupil in report.pupils] == [
        ["<b>नेहा</b>", 0, 1, 2],
        ["=1+1", 1, 1, 1],
        ["Bo", 1, 1, 0],
    ]
    assert report.hardest().rows == [("L1 How many outcomes?", 2, 3, 2, 3)]
    assert report.mistakes().rows[0][:3] == ("base and exponent swapped", 2, 2)
    notes = " ".join(report.notes)
    assert "broken.jsonl is" in notes and "Bo.jsonl has 1 damaged line" in notes and notes.count("counted once") == 2


def test_the_spreadsheet_and_the_page_keep_names_as_text(handed_in, here, capsys):
    assert main(["report", "in", "--csv", "marks.csv"]) == main(["report", "in", "--csv", "marks.csv"]) == 0
    assert "not a secure exam" in capsys.readouterr().out
    assert (here / "marks.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    with (here / "marks.csv").open(encoding="utf-8-sig") as file:
        rows = [(row["Pupil"], row["outcomes"]) for row in csv.DictReader(file)]
    assert rows == [("<b>नेहा</b>", "tried"), ("'=1+1", "solved"), ("Bo", "solved")]
    assert main(["report", "in", "--csv", "in/a.jsonl"]) == 1
    page = ClassReport("in").body.value
    assert "&lt;b&gt;नेहा" in page and "<b>नेहा" not in page and page.count("dl-chart") == 2
    assert page.count(">Hardest exercises<") == 1


def test_the_simulated_class_stays_out_of_a_real_report(handed_in):
    shutil.copytree(ROOT / "notebooks/data", handed_in / "data")
    assert len(read_report(handed_in).pupils) == 3
    assert len(read_report(handed_in / "data/simulated-class").pupils) == 6
