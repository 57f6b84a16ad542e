"""The answer to a question in words, as HTML."""

from collections.abc import Sequence
from fractions import Fraction
from html import escape

from dicelib.asking import events as ev
from dicelib.asking import experiments as ex
from dicelib.asking.answer import Answer
from dicelib.asking.wording import say_experiment
from dicelib.asking.wording.setups import verb_for
from dicelib.maths.derivation import Derivation
from dicelib.text.errors import DiceError
from dicelib.text.words import decimal, number
from dicelib.views import markup
from dicelib.views.markup import GREEN, ORANGE, callout, divs, folded
from dicelib.views.notation import chance_html, prose, with_decimal
from dicelib.views.pictures import INK, LIT

MOST_ROWS_OPEN = 20


def _setup_html(experiment: ex.Experiment) -> str:
    return f"<div>You {verb_for(experiment)} <b>{prose(say_experiment(experiment))}</b>.</div>"


def reading_html(answer: Answer) -> str:
    """How the experiment and the question were understood. It gives nothing away."""
    find = {ev.PROBABILITY: "the probability that ", ev.DISTRIBUTION: "to know about "}.get(answer.asks, "")
    return callout(f"{_setup_html(answer.experiment)}<div>You want {find}<b>{prose(answer.reading)}</b>.</div>")


def _marked(text: str, spans: Sequence[tuple[int, int]]) -> str:
    look = f"background-color:{LIT};color:{INK};text-decoration:underline wavy {ORANGE}"
    html, done = "", 0
    for start, end in sorted(spans):
        if start >= done:
            html += f'{escape(text[done:start])}<mark style="{look}">{escape(text[start:end])}</mark>'
            done = end
    return f'<div style="overflow-wrap:anywhere;margin-bottom:6px">{html}{escape(text[done:])}</div>'


def refusal_html(text: str, error: DiceError, understood: ex.Experiment | None) -> str:
    """The words that stopped the reading, what is wrong, and the experiment if that much was understood."""
    spans, choices = getattr(error, "spans", ()), getattr(error, "choices", ())
    html = (_marked(text, spans) if spans else "") + f"<div>{prose(getattr(error, 'trouble', str(error)))}</div>"
    if choices:
        return callout(html, ORANGE)
    onward = "<div>Change the words, or finish the question with these menus.</div>"
    return callout(html, ORANGE) + callout((_setup_html(understood) if understood else "") + onward)


def statistic_name(answer: Answer) -> str:
    """What to call the number that was asked for."""
    if answer.asks == ev.MEAN and (answer.is_event or isinstance(answer.query.subject, ev.Prize)):
        name = "expected frequency" if answer.is_event else "expected gain"
    else:
        name = "number of ways" if answer.asks == ev.COUNT else answer.asks
    return name + f" in {answer.query.trials:,} trials" * (answer.query.trials > 1)


def _asked_html(answer: Answer) -> str:
    """The statistic that was asked for, unless it is one that is always shown."""
    value, query = answer.value, answer.query
    if answer.asks == ev.ODDS and not query.finish:
        sides = " to ".join(map(number, value.as_integer_ratio()))
        return f"<div>Odds {'against' if query.against else 'in favour'}: <b>{sides}</b></div>"
    if query.finish or query.trials > 1 or (answer.is_event and answer.asks != ev.PROBABILITY):
        name = "Answer" if query.finish else statistic_name(answer)
        shown = decimal(value) if isinstance(value, float) else with_decimal(Fraction(value))
        return f"<div>{name.capitalize()}: <b>{shown}</b></div>"
    return ""


def result_html(answer: Answer) -> str:
    """What was asked, with an event's probability, or a quantity's mean, standard deviation and table."""
    asked = _asked_html(answer)
    if answer.is_event:
        outcomes = None if answer.experiment.decimal or not answer.experiment.sources else answer.outcomes
        chance = f"Probability: {chance_html(answer.probability, outcomes)}" * (answer.asks != ev.COUNT)
        return callout(asked + chance + divs(prose(answer.reason)), GREEN)
    table = markup.html(answer.distribution)
    if len(answer.distribution) > MOST_ROWS_OPEN:
        table = folded("<b>Show the table</b>", table)
    if not answer.has_mean:
        return table
    lines = {
        ev.MEAN: with_decimal(answer.mean),
        ev.STANDARD_DEVIATION: decimal(answer.standard_deviation),
        ev.VARIANCE: with_decimal(answer.variance),
    }
    first = answer.asks if answer.asks in lines else ev.MEAN
    each = " in one trial" * (answer.query.trials > 1)
    name = first if each or answer.asks != first else statistic_name(answer)
    asked += f"<div>{name.capitalize()}{each}: <b>{lines.pop(first)}</b></div>"
    return (
        callout(asked + "".join(f"<div>{name.capitalize()}{each}: {lines[name]}</div>" for name in lines), GREEN)
        + table
    )


def has_working(answer: Answer) -> bool:
    """Whether there is anything to derive. Faces such as heads have no mean."""
    return answer.is_event or answer.has_mean


def method_html(work: Derivation) -> str:
    """The name of a derivation's method, if it has one."""
    return f"<div>Method: {prose(work.method)}.</div>" if work.method else ""


def answer_html(answer: Answer) -> str:
    """How the question was read, its result and its derivation, with any second route folded away."""
    html = reading_html(answer) + result_html(answer)
    if not has_working(answer):
        return html
    html += method_html(answer.derivation) + markup.html(answer.derivation)
    if answer.second_route is not None:
        html += folded("<b>Another way</b>", method_html(answer.second_route) + markup.html(answer.second_route))
    return html
