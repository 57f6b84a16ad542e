"""Figures and pictures in question files, on screen and on paper."""

import re
from base64 import b64encode
from html import unescape

import pytest

import dicelib as dl
from diceclass.cli import main
from diceclass.course.publishing import questions_for
from dicelib.practice.course import current_course
from dicelib.practice.progress import MemoryStore, Progress
from dicelib.views.feedback import intro_html
from dicelib.views.widgets.exercises.exam import ExamPanel
from dicelib.views.widgets.exercises.exercise import ExercisePanel
from practice.test_question_files import HEAD, WITH_A_FIGURE, write  # noqa: F401

# ruff: noqa: F811

ASKS = HEAD + 'prompt = "How many?"\nanswer = 3\n'
SVG = b"<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 9 9'><circle r='9'/></svg>"


def alts(html):
    return [unescape(alt) for alt in re.findall(r'alt="([^"]*)"', html)]


def test_the_guides_tree_is_marked_gap_by_gap_with_follow_through(write):
    dl.load_questions(write(WITH_A_FIGURE))
    panel = ExercisePanel(dl.exercise("late-bus"), Progress(store=MemoryStore()))
    panel._check_all.click()
    assert "Type a number" in panel.problem.value
    panel.boxes[0].value, panel.boxes[1].value = "0.6", "0.06"
    for _ in range(2):
        panel._check_all.click()
    assert (panel.attempt.marks, panel.attempt.attempts) == (1, 2)
    assert "dl-wrong" in panel.boxes[0]._dom_classes and "dl-followed" in panel.boxes[1]._dom_classes
    panel.boxes[0].value, panel.boxes[1].value = "70%", "7/100"
    panel._check_all.click()
    assert panel.attempt.solved and all("dl-right" in box._dom_classes for box in panel.boxes.values())


def test_a_worksheet_has_blanks_and_its_key_is_complete(write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(WITH_A_FIGURE.replace("0.3, 0.2, 0.4", "0.3"))
    assert (
        main(
            [
                "worksheet",
                "--course",
                "course",
                "--exercise",
                "late-bus",
                "--copies",
                "1",
                "--full-scheme",
                "--out",
                "out",
            ]
        )
        == 0
    )
    (sheet,), (key,) = (alts((tmp_path / f"out/{name}.html").read_text("utf-8")) for name in ("worksheets", "key"))
    said = (
        "Tree diagram. wet: 0.3. late after wet: 0.5. on time after wet: 0.5. dry: {}. late after dry: 0.1. "
        "The path dry then late: {}. on time after dry: 0.9."
    )
    assert (sheet, key) == (said.format("gap (a)", "gap (b)"), said.format("0.7", "0.07"))


def test_a_test_saves_the_filled_gaps_and_shows_no_verdict(write):
    dl.load_questions(
        write(WITH_A_FIGURE + '[[assignment]]\nname = "t"\ntitle = "T"\nexercises = "late-bus"\ntest = true')
    )
    panel = ExamPanel(current_course().assignment("t"), 0, Progress(store=MemoryStore()))
    panel.boxes[0, 0].value = "0.6"
    panel.saves[0, 0].click()
    assert [box.disabled for box in panel.boxes.values()] == [True, False]
    assert "✗" not in panel.forms[0].replies[0].value
    panel.boxes[0, 1].value = "0.06"
    panel.saves[0, 1].click()
    panel.confirm.click()
    assert "1 of 2 marks" in panel.body.value and panel.saves[0, 0].disabled


@pytest.mark.parametrize(
    ("figure", "said"),
    [
        ('table = [["", "<b>", "Total"], ["x", "?1", 3]]', "Table. x, <b>: 3. x, Total: 3."),
        ('venn = [["A", "B", "?1"], ["C", "x"], [0]]', "Venn diagram. A and B only: 3. C only: x. Outside: 0."),
        ('frequency_tree = [[5], ["a", 2], ["b", "?1"]]', "Frequency tree. All: 5. a: 2. b: 3."),
    ],
)
def test_each_figure_is_said_in_words_and_its_text_stays_text(write, figure, said):
    dl.load_questions(write(ASKS + figure))
    html = intro_html(dl.exercise("mine"), complete=True)
    assert alts(html) == [said] and "<b>" not in html and "%3Cb%3E" not in html


@pytest.mark.parametrize(
    ("figure", "cause"),
    [
        ('table = [["a", "b"], ["x", 1, 2]]', "row 2 has 3"),
        ('table = [["", "a", "b", "Total"], ["x", "?1", 1, 5]]', "add up to 4, and not to 5"),
        ('table = [["", "a"], ["x", "?1"], ["y", 1], ["TOTAL", 5]]', "add up to 4, and not to 5"),
        ('table = [["", "?1"], ["x", 1]]', "cannot be a heading"),
        ('table = [["", "a", "b"], ["x", "?1", "?1"]]', "is there twice"),
        ('table = [["", "a"], ["x", "?2"]]', "needs a part 2"),
        ('table = [["", "a"], ["x", "?"]]', "for part 1"),
        ('table = ["a", "b"]', "a row in"),
        ("venn = [[]]", "needs rows"),
        ('venn = [["A", 1]]', "two or three circles"),
        ('venn = [["A", "B", 1], ["B", "A", 2]]', "two rows for B and A"),
        ('probability_tree = [["a", 0.5], ["b", "40%"]]', "add up to 9/10"),
        ('probability_tree = [["a", "b", 1]]', "no row for that"),
        ('probability_tree = [["a", 1]]\nends = ["", ""]', "ends needs 1"),
        ('frequency_tree = [["a", 1]]', "has its total"),
        ('frequency_tree = [[9], ["a", 9], ["a", "b", "?1"]]', "after 'a' add up to 3, and not to 9"),
        ('headings = ["a"]', "Only a tree"),
        ('picture = "none.png"\npicture_text = "A spinner"', "no picture called"),
        ('picture = "../../outside.svg"\npicture_text = "A spinner"', "no picture called"),
        ('picture = "marks.csv"\npicture_text = "A spinner"', "name ends in"),
        ('picture = "spinner.svg"', "needs picture_text"),
    ],
)
def test_a_faulty_figure_is_refused_with_its_cause(write, tmp_path, figure, cause):
    (tmp_path / "outside.svg").write_bytes(SVG)
    with pytest.raises(dl.DiceError, match=re.escape(cause)):
        dl.load_questions(write(ASKS + figure))


@pytest.mark.parametrize("folder", ["pictures", "questions/pictures"])
def test_a_picture_reaches_the_exercise_and_the_website(write, tmp_path, folder):
    file = write(ASKS + 'picture = "pictures/spinner.svg"\npicture_text = "A spinner"')
    (pictures := tmp_path / "course" / folder).mkdir()
    for name in ("spinner.svg", "class-photo.svg"):
        (pictures / name).write_bytes(SVG)
    dl.load_questions(file)
    html = intro_html(dl.exercise("mine"))
    assert b64encode(SVG).decode() in html and alts(html) == ["A spinner"]
    assert sum(name.endswith(".svg") for name in questions_for(tmp_path / "course", [])) == 1
