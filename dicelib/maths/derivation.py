"""A derivation as data: steps that multiply, add or subtract their way to a count."""

import operator
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from dicelib.frontend import Shown
from dicelib.maths.words import number

_OPERATIONS = {"×": operator.mul, "+": operator.add, "−": operator.sub}


@dataclass(frozen=True)
class Picture:
    """An example of what a step has decided.

    `chosen` holds faces picked but not yet placed. `slots` holds the dice, None where still open.
    `new` lists the slots that this step filled or, if there are no slots, the faces that it chose.
    """

    slots: tuple[Any, ...] = ()
    new: tuple[int, ...] = ()
    chosen: tuple[Any, ...] = ()


@dataclass(frozen=True)
class Step:
    """One question, the expression that answers it, and how its value joins the result so far."""

    question: str
    expression: str
    value: Any  # an int, or a Fraction where the derivation works with chances
    operation: str = "×"
    picture: Picture | None = None
    decides: str = ""  # in a pattern's derivation: "faces", "dice", "orders", or the order of the "singles"
    size: int = 0  # and the size of the groups that it is about


@dataclass(frozen=True, repr=False)
class Derivation(Shown):
    """Steps to a count out of `outcomes`. With outcomes=None the result stands by itself."""

    title: str
    steps: tuple[Step, ...]
    outcomes: int | None = None
    note: str = ""

    @property
    def running(self) -> list[Any]:
        """The result so far, after each step."""
        results = [self.steps[0].value]
        for step in self.steps[1:]:
            results.append(_OPERATIONS[step.operation](results[-1], step.value))
        return results

    @property
    def count(self) -> Any:
        """The result after the last step."""
        return self.running[-1]

    @property
    def probability(self) -> Fraction:
        """The count as a share of all outcomes."""
        return Fraction(self.count) / (self.outcomes or 1)

    @property
    def expression(self) -> str:
        """All the steps as one expression."""
        text = self.steps[0].expression
        for step in self.steps[1:]:
            left = _bracketed(text) if step.operation == "×" else text
            right = step.expression if step.operation == "+" else _bracketed(step.expression)
            text = f"{left} {step.operation} {right}"
        return text

    def __repr__(self) -> str:
        return f"<Derivation: {self.title}: {number(self.count)}>"


def _bracketed(expression: str) -> str:
    """The expression, in brackets if it is a sum or a difference."""
    depth = 0
    for character in expression:
        depth += (character == "(") - (character == ")")
        if character in "+−" and depth == 0:
            return f"({expression})"
    return expression
