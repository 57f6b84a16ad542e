"""Ship, Captain & Crew: the state diagram, and a turn to play."""

from fractions import Fraction

from dicelib.games.ship_captain_crew import NEEDED, STAGES, Turn, move_chance, stage_chances
from dicelib.maths.simulation.throwing import generator
from dicelib.text.words import counted, percent
from dicelib.views.markup import BLUE, GREEN, GREY, callout, grid
from dicelib.views.notation import chance_html
from dicelib.views.panel import Panel, row, slider
from dicelib.views.pictures import card, dice_row, die, svg_image

_ROLES = ("ship", "captain", "crew")
_LEFT, _RIGHT, _TALL, _PITCH = 74, 214, 98, 134  # the boxes' sides and height, and from one box down to the next


class ShipDiagram(Panel):
    """The four stages of a turn, the moves between them, and where turns stand after some throws."""

    def __init__(self, rolls: int = 1) -> None:
        super().__init__("State diagram")
        self.rolls = slider("Throws", rolls, 0, 10)
        self.lay_out(self.rolls)

    def draw(self) -> str:
        rolls = self.rolls.value
        now = stage_chances(rolls)[-1]
        parts = [
            "<marker id='a' markerWidth='8' markerHeight='8' refX='7' refY='4' orient='auto'>"
            "<path d='M0 0L8 4L0 8Z' fill='#444'/></marker>",
            card(350, 516),
        ]
        for stage, chance in enumerate(now):
            parts.append(_box(stage, chance))
            if stage < 3:
                parts += [_arrow(stage, reached) for reached in range(stage, 4)]
        title = f"Where turns stand after {counted(rolls, 'throw')}"
        finished = f"Finished within {counted(rolls, 'throw')}: {chance_html(now[3])}"
        if not rolls:
            title = "Where turns stand before the first throw"
            finished = "Every turn starts with nothing set aside, so none has finished yet."
        note = "Arrows: the chance of each move in one throw. Bars: the share of turns at each stage."
        alt = f"{title}: " + ", ".join(f"{s} {percent(p, 3)}" for s, p in zip(STAGES, now, strict=True))
        picture = svg_image("".join(parts), 350, 516, alt, 1.1)
        return f"<div><b>{title}</b></div><div>{note}</div>{picture}{callout(finished)}"


def _box(stage: int, chance: Fraction) -> str:
    """One stage: its name, the dice set aside, and the share of turns that are there."""
    top, shown = 8 + _PITCH * stage, percent(chance, 3)
    dice = "".join(die(face if i < stage else None, 12 + 40 * i, 26) for i, face in enumerate(NEEDED))
    return (
        f"<g transform='translate({_LEFT} {top})'>"
        f"<rect width='{_RIGHT - _LEFT}' height='{_TALL}' rx='10' fill='#eef1f4' stroke='#777'/>"
        f"<text x='70' y='19' font-size='15' font-weight='bold'>{STAGES[stage]}</text>{dice}"
        "<rect x='8' y='73' width='60' height='14' fill='#fff' stroke='#777'/>"
        f"<rect x='8' y='73' width='{60 * float(chance):.1f}' height='14' fill='{BLUE}'/>"
        f"<text x='104' y='85' font-size='15' font-weight='bold'>{shown}</text></g>"
    )


def _arrow(stage: int, reached: int) -> str:
    """One move of the diagram, labelled with its unreduced chance. Staying loops left, and leaps go round the right."""
    a, b, middle = 8 + _PITCH * stage, 8 + _PITCH * reached, (_LEFT + _RIGHT) // 2
    path, x, y = {
        0: (f"M{_LEFT} {a + 42}c-56 -22 -56 56 -1 34", _LEFT - 37, a + 28),
        1: (f"M{middle} {a + _TALL}V{b - 1}", middle + 42, b - 13),
        2: (f"M{_RIGHT} {a + 70}H{292 + 22 * stage}V{b + 30}H{_RIGHT + 1}", _RIGHT + 39, a + 64),
        3: (f"M{_RIGHT} {a + 28}H336V{b + 70}H{_RIGHT + 1}", _RIGHT + 39, a + 22),
    }[reached - stage]
    outcomes = 6 ** (5 - stage)
    label = f"{move_chance(stage, reached) * outcomes}/{outcomes}"
    line = f"<path d='{path}' fill='none' stroke='#444' stroke-width='1.3' marker-end='url(#a)'/>"
    return f"{line}<text x='{x}' y='{y}' font-size='14'>{label}</text>"


class ShipTurn(Panel):
    """Play turns of Ship, Captain & Crew, one throw at a time."""

    def __init__(self, seed: int | None = None) -> None:
        super().__init__("Ship turn")
        self._rng = generator(seed)
        self.turn, self.played, self.finished = Turn(self._rng), 0, 0
        self.roll = self.button("Throw", self._roll, main=True, once=True).add_class("dl-roll")
        self.again = self.button("New turn", self._new_turn, once=True)
        self.lay_out(row(self.roll, self.again))

    def _roll(self) -> None:
        self.turn.roll()
        if self.turn.over:
            self.played += 1
        if self.turn.stage == 3:
            self.finished += 1
        self.focus(self.again if self.turn.over else self.roll)

    def _new_turn(self) -> None:
        self.turn = Turn(self._rng)
        self._roll()

    def draw(self) -> str:
        turn = self.turn
        self.roll.disabled, self.again.disabled = turn.over, not turn.over
        rows = []
        for i, (before, roll, after) in enumerate(turn.history, 1):
            kept = [roll.index(face) for face in NEEDED[before:after]]
            gained = ", ".join(_ROLES[before:after]) or f"no {NEEDED[before]}, so nothing"
            aside = dice_row([face if k < after else None for k, face in enumerate(NEEDED)])
            rows.append([str(i), dice_row(roll, kept), gained, aside])
        rows = rows or [["1", dice_row([None] * 5), "", dice_row([None] * 3)]]
        if turn.stage == 3:
            status = callout(f"<b>All aboard on throw {len(rows)}.</b>", GREEN)
        elif turn.over:
            status = callout(f"<b>Out of throws, with no {_ROLES[turn.stage]}.</b>", GREY)
        else:
            status = callout(f"You need a {NEEDED[turn.stage]} for the {_ROLES[turn.stage]}. Press Throw.")
        score = f"You have finished {self.finished} of {counted(self.played, 'turn')}." if self.played else ""
        return grid("", ["Throw", "Your roll", "You gain", "Set aside"], rows, "llll") + status + score
