"""What any dice thrown together can do, whether they are alike (Dice) or not (Pool)."""

import math
from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any

from dicelib.maths.die import Die, exact
from dicelib.maths.distribution import Distribution
from dicelib.maths.totals import total_counts
from dicelib.text.errors import DiceError
from dicelib.text.words import listing, number, quoted

if TYPE_CHECKING:
    from dicelib.maths.simulation.throwing import Simulation


class Handful:
    """Dice thrown together and told apart."""

    n: int
    faces: tuple[Any, ...]
    face_word: str
    uniform: bool  # whether every die is known to land on each of `faces` equally often

    def rows(self) -> list[tuple[Die, int]]:
        """Each row of like dice that lie side by side, and its length."""
        raise NotImplementedError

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


def _named(face: object) -> str:
    return number(face) if isinstance(face, Fraction) else quoted(face)
