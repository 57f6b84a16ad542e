"""Figures as HTML: a canvas of words, cells and gaps, and a drawer for each of tables, trees and Venn diagrams."""

import textwrap
from base64 import b64encode
from collections.abc import Mapping
from html import escape

from dicelib.maths.figures import Branch, Cell, Figure, Gap, Image, Tree, TwoWayTable, Venn
from dicelib.views.markup import BLUE, GREEN, ORANGE
from dicelib.views.pictures import box_look, card, svg_image

WIDTH = 340  # what a phone has room for
GAP_WIDTH, GAP_HEIGHT = 56, 34
SIZE, LINE = 14, 16  # of type, and from one line to the next
SCALE = 1.15  # where there is room
_ALONG, _MARGIN = 0.58, 4  # of a tree: how far along its line a branch's words stand, and the room round it
_RADIUS = 100  # of a Venn diagram's circles
_NAMES = ((12, 22, "start"), (WIDTH - 12, 22, "end"), (12, 322, "start"))
# For two circles and for three: the height, the centres, and a point in each region, by the circles round it.
_HEIGHTS = {2: 276, 3: 346}
_CENTRES = {2: [(117, 136), (223, 136)], 3: [(125, 136), (215, 136), (170, 214)]}
_POINTS = {
    2: {"01": (170, 136), "0": (71, 136), "1": (269, 136), "": (302, 252)},
    3: {"012": (170, 164), "01": (170, 90), "02": (105, 202), "12": (235, 202)}
    | {"0": (72, 118), "1": (268, 118), "2": (170, 271), "": (302, 322)},
}


def gap_letter(part: int) -> str:
    """(a) for the first part, and so on."""
    return f"({chr(ord('a') + part)})"


def wrapped(text: str, letters: int) -> str:
    """The text in lines of about so many letters."""
    return textwrap.fill(text, letters, break_long_words=False)


def width_of(cell: Cell) -> int:
    """The room that a cell takes, with a little to spare."""
    if isinstance(cell, Gap):
        return GAP_WIDTH
    return round(max(sum(map(_letter_width, line)) for line in cell.split("\n"))) + 10 if cell else 0


def _letter_width(letter: str) -> float:
    if letter in " ,./()'fijlrt":
        return 4.2
    return 10.5 if letter.isupper() or letter in "mw%" else 14 if letter >= "\u2e80" else 8


def height_of(cell: Cell) -> int:
    """The height that a cell takes, with a little to spare."""
    return GAP_HEIGHT if isinstance(cell, Gap) else LINE * (cell.count("\n") + 1) + 4


class Canvas:
    """A figure being drawn. It notes where each gap is, so that a box to type in can be laid over it."""

    def __init__(self, figure: Figure, answers: Mapping[int, str]) -> None:
        self.figure, self.answers = figure, answers
        self.width = self.height = 0
        self.shapes: list[str] = []
        self.gaps: dict[int, tuple[float, float]] = {}

    def box(self, x: float, y: float, width: float, height: float, look: str) -> None:
        """A rectangle. `look` is its other SVG attributes."""
        corner = f"x='{x - width / 2:.0f}' y='{y - height / 2:.0f}'"
        self.shapes.append(f"<rect {corner} width='{width:.0f}' height='{height:.0f}' {look}/>")

    def words(self, x: float, y: float, text: str, look: str = "") -> None:
        """One line of text, or several."""
        lines = text.splitlines()
        for place, line in enumerate(lines):
            baseline = y + 5 + LINE * (place - (len(lines) - 1) / 2)
            self.shapes.append(f"<text x='{x:.0f}' y='{baseline:.0f}' {look}>{escape(line)}</text>")

    def cell(self, x: float, y: float, cell: Cell, look: str = "") -> None:
        """Words, or a gap: a box with its letter in the corner, and its answer if that is to be shown."""
        if not isinstance(cell, Gap):
            self.words(x, y, cell, look)
            return
        self.gaps[cell.part] = (x, y)
        self.box(x, y, GAP_WIDTH, GAP_HEIGHT, "rx='4' fill='#fff' stroke='#444'")
        self.words(x - GAP_WIDTH / 2 + 9, y - 13, gap_letter(cell.part), "font-size='9' fill='#555'")
        answer = self.answers.get(cell.part, "")
        size = min(SIZE, SIZE * GAP_WIDTH // max(width_of(answer), 1))
        self.words(x, y + 3, answer, f"font-weight='bold' font-size='{size}'")

    @property
    def alt(self) -> str:
        """The figure in words."""
        said = [self.figure.title, *(f"{name}: {self._said(cell)}" for name, cell in self.figure.places() if cell)]
        return ". ".join(said).replace("\n", " ") + "."

    def _said(self, cell: Cell) -> str:
        return self.answers.get(cell.part, f"gap {gap_letter(cell.part)}") if isinstance(cell, Gap) else cell

    def image(self) -> str:
        """The drawing as HTML."""
        body = f"{card(self.width, self.height)}<g font-size='{SIZE}'>{''.join(self.shapes)}</g>"
        return svg_image(body, self.width, self.height, self.alt, SCALE)


def drawn(figure: Figure, answers: Mapping[int, str] | None = None) -> Canvas:
    """A table, a tree or a Venn diagram, with these answers in its gaps."""
    canvas = Canvas(figure, answers or {})
    match figure:
        case TwoWayTable():
            _draw_table(canvas, figure)
        case Tree():
            _draw_tree(canvas, figure)
        case Venn():
            _draw_venn(canvas, figure)
    return canvas


def figure_html(figure: Figure, answers: Mapping[int, str] | None = None) -> str:
    """Any figure, with its text alternative."""
    if isinstance(figure, Image):
        address = f"data:{figure.media_type};base64,{b64encode(figure.data).decode()}"
        look = "max-width:100%;max-height:320px;background-color:#fff"
        image = f'<img src="{address}" alt="{escape(figure.words)}" style="{look}">'
    else:
        image = drawn(figure, answers).image()
    return f'<div style="margin:6px 0">{image}</div>'


def _draw_table(canvas: Canvas, table: TwoWayTable) -> None:
    """A ruled grid, with its headings shaded. Narrow columns share out some of the room that is left."""
    lines: list[list[Cell]] = [[wrapped(heading, 8) for heading in table.headings]]
    lines += [[wrapped(name, 10), *cells] for name, cells in table.rows]
    needed = [max(map(width_of, column)) + 6 for column in zip(*lines, strict=True)]
    spare = min(max(WIDTH - 2 - sum(needed), 0) // len(needed), 24)
    widths = [width + spare for width in needed]
    heights = [max(map(height_of, line)) + 8 for line in lines]
    canvas.width, canvas.height = sum(widths) + 2, sum(heights) + 2
    for row, line in enumerate(lines):
        for column, cell in enumerate(line):
            x, y = 1 + sum(widths[:column]) + widths[column] / 2, 1 + sum(heights[:row]) + heights[row] / 2
            fill = "#fff" if row and column else "#eef1f4"
            canvas.box(x, y, widths[column], heights[row], f"fill='{fill}' stroke='#777'")
            canvas.cell(x, y, cell)


def _draw_tree(canvas: Canvas, tree: Tree) -> None:
    """From left to right, with each path's end in a last column."""
    branches = [path[-1] for path in tree.root.paths()]
    ends = max(width_of(branch.end) for branch in branches)
    stages = _stages(tree, ends)
    pitch = max(42, *(_headroom(tree, branch) for branch in branches)) + 4
    headings = [wrapped(heading, 12) for heading in tree.headings]
    top = _MARGIN + max(map(height_of, headings), default=0)
    last_column = stages[-1][-1] + _MARGIN + ends / 2
    canvas.width = round(last_column + ends / 2 + _MARGIN)
    canvas.height = round(top + pitch * _leaves(tree.root) + _MARGIN)
    columns = [(start + tip + 2 * end) / 4 for start, tip, end in stages] + [last_column]
    for x, heading in zip(columns, headings, strict=False):
        canvas.words(x, (top + _MARGIN) / 2, heading, "fill='#555'")

    def fork(parent: Branch, depth: int, above: float) -> None:
        """Draw what follows a branch, whose paths have the room below `above`."""
        middle = above + pitch * _leaves(parent) / 2
        for branch in parent.then:
            (start, tip, end), (on_line, node) = stages[depth], _cells(tree, branch)
            y = above + pitch * _leaves(branch) / 2
            _draw_line(canvas, start, middle, tip, y, on_line)
            _draw_node(canvas, tip, end, y, node, branch.lit)
            canvas.cell(last_column, y, branch.end, "font-weight='bold'" if branch.lit else "")
            fork(branch, depth + 1, above)
            above += pitch * _leaves(branch)

    fork(tree.root, 0, top)
    if tree.total:
        _draw_node(canvas, _MARGIN, stages[0][0], top + pitch * _leaves(tree.root) / 2, tree.total, False)


def _cells(tree: Tree, branch: Branch) -> tuple[Cell, Cell]:
    """What stands on a branch's line, and at its node. As in an exam, a frequency tree has its words on the lines."""
    return (wrapped(branch.label, 9), branch.value) if tree.total else (branch.value, wrapped(branch.label, 8))


def _headroom(tree: Tree, branch: Branch) -> float:
    on_line, node = _cells(tree, branch)
    return max(height_of(on_line) / _ALONG, height_of(node), height_of(branch.end))


def _leaves(branch: Branch) -> int:
    return sum(map(_leaves, branch.then)) or 1


def _stages(tree: Tree, ends: int) -> list[tuple[int, int, int]]:
    """Where each stage's lines start, and where its nodes start and end. Lines share what is left of a phone."""
    needs, column = [], tree.branches
    while column:
        lines, nodes = zip(*(_cells(tree, branch) for branch in column), strict=True)
        needs.append((max(map(width_of, lines)) + 12, max(28, *map(width_of, nodes))))
        column = tuple(later for branch in column for later in branch.then)
    start, stages = _MARGIN + width_of(tree.total), []
    spare = min(max(WIDTH - start - sum(map(sum, needs)) - ends - 2 * _MARGIN, 0) // len(needs), 60)
    for line, node in needs:
        stages.append((start, start + line + spare, start + line + spare + node))
        start += line + spare + node
    return stages


def _draw_line(canvas: Canvas, left: float, start: float, right: float, end: float, cell: Cell) -> None:
    canvas.shapes.append(f"<path d='M{left} {start:.0f}L{right} {end:.0f}' stroke='#777'/>")
    x = min(left + _ALONG * (right - left), right - width_of(cell) / 2 - 4)
    y = start + _ALONG * (end - start)
    if cell:
        canvas.box(x, y, width_of(cell) - 6, height_of(cell) - 2, "fill='#fff'")
    canvas.cell(x, y, cell)


def _draw_node(canvas: Canvas, left: float, right: float, y: float, cell: Cell, lit: bool) -> None:
    height = height_of(cell) + (0 if isinstance(cell, Gap) else 6)
    canvas.box((left + right) / 2, y, right - left, height, f"rx='6' {box_look(lit)}")
    canvas.cell((left + right) / 2, y, cell)


def _draw_venn(canvas: Canvas, venn: Venn) -> None:
    """Circles in a frame, each named in the nearest corner."""
    n = len(venn.circles)
    canvas.width, canvas.height = WIDTH, _HEIGHTS[n]
    canvas.box(WIDTH / 2, canvas.height / 2, WIDTH - 2, canvas.height - 2, "rx='8' fill='#fff' stroke='#777'")
    for name, (x, y), corner, colour in zip(venn.circles, _CENTRES[n], _NAMES, (BLUE, ORANGE, GREEN), strict=False):
        look = f"fill='{colour}' fill-opacity='0.14' stroke='{colour}' stroke-width='2'"
        canvas.shapes.append(f"<circle cx='{x}' cy='{y}' r='{_RADIUS}' {look}/>")
        left, top, anchor = corner
        towards = left + (16 if anchor == "start" else -16), top + (20 if top < y else -20)
        canvas.shapes.append(_pointer(towards, (x, y), colour))
        canvas.words(left, top, wrapped(name, 18), f"font-weight='bold' text-anchor='{anchor}'")
    for inside, cell in venn.regions:
        region = "".join(str(place) for place, name in enumerate(venn.circles) if name in inside)
        x, y = _POINTS[n][region]
        canvas.cell(x, y, cell, "font-size='17'" if width_of(cell) < 56 else "font-size='13'")


def _pointer(start: tuple[int, int], centre: tuple[int, int], colour: str) -> str:
    """A line from a circle's name to its edge."""
    point, middle = complex(*start), complex(*centre)
    edge = middle + (point - middle) * _RADIUS / abs(point - middle)
    return f"<path d='M{start[0]} {start[1]}L{edge.real:.0f} {edge.imag:.0f}' stroke='{colour}'/>"
