"""One die, and what may be on its faces."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import islice
from numbers import Rational, Real
from typing import Any

from dicelib.text.errors import DiceError, whole
from dicelib.text.words import listing, quoted

MOST = 1000  # dice, and faces on a die
MOST_WEIGHT = 10**9


def read_faces(faces: object) -> tuple[Any, ...]:
    """The label on each face, from a number of faces or a list of labels."""
    if isinstance(faces, str | bytes | Mapping):
        raise DiceError("Give faces as a number, such as 6, or as a list, such as ['heads', 'tails'].")
    if not isinstance(faces, Iterable):
        return tuple(range(1, whole(faces, "The number of faces", 1, MOST) + 1))
    labels = tuple(label.item() if hasattr(label, "item") else label for label in islice(faces, MOST + 1))
    if not 1 <= len(labels) <= MOST:
        raise DiceError(f"A die needs from 1 to {MOST:,} faces. Give a number, or a list of that many labels.")
    for label in labels:
        if not isinstance(label, str | Real) or (isinstance(label, float) and not math.isfinite(label)):
            raise DiceError(f"Each face must be a number or a word, and {quoted(label)} is neither.")
    return labels


def exact(face: Any) -> Any:
    """A face as a word, a whole number or a fraction. The float 0.1 is taken to mean one tenth."""
    if isinstance(face, Real) and not isinstance(face, Rational) and math.isfinite(face):
        face = Fraction(str(face))
    if isinstance(face, Rational) and face.denominator == 1:
        return int(face.numerator)
    return face


def arranged(faces: Iterable[Any]) -> tuple[Any, ...]:
    """The different faces: numbers from the lowest up, but as they come if any is a word."""
    different = tuple(dict.fromkeys(faces))
    if any(isinstance(face, str | tuple) for face in different):
        return different
    return tuple(sorted(different))


def showing(faces: Iterable[Any]) -> str:
    """What a count of matches is called."""
    return f"Dice showing {listing([str(face) for face in faces], 'or')}"


@dataclass(frozen=True)
class Die:
    """One die: its different faces, and each one's weight. A face of weight 3 is as if painted on three sides."""

    faces: tuple[Any, ...]
    weights: tuple[int, ...]
    listed: bool = field(default=False, compare=False)  # it was given side by side, and is written that way

    @classmethod
    def of(cls, faces: Iterable[Any] | Mapping[Any, int]) -> "Die":
        """A die from the label on each side, or from each face's weight."""
        if isinstance(faces, str | bytes) or not isinstance(faces, Iterable):
            raise DiceError(
                f"{quoted(faces)} is not a die. Give dice such as Dice(2, 6), a list of faces such as "
                "[1, 2, 2, 3], or each face's weight, such as {'heads': 2, 'tails': 1}."
            )
        labels = read_faces(iter(faces))
        given = list(faces.values()) if isinstance(faces, Mapping) else [1] * len(labels)
        weights: Counter[Any] = Counter()
        for label, weight in zip(labels, given, strict=True):
            weights[exact(label)] += whole(weight, f"The weight of the face {quoted(label)}", 1, MOST_WEIGHT)
        different = arranged(weights)
        return cls(different, tuple(weights[face] for face in different), listed=not isinstance(faces, Mapping))

    @property
    def sides(self) -> int:
        """How many equally likely ways it can land."""
        return sum(self.weights)

    @property
    def plain(self) -> bool:
        """Whether it is fair, and numbered 1, 2, 3 and so on."""
        return self.sides == len(self.faces) and self.faces == tuple(range(1, len(self.faces) + 1))

    def items(self) -> list[tuple[Any, int]]:
        """Each face with its weight."""
        return list(zip(self.faces, self.weights, strict=True))

    def notation(self, spell: Callable[[Any], str] = str) -> str:
        """d6, d{2,2,4} or d{2:2,4}."""
        if self.plain:
            return f"d{self.sides}"
        if self.listed:
            sides = [spell(face) for face, weight in self.items() for _ in range(weight)]
        else:
            sides = [spell(face) if weight == 1 else f"{spell(face)}:{weight}" for face, weight in self.items()]
        comma = "," if len(",".join(sides)) <= 20 else ", "  # so that a long list can wrap on a phone
        return "d{" + comma.join(sides) + "}"

    def __str__(self) -> str:
        return self.notation()
