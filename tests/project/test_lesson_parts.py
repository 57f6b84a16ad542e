"""Sittings, the glossary and the "In Python" sections."""

import json
import re
from fractions import Fraction
from itertools import product

import nbformat
import pytest
from driving import ROOT

import dicelib as dl
from dicelib.practice import sittings
from dicelib.practice.exercise import entries
from dicelib.views.display import bundle

LESSONS = sorted((ROOT / "notebooks").glob("[0-9][0-9]-*.ipynb"))
each_lesson = pytest.mark.parametrize("path", LESSONS, ids=lambda path: f"lesson{path.stem[:2]}")


def cells_of(path):
    return [(cell["cell_type"], "".join(cell["source"])) for cell in json.loads(path.read_bytes())["cells"]]


def in_python(path):
    cells = cells_of(path)
    return next(cells[i:] for i, (_, source) in enumerate(cells) if source.startswith("## In Python"))


@each_lesson
def test_sittings_are_short_hold_every_exercise_and_end_in_one(path):
    cells, found = cells_of(path), sittings.sittings_of(path)
    timed = [source for _, source in cells if re.search(r"^## .*minutes", source, re.MULTILINE)]
    assert len(timed) == len(found) and all(source.startswith("## ") for source in timed)
    for sitting in found:
        assert 5 <= sitting.minutes <= 25, sitting.title
        unfolded = [
            text for _, text in cells[: sitting.last_cell + 1] if not text.startswith(("<details", "views.fold"))
        ]
        assert f'exercise("{sitting.exercises[-1]}"' in unfolded[-1], sitting.title
    to_solve = [name for name in dl.exercise_names(found[0].lesson) if not entries()[name].guess]
    assert [name for sitting in found for name in sitting.exercises] == to_solve


@pytest.mark.sweep
@each_lesson
def test_in_python_is_plain_and_only_its_answer_passes(path, monkeypatch):
    monkeypatch.chdir(path.parent)
    section, names = in_python(path), {"dl": dl}
    *shown, exercise = [source for kind, source in section if kind == "code"]
    assert not re.search(r"\b(dl|views|dicelib)\b", "".join(shown))
    assert max(len(line) for source in [*shown, exercise] for line in source.splitlines()) <= 60
    unfinished, _, check = exercise.rpartition("\n")
    exec("\n".join([*shown, unfinished]), names)
    assert "gave nothing" in eval(check, names).message
    exec(re.search(r"```python\n(.*?)```", "".join(source for _, source in section), re.DOTALL)[1], names)
    assert eval(check, names).passed


def test_in_python_prints_what_listing_gives():
    def printed(path):
        outputs = [each for cell in nbformat.read(path, 4).cells for each in cell.get("outputs", ())]
        return [each.text for each in outputs if "text" in each]

    wins = Fraction(sum(abs(a - b) < 3 for a, b in product(range(6), repeat=2)), 36)
    listed, formula, simulated = (Fraction(text.split()[-1]) for text in printed(LESSONS[0]))
    assert listed == formula == wins and abs(simulated - wins) < 0.02
    listed, formula, _ = printed(LESSONS[1])
    assert listed == formula and f"{dl.Dice(3).sums()[10]} total 10" in listed


@pytest.fixture
def course(tmp_path, monkeypatch):
    def write(name, *sources):
        new = {True: nbformat.v4.new_code_cell, False: nbformat.v4.new_markdown_cell}
        cells = [new["dl." in source](source) for source in sources]
        nbformat.write(nbformat.v4.new_notebook(cells=cells), tmp_path / name)

    write(
        "01-a.ipynb",
        *("## Read this (5 minutes)", "## *Slots* & rolls (About 20 min)", 'dl.exercise("predict-teams")'),
        *("dl.exercise('outcomes')\n# dl.exercise('warm-up')", "### Still in it", 'dl.exercise("lock-codes", seed=2)'),
        *("## Extra (optional, 10 minutes)", 'dl.exercise("higher-number-wins")'),
    )
    write("02-b.ipynb", "## Grids (15 minutes)", 'dl.exercise("two-dice-total")')
    write("03-no sittings.ipynb", "## Mine", 'dl.exercise("one-of-each")')
    (tmp_path / "04-damaged.ipynb").write_text("{")
    monkeypatch.setattr("dicelib.practice.course._folder", tmp_path)


def test_headings_mark_the_sittings(course):
    first, extra, second = sittings.sittings()
    assert (first.title, first.minutes, first.exercises) == ("Slots & rolls", 20, ["outcomes", "lock-codes"])
    assert first.link == "01-a.ipynb#Slots-%26-rolls-%28About-20-min%29"
    assert [each.optional for each in (first, extra, second)] == [False, True, False]
    assert sittings.sitting_that_sets("predict-teams") == first and sittings.sitting_that_sets("one-of-each") is None


def test_a_mistake_leads_to_the_nearest_sitting_that_looks_out_for_it(course):
    first, extra, second = sittings.sittings()
    teaches = sittings.sitting_that_teaches
    assert teaches("added where one multiplies") == first
    assert teaches("added where one multiplies", made_in="two-dice-total") == second
    assert teaches("six faces used for other dice", made_in="higher-number-wins") == first
    assert teaches("unheard of", made_in="higher-number-wins") == extra and teaches("unheard of") is None


def test_carrying_on_skips_guesses_and_what_is_optional(course):
    first, _, second = sittings.sittings()
    assert sittings.where_to_carry_on([], []) == sittings.where_to_carry_on(["outcomes"], ["outcomes"]) == first
    assert sittings.where_to_carry_on(["outcomes", "lock-codes"], ["outcomes", "lock-codes"]) == second
    assert sittings.where_to_carry_on(["two-dice-total"], ["two-dice-total"]) is None


def test_the_opening_lesson_orders_the_course(course, tmp_path):
    tables = nbformat.v4.new_markdown_cell("| [B](02-b.ipynb) |\n| [A](01-a.ipynb) |")
    nbformat.write(nbformat.v4.new_notebook(cells=[tables]), tmp_path / "00-start.ipynb")
    assert [path.name[:2] for path in sittings.lesson_files(tmp_path)] == ["00", "02", "03", "04", "01"]
    grids, slots, _ = sittings.sittings()
    assert sittings.where_to_carry_on([], []) == grids
    assert sittings.where_to_carry_on(["two-dice-total"], ["two-dice-total", "outcomes"]) == slots


def test_each_lesson_ends_with_a_link_to_the_next():
    paths = sittings.lesson_files(ROOT / "notebooks")
    assert [path.name[:2] for path in paths[5:8]] == ["05", "16", "06"]
    for path, after in zip(paths, [*(path.name for path in paths[1:]), "practice.ipynb"], strict=True):
        closing = nbformat.read(path, 4).cells[-1].source.partition("**Next:** ")[2]
        assert closing.partition("](")[2].startswith(f"{after})"), path.name


def raising(error):
    def function(_):
        raise error

    return function


@pytest.mark.parametrize(
    ("function", "said"),
    [
        (lambda n: Fraction(1, n), "Correct"),
        (lambda n: 1 / n, "Correct"),
        (lambda n: round(1 / n, 3), "(3) should give Fraction(1, 3), but it gave 0.333."),
        (print, "gave nothing"),
        (lambda n: ..., "gave nothing"),
        (lambda n: "<b>1", "That is text, and a number is needed"),
        (lambda n: True, "That is True or False"),
        (lambda n: [1] * 10**5, "...]. That is a Python list"),
        (lambda n: 1 / (n - 1), "ZeroDivisionError"),
        (lambda: 1, "TypeError"),
        (lambda n: 10**5000, "Not yet"),
        (raising(SystemExit()), "SystemExit"),
        (raising(KeyboardInterrupt()), "still running"),
        (1, "no brackets"),
    ],
)
def test_a_learners_function_gets_a_reason_and_never_a_traceback(function, said):
    check = dl.check_function(function, {1: 1, 3: Fraction(1, 3)})
    assert said in check.message and check.passed == (said == "Correct")
    assert "<b>" not in bundle(check)["text/html"]


def test_each_term_has_a_meaning_an_example_and_forms_of_its_own():
    entries = [
        text.strip().split("\n\n") for text in (ROOT / "notebooks/glossary.md").read_text("utf-8").split("\n## ")
    ]
    forms = [form.strip("* ").lower() for heading, *_ in entries[1:] for form in heading.split(",")]
    assert len(forms) == len(set(forms)) > 100
    for heading, meaning, example in entries[1:]:
        assert len(meaning.split()) <= 45 and example.startswith("Example: "), heading
