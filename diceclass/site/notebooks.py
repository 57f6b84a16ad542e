"""One notebook, read and run, as the parts of its page."""

import ast
import json
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from html import escape
from pathlib import Path
from typing import Any

from diceclass.course.contents import LEFT_OUT, assignment_cells, assignments_in
from diceclass.site import cells_to_rerun
from diceclass.site.notebook_run import Output, run_apart
from diceclass.site.prose import Prose, page_name
from dicelib.practice.sittings import SECTION, Sitting, sittings_of
from dicelib.text.errors import DiceError

Cell = dict[str, Any]  # as a notebook's file has it, but with its source as one text
_HOW_TO_RUN = re.compile(r"<small>[^<]*Run All Cells[^<]*</small>")  # under a widget's saved picture
_NOTATION_CELL = -1
_IN_PYTHON = "in python"  # how the heading starts of a section whose code is shown, and not run
_TO_CHANGE_CODE = "Here you can read the code and its output. To change it and run it, open this lesson in JupyterLab."


@dataclass(frozen=True)
class Block:
    """A piece of prose, or with `cell` the output of a code cell."""

    html: str
    cell: int | None = None
    kind: str = ""
    ends: Sitting | None = None  # such a block holds only that sitting's tick


@dataclass
class Lesson:
    """A page of the site. `to_run` holds the cells for the browser, in the order to run them."""

    page: str
    title: str
    opening: str = ""
    blocks: list[Block] = field(default_factory=list)
    sections: dict[str, str] = field(default_factory=dict)
    tasks: dict[str, tuple[str, int]] = field(default_factory=dict)  # each exercise that earns a tick: title and cell
    sittings: list[Sitting] = field(default_factory=list)
    to_run: dict[int, str] = field(default_factory=dict)
    can_wait: list[int] = field(default_factory=list)  # those that may be put off, and begun again
    is_still: bool = False
    notes: list[str] = field(default_factory=list)

    @property
    def to_finish(self) -> list[str]:
        """The exercises that earn the lesson's tick: those of the sittings that are not optional, or else all."""
        needed = [name for sitting in self.sittings if not sitting.optional for name in sitting.exercises]
        return needed or list(self.tasks)


def read_lesson(path: Path, titles: Mapping[str, str]) -> Lesson:
    """Run a notebook and typeset it. One that the browser cannot run keeps its saved outputs, with a note of why."""
    lesson = Lesson(page_name(path.name), titles[path.name])
    prose = Prose(path.parent, titles)
    cells = _cells(path)
    code, listed = _code_in(cells)
    try:
        outputs = _run(lesson, code, path)
        lesson.sittings = sittings_of(path)
    except DiceError as error:
        lesson.is_still = True
        outputs = {number: Output(_saved(cells[number], prose)) for number in code}
        lesson.notes.append(f"It keeps its saved outputs, with no working controls, because {error}.")
    blocks = {}
    for number, cell in cells.items():
        if number in listed:
            blocks[number] = Block(_listing(cell, prose, is_first=number == listed[0]))
        elif cell["cell_type"] == "markdown":
            blocks[number] = Block(prose.html(cell["source"], cell.get("attachments")))
        elif (output := outputs.get(number)) and output.html:
            blocks[number] = Block(output.html, number, output.kind)
            for name, title in output.to_solve.items():
                lesson.tasks.setdefault(name, (title, number))
    lesson.blocks = _with_ticks(blocks, lesson.sittings)
    if not prose.has_title:
        lesson.blocks.insert(0, Block(f"<h1>{escape(lesson.title)}</h1>"))
    lesson.opening, lesson.sections = prose.opening, prose.sections
    lesson.notes += dict.fromkeys(prose.notes)
    return lesson


def _cells(path: Path) -> dict[int, Cell]:
    """The cells that belong on the site, by their place in the notebook."""
    if assignment := assignments_in(path.parent).get(path.name):
        words, code = assignment_cells(assignment)
        return {0: {"cell_type": "markdown", "source": words}, 1: {"cell_type": "code", "source": code}}
    try:
        return {
            number: cell | {"source": "".join(cell["source"])}
            for number, cell in enumerate(json.loads(path.read_bytes())["cells"])
            if LEFT_OUT not in cell.get("metadata", {}).get("tags", ())
        }
    except (ValueError, KeyError, AttributeError, TypeError):
        raise DiceError("it is not a notebook that I can read") from None


def _code_in(cells: Mapping[int, Cell]) -> tuple[dict[int, str], list[int]]:
    """The code to run, and the cells that are only listed, under a heading such as `## In Python (optional)`."""
    heading, code, listed = "", {}, []
    for number, cell in cells.items():
        if cell["cell_type"] == "markdown":
            heading = [heading, *SECTION.findall(cell["source"])][-1]
        elif cell["cell_type"] == "code" and heading.lower().startswith(_IN_PYTHON):
            listed.append(number)
        elif cell["cell_type"] == "code":
            code[number] = cell["source"]
    return code, listed


def _run(lesson: Lesson, code: dict[int, str], notebook: Path) -> dict[int, Output]:
    """Run the code, and tell the lesson which cells the browser must run again. If it could not, raise a DiceError."""
    if notation := os.environ.get("DICELIB_NOTATION"):  # the browser has no environment to read it from
        code = {_NOTATION_CELL: f"import dicelib\ndicelib.set_notation({notation!r})", **code}
    trees = cells_to_rerun.parsed(code)
    outputs = run_apart(code, notebook) if code else {}
    first, can_wait = cells_to_rerun.cells_to_run(trees, outputs)
    again = {number: _without_comments(code[number]) for number in first + can_wait}
    if again and any(output.lacking for output in outputs.values()):  # is it the browser's own cells that load it?
        for number, output in run_apart(again, notebook).items():
            if output.lacking:
                raise DiceError(f"cell {number + 1} needs {output.lacking}, which the browser lacks")
    lesson.to_run, lesson.can_wait = again, can_wait
    return outputs


def _without_comments(source: str) -> str:
    return ast.unparse(ast.parse(source)) + ";" * source.rstrip().endswith(";")  # which hides a cell's result


def _with_ticks(blocks: dict[int, Block], sittings: list[Sitting]) -> list[Block]:
    """The cells' blocks, with each sitting's tick after its last cell."""
    ticks = [(sitting.last_cell, Block("", ends=sitting)) for sitting in sittings]
    return [block for _, block in sorted([*blocks.items(), *ticks], key=lambda placed: placed[0])]


def _listing(cell: Cell, prose: Prose, is_first: bool) -> str:
    notice = f'<p class="notice">{_TO_CHANGE_CODE}</p>' if is_first else ""
    source = f'<pre class="code"><code>{escape(cell["source"])}</code></pre>'
    return f'<div class="listing">{notice}{source}{_saved(cell, prose)}</div>'


def _saved(cell: Cell, prose: Prose) -> str:
    return "".join(_saved_html(output, prose) for output in cell.get("outputs", ()))


def _saved_html(output: dict[str, Any], prose: Prose) -> str:
    """One saved output, in the richest form that a page can show. Errors and warnings are left out."""
    data = {kind: "".join(lines) for kind, lines in output.get("data", {}).items() if not kind.endswith("json")}
    if output.get("name") == "stdout":
        return f"<pre>{escape(''.join(output['text']))}</pre>"
    if html := data.get("text/html") or data.get("image/svg+xml"):
        return prose.tidied(_HOW_TO_RUN.sub("", html))
    for kind in ("image/png", "image/jpeg"):
        if kind in data:
            words = output.get("metadata", {}).get(kind, {}).get("alt", "A chart")
            return f'<img src="data:{kind};base64,{escape(data[kind].strip())}" alt="{escape(words)}">'
    if markdown := data.get("text/markdown") or data.get("text/latex"):
        return prose.html(markdown)
    if "text/plain" in data and "application/vnd.jupyter.widget-view+json" not in output["data"]:
        return f"<pre>{escape(data['text/plain'])}</pre>"
    return ""
