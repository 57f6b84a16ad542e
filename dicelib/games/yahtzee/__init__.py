"""Yahtzee: five dice, three rolls a turn, thirteen boxes."""

from dicelib.games.yahtzee.first import DICE, classes, classify, derive, first_roll

__all__ = ["DICE", "classes", "classify", "derive", "first_roll"]
