"""What a page may ask of Python. This runs in the browser's worker, and worker.js calls `start` and `call`."""

import gzip
import io
import json
import site
import sys
import traceback
import zipfile
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from diceclass.site.browser import store
from diceclass.site.browser.scorm import suspend
from diceclass.site.browser.scorm.unit import Unit
from dicelib.practice.course import use_published
from dicelib.text.errors import DiceError

if TYPE_CHECKING:
    from diceclass.site.browser.cells import Page

_send: Callable[[str], object]


class LatePacks:
    """Python's import system asks this first, so a pack is fetched just before one of its modules is needed."""

    def __init__(self, packs: dict[str, dict[str, Any]], download: Callable[[str], Any]) -> None:
        self._waiting = {module: name for name, pack in packs.items() for module in pack["modules"]}
        self._download = download

    def find_spec(self, name: str, *_: Any) -> None:
        if name not in self._waiting:
            return
        pack = self._waiting[name]
        if not (arrived := self._download(pack)):
            raise DiceError(
                "A file that this needs could not be downloaded. Check your connection, or reload the page."
            )
        zipfile.ZipFile(io.BytesIO(gzip.decompress(arrived.to_bytes()))).extractall(site.getsitepackages()[0])
        self._waiting = {module: other for module, other in self._waiting.items() if other != pack}
        sys.path_importer_cache.clear()  # importlib.invalidate_caches would import email, from another pack


class NumpyWanted(BaseException):
    """Not an Exception, so that no widget takes it for a fault of its own."""


class WithoutNumpy:
    """While the import system asks this first, whatever imports numpy is broken off."""

    def find_spec(self, name: str, *_: Any) -> None:
        if name == "numpy":
            raise NumpyWanted


def start(late_json: str, download: Callable[[str], Any], send: Callable[[str], object]) -> None:
    """Take from the worker its ways to fetch a file and to reach the page."""
    global _send
    _send = send
    sys.meta_path.insert(0, LatePacks(json.loads(late_json), download))
    use_published(Path())


def post(kind: str, payload: Any) -> None:
    """Send the page a message that it did not ask for."""
    _send(json.dumps([kind, payload]))


@cache
def _page() -> "Page":
    from diceclass.site.browser import cells, controls

    controls.do_without_jupyter()
    return cells.Page()


def run(cell: int, source: str) -> str:
    """Run a cell, and return its output as HTML."""
    return _page().run(cell, source)


def run_without_numpy(cell: int, source: str) -> str | None:
    """As `run`, but None if the cell needs numpy, so that the page can fetch that while Python goes on marking."""
    sys.meta_path.insert(0, refusal := WithoutNumpy())
    try:
        return run(cell, source)
    except NumpyWanted:
        return None
    finally:
        sys.meta_path.remove(refusal)


def receive(records: Any, learner: str = "") -> dict[int, str]:
    """Take in work that was done elsewhere, or a name that has just been given, and return the changes."""
    from dicelib.views.widgets.exercises.assignment import Assignment
    from dicelib.views.widgets.exercises.exam import ExamPanel
    from dicelib.views.widgets.exercises.exercise import ExercisePanel
    from dicelib.views.widgets.exercises.practice import ProgressView
    from dicelib.views.widgets.throws.real_dice import RealDice

    store.receive(records, learner)
    for widget in reversed(_page().widgets()):  # an assignment comes after the panels that it may replace
        if isinstance(widget, ExercisePanel):
            widget.act(widget.attempt.catch_up)
        elif isinstance(widget, Assignment):
            widget.act(widget.catch_up)
        elif isinstance(widget, ProgressView | ExamPanel | RealDice):
            widget.act()
    return _page().changes()


_CALLS: dict[str, Callable[..., Any]] = {
    "run": run,
    "run_without_numpy": run_without_numpy,
    "handle": lambda move, data=None: _page().handle(move, data),
    "begin": partial(store.begin, post=post),
    "receive": receive,
    "scores": store.scores,
    "scorm_resume": lambda unit, summary, kept: suspend.resume(Unit(**unit), summary, kept),
    "scorm_report": lambda unit, records: suspend.report(Unit(**unit), records),
}


def call(name: str, *arguments: Any) -> str:
    """Make one of those calls. Each argument is JSON or a buffer, and the reply is JSON with a result or an error."""
    values = [json.loads(argument) if isinstance(argument, str) else argument.to_bytes() for argument in arguments]
    try:
        return json.dumps({"result": _CALLS[name](*values)})
    except DiceError as error:
        return json.dumps({"error": str(error)})
    except Exception as error:
        traceback.print_exc()  # to the browser's console
        return json.dumps({"error": f"Python hit a fault ({type(error).__name__}: {error})."})
