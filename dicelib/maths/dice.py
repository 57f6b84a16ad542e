"""A handful of identical dice, and everything that can be counted about one throw."""

import math
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import chain, combinations_with_replacement, islice, product
from typing import Any

from dicelib.maths import budget
from dicelib.maths.derivation import Derivation
from dicelib.maths.die import MOST, Die, exact, read_faces, showing
from dicelib.maths.distribution import Distribution, PatternDistribution, Rule, checked_rule, in_order, tallied
from dicelib.maths.patterns.counts import pattern_counts, weighted_pattern_counts
from dicelib.maths.patterns.derivations import derive_pattern
from dicelib.maths.patterns.names import pattern_of, read_pattern
from dicelib.maths.pool import Pool
from dicelib.text.errors import DiceError, whole
from dicelib.text.words import counted, number

DICE_IN_BATCH = 100_000
Roll = tuple[Any, ...]


class Dice(Pool):
    """n identical dice, told apart like n slots, each face as likely as any other.

    >>> dice = Dice(5, faces=6)
    >>> dice.outcomes, dice.patterns()["two pair"], dice.probability(lambda roll: 6 in roll)
    (7776, 1800, Fraction(4651, 7776))
    """

    uniform = True

    def __init__(self, n: int, faces: int | Iterable[Any] = 6, *, face_word: str = "face") -> None:
        try:
            n = whole(n, "The number of dice", 1, MOST)
        except DiceError as error:
            way_out = " To throw a few dice many times, use simulate(...)."
            raise DiceError(f"{error}{way_out if isinstance(n, int) and n > MOST else ''}") from None
        labels = read_faces(faces)
        super().__init__(*[Die.of(labels)] * n)
        self.faces = labels  # one for each side, as they were given
        self.face_word = face_word

    def patterns(self) -> Distribution:
        """How many rolls show each pattern, commonest first."""
        weights = list(Counter(self.faces).values())
        faces_differ = max(weights) == 1
        counts = pattern_counts(self.n, len(weights)) if faces_differ else weighted_pattern_counts(self.n, weights)
        ranked = sorted(counts, key=counts.__getitem__, reverse=True)
        return PatternDistribution({p: counts[p] for p in ranked}, self.n, f"Patterns of {self}")

    def matches(self, *faces: Hashable) -> Distribution:
        """How many rolls have 0, 1, 2, ... dice showing one of these faces.

        >>> Dice(5).matches(6)[2]
        1250
        """
        hits = len(self.positions(faces))
        misses, n = len(self.faces) - hits, self.n
        counts = {k: math.comb(n, k) * hits**k * misses ** (n - k) for k in range(n + 1)}
        quantity = showing(faces)
        return Distribution({k: c for k, c in counts.items() if c}, quantity, f"{quantity}, among {self}")

    def distribution(self, rule: Rule, ordered: bool = True) -> Distribution:
        """How many rolls give each result of a function of the roll.

        With ordered=False the function sees each sorted roll once, weighted by its orders.

        >>> Dice(2).distribution(max, ordered=False)[6]
        11
        """
        checked_rule(rule)
        return Distribution(tallied(rule, self._rolls(ordered)), "Result", f"Results for {self}")

    def count(self, event: Rule, ordered: bool = True) -> int:
        """How many rolls the event is true for."""
        checked_rule(event)
        return sum(weight for roll, weight in self._rolls(ordered) if event(roll))

    def probability(self, event: Rule, ordered: bool = True) -> Fraction:
        """The chance that the event is true."""
        return Fraction(self.count(event, ordered), self.outcomes)

    def rolls(self, pattern: str | Iterable[int] | None = None, total: object = None) -> list[Roll]:
        """Every roll in a list, or only those with this pattern or total.

        >>> Dice(2).rolls(total=4)
        [(1, 3), (2, 2), (3, 1)]
        """
        task = f"That means listing {counted(self.outcomes, 'roll')}"
        steps = budget.to_keep(self.outcomes) + self.outcomes * self.n
        budget.check_work(task, steps, "Use patterns() or sums() to count them instead.")
        wanted = None if pattern is None else read_pattern(pattern, self.n)
        kept = [roll for roll, _ in self._rolls(ordered=True)]
        if total is not None:
            value = dict(zip(self.faces, self.values(), strict=True))
            kept = [roll for roll in kept if sum(value[face] for face in roll) == exact(total)]
        if wanted is None:
            return kept

        def faces_used(roll: Roll) -> list[tuple[int, int]]:
            return sorted((-size, self.faces.index(face)) for face, size in Counter(roll).items())

        return sorted((roll for roll in kept if pattern_of(roll) == wanted), key=faces_used)

    def derive(
        self, pattern: str | Iterable[int], method: str = "faces first", order: Sequence[int] | None = None
    ) -> Derivation:
        """A pattern's count, step by step. `order` lists the group sizes in the order to take them.

        >>> [step.expression for step in Dice(5).derive("two pair").steps]
        ['C(6:2)', 'C(4:1)', '5!/(2! 2! 1!)']
        """
        if len(set(self.faces)) < len(self.faces):
            raise DiceError(
                "derive needs every face to be different. With repeated labels some choices of face cover "
                "more rolls than others, so one product cannot count them. Use patterns() instead."
            )
        return derive_pattern(self.n, self.faces, self.face_word, pattern, method, order)

    def _rolls(self, ordered: bool) -> Iterator[tuple[Roll, int]]:
        """Every roll with its weight."""
        weights = in_order(Counter(self.faces))
        rolls: Iterator[tuple[Roll, int]]
        if ordered:
            many, steps = self.outcomes, budget.to_look_at(self.outcomes, self.n)
            way_out = "If order does not matter to your function, add ordered=False. Or use simulate(...)."
            rolls = ((roll, 1) for roll in product(self.faces, repeat=self.n))
        else:
            many = math.comb(self.n + len(weights) - 1, self.n)
            to_weigh_each = self.n + min(self.n, len(weights))
            steps = budget.to_look_at(many, self.n) + many * to_weigh_each
            way_out = "Use derive(...) for a pattern, or estimate it with simulate(...)."
            rolls = ((r, _weight(r, weights)) for r in combinations_with_replacement(weights, self.n))
        budget.check_work(f"That means trying {number(many)} {'' if ordered else 'sorted '}rolls", steps, way_out)
        sizes = budget.batches(many, DICE_IN_BATCH // self.n, "Trying every roll")
        return chain.from_iterable(islice(rolls, size) for size in sizes)

    def __str__(self) -> str:
        return f"{counted(self.n, 'die')} with {counted(len(self.faces), self.face_word)}"

    def __repr__(self) -> str:
        plain = self.faces == tuple(range(1, len(self.faces) + 1))
        return f"Dice({self.n}, faces={len(self.faces) if plain else list(self.faces)})"


def _weight(roll: Roll, weights: Mapping[Any, int]) -> int:
    """How many ordered rolls sort to this one."""
    ways, placed = 1, 0
    for label, size in Counter(roll).items():
        placed += size
        ways *= math.comb(placed, size) * weights[label] ** size
    return ways
