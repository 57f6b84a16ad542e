"""Throws that have happened, simulated or real, and how to count what they show.

Throws are held as blocks: arrays with a row for each die and a column for each throw, whose
entries are positions in `dice.faces`.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache, partial
from itertools import chain, repeat
from typing import Any, Protocol

import numpy as np

from dicelib.maths import budget
from dicelib.maths.die import Die, exact, showing
from dicelib.maths.distribution import Distribution, PatternDistribution, Rule, checked_rule, in_order, tallied
from dicelib.maths.patterns.names import Pattern
from dicelib.text.shown import Shown
from dicelib.text.words import counted

Classified = tuple[list[Any], np.ndarray]  # the outcomes seen, and which of them each throw gave


class Throwable(Protocol):
    """What a simulation needs to know of a Pool."""

    n: int
    faces: tuple[Any, ...]
    uniform: bool

    @property
    def outcomes(self) -> int: ...
    def rows(self) -> list[tuple[Die, int]]: ...
    def values(self) -> list[int | Fraction]: ...
    def positions(self, labels: Sequence[Hashable]) -> list[int]: ...


def _sorted_dice(block: np.ndarray) -> np.ndarray:
    """Sort within each throw. For a few dice, swapping whole rows beats sorting each column."""
    if len(block) > 40:
        return np.sort(block, axis=0)
    rows = list(block)
    for end in range(1, len(rows)):
        for i in range(end, 0, -1):
            pair = rows[i - 1], rows[i]
            rows[i - 1], rows[i] = np.minimum(*pair), np.maximum(*pair)
    return np.array(rows)


@lru_cache(maxsize=2**14)
def _pattern_from_breaks(breaks: int, n: int) -> Pattern:
    """The pattern of a sorted roll, from one bit for each place where the face changes."""
    bits = format(breaks, "b").zfill(n - 1) if n > 1 else ""
    sizes = [len(unchanged) + 1 for unchanged in bits.split("1")]
    return tuple(sorted(sizes, reverse=True))


def classify_patterns(dice: Throwable, block: np.ndarray) -> Classified:
    """Each throw's pattern."""
    if len(set(dice.faces)) < len(dice.faces):
        first = {label: i for i, label in enumerate(dice.faces)}
        block = np.array([first[label] for label in dice.faces], dtype=block.dtype)[block]
    ordered = _sorted_dice(block)
    changes = ordered[1:] != ordered[:-1]
    if dice.n > 32:
        packed = np.packbits(changes.T, axis=1, bitorder="little")
        codes = [int.from_bytes(row.tobytes(), "little") for row in packed]
        return [_pattern_from_breaks(code, dice.n) for code in codes], np.arange(len(codes))
    breaks = np.zeros(block.shape[1], np.uint32)
    for change in changes:
        breaks = breaks * 2 + change
    seen, which = np.unique(breaks, return_inverse=True)
    return [_pattern_from_breaks(code, dice.n) for code in seen.tolist()], which


def _small(values: Sequence[Any]) -> bool:
    """Whether any total of these values fits in one of numpy's whole numbers."""
    return all(type(value) is int and abs(value) < 2**50 for value in values)


def _classify_totals(values: Sequence[Any], block: np.ndarray) -> Classified:
    table = np.array(values, dtype=np.int64 if _small(values) else object)
    seen, which = np.unique(sum(table[row] for row in block), return_inverse=True)
    return seen.tolist(), which


def classify_sums(dice: Throwable, block: np.ndarray) -> Classified:
    """Each throw's total."""
    seen, which = _classify_totals(dice.values(), block)
    return [exact(total) for total in seen], which


def classify_matches(faces: Sequence[Hashable], dice: Throwable, block: np.ndarray) -> Classified:
    """How many dice show one of these faces in each throw."""
    wanted = set(dice.positions(faces))
    return _classify_totals([int(i in wanted) for i in range(len(dice.faces))], block)


def as_tuples(dice: Throwable, block: np.ndarray) -> Iterator[Any]:
    """Each roll in a block, as a tuple of faces."""
    labels = np.array(dice.faces, dtype=object)
    return zip(*labels[block].tolist(), strict=True)


class Rolls(Shown):
    """Many throws of the same dice. Every method counts the same throws."""

    _called = ""  # what a comparison calls these counts, if not its usual word

    def __init__(self, dice: Throwable, throws: int, source: str) -> None:
        self.dice = dice
        self.source = source
        self._throws = throws

    def _blocks(self) -> Iterator[tuple[np.ndarray, np.ndarray | None]]:
        """Blocks of throws, each with how often its columns occurred (None for once each)."""
        raise NotImplementedError

    def _columns(self) -> int:
        """How many columns the blocks hold in all."""
        return self._throws

    def _check_work(self, steps: int) -> None:
        task = f"That means looking at {counted(self._columns(), 'throw')} one by one"
        budget.check_work(task, steps, "Use fewer throws.")

    def _count(self, classify: Callable[[Throwable, np.ndarray], Classified]) -> Counter[Any]:
        counts: Counter[Any] = Counter()
        for block, weights in self._blocks():
            seen, which = classify(self.dice, block)
            for outcome, count in zip(seen, np.bincount(which, weights).tolist(), strict=True):
                counts[outcome] += int(count)
        return counts

    def patterns(self) -> Distribution:
        """How many throws showed each pattern."""
        n = self.dice.n
        if n > 14:  # so many arrangements of groups that each throw is handled by itself
            self._check_work(self._columns() * n)
        return PatternDistribution(dict(self._count(classify_patterns).most_common()), n, str(self), self._called)

    def sums(self) -> Distribution:
        """How many throws gave each total."""
        if not _small(self.dice.values()):
            self._check_work(self._columns() * self.dice.n * 15)  # adding two Fractions takes several steps
        return Distribution(in_order(self._count(classify_sums)), "Total", str(self), self._called)

    def matches(self, *faces: Hashable) -> Distribution:
        """How many throws had 0, 1, 2, ... dice showing one of these faces."""
        counts = self._count(partial(classify_matches, faces))
        return Distribution(in_order(counts), showing(faces), str(self), self._called)

    def faces(self) -> Distribution:
        """How often each face came up, over all the dice together."""
        counts = dict.fromkeys(self.dice.faces, 0)
        for block, weights in self._blocks():
            seen = sum(np.bincount(row, weights, len(self.dice.faces)) for row in block)
            for face, count in zip(self.dice.faces, np.asarray(seen).tolist(), strict=True):
                counts[face] += int(count)
        return Distribution(counts, "Face", str(self), self._called)

    def distribution(self, rule: Rule) -> Distribution:
        """How many throws gave each result of a function of the roll."""
        checked_rule(rule)
        self._check_work(budget.to_look_at(self._columns(), self.dice.n))
        rolls = chain.from_iterable(
            zip(as_tuples(self.dice, block), repeat(1) if weights is None else weights.tolist(), strict=False)
            for block, weights in self._blocks()
        )
        return Distribution(tallied(rule, rolls), "Result", str(self), self._called)

    def __len__(self) -> int:
        return self._throws

    def __str__(self) -> str:
        return f"{counted(len(self), self.source + ' throw')} of {self.dice}"

    def __repr__(self) -> str:
        return f"<{self}>"


class ListedRolls(Rolls):
    """Throws that are all held in one block."""

    def __init__(self, dice: Throwable, block: np.ndarray, source: str) -> None:
        super().__init__(dice, block.shape[1], source)
        self._block = block

    def _blocks(self) -> Iterator[tuple[np.ndarray, None]]:
        yield self._block, None


def enumerated_patterns(dice: Throwable) -> Distribution:
    """The count of each pattern, found by looking at every roll: a check that uses no formula."""
    task = f"That means listing {counted(dice.outcomes, 'roll')}"
    budget.check_work(task, dice.outcomes * dice.n, "Use patterns().")
    every = np.indices((len(dice.faces),) * dice.n, dtype=np.uint16).reshape(dice.n, -1)
    return ListedRolls(dice, every, "possible").patterns()
