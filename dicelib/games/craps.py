"""Craps: a first throw of two dice wins, loses, or sets a point that must come again before a 7."""

from collections.abc import Iterator, Sequence
from math import lcm

from dicelib.games.waiting import Roll, endless_throws
from dicelib.maths.derivation import PROBABILITY, Derivation
from dicelib.maths.dice import Dice
from dicelib.maths.distribution import Distribution
from dicelib.maths.script import Script
from dicelib.text.errors import whole

_WINNERS, _LOSERS, _POINTS = (7, 11), (2, 3, 12), (4, 5, 6, 8, 9, 10)
_WON_AT_ONCE, _MADE, _LOST_AT_ONCE, _SEVEN = _ENDINGS = ("win at once", "win on a point", "lose at once", "lose to a 7")
WINS = (_WON_AT_ONCE, _MADE)


def ending(rolls: Sequence[Roll]) -> str | None:
    """How the last of a game's rolls ends it, or None if the game goes on."""
    if not rolls:
        return None
    first, last = sum(rolls[0]), sum(rolls[-1])
    if first in _WINNERS:
        return _WON_AT_ONCE
    if first in _LOSERS:
        return _LOST_AT_ONCE
    if len(rolls) > 1 and last == first:
        return _MADE
    return _SEVEN if last == 7 else None


def play(throws: Iterator[Roll]) -> list[Roll]:
    """The rolls of one whole game."""
    rolls: list[Roll] = []
    while ending(rolls) is None:
        rolls.append(next(throws))
    return rolls


def simulate(games: int, seed: int | None = None) -> Distribution:
    """How so many games ended, each played throw by throw."""
    from dicelib.maths.simulation.throwing import generator  # here, so that an exercise does not wait for numpy

    throws, counts = endless_throws(Dice(2), generator(seed)), dict.fromkeys(_ENDINGS, 0)
    for _ in range(whole(games, "The number of games", 1, 1_000_000)):
        counts[str(ending(play(throws)))] += 1
    return Distribution(counts, "Ending", "Craps", "Simulated")


def endings() -> Distribution:
    """The exact chances of the four ways in which a game can end, as counts over a common total."""
    ways = Dice(2).sums()
    scale = lcm(*(ways[point] + ways[7] for point in _POINTS))
    counts = dict.fromkeys(_ENDINGS, 0)
    counts[_WON_AT_ONCE] = scale * sum(ways[total] for total in _WINNERS)
    counts[_LOST_AT_ONCE] = scale * sum(ways[total] for total in _LOSERS)
    for point in _POINTS:
        share = scale * ways[point] // (ways[point] + ways[7])
        counts[_MADE] += share * ways[point]
        counts[_SEVEN] += share * ways[7]
    return Distribution(counts, "Ending", "Craps")


def derive() -> Derivation:
    """The chance that the shooter wins.

    >>> derive().probability
    Fraction(244, 495)
    """
    script, ways = Script("games.craps"), Dice(2).sums()
    steps = [script.step("at_once", f"({ways[7]} + {ways[11]})/36")]
    for point in _POINTS[:3]:
        rolls, deciding = ways[point], ways[point] + ways[7]
        script.know(point=point, twin=14 - point, rolls=rolls, deciding=deciding)
        steps.append(script.step("point", f"2 × ({rolls}/36) × ({rolls}/{deciding})", "+"))
    return Derivation("Craps: the shooter wins", tuple(steps), reaches=PROBABILITY)
