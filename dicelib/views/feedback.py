"""Questions, verdicts and worked solutions as HTML, for the notebook and the printed page alike."""

import re
from fractions import Fraction

from dicelib.maths.derivation import Derivation
from dicelib.maths.figures import Figure
from dicelib.practice.exercise import Exercise
from dicelib.practice.questions.marking import CORRECT, IMPRECISE, UNREADABLE, WRONG, Verdict
from dicelib.practice.questions.other_kinds import Choice
from dicelib.practice.questions.question import Prompted, Question
from dicelib.practice.questions.reading import Reading
from dicelib.text.words import decimal, decimal_is_exact
from dicelib.views.figures import figure_html, gap_letter
from dicelib.views.markup import BLUE, GREEN, GREY, ORANGE, callout, passage, steps_html
from dicelib.views.notation import equals, maths, prose, tree_html, with_decimal
from dicelib.views.pictures import dice_row

_LOOKS = {CORRECT: ("✓", GREEN), WRONG: ("✗", ORANGE), IMPRECISE: ("≈", BLUE), UNREADABLE: ("?", GREY)}


def part_label(exercise: Exercise, index: int) -> str:
    """(a), (b), ... where an exercise has several parts."""
    return f"<b>{gap_letter(index)}</b> " if len(exercise.questions) > 1 else ""


def intro_html(exercise: Exercise, complete: bool = False, without_gaps: bool = False) -> str:
    """The opening words and the figures. Their gaps are blank, or `complete`; or a figure with gaps is left out."""
    words = f"<div>{passage(exercise.intro)}</div>" if exercise.intro else ""
    for figure in exercise.figures:
        answers = {part: _gap_answer(exercise.questions[part], figure) for part in figure.gaps() if complete}
        words += "" if without_gaps and figure.gaps() else figure_html(figure, answers)
    return words


def _gap_answer(question: Prompted, figure: Figure) -> str:
    """An answer written as the figure's other numbers are: a decimal among decimals, and a fraction uncancelled."""
    if isinstance(question, Question) and re.fullmatch(r"\d+/\d+", question.working.strip("()")):
        written = question.working.strip("()")
    else:
        written = question.model_answer
    among_decimals = any(re.search(r"\d\.\d", str(cell)) for _, cell in figure.places())
    if "/" in written and (len(written) > 9 or (among_decimals and decimal_is_exact(question.answer))):
        return decimal(question.answer).rstrip("0").rstrip(".") if question.answer % 1 else str(question.answer)
    return written


def needs_prompt(exercise: Exercise, index: int) -> bool:
    """Whether a part has words of its own. Most gaps have only the name of their place."""
    return exercise.questions[index].prompt != exercise.gaps.get(index)


def prompt_html(exercise: Exercise, index: int) -> str:
    """One part's words, with its options if it has any."""
    question = exercise.questions[index]
    options = question.options.items() if isinstance(question, Choice) else ()
    listed = "".join(f'<div style="margin:2px 0 2px 16px"><b>{k}</b>&ensp;{prose(v)}</div>' for k, v in options)
    return f'<div style="margin-top:4px">{part_label(exercise, index)}{passage(question.prompt)}</div>{listed}'


def echo_html(reading: Reading | None, with_value: bool) -> str:
    """How an answer was read."""
    if reading is None or reading.tree is None:
        return ""
    value = ""
    if with_value and not (reading.worked_out or reading.digits):
        value = f" {equals(reading.value)}" if reading.exact else f" ≈ {decimal(reading.value)}"
    shown = tree_html(reading.tree)
    return f'<div class="dl-echo">Read as: &nbsp;{shown}{"" if value == f" = {shown}" else value}</div>'


def verdict_html(verdict: Verdict, with_value: bool = False) -> str:
    """The echo, the message, and the rolls that the message speaks of."""
    sign, colour = _LOOKS[verdict.status]
    rolls = dict.fromkeys(roll for mistake in verdict.mistakes for roll in mistake.rolls)
    drawn = "".join(f'<span style="margin-right:24px">{dice_row(roll, scale=0.62)}</span>' for roll in rolls)
    message = f"<div><b>{sign}</b> {prose(verdict.message)}</div>"
    return callout(echo_html(verdict.reading, with_value) + message + (drawn and f"<div>{drawn}</div>"), colour)


def answer_html(question: Prompted) -> str:
    """One part's answer."""
    if isinstance(question, Question):
        return with_decimal(Fraction(question.answer))
    return maths(question.model_answer) if question.kind == "formula" else prose(question.model_answer)


def solution_html(question: Prompted, brief: bool = False) -> str:
    """The worked solution of one part, ending in its answer."""
    solution, answer = question.solution, answer_html(question)
    working = steps_html(solution, brief=brief) if isinstance(solution, Derivation) else passage(solution)
    start = maths(question.working) if isinstance(question, Question) and question.working else ""
    if isinstance(solution, Derivation) and solution.outcomes and question.kind == "probability":
        start = maths(f"{solution.count}/{solution.outcomes}")
    if start and not f"{answer} ".startswith(f"{start} "):
        answer = f"{start} = {answer}".replace("= about", "≈")
    return f"{working} <b>Answer:</b> {answer}"
