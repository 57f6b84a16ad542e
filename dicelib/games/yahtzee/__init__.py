"""Yahtzee: five dice, three throws a turn, thirteen boxes."""

# ruff: noqa: F401

from typing import TYPE_CHECKING

from dicelib.games.yahtzee.first import DICE, checked, classes, classify, derive, first_roll
from dicelib.games.yahtzee.holds import chance, chances, derive_yahtzee, growth, ranked_holds, simulate_turns
from dicelib.games.yahtzee.scoring import JOKERS
from dicelib.text.errors import one_of

if TYPE_CHECKING:
    from dicelib.games.yahtzee.play import Strategy


def solve(joker: str = "forced") -> "Strategy":
    """Work out optimal play from the rules, with the "forced" joker of the printed rules or a "free" one.

    It takes a few seconds, and is then remembered until Python stops.
    """
    from dicelib.games.yahtzee.play import solved  # here, so that an exercise does not wait for numpy

    return solved(one_of(joker, JOKERS, "joker rule"))
