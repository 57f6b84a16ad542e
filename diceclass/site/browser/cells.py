"""A notebook's cells, run without Jupyter: once by the build, and again in the reader's browser."""

import ast
import contextlib
import io
from html import escape
from typing import Any

import ipywidgets as widgets

from diceclass.site.browser import controls
from dicelib.practice.exercise import Exercise, own_exercise
from dicelib.practice.questions.question import Prompted
from dicelib.text.shown import Shown
from dicelib.views import display, markup
from dicelib.views.widgets.exercises.exercise import ExercisePanel


class Page:
    """The cells that have been run, and the widgets that they left on show."""

    def __init__(self, live: bool = True) -> None:
        self.live = live
        self._shown: list[Any] = []
        self._names: dict[str, Any] = {"__name__": "__main__", "display": lambda *results: self._shown.extend(results)}
        self.outputs: dict[int, list[widgets.Widget | str]] = {}  # each cell's widgets, and the HTML of all else
        self._drawn: dict[int, str] = {}

    def run(self, cell: int, source: str) -> str:
        """Run one of the notebook's own cells, and return its output as HTML."""
        statements, printed = ast.parse(source).body, io.StringIO()
        last = statements.pop() if statements and isinstance(statements[-1], ast.Expr) else None
        self._shown.clear()
        with contextlib.redirect_stdout(printed):
            exec(compile(ast.Module(statements, []), f"cell {cell}", "exec"), self._names)
            if isinstance(last, ast.Expr):
                result = eval(compile(ast.Expression(last.value), f"cell {cell}", "eval"), self._names)
                if not source.rstrip().endswith(";"):
                    self._shown.append(result)
        outputs = [_output(result) for result in self._shown if result is not None]
        if printed.getvalue():
            outputs.insert(0, f"<pre>{escape(printed.getvalue())}</pre>")
        self.outputs[cell] = outputs
        self._drawn[cell] = self._draw(cell)
        return self._drawn[cell]

    def widgets(self) -> list[widgets.Widget]:
        """Every widget on the page, with those inside it."""
        outer = (output for outputs in self.outputs.values() for output in outputs if not isinstance(output, str))
        return [widget for output in outer for widget in controls.within(output)]

    def handle(self, move: dict[str, Any], data: bytes | None = None) -> dict[int, str]:
        """Apply a reader's move, and return the changes. A move on a widget that has since gone does nothing."""
        for widget in self.widgets():
            if widget.comm is not None and widget.model_id == move["widget"]:
                controls.apply(widget, move, data)
                break
        return self.changes()

    def changes(self) -> dict[int, str]:
        """The new HTML of each cell whose output has changed."""
        now = {cell: self._draw(cell) for cell in self.outputs}
        changed = {cell: html for cell, html in now.items() if html != self._drawn[cell]}
        self._drawn = now
        return changed

    def _draw(self, cell: int) -> str:
        outputs = self.outputs[cell]
        return "".join(output if isinstance(output, str) else controls.draw(output, self.live) for output in outputs)


def _output(result: Any) -> widgets.Widget | str:
    """A result as a widget, or as HTML."""
    if isinstance(result, widgets.Widget):
        return result
    if isinstance(result, Exercise | Prompted):
        return ExercisePanel(result if isinstance(result, Exercise) else own_exercise(result))
    if isinstance(result, Shown):
        return display.bundle(result)["text/html"]
    if hasattr(result, "_repr_html_"):
        return markup.block(result._repr_html_())
    return f"<pre>{escape(repr(result))}</pre>"
