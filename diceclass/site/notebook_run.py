"""Running a notebook for the build, in a process of its own, so that nothing it does can stop the build."""

import json
import os
import subprocess
import sys
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from diceclass.course.publishing import pages_without, questions_for
from diceclass.course.releasing import needing_release
from diceclass.site import freshness
from diceclass.site.browser import controls
from diceclass.site.browser.cells import Page
from diceclass.site.python import cache
from dicelib.practice.course import use_published
from dicelib.text.errors import DiceError
from dicelib.text.saving import write_files
from dicelib.views.widgets.exercises.assignment import Assignment
from dicelib.views.widgets.exercises.exercise import ExercisePanel

EXERCISE, WIDGET, CHART = "exercise", "widget", "chart"  # a chart has no controls, but a widget may change it
MOST_SECONDS = 300  # for one notebook
_NOT_IN_BROWSERS = ("pandas", "matplotlib")  # dicelib itself loads these, for .to_frame() and the like
_LIBRARY_FOLDERS = {"site-packages", "__pycache__"}  # Python may be installed inside a course folder
_SETTINGS = {"DICELIB_PROGRESS": "off", "TQDM_DISABLE": "1", "MPLBACKEND": "agg", "OPENBLAS_NUM_THREADS": "1"}


@dataclass(frozen=True)
class Output:
    """What one cell showed."""

    html: str
    kind: str = ""  # if it has a widget: EXERCISE, WIDGET or CHART
    to_solve: dict[str, str] = field(default_factory=dict)  # each exercise's name and title
    lacking: str = ""  # a package that the browser lacks, if one has been loaded by now


def run_apart(cells: dict[int, str], notebook: Path) -> dict[int, Output]:
    """Run the cells in their notebook's folder. If they do not all run, a DiceError gives the cause.

    A run is kept, and used again for as long as the cells, dicelib and the files that it read are the same. It sees no
    test but one that it shows itself, so it can give none away, and is not made again when one is released.
    """
    course, name = notebook.parent, f"run-{cache.fingerprint(os.fsencode(notebook.name))}"
    questions = questions_for(course, [*pages_without(course, needing_release(course)), notebook.name])
    version = cache.fingerprint(ascii([freshness.of_program(), cells, questions]).encode())
    while True:
        run = json.loads(cache.remembered(name, version, lambda: _run(cells, course, questions)))
        now = _fingerprints(run["read"], course)
        if now == run["read"]:
            return {int(cell): Output(**output) for cell, output in run["outputs"].items()}
        version = cache.fingerprint(json.dumps([version, now]).encode())


def _fingerprints(names: Iterable[str], course: Path) -> dict[str, str]:
    return {name: freshness.of_path(course / name) for name in names}


def _run(cells: dict[int, str], course: Path, questions: dict[str, bytes]) -> bytes:
    """The cells' outputs, and the fingerprint of each file that they read, as JSON."""
    with TemporaryDirectory() as folder:
        exchange = Path(folder, "cells.json")
        write_files({Path(folder, name): contents for name, contents in questions.items()})
        exchange.write_text(json.dumps({"cells": cells}), encoding="utf-8")
        command = [sys.executable, "-P", "-m", __name__, str(exchange)]
        try:
            ended = subprocess.run(
                command, cwd=course, env=os.environ | _SETTINGS, input=b"", capture_output=True, timeout=MOST_SECONDS
            )
        except subprocess.TimeoutExpired:
            raise DiceError(f"it was still running after {MOST_SECONDS} seconds") from None
        reply = json.loads(exchange.read_text(encoding="utf-8"))
    if "outputs" not in reply:
        raise DiceError(reply.get("problem") or f"Python stopped while running it, with code {ended.returncode}")
    return json.dumps(reply | {"read": _fingerprints(reply["read"], course)}).encode()


def _watch_reading() -> set[str]:
    """A set that gains each file or folder that this process opens in the course, or by a path relative to it."""
    course, names = Path.cwd(), set()

    def note(event: str, details: tuple[Any, ...]) -> None:
        if event in ("open", "os.listdir", "os.scandir") and isinstance(details[0], str | os.PathLike):
            path = course / details[0]
            if path.is_relative_to(course) and not _LIBRARY_FOLDERS.intersection(path.parts):
                names.add(str(path.relative_to(course)))

    sys.addaudithook(note)
    return names


def _output(page: Page, cell: int, source: str) -> Output:
    html = page.run(cell, source)
    widgets = [shown for shown in page.outputs[cell] if not isinstance(shown, str)]
    exercises = [widget.attempt.exercise for widget in widgets if isinstance(widget, ExercisePanel)]
    to_solve = {exercise.name: exercise.title for exercise in exercises if not exercise.guess}
    lacking = next((package for package in _NOT_IN_BROWSERS if package in sys.modules), "")
    if any(isinstance(widget, ExercisePanel | Assignment) for widget in widgets):
        return Output(html, EXERCISE, to_solve, lacking)
    kind = WIDGET if any(map(controls.has_controls, widgets)) else CHART
    return Output(html, kind if widgets else "", lacking=lacking)


def _reply(cells: dict[str, str]) -> dict[str, object]:
    page, outputs, read = Page(live=False), {}, _watch_reading()
    for cell, source in cells.items():
        try:
            outputs[cell] = asdict(_output(page, int(cell), source))
        except (Exception, SystemExit) as error:
            cause = str(error) if isinstance(error, DiceError) else f"{type(error).__name__}: {error}"
            return {"problem": f"cell {int(cell) + 1} failed ({cause.rstrip('.')})"}
    return {"outputs": outputs, "read": sorted(read)}


if __name__ == "__main__":
    path = Path(sys.argv[1])
    use_published(path.parent)
    controls.do_without_jupyter()
    path.write_text(json.dumps(_reply(json.loads(path.read_text(encoding="utf-8"))["cells"])), encoding="utf-8")
