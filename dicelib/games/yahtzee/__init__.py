"""Yahtzee: five dice, three rolls a turn, thirteen boxes."""

from dicelib.games.yahtzee.first import DICE, checked, classes, classify, derive, first_roll
from dicelib.games.yahtzee.holds import chance, chances, derive_yahtzee, growth, ranked_holds, simulate_turns
from dicelib.games.yahtzee.play import solve

__all__ = [
    "DICE",
    "chance",
    "chances",
    "checked",
    "classes",
    "classify",
    "derive",
    "derive_yahtzee",
    "first_roll",
    "growth",
    "ranked_holds",
    "simulate_turns",
    "solve",
]
