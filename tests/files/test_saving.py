"""Files are written whole, by one writer at a time, and git takes none that is private."""

import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from driving import ROOT

from diceclass.cli import main
from diceclass.server.accounts import Accounts
from diceclass.sheets.papers import Paper
from diceclass.sheets.worksheets import Sheet, write_sheets
from dicelib.text import saving
from dicelib.text.errors import DiceError
from dicelib.text.saving import check_replaceable, write_files, write_private


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def taken_by_git():
    subprocess.run(["git", "init", "-q"], check=True)
    listed = subprocess.check_output(["git", "ls-files", "-z", "--others", "--exclude-per-directory=.gitignore"])
    return set(listed.decode().split("\0")) - {""}


def test_git_takes_the_teachers_own_files_and_nothing_private():
    assert main(["lessons", "course"]) == 0
    course = taken_by_git()
    Path("course/dicelib-progress.jsonl").write_text("my own trials")
    Accounts(Path("course/progress"), ["Ann Lee"])
    assert main(["worksheet", "--lesson", "1", "--copies", "1", "--out", "test"]) == 0
    assert main(["check", "course"]) == 0 and Path("preview.html").exists()
    assert main(["report", "course/data/simulated-class", "--csv", "marks [7b].csv"]) == 0
    own = {"test/plan.html", "marks 7.csv", "course/key.html"}
    for name in own:
        Path(name).write_text("mine")
    assert "course/00-start-here.ipynb" in course and taken_by_git() == course | own


@pytest.mark.parametrize("rules", [b"*.tmp", b"*.tmp\r\n", b"*.html\n!k*\n", b"# caf\xe9\n"])
def test_a_users_own_rules_are_only_added_to_and_only_once(rules):
    Path(".gitignore").write_bytes(rules)
    write_private({Path("key [1].html"): b"1"})
    once = Path(".gitignore").read_bytes()
    write_private({Path("key [1].html"): b"2"})
    assert once.startswith(rules) and Path(".gitignore").read_bytes() == once and taken_by_git() == {".gitignore"}


def test_private_files_stay_ignored_when_their_folder_is_copied():
    write_files({Path("year 7/.gitignore"): b"*.tmp\n"})
    taken_by_git()
    write_private({Path("year 7/marks.csv"): b"1"})
    shutil.copytree("year 7", "year 8")
    assert taken_by_git() == {"year 7/.gitignore", "year 8/.gitignore"}


@pytest.mark.parametrize("name", ["preview.html", "marks.csv", "marks.xlsx", "three.zip"])
def test_the_manuals_commands_leave_the_checkouts_own_rules_alone(name):
    shutil.copy(ROOT / ".gitignore", ".")
    write_private({Path(name): b"1"})
    assert Path(".gitignore").read_bytes() == (ROOT / ".gitignore").read_bytes() and taken_by_git() == {".gitignore"}


def test_runs_into_one_folder_never_mix_their_sheets_and_keys():
    def run(name):
        return write_sheets([Sheet(name, "0", [], Paper("A sheet", []))], Path("out"))

    names = ["Ann Lee", "Bo Wu", "Cy Li"]
    with ThreadPoolExecutor(3) as pool:
        for _ in range(10):
            paths, *_ = list(pool.map(run, names))
            sheets, key = ([name for name in names if name in path.read_text(encoding="utf-8")] for path in paths)
            assert sheets == key and len(key) == 1
            for path in paths:
                check_replaceable(path)


def test_a_writer_that_never_finishes_is_named(monkeypatch):
    monkeypatch.setattr(saving, "_LONGEST_WAIT", 0.1)
    with ThreadPoolExecutor(1) as pool, saving.sole_writer(Path("out")), pytest.raises(DiceError, match="Another"):
        pool.submit(write_private, {Path("out/key.html"): b""}).result()


def test_a_file_is_drafted_in_its_own_folder(monkeypatch):
    """On Windows, one that is moved out of a temporary folder keeps that folder's owner-only permissions."""
    moves, replace = [], Path.replace
    monkeypatch.setattr(Path, "replace", lambda path, to: moves.append((path.parent, to.parent)) or replace(path, to))
    write_files({Path("site/assets/a.js"): b"1", Path("site/index.html"): b"2"})
    assert moves == [(Path("site/assets"),) * 2, (Path("site"),) * 2]
