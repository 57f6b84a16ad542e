"""The counts of totals by formula, without listing a single roll."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from decimal import MAX_EMAX, MAX_PREC, Context, Decimal
from fractions import Fraction

from dicelib.maths import budget
from dicelib.maths.die import Die
from dicelib.text.progress_bar import progress
from dicelib.text.words import number

Counts = dict[int | Fraction, int]


def added(first: Counts, second: Counts) -> Counts:
    """How many pairs of outcomes give each sum, lowest sum first.

    >>> added({0: 1, 1: 1}, {0: 1, 1: 1})
    {0: 1, 1: 2, 2: 1}
    """
    scale = _scale([*first, *second])
    left, right = ({int(outcome * scale): count for outcome, count in side.items()} for side in (first, second))
    pairs, outcomes = len(left) * len(right), sum(left.values()) * sum(right.values())
    span = 1 + sum(max(side) - min(side) for side in (left, right) if side)
    width, length = outcomes.bit_length() // 3 + 1, budget.length(outcomes)
    by_pairs = pairs * length**2 + budget.to_keep(min(pairs, span), outcomes)
    by_product = span * width * length + budget.to_keep(span, outcomes)
    task = f"That means adding {number(len(left))} outcomes to {number(len(right))}"
    way_out = "Group the outcomes into fewer with map(...), or use fewer dice."
    budget.check_work(task, min(by_pairs, by_product), way_out)
    if by_product < by_pairs:
        return _unscaled(_by_one_product(left, right, width), scale)
    return _unscaled(_pair_by_pair(progress(left.items(), len(left), "Adding"), right), scale)


def total_counts(kinds: Mapping[Die, int]) -> Counts:
    """The count of each total, lowest first: a formula for the largest set that has one, and then a die at a time."""
    way_out = "Use fewer dice or faces, or estimate them with simulate(...).sums()."
    budget.check_work(f"These dice have up to {number(_most_totals(kinds))} totals", total_steps(kinds), way_out)
    scale = _scale(face for die in kinds for face in die.faces)
    totals, first = {0: 1}, _by_formula(kinds)
    if first:
        lowest = int(min(first.faces) * scale) * kinds[first]
        gap = int(_gap([first]) * scale)
        counts = consecutive_sum_counts(kinds[first], first.sides)
        totals = {lowest + gap * k: count for k, count in enumerate(counts)}
    others = [die for die, many in kinds.items() if die != first for _ in range(many)]
    for die in progress(others, len(others), "Adding dice"):
        totals = _pair_by_pair(((int(face * scale), weight) for face, weight in die.items()), totals)
    return _unscaled(totals, scale)


def total_steps(kinds: Mapping[Die, int]) -> int:
    """About how much work `total_counts` is. On average, a die is added to half of the totals."""
    first, totals = _by_formula(kinds), _most_totals(kinds)
    outcomes = math.prod(die.sides**many for die, many in kinds.items())
    additions = sum(len(die.faces) * many for die, many in kinds.items() if die != first) * totals // 2
    return additions * budget.length(outcomes) + budget.to_keep(totals, outcomes)


def _by_formula(kinds: Mapping[Die, int]) -> Die | None:
    """Of the kinds that are fair, with faces that go up in equal steps, the one that would be most work to add."""
    regular = [die for die in kinds if die.sides == len(die.faces) == 1 + _spread(die) / _gap([die])]
    return max(regular, key=lambda die: die.sides * kinds[die], default=None)


def _most_totals(kinds: Mapping[Die, int]) -> int:
    """There is at most one for each sorted roll, and one for each step from the lowest total to the highest."""
    sorted_rolls = math.prod(math.comb(many + len(die.faces) - 1, many) for die, many in kinds.items())
    return min(sorted_rolls, 1 + sum(_spread(die) * many for die, many in kinds.items()) // _gap(kinds))


def _spread(die: Die) -> int | Fraction:
    return max(die.faces) - min(die.faces)


def _gap(dice: Iterable[Die]) -> Fraction:
    """The longest step that reaches every face of each die from its first."""
    rises = [face - die.faces[0] for die in dice for face in die.faces]
    scale = _scale(rises)
    return Fraction(math.gcd(*(int(rise * scale) for rise in rises)) or 1, scale)


def _scale(numbers: Iterable[int | Fraction]) -> int:
    """What makes them all whole. Whole numbers add far faster than Fractions."""
    return math.lcm(*(value.denominator for value in numbers))


def _unscaled(sums: Mapping[int, int], scale: int) -> Counts:
    occurring = (total for total in sorted(sums) if sums[total])
    return {Fraction(total, scale) if total % scale else total // scale: sums[total] for total in occurring}


def _pair_by_pair(left: Iterable[tuple[int, int]], right: Mapping[int, int]) -> dict[int, int]:
    sums: dict[int, int] = defaultdict(int)
    for a, ways_a in left:
        for b, ways_b in right.items():
            sums[a + b] += ways_a * ways_b
    return sums


def _by_one_product(left: dict[int, int], right: dict[int, int], width: int) -> dict[int, int]:
    """Write each side's counts in a row as one long number, `width` digits to a count, and multiply.

    Long multiplication pairs every place with every other, as 01 01 × 01 01 = 01 02 01 does for two coins.
    Decimals are used because Python multiplies very long ones far faster than ints.
    """

    def in_a_row(counts: dict[int, int]) -> Decimal:
        places = range(min(counts), max(counts) + 1)
        return Decimal("".join(str(Decimal(counts.get(place, 0))).zfill(width) for place in places))

    totals = range(min(left) + min(right), max(left) + max(right) + 1)
    product = Context(prec=MAX_PREC, Emax=MAX_EMAX).multiply(in_a_row(left), in_a_row(right))
    digits = str(product).zfill(width * len(totals))
    return {total: int(Decimal(digits[i * width : (i + 1) * width])) for i, total in enumerate(totals)}


def consecutive_sum_counts(n: int, f: int) -> list[int]:
    """The counts of each total, lowest first, for n dice numbered with f consecutive numbers.

    They are the coefficients of (1 + x + ... + x^(f-1))^n. Differentiating that power gives a
    rule for each coefficient from three earlier ones, and the second half mirrors the first.
    """
    top = n * (f - 1)
    c = [0] * f + [1]  # f zeros stand for the coefficients before the first
    for k in progress(range(1, top // 2 + 1), top // 2, "Counting totals"):
        c.append(((n + k - 1) * c[-1] + (k - f - n * f) * c[-f] + (top + f + 1 - k) * c[-f - 1]) // k)
    half = c[f:]
    return half + half[: top + 1 - len(half)][::-1]


def highest_total_counts(n: int, f: int, kept: int) -> dict[int, int]:
    """The counts of each total of the highest few of n dice numbered from 1 to f.

    Split the rolls by the face on the last die kept, and by how many dice are above that face.

    >>> highest_total_counts(4, 6, 3)[18]
    21
    """
    counts: Counter[int] = Counter()
    for last in range(1, f + 1):
        for above in range(kept if last < f else 1):
            # No other die is above the last face, and enough of them show it to make up those kept.
            others, needed = n - above, kept - above
            too_few = sum(math.comb(others, k) * (last - 1) ** (others - k) for k in range(needed))
            ways = math.comb(n, above) * (last**others - too_few)
            totals_above = consecutive_sum_counts(above, f - last) if above else [1]
            for total, rolls in enumerate(totals_above, kept * last + above):
                counts[total] += ways * rolls
    return counts


def different_face_counts(n: int, f: int) -> list[int]:
    """How many rolls of n dice show 0, 1, 2, … of their f faces. Each new die shows an old face or a new one."""
    counts = [1] + [0] * min(n, f)
    for _ in range(n):
        counts = [0] + [counts[k] * k + counts[k - 1] * (f - k + 1) for k in range(1, len(counts))]
    return counts
