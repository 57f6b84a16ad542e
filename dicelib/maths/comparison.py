"""Observed counts against exact ones: the chi-square test."""

import heapq
import math
import re
from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from numbers import Real
from typing import TYPE_CHECKING, Any

from dicelib.maths.distribution import Distribution
from dicelib.maths.tails import binomial_band, chi_square_tail
from dicelib.text.errors import DiceError, whole
from dicelib.text.shown import Shown
from dicelib.text.words import counted, decimal, listing, percent, quoted

if TYPE_CHECKING:
    import pandas as pd

LEAST_EXPECTED = 5


@dataclass(frozen=True)
class Cell:
    """One row of the test: an outcome, or several rare ones merged."""

    label: str
    expected: Fraction
    observed: int

    @property
    def chi_square(self) -> float:
        """This row's part of the statistic."""
        return float((self.observed - self.expected) ** 2 / self.expected)


@dataclass(frozen=True, repr=False)
class Comparison(Shown):
    """Exact and observed counts of the same outcomes, and how well they agree."""

    exact: Distribution
    observed: tuple[int, ...]  # in the order of `exact`, before any merging
    cells: tuple[Cell, ...]
    source: str

    @property
    def throws(self) -> int:
        """How many throws were observed."""
        return sum(self.observed)

    @property
    def chi_square(self) -> float:
        """The sum of (observed - expected)^2 / expected."""
        return math.fsum(cell.chi_square for cell in self.cells)

    @property
    def df(self) -> int:
        """Degrees of freedom: one fewer than the cells."""
        return len(self.cells) - 1

    @property
    def p_value(self) -> float:
        """The chance that fair dice give a chi-square this large or larger; nan if df is 0."""
        return chi_square_tail(self.chi_square, self.df) if self.df else math.nan

    @property
    def meaning(self) -> str:
        """What the result says, and what it does not."""
        if len(self.exact) == 1:
            return "Only one outcome is possible, so there is nothing to test."
        if not self.df:
            return (
                f"Too few throws to test: we need two groups of outcomes that each expect {LEAST_EXPECTED} "
                "or more. Throw more."
            )
        p = self.p_value
        if p < 1e-6:
            often = "fewer than 1 in a million"
        elif p > 0.99:
            often = "over 99% of"
        else:
            often = f"about {percent(p, 2)} of"
        start = f"Fair dice would stray at least this far from the exact counts in {often} runs this long. "
        if p >= 0.05:
            return start + "That is ordinary luck. It does not prove the dice fair: a small bias could hide."
        if p >= 0.001:
            return start + (
                "That is unusual, so throw again. It does not prove a bias: fair dice look this suspicious "
                "once in twenty runs."
            )
        return start + (
            "That is strong evidence against fair dice, fairly thrown and recorded. It does not say what the "
            "cause is, or that the bias is large."
        )

    def to_frame(self) -> "pd.DataFrame":
        """A pandas table with a row for each cell of the test."""
        import pandas as pd

        rows = [(c.label, float(c.expected), c.observed, c.chi_square) for c in self.cells]
        return pd.DataFrame(rows, columns=["outcome", "expected", "observed", "chi_square"])

    def __repr__(self) -> str:
        return f"<Comparison: chi-square {decimal(self.chi_square)}, df {self.df}>"


def convergence(hits: Sequence[int], chance: Fraction) -> tuple[list[Any], ...]:
    """From the hits so far after each throw: some numbers of throws, the shares then, and the 95% band's edges."""
    throws = [1]
    while throws[-1] < len(hits):
        throws.append(min(throws[-1] + throws[-1] // 20 + 1, len(hits)))
    low, high = ([binomial_band(n, float(chance))[side] / n for n in throws] for side in (0, 1))
    return throws, [hits[n - 1] / n for n in throws], low, high


def compare(exact: Mapping[Any, int], observed: Mapping[Any, int], source: str = "") -> Comparison:
    """Test observed counts against exact ones. An observed outcome such as '7+' pools 7 and over.

    >>> fit = compare({"heads": 1, "tails": 1}, {"heads": 60, "tails": 40})
    >>> fit.chi_square, fit.df, round(fit.p_value, 3)
    (4.0, 1, 0.046)
    """
    for side in (exact, observed):
        if not hasattr(side, "items"):
            raise DiceError(
                "compare needs two sets of counts, such as dice.sums() and rolls.sums() or {'heads': 12, "
                f"'tails': 8}}, not {quoted(side)}."
            )
    if not isinstance(exact, Distribution):
        exact = Distribution({outcome: _count(outcome, count) for outcome, count in exact.items()})
    if not all(exact.values()):
        exact = Distribution({o: c for o, c in exact.items() if c}, exact.quantity, exact.title)
    tally = [(outcome, _count(outcome, count)) for outcome, count in observed.items()]
    for outcome, count in tally:
        exact = _pooled(exact, outcome, count)
    counts = _in_order_of(exact, tally)
    if not any(counts):
        raise DiceError("There are no observed throws to compare. Give at least one count above 0.")
    source = source or getattr(observed, "source", "") or "Observed"
    return Comparison(exact, tuple(counts), _cells(exact, counts), source)


def _in_order_of(exact: Distribution, observed: list[tuple[Any, int]]) -> list[int]:
    """How often each possible outcome was observed, however it was spelt."""
    counts = dict.fromkeys(exact, 0)
    for outcome, count in (pair for pair in observed if pair[1]):
        if (key := exact.key(outcome)) not in counts:
            raise DiceError(
                f"{quoted(outcome)} was observed {counted(count, 'time')}, but these dice cannot give it. "
                "Check the number of dice and faces, and the record."
            )
        counts[key] += count
    return list(counts.values())


def _count(outcome: object, count: object) -> int:
    exact = int(count) if isinstance(count, float) and count.is_integer() else count
    return whole(exact, f"The count of {quoted(outcome)}", 0)


def pooled_from(outcome: object) -> int | None:
    """The 7 of an outcome that a tally gives as '7+', and None for any other sort."""
    if isinstance(outcome, str) and re.fullmatch(r"-?\d{1,9}\+", outcome):
        return int(outcome[:-1])
    return None


def _pooled(exact: Distribution, outcome: object, observed: int) -> Distribution:
    """The exact counts with their top end pooled, if the outcome is one such as '7+'."""
    least = pooled_from(outcome)
    if least is None or not exact.numeric:
        return exact
    counts = {o: c for o, c in exact.items() if o < least}
    if len(counts) == len(exact):
        if not observed:
            return exact
        raise DiceError(f"These dice never reach {least}, so {outcome!r} cannot be one of their results.")
    return Distribution({**counts, outcome: exact.total - sum(counts.values())}, exact.quantity, exact.title)


def _cells(exact: Distribution, observed: list[int]) -> tuple[Cell, ...]:
    """The rows of the test, with rare outcomes merged until each row expects enough throws."""
    throws, total = sum(observed), exact.total
    outcomes, ways = list(exact), list(exact.values())
    enough = math.ceil(Fraction(LEAST_EXPECTED * total, throws))  # the ways that a row needs
    sizes = [_size(outcome) for outcome in outcomes]
    in_line = None not in sizes
    if in_line:
        groups = _merge_neighbours(sorted(range(len(ways)), key=sizes.__getitem__), ways, enough)
    else:
        groups = _merge_rarest(ways, enough)
    cells = []
    for group in sorted(groups, key=min):
        if len(group) <= 3:
            label = listing([exact.label(outcomes[i]) for i in group], "or")
        elif in_line:
            label = f"{exact.label(outcomes[group[0]])} to {exact.label(outcomes[group[-1]])}"
        else:
            label = f"{exact.label(outcomes[group[0]])} or {len(group) - 1:,} others"
        expected = Fraction(sum(ways[i] for i in group) * throws, total)
        cells.append(Cell(label, expected, sum(observed[i] for i in group)))
    return tuple(cells)


def _size(outcome: object) -> Any:
    """Where an outcome lies on the number line, or None if it is not a number."""
    return outcome if isinstance(outcome, Real) else pooled_from(outcome)


def _merge_neighbours(places: list[int], ways: list[int], enough: int) -> list[list[int]]:
    """Cut a line of numbers into runs with enough ways each, working inwards from whichever end is rarer.

    The two ends are kept apart, or too many high throws would cancel out too few low ones.
    """
    line, remaining = deque(places), sum(ways)
    groups = []
    while line:
        from_the_top = ways[line[-1]] < ways[line[0]]
        group: list[int] = []
        taken = 0
        while line and (taken < enough or remaining < enough):
            group.append(line.pop() if from_the_top else line.popleft())
            taken += ways[group[-1]]
            remaining -= ways[group[-1]]
        groups.append(group[::-1] if from_the_top else group)
    return groups


def _merge_rarest(ways: list[int], enough: int) -> list[list[int]]:
    """Outcomes with no order have no neighbours, so merge the two rarest groups until each has enough ways."""
    heap = [(count, i, [i]) for i, count in enumerate(ways)]
    heapq.heapify(heap)
    while len(heap) > 1 and heap[0][0] < enough:
        (a, i, few), (b, j, more) = heapq.heappop(heap), heapq.heappop(heap)
        more += few
        heapq.heappush(heap, (a + b, min(i, j), more))
    return [sorted(group) for _, _, group in heap]
