"""Building a site: prose, which cells wake, a teacher's own notebooks, and the folder. The runtime is a stand-in."""

import json
import re
import sys
from pathlib import Path

import nbformat
import pytest
from bs4 import BeautifulSoup
from driving import ROOT
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from diceclass import cli
from diceclass.course.contents import pages_in, parts_in
from diceclass.site import cells_to_rerun, notebook_run
from diceclass.site.build import build_site
from diceclass.site.folder import write_site
from diceclass.site.prose import Prose
from diceclass.site.python import runtime
from dicelib.text.errors import DiceError


def typeset(text, folder=Path(), attachments=None):
    prose = Prose(folder, ["02-two words.ipynb"])
    return BeautifulSoup(prose.html(text, attachments), "html.parser"), prose.notes


def test_mathematics_is_mathml_and_money_is_money():
    page, notes = typeset(r"Pay $5 or $10 for $\frac{1}{6}$, if $a<b$.")
    assert [formula.get_text() for formula in page.select("math")] == ["16", "a<b"]
    assert page.mfrac and "Pay $5 or $10 for" in page.get_text() and not notes


def test_a_displayed_formula_can_break_but_loses_nothing():
    page, _ = typeset(r"$$x = 2 \times \frac{3 \times 4}{5} = y$$")
    assert [piece.get_text() for piece in page.select("math")] == ["x", "=2", "×3×45", "=y"]


def test_mathematics_that_cannot_be_typeset_is_named_and_kept():
    page, notes = typeset("So $x^1^2$.")
    assert page.code.get_text() == "x^1^2" and "x^1^2" in notes[0]


def test_details_and_tables():
    page, _ = typeset("<details><summary>Why</summary>\n\n| a | b |\n|--|--|\n| $6^2$ | **c** |\n")
    assert page.select_one("details table td math") and page.select_one("details td strong")


def test_links_lead_to_pages_and_never_to_what_is_not_published():
    page, notes = typeset("[a](02-two%20words.ipynb#Why) [b](teacher.ipynb) [c](https://example.org/x.ipynb) [d](#Up)")
    assert [a["href"] for a in page("a")] == ["02-two%20words.html#Why", "https://example.org/x.ipynb", "#Up"]
    assert len(notes) == 1 and "teacher.ipynb" in notes[0]


def test_pictures_travel_inside_the_page(tmp_path):
    (tmp_path / "course").mkdir()
    for name in ("course/near.png", "outside.png", "course/marks.csv"):
        (tmp_path / name).write_bytes(b"abc")
    text = "![a](attachment:a.png) ![b](near.png) ![c](../outside.png) ![d](https://example.org/d.png) ![e](marks.csv)"
    page, notes = typeset(text, tmp_path / "course", {"a.png": {"image/png": "eHl6"}})
    assert [img["src"] for img in page("img")] == ["data:image/png;base64,eHl6", "data:image/png;base64,YWJj"]
    assert len(notes) == 3


SHOWS, NOTHING = notebook_run.Output("x"), notebook_run.Output("")
CHART, WIDGET, EXERCISE = (notebook_run.Output("x", kind) for kind in ("chart", "widget", "exercise"))
IMPORT = ("import dicelib as dl", NOTHING)


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        ([IMPORT, ("dl.slow()", SHOWS)], []),
        ([IMPORT, ("runs = dl.slow()\ndl.plot(runs)", CHART), ("dl.e()", EXERCISE)], [0, 2]),
        ([("label = L()\nlabel", CHART), ("W(label)", WIDGET)], [0, 1]),
        ([IMPORT, ("best = dl.slow()\nbest", SHOWS), ("best.mean()", SHOWS), ("dl.e()", EXERCISE)], [0, 3]),
        ([IMPORT, ("a = 1", NOTHING), ("b = a\nb", SHOWS), ("c = 2", NOTHING), ("dl.W(b)", WIDGET)], [0, 1, 2, 4]),
        ([("a = [1, 2]", NOTHING), ("a.pop()", SHOWS), ("W(a)", WIDGET)], [0, 1, 2]),
        ([("def f(): return late", NOTHING), ("W(f)", WIDGET), ("late = 1", NOTHING)], [0, 1, 2]),
        ([IMPORT, ("dl.W()", WIDGET), ("dl.e()", EXERCISE)], [0, 2, 1]),
        ([IMPORT, ("dl.W()", WIDGET), ("a, b = dl.slow()\na", SHOWS), ("dl.e()", EXERCISE)], [0, 3, 1]),
        ([("import dicelib as dl\ndice = dl.D()", NOTHING), ("dice.slow()", SHOWS), ("dl.e()", EXERCISE)], [0, 2]),
        ([("a = [1, 2]", NOTHING), ("a.pop()", SHOWS), ("use(a)", NOTHING), ("e()", EXERCISE)], [0, 1, 2, 3]),
        ([IMPORT, ("dl.W()", WIDGET), ("dl.set_notation('nCr')", NOTHING), ("dl.e()", EXERCISE)], [0, 1, 2, 3]),
        ([IMPORT, ("W([n for n in x])", WIDGET), ("def f(n): return n\nf(1)", SHOWS), ("e()", EXERCISE)], [0, 3, 1]),
        ([("def f():\n global n\n n = 1\nf()", SHOWS), ("W(n)", WIDGET)], [0, 1]),
        ([("n = 1", NOTHING), ("W(n)", WIDGET), ("n = 2", NOTHING), ("e(n)", EXERCISE)], [0, 1, 2, 3]),
    ],
)
def test_the_cells_that_the_browser_runs(cells, expected):
    trees = cells_to_rerun.parsed({number: source for number, (source, _) in enumerate(cells)})
    first, can_wait = cells_to_rerun.cells_to_run(trees, {number: output for number, (_, output) in enumerate(cells)})
    assert first + can_wait == expected


def write_notebook(path, *cells):
    nbformat.write(new_notebook(cells=list(cells)), path)


def saved(source):
    return new_code_cell(source, outputs=[new_output("display_data", {"text/html": "<b>As saved</b>"})])


CANNOT_RUN = {
    "02-package": ("import scipy.stats", "needs scipy"),
    "03-magic": ("%time 1", "uses %time"),
    "04-widget": ("import ipywidgets\nipywidgets.ColorPicker()", "no ColorPicker widget"),
    "05-fails": ("1 / 0", "cell 2 failed (ZeroDivisionError"),
    "06-dies": ("import os\nos._exit(7)", "with code 7"),
    "07-frame": ("import dicelib as dl\ndl.Dice(2).sums().to_frame()\ndl.exercise('warm-up')", "needs pandas"),
}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    course, out = tmp_path_factory.mktemp("my course"), tmp_path_factory.mktemp("site")
    (course / "word.txt").write_text("from the folder")
    (course / "dicelib-progress.jsonl").write_text("PRIVATE")
    write_notebook(course / "teacher.ipynb", new_markdown_cell("PRIVATE"))
    write_notebook(
        course / "01-ours.ipynb",
        new_markdown_cell("# Tom & <Jerry>\n\nOur game."),
        new_code_cell("%pip install JUPYTER", metadata={"tags": ["notebook-only"]}),
        new_code_cell("import dicelib as dl  # </script>"),
        saved("print(open('word.txt').read())"),
        new_code_cell("dl.exercise('warm-up')"),
        new_code_cell("dl.exercise('predict-teams')"),
    )
    for name, (source, _) in CANNOT_RUN.items():
        write_notebook(course / f"{name}.ipynb", new_markdown_cell("No heading."), saved(source))
    (course / "08-damaged.ipynb").write_text("{")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(runtime, "runtime_files", lambda _: ({"morphdom.js": b""}, {}))
        notes = build_site(course, out)
    pages = {path.stem: BeautifulSoup(path.read_bytes(), "html.parser") for path in out.glob("*.html")}
    return course, out, pages, {note.partition(".ipynb")[0]: note for note in notes}


def test_a_teachers_notebook_is_run_afresh_with_its_code_hidden(built):
    _, _, pages, notes = built
    page = pages["01-ours"]
    assert "from the folder" in page.main.get_text() and "01-ours" not in notes
    assert "As saved" not in str(page) and "JUPYTER" not in str(page) and "dicelib as" not in page.body.get_text()
    assert [cell for cell, _ in json.loads(page.find(id="dicelib-page").string)["cells"]] == [2, 4, 5]
    assert page.select_one("[rel=next]")["href"] == "02-package.html" and not page.select("[rel=prev]")


def test_the_contents_lead_to_each_exercise(built):
    index = built[2]["index"]
    assert index.select_one(".lessons h2").get_text() == "1. Tom & <Jerry>"
    links = {a["data-task"]: a["href"] for a in index.select("[data-task]")}
    assert links == {"warm-up": "01-ours.html#cell-4"}  # a guess is not there to be solved


@pytest.mark.parametrize("name", CANNOT_RUN)
def test_a_notebook_that_the_browser_cannot_run_is_named_and_keeps_its_outputs(built, name):
    _, _, pages, notes = built
    assert CANNOT_RUN[name][1] in notes[name]
    assert "As saved" in pages[name].main.get_text() and pages[name].h1
    assert json.loads(pages[name].find(id="dicelib-page").string)["cells"] == []


def test_a_damaged_notebook_is_named_and_left_out(built):
    _, _, pages, notes = built
    assert "left out" in notes["08-damaged"] and "08-damaged" not in pages and "08-damaged" not in str(pages["index"])


def test_nothing_private_is_published_and_no_progress_is_written(built):
    course, out, _, _ = built
    assert not [name for name, contents in held(out).items() if b"PRIVATE" in contents]
    assert (course / "dicelib-progress.jsonl").read_text() == "PRIVATE"


def test_a_notebook_that_never_ends_is_stopped(tmp_path, monkeypatch):
    monkeypatch.setattr(notebook_run, "MOST_SECONDS", 0.5)
    with pytest.raises(DiceError, match="still running"):
        notebook_run.run_apart({0: "while True: pass"}, tmp_path / "01-endless.ipynb")


def test_a_run_is_kept_until_its_cells_or_what_they_read_change(tmp_path, monkeypatch):
    monkeypatch.setenv("DICELIB_CACHE", str(tmp_path / "cache"))
    cells = {0: "import uuid\nprint(open('wo' + 'rd.txt').read(), uuid.uuid4())"}

    def shown(word, cells=cells):
        (tmp_path / "word.txt").write_text(word)
        return notebook_run.run_apart(cells, tmp_path / "01-ours.ipynb")[0].html

    first = shown("one")
    (tmp_path / "marks.csv").write_text("not read")
    assert shown("one") == first
    second = shown("two")
    assert "two" in second and shown("two") == second and shown("one") == first
    assert shown("one", cells | {1: "pass"}) != first
    (tmp_path / "questions").mkdir()
    (tmp_path / "questions/mine.toml").write_text('[[exercise]]\nname="a"\ntitle="A"\nprompt="1?"\nanswer="1"')
    assert shown("one") != first


def held(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_a_rebuild_removes_only_its_own_unchanged_files(tmp_path):
    write_site(tmp_path, {"index.html": b"1", "assets/old/a.js": b"1", "edited.html": b"1"})
    (tmp_path / "CNAME").write_bytes(b"mine")
    (tmp_path / "edited.html").write_bytes(b"mine")
    write_site(tmp_path, {"index.html": b"2", "assets/new/a.js": b"2"})
    files = held(tmp_path)
    assert list(json.loads(files.pop("dicelib-site.json"))["files"]) == ["index.html", "assets/new/a.js"]
    assert files == {"index.html": b"2", "assets/new/a.js": b"2", "CNAME": b"mine", "edited.html": b"mine"}
    assert not (tmp_path / "assets/old").exists()


@pytest.mark.parametrize("name", ["index.html", "new.html"])
def test_a_file_that_someone_else_wrote_or_changed_stops_the_build(tmp_path, name):
    write_site(tmp_path, {"index.html": b"1", "a.js": b"1"})
    (tmp_path / name).write_bytes(b"mine")
    before = held(tmp_path)
    with pytest.raises(DiceError, match=f"{name} is in the way"):
        write_site(tmp_path, {"a.js": b"2", "index.html": b"2", "new.html": b"2"})
    assert held(tmp_path) == before


@pytest.mark.parametrize("failing", range(5))
def test_a_failure_at_any_step_leaves_the_old_site_whole(tmp_path, monkeypatch, failing):
    write_site(tmp_path, {"index.html": b"1", "old/a.js": b"1"})
    before, steps, replace = held(tmp_path), iter(range(99)), Path.replace

    def unsteady(path, target):
        if next(steps) == failing:
            raise OSError("The disk is full")
        return replace(path, target)

    monkeypatch.setattr(Path, "replace", unsteady)
    with pytest.raises(OSError, match="disk is full"):
        write_site(tmp_path, {"new/a.js": b"2", "index.html": b"2"})
    assert held(tmp_path) == before


def test_the_command_says_what_is_wrong(built, tmp_path, monkeypatch, capsys):
    course = str(built[0])
    assert cli.main(["site", str(tmp_path / "typo"), "--out", str(tmp_path / "site")]) == 1
    assert "no lessons in" in capsys.readouterr().err
    assert cli.main(["site", course, "--out", course]) == 1
    assert "holds the course itself" in capsys.readouterr().err
    monkeypatch.setitem(sys.modules, "latex2mathml.converter", None)
    for module in ("diceclass.site.build", "diceclass.site.prose"):
        monkeypatch.delitem(sys.modules, module)
    assert cli.main(["site", course, "--out", str(tmp_path / "site")]) == 1
    assert re.search(r'needs latex2mathml.*pip install "\.\[serve\]"', capsys.readouterr().err)
    assert not list(tmp_path.iterdir())


def test_the_opening_lesson_puts_every_other_page_in_a_part():
    parts = parts_in(ROOT / "notebooks")
    assert set(parts) == set(pages_in(ROOT / "notebooks")) - {"00-start-here.ipynb"}
    assert (parts["02-combinations.ipynb"], parts["08-ship-captain-crew.ipynb"]) == ("Counting", "Games")
