"""The report loses no pupil and invents none, and no command loses a teacher's work."""

import errno
import re
import shutil
import zipfile
from pathlib import Path

import openpyxl
import pytest

import dicelib as dl
from diceclass.cli import main
from dicelib.classroom.report import read_report
from dicelib.practice.progress import FileStore, Progress
from dicelib.practice.work import ExerciseAttempt

RIGHT = {"outcomes": "4096", "podium": "504"}


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("in").mkdir()


def work(file, name="", exercise="outcomes"):
    path = Path("in", file)
    path.parent.mkdir(parents=True, exist_ok=True)
    ExerciseAttempt(dl.exercise(exercise), Progress(name, FileStore(path))).answer(0, RIGHT[exercise])
    return path


def solved():
    return {pupil.name: pupil.summary()[1] for pupil in read_report(Path("in")).pupils}


def notes():
    return " ".join(read_report(Path("in")).notes)


def zipped(name, files):
    with zipfile.ZipFile(Path("in", name), "w", zipfile.ZIP_DEFLATED) as archive:
        for inside, contents in files.items():
            archive.writestr(inside, contents)


def test_every_hand_in_is_read_or_named():
    work("Ann.txt")
    work("Bo")
    zipped("Cy.zip", {"dicelib-progress.jsonl": work("../cy").read_bytes(), "photo.png": b"x", "more.zip": b"PK"})
    zipped("huge.zip", {"a.jsonl": bytes(51 * 10**6)})
    zipped("empty.zip", {})
    for name in ("cut.zip", "Di.docx", "Ed.txt", "Flo.ipynb"):
        Path("in", name).write_text("my homework")
    assert solved() == {"Ann": 1, "Bo": 1, "Cy": 1}
    for name in ("photo.png", "more.zip", "huge.zip is too large", "empty.zip", "cut.zip", "Di.docx", "Ed.txt", "Flo."):
        assert name in notes()


@pytest.mark.parametrize(("first", "second"), [("Ann", "Bo"), ("", ""), ("", "Bo")])
def test_a_pupil_whose_file_was_copied_is_still_listed(first, second):
    shutil.copy(work("Ann.jsonl", first), "in/Bo.jsonl")
    work("Bo.jsonl", second, "podium")
    assert solved() == {"Ann": 1, "Bo": 2} and "Ann and Bo share 1 answer" in notes()


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ([("home.jsonl", "Al O'Brien"), ("school.jsonl", "al o\u2019brien")], [2]),
        ([("a.jsonl", "Weiß"), ("b.jsonl", "Weiss")], [1, 1]),
        ([("Ann.jsonl", ""), ("Ann (1).jsonl", "")], [2]),
        ([("Ann.jsonl", ""), ("b.jsonl", "Ann")], [2]),
        ([("dicelib-progress.jsonl", ""), ("dicelib-progress (1).jsonl", "")], [1, 1]),
        ([("Ann/homework.jsonl", ""), ("Bo/homework.jsonl", "")], [1, 1]),
    ],
)
def test_two_files_are_one_pupil_only_if_the_name_says_so(files, expected):
    for (file, name), exercise in zip(files, RIGHT, strict=True):
        work(file, name, exercise)
    assert list(solved().values()) == expected


def test_the_teachers_trial_answers_are_not_a_pupil():
    main(["lessons", "in"])
    work("dicelib-progress.jsonl")
    work("progress/ann.jsonl", "Ann")
    work("Bo/dicelib-progress.jsonl")
    shutil.copy("in/00-start-here.ipynb", "in/Bo")
    assert solved() == {"Ann": 1, "Bo": 1}
    (note,) = read_report(Path("in")).notes
    assert "your own trial answers" in note


@pytest.mark.parametrize(("old", "new"), [(b'"outcomes"', b'"outcomes","Comment"'), (b'"solved"', b'"tried"')])
def test_a_spreadsheet_is_replaced_only_while_untouched(old, new, capsys):
    marks = Path("marks.csv")
    for name in ("Ann", "Bo"):
        work(f"{name}.jsonl")
        assert main(["report", "in", "--csv", "marks.csv"]) == 0 and name.encode() in marks.read_bytes()
    edited = marks.read_bytes().replace(old, new)
    marks.write_bytes(edited)
    assert main(["report", "in", "--csv", "marks.csv"]) == 1 and "has been changed" in capsys.readouterr().err
    Path(".marks.csv.sha256").unlink()
    assert main(["report", "in", "--csv", "marks.csv"]) == 1 and marks.read_bytes() == edited


def test_a_workbook_is_a_workbook_and_its_text_is_text():
    work("a.jsonl", "=1+1")
    work("b.jsonl", "007")
    assert main(["report", "in", "--csv", "marks.XLSX"]) == main(["report", "in", "--csv", "marks.XLSX"]) == 0
    book = openpyxl.load_workbook("marks.XLSX")
    cells = [(cell.value, cell.data_type) for row in book.active["A2:B3"] for cell in row]
    assert cells == [("007", "s"), (1, "n"), ("=1+1", "s"), (1, "n")]
    book.active["H1"] = "Comment"
    book.save("marks.XLSX")
    assert main(["report", "in", "--csv", "marks.XLSX"]) == main(["report", "in", "--csv", "marks.ods"]) == 1


def sheets(*options):
    return main(["worksheet", "--copies", "2", "--out", "out", *options])


def written():
    return {path.name: path.read_bytes() for path in Path("out").iterdir()}


@pytest.mark.parametrize(("step", "calls"), [("write_bytes", 4), ("replace", 7)])
def test_a_failed_run_leaves_the_old_sheets_and_key(monkeypatch, step, calls):
    sheets("--lesson", "1")
    before, real = written(), getattr(Path, step)
    for failing in range(calls):
        fails = iter([False] * failing + [True])

        def unreliable(path, argument, fails=fails):
            if not next(fails, False):
                return real(path, argument)
            if step == "write_bytes":
                real(path, argument[:10])
            raise OSError(errno.ENOSPC, "No space left on device")

        with monkeypatch.context() as patch:
            patch.setattr(Path, step, unreliable)
            assert sheets("--lesson", "2") == 1
        assert written() == before
    assert sheets("--lesson", "2") == 0 and written().keys() == before.keys()


def test_an_edited_worksheet_is_kept():
    sheets("--lesson", "1")
    with Path("out/worksheets.html").open("a") as file:
        file.write("Due on Friday")
    before = written()
    assert sheets("--lesson", "2") == 1 and written() == before


def test_two_lessons_are_both_printed_with_the_same_numbers(capsys):
    def sections(*options):
        assert sheets(*options) == 0
        return [
            re.findall("<section.*?</section>", written()[n].decode(), re.S) for n in ("worksheets.html", "key.html")
        ]

    one, two = sections("--lesson", "1"), sections("--lesson", "2")
    assert sections("--lesson", "1", "--lesson", "2") == [one[0] + two[0], one[1] + two[1]]
    assert len(one[0]) == 2 and "lessons 1 and 2" in capsys.readouterr().out
    assert sheets("--lesson", "1", "--seed", "1", "--seed", "2") == 0 and "--seed takes one" in capsys.readouterr().err
