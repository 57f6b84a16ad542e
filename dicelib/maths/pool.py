"""Dice thrown together, which need not be alike, or fair."""

import math
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import groupby
from typing import TYPE_CHECKING, Any

from dicelib.maths.die import MOST, Die, arranged, exact
from dicelib.maths.distribution import Distribution
from dicelib.maths.totals import total_counts
from dicelib.text.errors import DiceError, whole
from dicelib.text.words import listing, number, quoted

if TYPE_CHECKING:
    from dicelib.maths.simulation.throwing import Simulation


class Pool:
    """Dice thrown together and told apart. Each part is some Dice, a list of faces, or each face's weight.

    >>> from dicelib import Dice
    >>> pool = Pool(Dice(1, 4), Dice(2))
    >>> str(pool), pool.outcomes, pool.sums()[4]
    ('d4 + 2d6', 144, 3)
    >>> Pool({1: 1, 2: 3}, [0.1, 0.2]).sums().probability(2.1)
    Fraction(3, 8)
    """

    uniform = False  # whether every die is known to land on each of `faces` equally often

    def __init__(self, *parts: "Pool | Die | Iterable[Any] | Mapping[Any, int]") -> None:
        dice: list[Die] = []
        self.face_word = "face"
        for part in parts:
            if isinstance(part, Pool):
                dice += part.dice
                self.face_word = part.face_word
            else:
                dice.append(part if isinstance(part, Die) else Die.of(part))
        self.n = whole(len(dice), "The number of dice in a pool", 1, MOST)
        self.dice: tuple[Die, ...] = tuple(dice)
        self.faces = arranged(face for die in self.kinds for face in die.faces)

    @property
    def alike(self) -> bool:
        """Whether all the dice are the same."""
        return len(self.kinds) == 1

    def rows(self) -> list[tuple[Die, int]]:
        """Each row of like dice that lie side by side, and its length."""
        return [(die, len(list(row))) for die, row in groupby(self.dice)]

    @cached_property
    def kinds(self) -> Mapping[Die, int]:
        """Each different die, and how many of it there are."""
        kinds: Counter[Die] = Counter()
        for die, many in self.rows():
            kinds[die] += many
        return kinds

    @cached_property
    def outcomes(self) -> int:
        """The number of equally likely rolls."""
        return math.prod(die.sides**many for die, many in self.kinds.items())

    def values(self) -> list[int | Fraction]:
        """The number on each face, exactly."""
        for face in self.faces:
            if isinstance(face, str):
                raise DiceError(f"Only numbers can be added, and one face is {quoted(face)}.")
        return [exact(face) for face in self.faces]

    def positions(self, labels: Sequence[Hashable]) -> list[int]:
        """Which of `faces`, counted from 0, carry one of these labels. Each label must be on some face."""
        faces, wanted = [exact(face) for face in self.faces], [exact(label) for label in labels]
        for label in labels or [None]:
            if exact(label) not in faces:
                known = [_named(face) for face in dict.fromkeys(self.faces)]
                choices = listing(known if len(known) < 13 else [*known[:3], "...", known[-1]], "or")
                raise DiceError(f"No face shows {_named(label)}. Choose {choices}.")
        return [position for position, face in enumerate(faces) if face in wanted]

    def sums(self) -> Distribution:
        """How many rolls give each total."""
        self.values()  # which says so if a face is a word
        counts = total_counts(self.kinds)
        if self.n == 1:
            return Distribution(counts, "Face", str(self))
        return Distribution(counts, "Total", f"Totals of {self}")

    def simulate(self, throws: int, seed: int | None = None) -> "Simulation":
        """Throw the dice so many times. The same seed gives the same throws."""
        from dicelib.maths.simulation.throwing import Simulation  # here, so that counting never waits for numpy

        return Simulation(self, throws, seed)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Pool) and self.dice == other.dice

    def __hash__(self) -> int:
        return hash(tuple(self.kinds.items()))

    def __str__(self) -> str:
        return " + ".join(str(die) if many == 1 else f"{many}{die}" for die, many in self.rows())

    def __repr__(self) -> str:
        parts = []
        for die, many in self.rows():
            if die.plain:
                parts.append(f"Dice({many}, faces={die.sides})")
            elif many == 1:
                parts.append(repr(dict(die.items())))
            else:
                parts.append(f"*[{dict(die.items())!r}] * {many}")
        return f"Pool({', '.join(parts)})"


def _named(face: object) -> str:
    return number(face) if isinstance(face, Fraction) else quoted(face)
