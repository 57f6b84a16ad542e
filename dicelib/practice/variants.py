"""What a learner is set: one variant of an exercise, or an assignment of several."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from dicelib.maths.figures import Figure
from dicelib.practice.questions.question import Prompted
from dicelib.text.shown import Shown


@dataclass(frozen=True, repr=False)
class Exercise(Shown):
    """One variant of an exercise: an introduction and its parts. `given` holds the numbers drawn for it."""

    name: str
    seed: int
    title: str
    intro: str
    questions: tuple[Prompted, ...]
    given: Mapping[str, Any] = field(default_factory=dict)
    level: str = "practice"
    guess: bool = False  # it comes before the teaching, so a wrong answer is no weakness
    figures: tuple[Figure, ...] = ()  # they follow the introduction

    @cached_property
    def gaps(self) -> dict[int, str]:
        """The parts that are answered on a figure, each with the name of its place there."""
        return dict(sorted(gap for figure in self.figures for gap in figure.gaps().items()))

    @property
    def marks(self) -> int:
        """What all its parts are worth."""
        return sum(question.marks for question in self.questions)

    def __repr__(self) -> str:
        return f"<Exercise {self.name}: {self.title}>"


def stable_number(*parts: object) -> int:
    """A number that depends only on the parts, on every machine and in every Python."""
    return int.from_bytes(hashlib.sha256("|".join(map(str, parts)).encode("utf-8", "replace")).digest()[:6])


@dataclass(frozen=True)
class Assignment:
    """Exercises set together, as homework or as a test."""

    name: str
    title: str
    exercises: tuple[str, ...]
    test: bool = False
    intro: str = ""
    file: str = ""
