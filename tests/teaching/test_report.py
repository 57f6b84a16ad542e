import csv
import shutil
from datetime import date
from pathlib import Path

import openpyxl
import pytest

from diceclass.cli import main
from diceclass.course.contents import pages_in
from diceclass.course.publishing import questions_for
from diceclass.site.folder import write_site
from diceclass.site.python.packing import squeezed, zipped
from dicelib.classroom.dashboard import ClassReport
from dicelib.classroom.report import read_date, read_report
from dicelib.practice.course import current_course
from dicelib.practice.progress import FileStore
from dicelib.text.errors import DiceError

RELEASED = Path(__file__).parents[1] / "stored/1.0"  # its progress files and report were written by version 1.0
QUESTIONS = """
[[exercise]]
name = "coins"
title = "=Three coins"
prompt = "How many ways can three coins fall?"
answer = "2^3"
marks = 2
hints = ["Each has two sides."]
mistakes = [{ name = "added where one multiplies", answer = "6", feedback = "Multiply." }]

[[exercise]]
name = "pairs"
title = "Pairs"
prompt = "How many pairs can five people make?"
answer = "C(5:2)"
marks = 3

[[assignment]]
name = "week-1"
title = "Week 1"
exercises = ["coins", "pairs"]

[[assignment]]
name = "exam"
title = "Exam"
exercises = ["coins", "pairs"]
test = true
"""


def save(name, *moves):
    common = {"version": 1, "name": name, "seed": 5, "part": 0, "assignment": "week-1"}
    records = [
        {**common, "id": f"{name}{i}", "time": f"2027-02-{day:02}T12:00:{i:02}", **move}
        for i, (day, move) in enumerate(moves)
    ]
    FileStore(Path("mine/progress", f"{name}.jsonl")).append(records)


def answer(exercise, typed, status):
    return {"event": "answer", "exercise": exercise, "typed": typed, "status": status}


def in_exam(exercise, typed):
    return {"event": "test-answer", "exercise": exercise, "typed": typed, "assignment": "exam"}


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for folder in ("mine/questions", "mine/progress"):
        Path(folder).mkdir(parents=True)
    Path("mine/questions/q.toml").write_text(QUESTIONS, encoding="utf-8")
    coins, hint = answer("coins", "8", "correct"), {"event": "hint", "exercise": "coins"}
    save("Ann", (1, coins), (1, answer("pairs", "10", "correct")), (1, {"event": "hand-in"}))
    save("Bo", (1, answer("coins", "6", "wrong")), (9, coins), (9, answer("pairs", "20", "wrong")))
    save("Cy", (1, hint), (1, coins))
    hand_in = {"event": "hand-in", "assignment": "exam"}
    save("Di", (2, in_exam("coins", "6")), (2, in_exam("coins", "8")), (2, in_exam("pairs", "10")), (2, hand_in))


WEEK_1 = [
    ["Ann", 5, 5, "yes", 2, 3],
    ["Bo", 2, 5, "yes", 2, 0],
    ["Cy", 2, 5, "yes", 2, ""],
    ["Di", "", 5, "no", "", ""],
]


@pytest.mark.parametrize("folder", ["mine", "mine/progress"])
def test_homework_is_marked(folder):
    report = read_report(Path(folder), assignment="week-1")
    assert report.marks().rows == WEEK_1 and report.notes == []
    assert report.how().rows[:3] == [["Ann", 2, 0, 0, 0], ["Bo", 0, 1, 0, 1], ["Cy", 0, 0, 1, 0]]
    assert report.set_exercises().rows[0] == ["Q1. =Three coins", 2, 1, 1, 1, 0]
    assert "marks in exam or week-1" in read_report(Path(folder)).notes[0]
    assert "coins" not in current_course().entries


def test_a_test_counts_first_answers_and_names_their_mistakes():
    report = read_report(Path("mine"), assignment="exam")
    assert report.marks().rows[3] == ["Di", 3, 5, "yes", 0, 3] and report.how().rows[3] == ["Di", 1, 0, 0, 1]
    assert report.mistakes().rows == [("added where one multiplies", 1, 1, "=Three coins")]
    assert "multiply" in report.advice()[0]


def test_since_leaves_out_old_work_but_remembers_a_slip_in_the_same_question():
    report = read_report(Path("mine"), since=date(2027, 2, 9))
    assert [pupil.summary()[:4] for pupil in report.pupils[:2]] == [["Ann", 0, 0, 0], ["Bo", 1, 2, 1]]
    assert report.pupils[1].outcomes["coins"] == "right after retries" and "9 February 2027" in report.notes[0]


@pytest.mark.parametrize("text", ["2027-02-13", "13/02/2027", "2/13/2027", "13th Feb 2027", "February 13, 2027"])
def test_a_date_with_one_reading(text):
    assert read_date(text) == date(2027, 2, 13)


@pytest.mark.parametrize(
    ("text", "cause"),
    [("01/02/2027", "2 January 2027 or 1 February 2027"), ("30/02/2027", "cannot read"), ("1/2/27", "cannot read")],
)
def test_any_other_date_is_asked_about(text, cause):
    with pytest.raises(DiceError, match=cause):
        read_date(text)


def test_a_built_site_is_enough_by_itself():
    write_site(
        Path("site"), {"assets/0/course.bin": squeezed(zipped(questions_for(Path("mine"), pages_in(Path("mine")))))}
    )
    shutil.move("mine/progress", "site-progress")
    shutil.rmtree("mine")
    for folder in ("site", "site-progress"):
        assert read_report(Path(folder), assignment="week-1").marks().rows == WEEK_1
    page = ClassReport("site")
    page.assignment.value = "exam"
    assert "Marks: Exam" in page.body.value
    page.since.value = "01/02/2027"
    assert "1 February 2027" in page.problem.value


def test_files_far_from_their_course_need_it_named(capsys):
    shutil.move("mine/progress", "in")
    assert main(["report", "in"]) == 0 and "no question file for 2 exercises" in capsys.readouterr().out
    assert main(["report", "in", "--assignment", "week-1"]) == 1 and "--course" in capsys.readouterr().err
    assert main(["report", "in", "--assignment", "week-1", "--course", "mine", "--csv", "m.xlsx"]) == 0
    book = openpyxl.load_workbook("m.xlsx")
    assert [cell.value for cell in book["Marks"][2]] == WEEK_1[0]
    title, _, bo, *_ = book["Exercise by exercise"]["B"]
    assert (title.value, title.data_type, bo.value) == ("=Three coins", "s", "right after retries")


def test_marks_go_after_the_released_columns():
    assert main(["report", "mine", "--assignment", "week-1", "--csv", "m.csv"]) == 0
    headings, ann, *_ = csv.reader(Path("m.csv").read_text(encoding="utf-8-sig").splitlines())
    assert headings[4:10] == ["Commonest mistake", "coins", "pairs", "Marks", "Out of", "Handed in"]
    assert ann == ["Ann", "2", "2", "0", "", "solved", "solved", "5", "5", "yes", "2", "3"]


def test_released_progress_files_open_whole_and_give_the_same_csv():
    report = read_report(RELEASED / "progress")
    report.write_csv(Path("m.csv"))
    assert Path("m.csv").read_bytes().splitlines() == (RELEASED / "report.csv").read_bytes().splitlines()
    assert report.notes == [] and report.how().rows == [["Ann", 1, 1, 1, 0], ["Bo", 0, 0, 1, 1]]


def test_since_does_not_forget_that_a_solution_was_seen():
    save("Ed", (1, {"event": "solution", "exercise": "coins"}), (9, answer("coins", "8", "correct")))
    assert read_report(Path("mine"), since=date(2027, 2, 9)).pupils[-1].outcomes == {"coins": "not yet right"}


def test_a_class_list_adds_those_who_have_done_nothing(capsys):
    Path("class.csv").write_text("Name,Form\nANN,9A\nBo,9A\nCy Twombly,9A\nDi,9A\n=Ed,9A\n", encoding="utf-8")
    assert main(["report", "mine", "--pupils", "class.csv", "--assignment", "week-1", "--csv", "marks.csv"]) == 0
    printed = capsys.readouterr().out
    assert "Read 5 names" in printed and "by 3 of the class: Cy Twombly; Di; =Ed." in printed
    assert "There is work by Cy, who is not on the class list. Is it Cy Twombly?" in printed
    rows = list(csv.DictReader(Path("marks.csv").read_text(encoding="utf-8-sig").splitlines()))
    marks = [(row["Pupil"], row["Marks"]) for row in rows]
    assert marks == [("'=Ed", ""), ("Ann", "5"), ("Bo", "2"), ("Cy", "2"), ("Cy Twombly", ""), ("Di", "")]
    assert "Cy Twombly; Di; =Ed" in ClassReport("mine", assignment="week-1", pupils="class.csv").body.value


def test_a_pupil_who_has_only_sat_a_test_has_done_something():
    assert "by 1 of the class: Ed." in read_report(Path("mine"), pupils=["Di", "Ed"]).notes[0]


def test_a_class_that_has_not_begun_is_still_listed():
    shutil.rmtree("mine/progress")
    report = read_report(Path("mine"), pupils=["Lee, Ann", "Bo", "bo"])
    assert [row[:2] for row in report.who().rows] == [["bo", 0], ["Lee, Ann", 0]]
    assert "bo is on the class list more than once, and has one row." in report.notes
