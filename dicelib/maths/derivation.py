"""A derivation as data: steps that multiply, divide, add or subtract their way to a result."""

import operator
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from dicelib.maths.table import Table
from dicelib.text.errors import DiceError
from dicelib.text.shown import Shown
from dicelib.text.words import number

COUNT, PROBABILITY, EXPECTATION = "count", "probability", "expectation"
AFRESH = "→"  # the operation of a step that uses the result so far, and takes its place
_OPERATIONS = {"×": operator.mul, "÷": Fraction, "+": operator.add, "−": operator.sub, AFRESH: lambda _, value: value}


def in_turn(faults: int) -> str:
    """Inclusion-exclusion takes away what has one fault, adds back what has two, and so on."""
    return "−" if faults % 2 else "+"


def _work_out(expression: str) -> int | Fraction:
    from dicelib.text.expressions.arithmetic import work_out  # here, so that plain counting never waits for the parser

    return work_out(expression)


@dataclass(frozen=True)
class Picture:
    """An example of what a step has decided.

    `chosen` holds faces picked but not yet placed. `slots` holds the dice, None where still open.
    `new` lists the slots that this step filled or, if there are no slots, the faces that it chose.
    """

    slots: tuple[Any, ...] = ()
    new: tuple[int, ...] = ()
    chosen: tuple[Any, ...] = ()

    @staticmethod
    def of(roll: Sequence[Any], placed: Collection[Any], new: Collection[Any], chosen: Any = ()) -> "Picture | None":
        """A roll, if there is one, in which only some faces are placed so far. The new ones are lit."""
        slots = tuple(face if face in placed else None for face in roll)
        return Picture(slots, tuple(i for i, face in enumerate(roll) if face in new), tuple(chosen)) if roll else None


@dataclass(frozen=True)
class Slip:
    """A likely wrong way to take one step: what is written in its place, and what to say about it.

    Slips of one name in several steps are one habit, so they are also tried all together.
    """

    name: str
    expression: str
    message: str
    rolls: tuple[tuple[Any, ...], ...] = ()  # the examples that the message speaks of
    alone: bool = True  # False if it is made only together with its namesakes, or shows only in the final result
    version: int = 0  # where one habit can be followed in two ways, only slips of one version go together

    @property
    def value(self) -> int | Fraction:
        """What the step comes to with this slip."""
        return _work_out(self.expression)


@dataclass(frozen=True)
class Step:
    """One question, the expression that answers it, and how its value joins the result so far.

    >>> Step("Which two of the five dice?", "C(5:2)").value
    10
    """

    question: str
    expression: str
    value: Any = None  # leave this out: it is worked out from the expression
    operation: str = "×"
    picture: Picture | None = None
    slips: tuple[Slip, ...] = ()
    detail: "Derivation | Table | None" = None  # where the expression comes from: its own steps, or a list of cases
    prompt: str = ""  # the question reworded to ask for a number, for when the step is set as an exercise
    why: str = ""  # that exercise's solution
    hint: str = ""  # and its hint, if that is not `why`

    def __post_init__(self) -> None:
        if self.value is None:
            object.__setattr__(self, "value", _work_out(self.expression))


@dataclass(frozen=True, repr=False)
class Derivation(Shown):
    """Steps that reach a count out of `outcomes`, a probability, or an expectation."""

    title: str
    steps: tuple[Step, ...]
    outcomes: int | None = None
    note: str = ""
    reaches: str = COUNT
    method: str = ""  # its name, such as "the complement"
    result_name: str = ""  # for an expectation that has a name of its own, such as "Variance"
    in_decimals: bool = False  # its values are shown as decimals

    def running_with(self, values: Sequence[Any]) -> list[Any]:
        """The result so far after each step, if the steps had these values."""
        results = [values[0]]
        for step, value in zip(self.steps[1:], values[1:], strict=True):
            results.append(_OPERATIONS[step.operation](results[-1], value))
        return results

    @property
    def running(self) -> list[Any]:
        """The result so far, after each step."""
        return self.running_with([step.value for step in self.steps])

    @property
    def result(self) -> Any:
        """What the last step reaches."""
        return self.running[-1]

    count = result  # its name where it is a count

    @property
    def probability(self) -> Fraction:
        """The chance that this derivation finds."""
        if self.reaches == EXPECTATION:
            raise DiceError(f"“{self.title}” is an expected value, not a probability. Use .result for it.")
        share = Fraction(self.result)
        if self.reaches == COUNT and self.outcomes:
            share /= self.outcomes
        if not 0 <= share <= 1:
            raise DiceError(f"“{self.title}” reaches {number(share)}, which is not a probability. Use .result for it.")
        return share

    @property
    def expression(self) -> str:
        """All the steps as one expression."""
        text = self.steps[0].expression
        for step in self.steps[1:]:
            if step.operation == AFRESH:
                text = step.expression
                continue
            left = _bracketed(text, "+−") if step.operation in "×÷" else text
            looser = {"+": "", "−": "+−", "×": "+−", "÷": "+−×÷/ "}[step.operation]
            text = f"{left} {step.operation} {_bracketed(step.expression, looser)}"
        return text

    def __repr__(self) -> str:
        return f"<Derivation: {self.title}: {number(self.result)}>"


def _bracketed(expression: str, signs: str) -> str:
    """The expression, in brackets if it has one of these signs outside any brackets of its own."""
    depth = 0
    for character in expression:
        depth += (character == "(") - (character == ")")
        if character in signs and depth == 0:
            return f"({expression})"
    return expression
