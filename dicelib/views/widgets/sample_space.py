"""The grid of all outcomes of two dice, with an event shaded or a quantity written in."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from html import escape
from itertools import product
from typing import Any

from dicelib.asking.events import Bound, Event, HasPattern, Highest, Is, OneDie, OneOf, Query, Showing, Total
from dicelib.maths.dice import Dice
from dicelib.maths.pool import Pool
from dicelib.text.errors import one_of
from dicelib.text.words import counted, number
from dicelib.views.markup import callout, divs, scrolling
from dicelib.views.notation import chance_html, prose, with_decimal
from dicelib.views.panel import Panel, menu, row, show, slider
from dicelib.views.pictures import box_look, card, die, svg_image

MOST_SIDES = 20
_MARGIN, _PITCH = 70, 44  # room for the dice along the edges, and from one square to the next
_SHADED, _PLAIN = (box_look(True), "font-weight='bold'"), (box_look(False), "")  # the look of a square, and of its ink
_RULED_OUT = "fill='#8d949b'", "fill='#d5d9dd' text-decoration='line-through'"
EVENTS: dict[str, Callable[[int], Event]] = {
    "the total is": lambda k: Is(Total(), OneOf((k,))),
    "the total is at least": lambda k: Is(Total(), Bound("≥", k)),
    "the first die shows": lambda k: Is(OneDie(1), OneOf((k,))),
    "at least one die shows": lambda k: Is(Showing(OneOf((k,))), Bound("≥", 1)),
    "exactly one die shows": lambda k: Is(Showing(OneOf((k,))), OneOf((1,))),
    "neither die shows": lambda k: Is(Showing(OneOf((k,))), OneOf((0,))),
    "the higher die shows": lambda k: Is(Highest(), OneOf((k,))),
    "the dice match": lambda _: HasPattern((2,)),
}


class SampleSpace(Panel):
    """Every outcome of two dice in a grid."""

    def __init__(self, event: str = "the total is", number: int = 7, faces: int = 6) -> None:
        super().__init__("Sample space")
        self.faces = slider("Faces", faces, 2, 12)
        self.event = menu("Event", list(EVENTS), one_of(event, EVENTS, "event"))
        self.number = slider("Number", number, 1, 24)
        self.lay_out(row(self.event, self.number), self.faces)

    def draw(self) -> str:
        faces, name = self.faces.value, self.event.value
        self.number.max = 2 * faces if name in ("the total is", "the total is at least") else faces
        has_number = name != "the dice match"
        show(self.number, has_number)
        words = f"{name} {self.number.value}" if has_number else name
        return grid_html(Pool(Dice(2, faces)), Query(EVENTS[name](self.number.value)), words)


def has_grid(pool: Pool) -> bool:
    """Whether these are two dice whose outcomes fit on a page."""
    return pool.n == 2 and all(one.sides <= MOST_SIDES for one in pool.dice)


def grid_html(pool: Pool, query: Query, words: str) -> str:
    """The grid, and what counting its squares gives. `words` names what is shaded or written in."""
    subject, given, is_event = query.subject, query.given, isinstance(query.subject, Event)
    down, across = ([face for face, weight in one.items() for _ in range(weight)] for one in pool.dice)
    squares, values = [], []
    for (i, first), (j, second) in product(enumerate(down), enumerate(across)):
        roll = first, second
        value = subject.happens(roll) if isinstance(subject, Event) else subject.of(roll)
        if given is None or given.happens(roll):
            values.append(value)
            looks = _SHADED if is_event and value else _PLAIN
        else:
            looks = _RULED_OUT
        squares.append(_square(i, j, roll if is_event else [value], *looks, shrunk=max(len(down), len(across)) > 8))
    summary, result = _count(values, is_event, " left" if given else "", words)
    notes = []
    if any(max(one.weights) > 1 for one in pool.dice):
        notes.append("A face that is more likely is drawn more than once, so every square is equally likely.")
    if given:
        notes.append(f"What you are told rules out {counted(len(squares) - len(values), 'square')}, shown dark.")
    caption = callout(divs(*notes, f"<b>{prose(summary[0].upper() + summary[1:])}.</b>", result))
    return _picture(down, across, "".join(squares), f"Grid with {summary}") + caption


def _count(values: list[Any], is_event: bool, left: str, words: str) -> tuple[str, str]:
    """What the squares that are not ruled out show, and the probability or the mean that follows."""
    outcomes = f"the {counted(len(values), 'outcome')}{left}"
    summary = f"{outcomes}, each with its value: {words}"
    if not all(isinstance(value, int | Fraction) for value in values):
        return summary, ""
    mean = Fraction(sum(values), len(values))
    if is_event:
        return f"{sum(values)} of {outcomes}: {words}", f"Probability: {chance_html(mean, len(values))}"
    return summary, f"They add up to {number(sum(values))}, so the mean is <b>{with_decimal(mean)}</b>."


def _square(line: int, column: int, shows: Sequence[Any], look: str, ink: str, shrunk: bool) -> str:
    """One outcome, in type as large as will fit. Two faces have a line each if they are long, or the grid is shrunk."""
    x, y = _MARGIN + _PITCH * column, _MARGIN + _PITCH * line
    lines = [number(each) if isinstance(each, int | Fraction) else str(each) for each in shows]
    size = 11
    if shrunk and max(map(len, lines)) <= 3:
        size = 20
    elif len(label := ",".join(lines)) <= 5:
        lines, size = [label], 18 if len(label) < 3 else 14
    baselines = [y + 26] if len(lines) == 1 else [y + 17, y + 26 + size // 2]
    texts = (
        f"<text x='{x + 20}' y='{baseline}' font-size='{size}' {ink}>{escape(text[:7])}</text>"
        for baseline, text in zip(baselines, lines, strict=True)
    )
    return f"<rect x='{x}' y='{y}' width='41' height='41' rx='4' {look}/>{''.join(texts)}"


def _picture(down: list[Any], across: list[Any], squares: str, alt: str) -> str:
    """The squares, with each die's sides along an edge."""
    width, height = (_MARGIN + _PITCH * len(sides) + 6 for sides in (across, down))
    pips = all(face in range(1, 7) for face in down + across)
    parts = [
        card(width, height),
        f"<text x='{(_MARGIN + width) // 2 - 3}' y='19' font-size='18'>Second die</text>",
        f"<text transform='translate(19 {(_MARGIN + height) // 2 - 3}) rotate(-90)' font-size='18'>First die</text>",
    ]
    parts += [die(face, _MARGIN + 3 + _PITCH * i, 27, pips=pips) for i, face in enumerate(across)]
    parts += [die(face, 27, _MARGIN + 3 + _PITCH * i, pips=pips) for i, face in enumerate(down)]
    image = svg_image("".join(parts) + squares, width, height, alt, min(1, 600 / max(width, height)))
    if len(across) <= 12:
        return image
    # Too wide to read if it shrank to fit a phone, so it scrolls.
    return scrolling(f'<div style="min-width:{min(600, round(0.56 * width))}px">{image}</div>')
