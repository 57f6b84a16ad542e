"""Yahtzee's first roll: nine classes, and where each count comes from."""

from collections.abc import Sequence
from fractions import Fraction

from dicelib.maths.derivation import Derivation, Picture
from dicelib.maths.dice import Dice
from dicelib.maths.distribution import Distribution
from dicelib.maths.patterns.names import pattern_name, pattern_of, read_pattern
from dicelib.maths.script import Script
from dicelib.maths.table import Roll, Table
from dicelib.text.errors import DiceError, one_of, whole
from dicelib.text.words import percent

DICE = Dice(5)
POINTS = {"yahtzee": 50, "large straight": 40, "small straight": 30, "full house": 25}
EXAMPLES = {
    "yahtzee": (3, 3, 3, 3, 3),
    "four of a kind": (2, 2, 5, 2, 2),
    "large straight": (4, 1, 5, 3, 2),
    "small straight": (5, 3, 6, 4, 3),
    "full house": (6, 2, 2, 6, 6),
    "three of a kind": (4, 1, 4, 4, 6),
    "two pair": (5, 2, 1, 5, 2),
    "one pair": (6, 1, 2, 6, 3),
    "nothing": (6, 1, 4, 2, 5),
}
_RENAMED = {"five of a kind": "yahtzee", "no pair": "nothing"}
_WITH_A_PAIR = "3 × C(4:1) × 5!/2!"  # the small straights that have one


def read_roll(roll: Sequence[int]) -> tuple[int, ...]:
    """Five dice in ascending order."""
    if not hasattr(roll, "__len__") or len(roll) != 5:
        raise DiceError("A Yahtzee roll is five dice. Give five numbers, such as [2, 3, 3, 5, 6].")
    return tuple(sorted(whole(die, "Each die", 1, 6) for die in roll))


def has_run(roll: Sequence[int], length: int) -> bool:
    """Whether the roll holds so many numbers in a row."""
    return any(set(range(low, low + length)) <= set(roll) for low in range(1, 8 - length))


def classify(roll: Sequence[int]) -> str:
    """The roll's class. A straight outranks a pair.

    >>> classify([4, 2, 1, 3, 2])
    'small straight'
    """
    if has_run(read_roll(roll), 4):
        return "large straight" if has_run(roll, 5) else "small straight"
    name = pattern_name(pattern_of(roll))
    return _RENAMED.get(name, name)


def class_name(name: object) -> str:
    """The class that a name, in any usual spelling, stands for."""
    try:
        known = pattern_name(read_pattern(name, 5))
    except DiceError:
        return one_of(name, EXAMPLES, "Yahtzee class")
    return _RENAMED.get(known, known)


class _Classes(Distribution):
    def key(self, outcome: object) -> str:
        try:
            return class_name(outcome)
        except DiceError:
            return str(super().key(outcome))


def first_roll() -> Distribution:
    """How many of the 7,776 first rolls fall in each class.

    >>> first_roll()["small straight"]
    960
    """
    return _Classes({name: derive(name).count for name in EXAMPLES}, "Class", "Yahtzee's first throw")


def classes(counts: bool = True) -> Table:
    """The nine classes with an example and their fixed points, and their counts if wanted."""
    exact = first_roll()
    rows = [
        (name, Roll(roll), POINTS.get(name, ""), exact[name], percent(Fraction(exact[name], exact.total)))
        for name, roll in EXAMPLES.items()
    ]
    headings, shown = ("Class", "Example", "Points", "Rolls", "Chance"), 5 if counts else 3
    totals = ("All classes", "", "", exact.total, "100%") if counts else ()
    return Table("The nine classes of a Yahtzee roll", headings[:shown], [r[:shown] for r in rows], totals)


def checked() -> Table:
    """The derived counts beside a tally of all 7,776 rolls."""
    tally = DICE.distribution(classify)
    rows = [(name, count, tally[name]) for name, count in first_roll().items()]
    totals = ("All classes", first_roll().total, tally.total)
    return Table("Checking the nine classes", ("Class", "Derived", "Found by looking"), rows, totals)


def derive(name: str) -> Derivation:
    """A class's count, step by step.

    >>> derive("large straight").expression
    '2 × 5!'
    """
    name, script = class_name(name), Script("games.straights")
    large = Picture(EXAMPLES["large straight"], (0, 1, 2, 3, 4))
    paired, apart = Picture((4, 2, 1, 3, 2), (1, 4)), Picture((3, 6, 1, 4, 2), (1,))
    if name == "large straight":
        steps = [script.step("run", 2, "×", Picture(chosen=(1, 2, 3, 4, 5))), script.step("orders", "5!", "×", large)]
    elif name == "small straight":
        steps = [script.step("paired", _WITH_A_PAIR, "+", paired), script.step("apart", "2 × 5!", "+", apart)]
    else:
        steps = list(DICE.derive("no pair" if name == "nothing" else name).steps)
    if name == "one pair":
        steps.append(script.step("less_small", _WITH_A_PAIR, "−", paired))
    if name == "nothing":
        steps += [script.step("less_large", "2 × 5!", "−", large), script.step("less_small", "2 × 5!", "−", apart)]
    return Derivation(f"{name.capitalize()} on the first throw of Yahtzee", tuple(steps), DICE.outcomes)
