"""Seeded throws of dice, in blocks small enough that memory does not grow."""

from collections.abc import Iterator

import numpy as np

from dicelib.maths import budget
from dicelib.maths.simulation.rolls import Rolls, Throwable
from dicelib.text.errors import whole
from dicelib.text.words import counted

TALLY_OUTCOMES = 300_000  # up to here, keep a tally of every different roll
BLOCK = 2**20


def generator(seed: int | None) -> np.random.Generator:
    """A source of random numbers: repeatable with a seed, and fresh without one."""
    return np.random.default_rng(None if seed is None else whole(seed, "The seed"))


def throw(dice: Throwable, throws: int, rng: np.random.Generator) -> np.ndarray:
    """A block of throws: a row for each die, holding positions in dice.faces."""
    if dice.uniform:
        return rng.integers(len(dice.faces), size=(dice.n, throws), dtype=np.uint16)
    position, rows = {face: index for index, face in enumerate(dice.faces)}, []
    for die, many in dice.rows():
        landed = rng.integers(die.sides, size=(many, throws), dtype=np.int64)
        if die.sides > len(die.faces):  # a face has as many sides as its weight
            landed = np.searchsorted(np.cumsum(die.weights, dtype=np.int64), landed, side="right")
        rows.append(np.array([position[face] for face in die.faces], np.int32)[landed])
    return np.concatenate(rows)


class Simulation(Rolls):
    """Simulated throws.

    Where like, fair dice have few outcomes, a throw is one random number below faces^dice, whose digits
    in base `faces` are the dice, and a tally of those numbers is kept. Otherwise nothing is
    stored: each count throws the dice again from the same seed.

    >>> from dicelib import Dice
    >>> rolls = Dice(2).simulate(1000, seed=1)
    >>> len(rolls), rolls.sums() == rolls.distribution(sum)
    (1000, True)
    """

    _called = "Simulated"

    def __init__(self, dice: Throwable, throws: int, seed: int | None) -> None:
        super().__init__(dice, whole(throws, "The number of throws", 1), "simulated")
        few = dice.uniform and dice.outcomes <= TALLY_OUTCOMES and dice.n < 20
        task = f"That is {counted(self._throws, 'throw')} of {counted(dice.n, 'die')}"
        passes = 2 if dice.uniform else 4  # over each die: to throw it, perhaps to find its face, and to count it
        way_out = "Use fewer throws, or get the exact answer from sums(), patterns() or derive(...)."
        budget.check_work(task, budget.in_numpy(self._throws * (1 if few else passes * dice.n)), way_out)
        self._seed = int(generator(seed).integers(2**63))
        self._tally = self._throw_numbers() if few else None

    def _throw_numbers(self) -> np.ndarray:
        rng, outcomes = generator(self._seed), self.dice.outcomes
        tally = np.zeros(outcomes, np.int64)
        for size in budget.batches(self._throws, BLOCK, "Throwing dice"):
            numbers = rng.integers(outcomes, size=size).astype(np.intp, copy=False)  # intp may have only 32 bits
            tally += np.bincount(numbers, minlength=outcomes)
        return tally

    def _columns(self) -> int:
        return self._throws if self._tally is None else int(np.count_nonzero(self._tally))

    def _blocks(self) -> Iterator[tuple[np.ndarray, np.ndarray | None]]:
        if self._tally is not None:
            seen = np.flatnonzero(self._tally)
            digits = np.unravel_index(seen, (len(self.dice.faces),) * self.dice.n)
            yield np.array(digits, dtype=np.uint16), self._tally[seen]
            return
        rng = generator(self._seed)
        for size in budget.batches(self._throws, BLOCK // self.dice.n, "Throwing dice"):
            yield throw(self.dice, size, rng), None
