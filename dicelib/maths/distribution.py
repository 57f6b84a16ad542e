"""Counts of outcomes."""

import copy
import math
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from decimal import Decimal
from fractions import Fraction
from numbers import Rational, Real
from typing import TYPE_CHECKING, Any, cast

from dicelib.maths import budget
from dicelib.maths.die import exact
from dicelib.maths.patterns.names import pattern_name, read_pattern
from dicelib.maths.totals import added
from dicelib.text.errors import DiceError, UnknownOutcome, nearest
from dicelib.text.progress_bar import progress
from dicelib.text.shown import Shown
from dicelib.text.words import number, quoted

if TYPE_CHECKING:
    import pandas as pd

Rule = Callable[[Any], Any]


class Distribution(Shown, Mapping[Any, int]):
    """A read-only mapping from each outcome to its unreduced count.

    >>> coins = Distribution({0: 1, 1: 2, 2: 1}, "Heads")
    >>> coins.total, coins.probability(1), coins.mean()
    (4, Fraction(1, 2), Fraction(1, 1))
    """

    def __init__(self, counts: Mapping[Any, int], quantity: str = "Outcome", title: str = "", source: str = "") -> None:
        """`source` is what a comparison calls these counts, such as "Simulated"."""
        self._counts = dict(counts)
        self.quantity = quantity
        self.title = title
        self.source = source

    @property
    def total(self) -> int:
        """All the counts added up."""
        return sum(self._counts.values())

    @property
    def numeric(self) -> bool:
        """Whether every outcome is a number."""
        return all(isinstance(outcome, Real) for outcome in self._counts)

    def key(self, outcome: Any) -> Hashable:
        """The outcome as this distribution spells it. A number that never occurs is allowed."""
        if isinstance(outcome, Hashable) and outcome in self._counts:
            return outcome
        if isinstance(outcome, float) and exact(outcome) in self._counts:
            return exact(outcome)
        if isinstance(outcome, Real) and self.numeric:
            return cast(Hashable, outcome)
        for known in self._counts:
            if str(known).casefold() == str(outcome).strip().casefold():
                return known
        hint = nearest(outcome, map(str, list(self._counts)[:1000]))
        raise UnknownOutcome(f"{quoted(outcome)} is not one of the outcomes.{hint}")

    def label(self, outcome: Any) -> str:
        """The outcome in words."""
        return str(outcome)

    def probability(self, outcome: Any) -> Fraction:
        """The outcome's share of the total."""
        return Fraction(self[outcome], self.total)

    def mean(self) -> Fraction:
        """The average outcome, each weighted by its count."""
        return self._mean_power(1, "a mean")

    def variance(self) -> Fraction:
        """The average squared distance from the mean.

        >>> Distribution({0: 1, 1: 2, 2: 1}).variance()
        Fraction(1, 2)
        """
        return self._mean_power(2, "a variance") - self.mean() ** 2

    def standard_deviation(self) -> float:
        """The square root of the variance: a typical distance from the mean."""
        variance = self.variance()
        root = (Decimal(variance.numerator) / variance.denominator).sqrt()  # a variance may be too large for a float
        return float(root)

    def map(self, function: Rule) -> "Distribution":
        """The counts of what a function makes of each outcome.

        >>> Distribution({1: 1, 2: 1, 3: 1}).map(lambda face: face % 2)
        <Distribution 0: 1; 1: 2>
        """
        checked_rule(function, "outcome", "lambda total: total % 2")
        return Distribution(tallied(function, self.items()), "Result", source=self.source)

    def given(self, condition: Rule) -> "Distribution":
        """Only the outcomes that meet a condition, so that each chance is out of those.

        >>> Distribution({0: 1, 1: 2, 2: 1}).given(lambda heads: heads > 0).probability(2)
        Fraction(1, 3)
        """
        checked_rule(condition, "outcome", "lambda total: total > 7")
        kept = copy.copy(self)  # a copy still knows its outcomes by their names
        kept._counts = {outcome: count for outcome, count in self.items() if condition(outcome)}
        if not kept.total:
            raise DiceError("No outcome meets that condition, so there are no chances given it. Change the condition.")
        kept.title = f"{self.title}, given a condition" if self.title else ""
        return kept

    def __add__(self, other: "Distribution | float | Fraction") -> "Distribution":
        """The sum with a plain number, or with an independent quantity: d + d is two throws, not one doubled.

        >>> coin = Distribution({0: 1, 1: 1})
        >>> coin + coin + 10
        <Distribution 10: 1; 11: 2; 12: 1>
        """
        if isinstance(other, Real):
            other = Distribution({other: 1})
        if not isinstance(other, Distribution):
            raise DiceError(f"Add a number or another distribution, such as Dice(2).sums(), not {quoted(other)}.")
        sums = added(self._exact_counts("a sum"), other._exact_counts("a sum"))
        if any(isinstance(outcome, float) for outcome in (*self, *other)):
            sums = tallied(lambda total: float(total) if total % 1 else total, sums.items())
        return Distribution(sums, "Total")

    __radd__ = __add__

    def _exact_counts(self, wanted: str) -> dict[int | Fraction, int]:
        if not self.numeric:
            raise DiceError(f"Only numbers have {wanted}, and these outcomes are not all numbers. Try sums().")
        for outcome in self:
            if not isinstance(outcome, Rational) and not math.isfinite(outcome):
                raise DiceError(f"The outcome {outcome} is not a number that can be added.")
        return tallied(exact, zip(self, map(int, self.values()), strict=True))

    def _mean_power(self, power: int, wanted: str) -> Fraction:
        counts = self._exact_counts(wanted)
        if not self.total:
            raise DiceError(f"Nothing has been counted, so there is not {wanted}.")
        return Fraction(sum(outcome**power * count for outcome, count in counts.items()), sum(counts.values()))

    def to_frame(self) -> "pd.DataFrame":
        """A pandas table with a row for each outcome. Counts and probabilities stay exact."""
        import pandas as pd

        total = self.total
        steps = budget.to_keep(len(self), int(total)) * budget.length(int(total))
        task = f"That means reducing {number(len(self))} long fractions"
        budget.check_work(task, steps, "Look up the ones you need with probability(...).")
        names = [outcome if isinstance(outcome, Real) else self.label(outcome) for outcome in self]
        counts = pd.Series(list(self._counts.values()), dtype=object if total >= 2**63 else "int64")
        shares = [Fraction(count, total) for count in progress(self._counts.values(), len(self), "Making a table")]
        return pd.DataFrame({"outcome": names, "count": counts, "probability": shares})

    def __getitem__(self, outcome: Any) -> int:
        try:
            return self._counts[outcome]
        except (KeyError, TypeError):  # spelt some other way, or it never occurs
            return self._counts.get(self.key(outcome), 0)

    def __contains__(self, outcome: object) -> bool:
        try:
            return self.key(outcome) in self._counts
        except UnknownOutcome:
            return False

    def __iter__(self) -> Iterator[Any]:
        return iter(self._counts)

    def __len__(self) -> int:
        return len(self._counts)

    def items(self) -> Any:
        """Pairs of outcome and count."""
        return self._counts.items()

    def values(self) -> Any:
        """The counts."""
        return self._counts.values()

    def __repr__(self) -> str:
        first = (f"{self.label(o)}: {number(self._counts[o])}" for o in list(self._counts)[:12])
        return f"<Distribution {'; '.join(first)}{'; ...' if len(self) > 12 else ''}>"


class PatternDistribution(Distribution):
    """Counts by pattern, looked up by group sizes in any order or by name."""

    def __init__(self, counts: Mapping[Any, int], dice: int, title: str = "", source: str = "") -> None:
        super().__init__(counts, "Pattern", title, source)
        self.dice = dice

    def key(self, outcome: Any) -> Hashable:
        try:
            return read_pattern(outcome, self.dice)
        except DiceError as error:
            raise UnknownOutcome(str(error)) from None

    def label(self, outcome: Any) -> str:
        return pattern_name(outcome)


def checked_rule(rule: Rule, of: str = "roll", example: str = "lambda roll: 6 in roll") -> None:
    """Refuse a rule that is not a function."""
    if not callable(rule):
        raise DiceError(f"Give a function of the {of}, such as {example}, not {quoted(rule)}.")


def tallied(rule: Rule, weighted: Iterable[tuple[Any, int]]) -> dict[Any, int]:
    """For each thing that a rule says, in order, the weight of the rolls or outcomes that it says it of."""
    counts: dict[Any, int] = {}
    for thing, weight in weighted:
        outcome = rule(thing)
        try:
            counts[outcome] = counts.get(outcome, 0) + weight
        except TypeError:
            advice = "Make it give a number, a word or a tuple."
            raise DiceError(f"Your function gave {quoted(outcome)}. {advice}") from None
        if len(counts) > 2_000_000:
            raise DiceError("Your function gives over 2,000,000 different results. Group them into fewer.")
    return in_order(counts)


def in_order(counts: Mapping[Any, int]) -> dict[Any, int]:
    """The counts sorted by outcome, or as they come if the outcomes cannot be sorted."""
    try:
        return dict(sorted(counts.items()))
    except TypeError:
        return dict(counts)
