"""Updating a course folder. stored/1.0/course.zip is what 1.0's `dicelib lessons` wrote, less the saved outputs."""

import errno
import json
import os
import re
import shutil
import zipfile
from pathlib import Path

import nbformat
import pytest

from diceclass.cli import main
from diceclass.cli.commands import prepare_course
from diceclass.course import copying
from diceclass.course.contents import lessons_in
from diceclass.course.versions import RECORD
from diceclass.site.notebooks import read_lesson
from dicelib.classroom import folders
from dicelib.classroom.report import read_report

RELEASED = Path(__file__).parents[1] / "stored/1.0"
MINE = Path("my course")
OLD, NEW = MINE / "dicelib-updates/old", MINE / "dicelib-updates/new"
TWO, THREE, FOUR = "02-combinations.ipynb", "03-yahtzee-patterns.ipynb", "04-langur-burja.ipynb"
NOTICE = (
    'There are new or corrected lessons. To get them and keep your edits, run: dicelib lessons "my course" --update'
)


@pytest.fixture(autouse=True)
def released_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", os.environ["PATH"])  # prepare_course changes it
    with zipfile.ZipFile(RELEASED / "course.zip") as archive:
        archive.extractall(MINE)


@pytest.fixture
def shipped(tmp_path, monkeypatch):
    """A copy of the course that stands in for the package's, so that a test can make a later release."""
    home = shutil.copytree(folders.own_notebooks(), tmp_path / "shipped")
    monkeypatch.setattr(folders, "own_notebooks", lambda: home)
    return home


@pytest.fixture
def run(capsys):
    def lessons(*options, folder=MINE, code=0):
        capsys.readouterr()
        assert main(["lessons", str(folder), *options]) == code
        return "".join(capsys.readouterr())

    return lessons


def held(folder=MINE):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def originals():
    return {name: path.read_bytes() for name, path in folders.course_files().items()}


def change(path, how):
    notebook = json.loads(path.read_bytes())
    how(notebook["cells"])
    path.write_text(json.dumps(notebook), encoding="utf-8")
    return path.read_bytes()


def add_note(path, words="Bring five dice on Monday."):
    return change(path, lambda cells: cells.insert(1, nbformat.v4.new_markdown_cell(words)))


def test_an_untouched_folder_becomes_the_present_course_and_keeps_its_old_copies(run):
    before = held()
    said = run("--update")
    after = held()
    assert {name: after[name] for name in originals()} == originals()
    assert held(OLD) == {name: data for name, data in before.items() if after[name] != data}
    assert THREE in held(OLD) and not NEW.exists()
    assert said.index("Added:") < said.index("15-waiting.ipynb") < said.index("Replaced") < said.index(THREE)
    assert run("--update") == "my course is up to date. Nothing was changed.\n"
    assert run() == "Copied 0 files into my course.\n" and held() == after


def test_running_and_saving_on_windows_is_no_edit(run):
    notebook = nbformat.read(MINE / THREE, 4)
    for number, cell in enumerate(notebook.cells):
        cell.id, cell.source = f"cell-{number}", cell.source.replace("\n", "\r\n")
        cell.metadata = {"tags": [], **cell.metadata, "jupyter": {}, "slideshow": {"slide_type": ""}, "trusted": True}
        if cell.cell_type == "code":
            cell.execution_count, cell.outputs = number, [nbformat.v4.new_output("stream", text="7776")]
    notebook.cells.append(nbformat.v4.new_code_cell())  # as Shift+Enter leaves
    (MINE / THREE).write_text(nbformat.writes(notebook), encoding="utf-8-sig", newline="\r\n")
    tally = MINE / "data/simulated-tally.csv"
    tally.write_text(tally.read_text(encoding="utf-8"), encoding="utf-8-sig", newline="\r\n")
    saved = held()[THREE]
    assert "Kept" not in run() + run("--update")
    assert held()[THREE] == originals()[THREE] and held(OLD)[THREE] == saved


@pytest.mark.parametrize(
    "edit",
    [
        lambda cells: cells[0]["source"].append("!"),
        lambda cells: cells.pop(5),
        lambda cells: cells.insert(3, cells.pop(7)),
        lambda cells: cells.append(cells[4]),
        lambda cells: cells[0].update(cell_type="raw"),
        lambda cells: cells[0]["metadata"].update(tags=["notebook-only"]),
        lambda cells: cells[0]["metadata"].update(slideshow={"slide_type": "skip"}),
        lambda cells: cells.append("damage"),
    ],
)
def test_an_edited_lesson_is_kept_and_its_new_version_is_set_aside(edit, run):
    mine = change(MINE / THREE, edit)
    assert str(NEW / THREE) in run("--update")
    assert held()[THREE] == mine and held(NEW) == {THREE: originals()[THREE]}
    assert list(lessons_in(MINE)) == list(lessons_in(folders.own_notebooks()))


def test_a_teacher_merges_their_edit_in_their_own_time(run):
    add_note(MINE / THREE)
    assert run("--update").count("You wrote or changed this cell: Bring five dice on Monday.") == 1
    merged = add_note(NEW / THREE)
    before = held()
    assert f"waiting for you to use or delete:\n  {NEW / THREE}" in run("--update") and held() == before
    (NEW / THREE).replace(MINE / THREE)
    assert run("--update") == "my course is up to date. Nothing was changed.\n"
    assert held()[THREE] == merged and NOTICE not in run()


def test_the_teachers_own_files_and_the_pupils_marks_are_as_they_were(run):
    shutil.copytree(RELEASED / "progress", MINE / "progress")
    (MINE / "questions").mkdir()
    own = ["12-quiz.ipynb", "ask.ipynb", "questions/examples.toml", "data/7B.csv", "data/simulated-tally.csv"]
    for name in own:
        (MINE / name).write_text(f"# My own {name}")
    add_note(MINE / THREE)
    before, notes = held(), read_report(MINE).notes
    said = run("--update")
    assert all(held()[name] == before[name] for name in [*own, "progress/ann.jsonl", "progress/Bo.jsonl"])
    assert set(held(NEW)) == {THREE, "ask.ipynb", "questions/examples.toml"}
    assert "Your 12-quiz.ipynb has the same number as the new 12-given-that.ipynb" in said
    shutil.copy(MINE / "progress/ann.jsonl", NEW / "dicelib-progress.jsonl")  # from trying the new version
    report = read_report(MINE)
    report.write_csv(Path("m.csv"))
    assert Path("m.csv").read_bytes().splitlines() == (RELEASED / "report.csv").read_bytes().splitlines()
    assert report.notes == notes


def test_an_edited_lesson_that_no_longer_runs_is_still_shown_and_says_why(run):
    add_note(MINE / TWO)
    add_note(MINE / THREE)
    said = run("--update")
    assert f"Your {TWO} will not run as it is: it imports dicelib.maths.listings, which has gone." in said
    assert "instead: from dicelib import listings" in said and said.count("will not run") == 1
    lesson = read_lesson(MINE / TWO, lessons_in(MINE))
    assert lesson.is_still and "listings" in lesson.notes[0]
    assert any("Bring five dice" in block.html for block in lesson.blocks)


@pytest.mark.parametrize(
    ("code", "lost"),
    [
        ("%time 1\nimport math, dicelib.moved as m", ["dicelib.moved"]),
        ("from dicelib.maths import (\n    dice as d,  # (ours)\n    listings,\n)", ["dicelib.maths.listings"]),
        (
            "from dicelib import listings, ask\nfrom dicelib.games import *\nimport dicelib as dl; a, b = 1, 2",
            [],
        ),
        ("# import dicelib.moved\nfrom elsewhere import anything\nimport nowhere", []),
    ],
)
def test_a_teachers_own_notebook_is_told_of_each_import_that_has_gone(code, lost, run):
    nbformat.write(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code)]), MINE / "50-mine.ipynb")
    assert re.findall(r"Your 50-mine.ipynb will not run as it is: it imports (\S+),", run("--update")) == lost


def test_a_deleted_lesson_stays_deleted_until_it_is_asked_for(run, capsys):
    (MINE / FOUR).unlink()
    assert f"deleted them:\n  {FOUR}" in run("--update")
    prepare_course(MINE)
    assert FOUR not in held() and "without 1 deleted file" in capsys.readouterr().out
    run()
    assert held()[FOUR] == originals()[FOUR]


def test_a_lesson_that_the_teacher_renumbered_is_never_listed_twice(run):
    (MINE / FOUR).rename(MINE / "20-nepal.ipynb")
    mine = add_note((MINE / THREE).rename(MINE / "13-patterns.ipynb"))
    run()
    said = run("--update")
    run()
    assert f"20-nepal.ipynb (your copy of {FOUR})" in said and "Your 13-patterns.ipynb has the same number" in said
    assert held()["20-nepal.ipynb"] == originals()[FOUR] and held()["13-patterns.ipynb"] == mine
    assert held(NEW) == {"13-patterns.ipynb": originals()[THREE]}
    assert len(lessons_in(MINE)) == len(lessons_in(folders.own_notebooks()))


def test_a_later_release_needs_only_the_folders_record(shipped, run):
    folder = Path("fresh")
    run(folder=folder)
    first = held(folder)
    mine = {name: add_note(folder / name) for name in (TWO, "14-mean-and-spread.ipynb")}
    (folder / FOUR).unlink()
    for name in (TWO, THREE, FOUR):
        add_note(shipped / name, "A correction.")
    (shipped / "15-waiting.ipynb").rename(shipped / "17-waiting.ipynb")
    (shipped / "14-mean-and-spread.ipynb").rename(shipped / "16-spread.ipynb")
    run("--update", folder=folder)
    after = held(folder)
    assert all(after[name] == originals()[name] for name in (THREE, "17-waiting.ipynb"))
    assert all(after[name] == mine[name] for name in mine)
    assert not {FOUR, "15-waiting.ipynb", "16-spread.ipynb"} & set(after)
    assert held(folder / "dicelib-updates") == {
        f"new/{TWO}": originals()[TWO],
        f"old/{THREE}": first[THREE],
        "old/15-waiting.ipynb": first["15-waiting.ipynb"],
        "new/14-mean-and-spread.ipynb": originals()["16-spread.ipynb"],
    }


def test_a_second_release_overwrites_nothing_that_the_first_set_aside(shipped, run):
    add_note(MINE / THREE)
    run("--update")
    add_note(NEW / THREE, "Half merged.")
    before = held(MINE / "dicelib-updates")
    for name in (THREE, FOUR):
        add_note(shipped / name, "A correction.")
    run("--update")
    after = held(MINE / "dicelib-updates")
    assert after.items() > before.items() and after["new/03-yahtzee-patterns (2).ipynb"] == originals()[THREE]
    assert "old/04-langur-burja (2).ipynb" in after


def test_other_commands_leave_an_old_folder_alone_and_mention_the_update(run, capsys, monkeypatch):
    before = held()
    assert run().splitlines() == ["Copied 0 files into my course.", NOTICE]
    monkeypatch.setattr("jupyterlab.labapp.main", lambda *_: None)
    monkeypatch.setattr("diceclass.server.launch.serve", lambda *_: None)
    monkeypatch.setattr("diceclass.server.sign_in.ServedClass", lambda *_: None)
    monkeypatch.setattr("diceclass.site.build.build_site", lambda *_, **__: [])
    for command in ("lab", "serve", "site"):
        assert main([command, str(MINE)]) == 0
        assert capsys.readouterr().out.splitlines().count(NOTICE) == 1
    shutil.rmtree(MINE / ".dicelib-site")
    assert held() == before


def test_a_run_cut_short_at_any_step_is_finished_by_the_next(shipped, run, monkeypatch):
    for path in [*MINE.glob("[01][15-9]-*.ipynb"), *shipped.glob("0[6-9]-*.ipynb"), *shipped.glob("1[0-5]-*.ipynb")]:
        path.unlink()  # of these, 01 and 05 count as deleted, and 16 to 18 are new
    add_note(MINE / THREE)
    start = shutil.copytree(MINE, "start")
    replace, steps, stop = Path.replace, [], None

    def interrupted(path, target):
        if len(steps) == stop:
            raise KeyboardInterrupt
        steps.append(target)
        return replace(path, target)

    monkeypatch.setattr(Path, "replace", interrupted)
    run("--update")
    finished = held()
    assert len(steps) > 20
    for cut in range(len(steps)):
        folder = Path(shutil.copytree(start, f"cut-{cut}"))
        steps.clear()
        stop = cut
        run("--update", folder=folder, code=130)
        stop = None
        run("--update", folder=folder)
        assert held(folder) == finished


def refuse(monkeypatch, method, is_refused):
    """Make a method of Path fail as it does for a file that Windows has locked."""
    real = getattr(Path, method)

    def refusing(*arguments):
        if any(isinstance(path, Path) and is_refused(path) for path in arguments):
            raise PermissionError(errno.EACCES, "Permission denied")
        return real(*arguments)

    monkeypatch.setattr(Path, method, refusing)


def test_a_read_only_or_open_file_is_named_and_the_rest_are_updated(run, monkeypatch):
    before = held()
    (MINE / TWO).chmod(0o444)
    with monkeypatch.context() as locks:
        refuse(locks, "replace", lambda path: path == MINE / THREE)
        refuse(locks, "read_bytes", lambda path: path == MINE / FOUR)
        said = run("--update", code=1)
    for cause in (f"{TWO}: it is read-only", f"{THREE}: permission denied", f"{FOUR}: it cannot be read"):
        assert cause in said
    assert {name for name, data in originals().items() if held()[name] != data} == {TWO, THREE, FOUR}
    (MINE / TWO).chmod(0o644)
    run("--update")
    assert held().items() > originals().items() and not NEW.exists()
    assert held(OLD).items() < before.items() and not list(MINE.rglob("*.part"))


def test_a_read_only_folder_is_refused_but_can_be_served(run, monkeypatch):
    before = held()
    shutil.copytree(folders.own_notebooks(), "by hand")
    refuse(monkeypatch, "write_bytes", lambda path: True)
    assert "I cannot write in my course: Permission denied" in run("--update", code=1) and held() == before
    assert copying.copy_course(Path("by hand"), restore=False) == ([], [])


def test_nothing_is_replaced_without_a_backup(run):
    (MINE / "dicelib-updates").write_text("in the way")
    before = held()
    assert "could not be updated" in run("--update", code=1)
    assert held().items() > before.items()


def test_a_damaged_record_costs_no_edit(run):
    run("--update")
    mine = add_note(MINE / THREE)
    (MINE / RECORD).write_text('{"files": [')
    run("--update")
    assert held()[THREE] == mine and "up to date" in run("--update")


def test_a_folder_that_is_no_course_is_left_alone(run, shipped):
    Path("site").mkdir()
    Path("site/dicelib-site.json").write_text("{}")
    Path("01-my-own.ipynb").write_text(nbformat.writes(nbformat.v4.new_notebook()))
    before = held(Path())
    for folder, cause in [
        ("typo", "no folder called typo"),
        ("01-my-own.ipynb", "no folder called"),
        (".", "none of the course's notebooks"),
        ("site", "is a built website"),
        (shipped, "dicelib's own copy"),
    ]:
        assert cause in run("--update", folder=folder, code=1)
    run(folder=shipped)
    assert held(Path()) == before
