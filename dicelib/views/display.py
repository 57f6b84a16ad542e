"""What a notebook shows for each kind of result, and small views for a lesson's cells."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import singledispatch
from html import escape
from typing import Any

from dicelib.maths.derivation import Derivation
from dicelib.maths.figures import Figure
from dicelib.practice.exercise import Exercise, own_exercise
from dicelib.practice.own_function import FunctionCheck
from dicelib.practice.questions.marking import Verdict
from dicelib.practice.questions.question import Prompted
from dicelib.practice.questions.reading import evaluate
from dicelib.text.errors import DiceError, whole
from dicelib.text.shown import Shown
from dicelib.text.words import counted, decimal, quoted
from dicelib.views import feedback, markup, notation, pictures
from dicelib.views.figures import figure_html
from dicelib.views.notation import prose


@dataclass(frozen=True, repr=False)
class Snippet(Shown):
    """A finished piece of HTML, with a short text for places that cannot show it."""

    html: str
    text: str

    def __repr__(self) -> str:
        return f"<{self.text}>"


@singledispatch
def bundle(result: Any) -> Any:
    """The MIME bundle that a notebook shows for a result."""
    return {"text/html": markup.block(markup.html(result)), "text/plain": repr(result)}


@bundle.register
def _exercise(result: Exercise | Prompted) -> Any:
    from dicelib.views.widgets.exercises.exercise import ExercisePanel

    return ExercisePanel(result if isinstance(result, Exercise) else own_exercise(result))._repr_mimebundle_()


markup.html.register(Snippet, lambda snippet: snippet.html)
markup.html.register(Verdict, feedback.verdict_html)
markup.html.register(Figure, figure_html)
markup.html.register(Exercise | Prompted, markup.html.dispatch(object))  # which refuses: these are widgets


@markup.html.register
def _function_check(check: FunctionCheck) -> str:
    return markup.callout(escape(check.message), markup.GREEN if check.passed else markup.GREY)


@markup.html.register
def _other(result: Shown) -> str:
    """An Answer's view loads only now, so that a table never waits for it. Any other result describes itself."""
    from dicelib.views.answers import Answer, answer_html

    return answer_html(result) if isinstance(result, Answer) else markup.callout(f"{prose(repr(result)[1:-1])}.")


def fold(result: Any, summary: str = "Show the working") -> Any:
    """A result or a widget hidden behind a click, for after the reader has tried it."""
    if hasattr(result, "folded"):
        return result.folded(summary)
    return Snippet(markup.folded(f"<b>{prose(summary)}</b>", markup.html(result)), summary)


def chance(probability: Fraction | Derivation, label: str = "Probability") -> Snippet:
    """A probability as a fraction, a percentage and '1 in N'."""
    outcomes = None
    if isinstance(probability, Derivation):
        outcomes = probability.outcomes
        probability = probability.probability
    if not isinstance(probability, int | Fraction) or not 0 <= probability <= 1:
        raise DiceError(f"A chance is an exact fraction from 0 to 1, not {quoted(probability)}.")
    return Snippet(f"{prose(label)}: {notation.chance_html(Fraction(probability), outcomes)}", label)


def work_out(*expressions: str) -> Snippet:
    """Each expression, typeset, with its value."""
    lines = []
    for expression in expressions:
        shown, result = notation.maths(expression), evaluate(expression)
        if notation.is_rounded(result):
            line = f"{shown} ≈ <b>{decimal(result)}</b>"
        elif result.denominator > 1 and shown == notation.exact(result):  # a fraction in its lowest terms already
            line = f"<b>{notation.with_decimal(result)}</b>"
        else:
            line = f"{shown} = <b>{notation.with_decimal(result)}</b>"
        lines.append(f'<div style="margin:4px 0">{line}</div>')
    return Snippet("".join(lines), "; ".join(expressions))


def value(number: Fraction | int, label: str) -> Snippet:
    """A number with a label. A fraction also shows as a decimal, or only as one if it is a long fraction."""
    exact = evaluate(number)
    shown = notation.with_decimal(exact) if exact.denominator == 1 or abs(exact.numerator) < 10**4 else decimal(exact)
    return Snippet(f"{prose(label)}: <b>{shown}</b>", label)


def open_up(n: int, r: int) -> Snippet:
    """C(n:r) opened up into factorials and cancelled."""
    chain = [notation.pick("C", str(n), str(r)), *notation.opened(n, r)]
    return Snippet(" &nbsp;=&nbsp; ".join(chain), f"C({n}:{r}) opened up")


def draw(rolls: Sequence[Any], per_row: int = 4) -> Snippet:
    """A roll, or a list of rolls, drawn as dice."""
    rolls = rolls if all(isinstance(roll, tuple | list) for roll in rolls) else [rolls]
    if len(rolls) > 300:
        raise DiceError(f"That is {len(rolls):,} rolls, too many to draw. Draw 300 or fewer.")
    spaced = '<span style="display:inline-block;margin:3px 26px 3px 0">{}</span>'
    drawn = [spaced.format(pictures.dice_row(roll, scale=0.7)) for roll in rolls]
    starts = range(0, len(drawn), whole(per_row, "per_row", 1))
    html = "".join(f"<div>{''.join(drawn[i : i + per_row])}</div>" for i in starts)
    return Snippet(html, counted(len(rolls), "roll"))
