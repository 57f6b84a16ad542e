"""Settings for every test, the notebooks' kernels included."""

import gc
import json
import os
import shutil
import sys
from importlib.util import find_spec
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from filelock import FileLock

TESTS = Path(__file__).parent
NOTEBOOKS = TESTS.parent / "notebooks"
SHORTCUTS = TESTS / "shortcuts"  # modules that spare every process some repeated work
JOURNEYS = TESTS / "browser/test_journeys.py"
# While one process builds the whole website for the first of these, another can run the rest, which need none.
FIRST = ["test_site", "test_lessons", "test_keeping_work", "test_practice", "test_own_dice", "test_games"]

os.environ.update(DICELIB_PROGRESS="off", DICELIB_NOTATION="", TQDM_DISABLE="1", OPENBLAS_NUM_THREADS="1")
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each of hundreds of kernels and servers would compile dicelib

if "DICELIB_TEST_SHARED" not in os.environ:  # this is the run's first process, and the others inherit from it
    _shared = TemporaryDirectory(prefix="dicelib-tests-")
    os.environ["DICELIB_TEST_SHARED"] = _shared.name
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [str(SHORTCUTS), os.environ.get("PYTHONPATH")]))
sys.path.insert(0, str(SHORTCUTS))
gc.set_threshold(50_000)

if find_spec("hypothesis"):  # the notebooks can be tested without it
    from hypothesis import settings

    settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=150)
    settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="run the slow tests too")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    """Slow tests run only with --all, or when their file or folder is named. In a browser, only the journeys are quick.

    The browser's tests go first and together. So each process starts Chromium once, and short tests even out the end.
    """
    in_browser = [item for item in items if item.path.is_relative_to(JOURNEYS.parent)]
    for item in in_browser:
        if item.path != JOURNEYS:
            item.add_marker("slow")
    for _, cases in groupby(filter(lambda item: item.get_closest_marker("sweep"), items), lambda item: item.function):
        for place, item in enumerate(cases):
            if place % 10:
                item.add_marker("slow")
    first = [item for name in FIRST for item in in_browser if item.path.stem == name]
    items[:] = dict.fromkeys([*first, *in_browser, *items])
    if not config.getoption("--all") and not config.getoption("file_or_dir"):
        config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker("slow")])
        items[:] = [item for item in items if not item.get_closest_marker("slow")]


def pytest_configure():
    """nbval lays out every message of a kernel for a log that nobody reads, which takes a quarter of its time."""
    import nbval.kernel

    nbval.kernel.pformat = lambda message: message["msg_type"]


def pytest_collection_finish():
    """Spare the garbage collector from looking through every library and test, again and again."""
    gc.freeze()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """In CI nothing may be skipped."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"Skipped in CI: {report.longrepr}"
    return report


@pytest.fixture(autouse=True)
def no_questions_left_loaded(monkeypatch):
    """Questions that one test loads must not reach the next."""
    monkeypatch.setattr("dicelib.practice.course._loaded", [])


@pytest.fixture(autouse=True)
def no_widget_faults(caplog):
    """A widget hides its own faults from the learner. It must not hide them from a test."""
    yield
    faults = [record for record in caplog.get_records("call") if record.name == "dicelib"]
    assert not faults, caplog.text


@pytest.fixture(scope="session")
def site_of(tmp_path_factory):
    """site_of("01", "ask") is a website with only those notebooks, and site_of() has the whole course.

    With cells=["podium"], the only code left is the set-up and the cells with those words, so a page wakes sooner.
    Each is built once, however many processes ask for it. DICELIB_TEST_SITE names a site to use in place of any.
    """
    from solving_once import share_the_solver

    from diceclass.site.build import build_site

    share_the_solver()
    own = tmp_path_factory.getbasetemp()
    shared = own.parent if "PYTEST_XDIST_WORKER" in os.environ else own

    def built(*starts, cells=()):
        if ready := os.environ.get("DICELIB_TEST_SITE"):
            return Path(ready)
        folder = shared / "-".join(["site", *starts, *cells])
        with FileLock(f"{folder}.lock"):
            if not folder.exists():
                course = _course_of(starts, cells, folder / "course") if starts else NOTEBOOKS
                notes = build_site(course, folder / "site")
                assert [note for note in notes if not (starts and "the link to it" in note)] == []
        return folder / "site"

    return built


def _course_of(starts, words, folder):
    """A copy of the course, with only the notebooks whose names start so."""
    shutil.copytree(
        NOTEBOOKS, folder, ignore=shutil.ignore_patterns(".*", "*.ipynb", "progress", "exercises", "*.jsonl")
    )
    (folder / "questions/released.json").write_text('{"example-homework": true}')
    for start in starts:
        (path,) = NOTEBOOKS.glob(f"{start}*.ipynb")
        notebook = json.loads(path.read_bytes())
        notebook["cells"] = [cell for cell in notebook["cells"] if not words or _is_kept(cell, words)]
        (folder / path.name).write_text(json.dumps(notebook), encoding="utf-8")
    return folder


def _is_kept(cell, words):
    return cell["cell_type"] != "code" or any(word in "".join(cell["source"]) for word in ("import dicelib", *words))
