"""What the key says of one part, beyond its solution: the rounding, the follow-through and the likely wrong answers."""

import re
from decimal import Decimal
from fractions import Fraction

from diceclass.sheets.papers import Paper
from dicelib.practice.files.form import written_parts
from dicelib.practice.files.numbers import Numbers
from dicelib.practice.questions.question import Prompted, Question
from dicelib.practice.variants import Exercise
from dicelib.text.errors import DiceError
from dicelib.views.figures import gap_letter
from dicelib.views.notation import prose, with_decimal


def rounded(question: Prompted) -> str:
    """The answer as the question asks for it to be rounded, or nothing if it does not."""
    if not isinstance(question, Question) or question.rounding is None:
        return ""
    exact = Fraction(question.answer)
    value = question.rounding.of(exact)
    unit = question.rounding.unit(exact)
    places = len(str(unit.denominator)) - 1
    return f"{Decimal(f'{value * 10**places}e-{places}'):f} to {question.rounding}"


def shown(value: object) -> str:
    """A likely wrong answer, as HTML."""
    return with_decimal(value) if isinstance(value, Fraction | int) else prose(str(value))


def follow_through(paper: Paper, exercise: Exercise, index: int) -> str:
    """What earns a part's marks after an earlier slip, or nothing if only the true answer does."""
    if exercise.questions[index].follow is None:
        return ""
    table = next(entry.table for entry in paper.entries if entry.name == exercise.name)
    part = written_parts(table)[index]
    rule = str(part.get("follow", part.get("answer")))
    rule = re.sub(r"\{part(\d+)\}", lambda found: f"their {gap_letter(int(found[1]) - 1)}", rule)
    try:
        return Numbers(exercise.given, table.get("derived", {})).fill(rule, as_calculation=True)
    except DiceError:  # an earlier part is buried in a longer calculation
        return "the right method with their earlier answers"
