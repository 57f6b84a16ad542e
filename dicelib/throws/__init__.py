"""Recorded throws: published tallies, and a class's own files."""

from dicelib.throws.published import WALKER_500, WALKER_1000, WALKER_ALL, WELDON, WOLF

__all__ = ["WALKER_500", "WALKER_1000", "WALKER_ALL", "WELDON", "WOLF"]
