"""The house edge of a game of your own, beside simulated players."""

from fractions import Fraction
from functools import partial

import ipywidgets as widgets
import numpy as np

from dicelib.games import langur_burja
from dicelib.maths.simulation.throwing import generator
from dicelib.practice.questions.reading import read
from dicelib.text.errors import DiceError
from dicelib.text.words import counted, percent
from dicelib.views.charts.axes import number_axis
from dicelib.views.charts.chart import EXACT, FAINT, GUIDE, OBSERVED, Chart, Series
from dicelib.views.markup import callout
from dicelib.views.notation import exact
from dicelib.views.panel import Panel, menu, row, show, slider, text_box

PLAYERS, DRAWN, MOST_DICE = 200, 40, 8
GAMES = {
    "Crown and Anchor": (3, langur_burja.usual_payouts(3)),
    "Langur Burja": (6, langur_burja.usual_payouts(6)),
}


def _payout(box: widgets.Text) -> Fraction:
    """What is typed in a box, read as an answer would be."""
    try:
        win = read(box.value, "number").value
    except DiceError as error:
        raise DiceError(f"{box.description}: {error}") from None
    if not -1 <= win <= 10**6 or win.denominator > 10**20:
        raise DiceError(f"{box.description}: give a payout from −1 to 1,000,000.")
    return win


def _winnings(paths: np.ndarray, edge: Fraction, title: str, description: str) -> Chart:
    """Some players' winnings, round by round, behind the average of them all and what is expected."""
    rounds = paths.shape[1] - 1
    step = max(1, rounds // 100)
    at, sampled = range(0, rounds + 1, step), paths[:, ::step]
    first, *others = sampled[:DRAWN].tolist()
    lines = (
        Series(f"{DRAWN} of the players", FAINT, at, first),
        *(Series("", FAINT, at, path) for path in others),
        Series("", GUIDE, (0, rounds), (0, 0)),
        Series(f"Average of {PLAYERS} players", OBSERVED, at, sampled.mean(axis=0).tolist()),
        Series("Expected", EXACT, (0, rounds), (0, -float(edge) * rounds)),
    )
    low, high = min(-1, *(min(line.y) for line in lines)), max(1, *(max(line.y) for line in lines))
    y = number_axis("Winnings, in stakes", 1.05 * low, 1.05 * high, room=100)
    return Chart(title, description, number_axis("Rounds played", 0, rounds), y, lines=lines)


class HouseEdge(Panel):
    """Set the dice, faces and payouts; see the exact edge and many players' winnings."""

    def __init__(self, seed: int | None = 1) -> None:
        super().__init__("House edge")
        self._rng = generator(seed)
        self.dice, self.faces = slider("Dice", 3, 1, MOST_DICE), slider("Faces", 6, 2, 20)
        self.rounds = menu("Rounds", [(f"{n:,}", n) for n in (10, 100, 1000, 5000)], 100)
        self.wins = [text_box(counted(k, "match"), width=165) for k in range(1, MOST_DICE + 1)]
        for box in self.wins:
            box.layout.margin = "2px 36px 2px 2px"  # so that each label is plainly nearer to its own box
        presets = [self.button(name, partial(self._load, name)) for name in GAMES]
        self._load("Crown and Anchor")
        self.watch(*self.wins)
        self.lay_out(
            row(*presets, self.rounds, self.button("Play again", None, main=True)),
            row(self.dice, self.faces),
            widgets.HTML("What you win on a stake of 1. Type -1 for “you lose your stake”, as you do with no match."),
            row(*self.wins),
        )

    def _load(self, name: str) -> None:
        self.dice.value, payouts = GAMES[name]
        self.faces.value = 6
        for k, box in enumerate(self.wins, 1):
            box.value = str(payouts.get(k, -1 if k <= self.dice.value else k))

    def draw(self) -> str:
        n, f, rounds = self.dice.value, self.faces.value, self.rounds.value
        for k, box in enumerate(self.wins, 1):
            show(box, k <= n)
        self.body.value = ""  # a payout that cannot be read must not leave the last game on show
        payouts = {k: _payout(box) for k, box in enumerate(self.wins[:n], 1)}
        edge = langur_burja.house_edge(n, payouts, f)
        paths = langur_burja.bankrolls(PLAYERS, rounds, n, payouts, f, int(self._rng.integers(2**32)))
        ahead = f"After {rounds:,} rounds, {(paths[:, -1] > 0).sum()} of the {PLAYERS} players are ahead."
        title = f"Staking 1 a round, with {counted(n, 'die')} of {f} faces"
        chart = _winnings(paths, edge, title, f"Line chart. {ahead}")
        whose = "House edge" if edge > 0 else "Players' edge"
        verdict = f"{whose}: {exact(abs(edge))} ≈ {percent(abs(edge), 3)}." if edge else "No edge: this game is fair."
        paying = ", ".join(exact(win) for win in payouts.values())
        return callout(f"Paying {paying}. <b>{verdict}</b> {ahead}") + self.picture(chart)
