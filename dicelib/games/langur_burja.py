"""Langur Burja: a banker throws six dice marked with six symbols, and players bet on a symbol."""

import math
from collections.abc import Mapping, Sequence
from fractions import Fraction
from numbers import Real
from typing import TYPE_CHECKING

from dicelib.maths import budget
from dicelib.maths.derivation import EXPECTATION, Derivation
from dicelib.maths.dice import Dice
from dicelib.maths.distribution import Distribution
from dicelib.maths.patterns.names import pattern_name
from dicelib.maths.script import Script
from dicelib.maths.table import Maths, Table
from dicelib.text.errors import DiceError, whole
from dicelib.text.words import counted, number, quoted

if TYPE_CHECKING:
    import numpy as np

SYMBOLS = ("heart", "spade", "diamond", "club", "crown", "anchor")
DICE = Dice(6, SYMBOLS, face_word="symbol")
Payouts = Mapping[int, int | float | Fraction]


def patterns() -> Distribution:
    """The counts of the eleven patterns.

    >>> patterns()["two pair"]
    16200
    """
    return DICE.patterns()


def derive(pattern: str | Sequence[int], order: Sequence[int] | None = None) -> Derivation:
    """A pattern's count, group by group."""
    return DICE.derive(pattern, "group by group", order)


def products() -> Table:
    """Every pattern with the product that counts it."""
    works = {pattern: derive(pattern) for pattern in patterns()}
    rows = [(pattern_name(p), Maths(work.expression), work.count) for p, work in works.items()]
    totals = ("All patterns", "", sum(work.count for work in works.values()))
    return Table("The eleven patterns of Langur Burja", ("Pattern", "Product", "Rolls"), rows, totals)


def usual_payouts(dice: int) -> dict[int, int]:
    """The customary net wins: k to 1 for k matches, from one match with three dice and from two with six."""
    if dice not in (3, 6):
        raise DiceError(f"There is no usual rule for {counted(dice, 'die')}. Give payouts, such as {{2: 3}}.")
    return {k: k for k in range(dice // 3, dice + 1)}


def _wins(dice: int, payouts: Payouts | None) -> list[Fraction]:
    """The net win for 0, 1, 2, ... matches."""
    dice = Dice(dice).n
    payouts = usual_payouts(dice) if payouts is None else payouts
    if not isinstance(payouts, Mapping):
        raise DiceError("Give payouts as matches and net wins, such as {1: 1, 2: 2, 3: 3}.")
    wins = [Fraction(-1)] * (dice + 1)
    for matches, win in payouts.items():
        if isinstance(win, bool) or not isinstance(win, Real) or not math.isfinite(win):
            raise DiceError(f"Each payout must be a number, not {quoted(win)}.")
        wins[whole(matches, f"With {counted(dice, 'die')}, a number of matches", 0, dice)] = Fraction(str(win))
    return wins


def derive_win(dice: int = 6, payouts: Payouts | None = None, faces: int = 6) -> Derivation:
    """The expected net win on a stake of 1: each result's win, times its chance."""
    wins, thrown = _wins(dice, payouts), Dice(dice, faces)
    script, steps = Script("games.langur_burja", n=dice, misses=faces - 1), []
    for k, rolls in thrown.matches(1).items():
        script.know(k=k, others=dice - k, rolls=rolls, wins=wins[k] >= 0, amount=number(abs(wins[k])))
        win = str(wins[k]) if wins[k] >= 0 else f"(−{-wins[k]})"
        steps.append(script.step("matches", f"{win} × {rolls}/{thrown.outcomes}", "+"))
    return Derivation(script.say("title"), tuple(steps), reaches=EXPECTATION)


def house_edge(dice: int = 6, payouts: Payouts | None = None, faces: int = 6) -> Fraction:
    """The banker's expected gain on a stake of 1. `payouts` maps matches to net wins; any other loses.

    >>> house_edge(dice=3, payouts={1: 1, 2: 2, 3: 3})
    Fraction(17, 216)
    """
    wins, matches = _wins(dice, payouts), Dice(dice, faces).matches(1)
    return -matches.map(lambda k: wins[k]).mean()


def bankrolls(
    players: int, rounds: int, dice: int = 6, payouts: Payouts | None = None, faces: int = 6, seed: int | None = None
) -> "np.ndarray":
    """Each player's winnings after 0, 1, 2, ... rounds of staking 1, with simulated dice."""
    import numpy as np  # here, so that a table of this game does not wait for it

    from dicelib.maths.simulation.throwing import generator, throw

    wins = np.array(_wins(dice, payouts), dtype=float)
    bets = whole(players, "The number of players", 1) * whole(rounds, "The number of rounds", 1)
    budget.check_work(f"That is {counted(bets, 'bet')}", bets * (4 + dice // 3), "Use fewer players or rounds.")
    matches = (throw(Dice(dice, faces), bets, generator(seed)) == 0).sum(axis=0).reshape(players, rounds)
    return np.pad(wins[matches].cumsum(axis=1), ((0, 0), (1, 0)))
