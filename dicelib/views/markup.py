"""Results as HTML: tables, distributions, derivations and comparisons."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cache, singledispatch
from importlib.resources import files
from typing import Any

from dicelib.maths.comparison import Comparison
from dicelib.maths.derivation import COUNT, EXPECTATION, PROBABILITY, Derivation, Step
from dicelib.maths.distribution import Distribution, PatternDistribution
from dicelib.maths.patterns.names import dashed
from dicelib.maths.table import Maths, Roll, Table
from dicelib.text.errors import DiceError
from dicelib.text.words import counted, decimal, decimal_is_exact, fits, one_in, percent, quoted, spelled
from dicelib.views import notation
from dicelib.views.notation import chance_html, equals, exact, maths, prose
from dicelib.views.pictures import dice_row, step_picture

MOST_ROWS = 100
MOST_OPEN, MOST_PRINTED = 12, 40  # the rows of a step's list of cases that show without a click, and on paper
BLUE, ORANGE, GREEN, GREY = "#0072b2", "#d55e00", "#009e73", "#888888"  # Okabe and Ito's palette
_CELL = "padding:5px 10px;border:0;border-bottom:1px solid rgba(128,128,128,0.35);vertical-align:middle"
_BAR_LINE = r"(?=.*\|).+"
_MARKDOWN_TABLE = re.compile(rf"(?m)\n?^({_BAR_LINE})\n(?=.*\|)(?=.*-)[-|: \t\xa0]+$((?:\n{_BAR_LINE})*)\n*")


@cache
def styles(name: str) -> str:
    """A style sheet from the css folder. An untrusted notebook drops it."""
    return f"<style>{(files('dicelib.views') / 'css' / f'{name}.css').read_text(encoding='utf-8').strip()}</style>"


def divs(*lines: str) -> str:
    """Each piece of HTML that is not empty, on a line of its own."""
    return "".join(f"<div>{line}</div>" for line in lines if line)


def block(html: str) -> str:
    """The wrapper that gives every view the same type size, in a cell's output or inside a widget."""
    return f'<div style="font-size:14px;line-height:1.5;max-width:860px;overflow-x:auto">{html}</div>'


def callout(html: str, colour: str = BLUE) -> str:
    """A remark set off by a coloured bar."""
    style = f"border-left:4px solid {colour};background-color:rgba(128,128,128,0.1);padding:6px 12px;margin:6px 0"
    return f'<div style="{style}">{html}</div>'


def folded(summary: str, html: str) -> str:
    """Something that stays hidden until its summary is clicked."""
    return f'<details><summary style="cursor:pointer">{summary}</summary>{html}</details>'


def scrolling(html: str) -> str:
    """Something wide that scrolls on a phone, and does not push the words around it off the screen."""
    return f'<div tabindex="0" style="width:0px;min-width:100%;overflow-x:auto">{html}</div>'


def grid(
    title: str,
    headings: Sequence[str],
    rows: Sequence[Sequence[str]],
    align: str,
    beneath: Mapping[int, str] | None = None,
) -> str:
    """An HTML table of cells that are already HTML. `align` has an l or an r for each column.

    `beneath` holds what to put under some of the rows, across the whole width.
    """

    def line(cells: Sequence[str], tag: str) -> str:
        sides = ("left" if side == "l" else "right" for side in align)
        styled = (f'<{tag} style="{_CELL};text-align:{s}">{c}</{tag}>' for c, s in zip(cells, sides, strict=True))
        return f'<tr style="background-color:transparent">{"".join(styled)}</tr>'

    lines = []
    for i, row in enumerate(rows):
        lines.append(line(row, "td"))
        if beneath and i in beneath:
            lines.append(_across(beneath[i], len(align)))
    heading = f'<div style="margin:4px 0"><b>{prose(title)}</b></div>' if title else ""
    width = ";width:100%" if beneath else ""
    return (
        f'{heading}<table style="border-collapse:collapse;table-layout:auto;font-size:14px;margin:0 0 6px 0{width}">'
        f"<thead>{line([prose(h) for h in headings], 'th')}</thead>"
        f"<tbody>{''.join(lines)}</tbody></table>"
    )


def passage(text: str) -> str:
    """A question's words as HTML: prose, with any Markdown table in it drawn as a table."""
    words, *rest = _MARKDOWN_TABLE.split(text)
    pieces = [prose(words)]
    for headings, lines, words in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        rows = [_bar_cells(line) for line in [headings, *lines.split("\n")[1:]]]
        width = max(map(len, rows))
        first, *others = (row + [""] * (width - len(row)) for row in rows)
        pieces += [html(Table("", first, others)), prose(words)]
    return "".join(pieces)


def _bar_cells(line: str) -> list[str]:
    """The cells of a line of a Markdown table, in which a bar after a backslash is only a bar."""
    inside = line.strip().removeprefix("|").removesuffix("|")
    return [cell.strip().replace("\\|", "|") for cell in re.split(r"(?<!\\)\|", inside)]


def _across(html: str, columns: int) -> str:
    """A row of one cell. What it holds scrolls if it must, and never widens the table."""
    inset = f'<div style="border-left:3px solid {GREY};padding-left:8px;overflow-x:auto">{html}</div>'
    return (
        f'<tr class="dl-detail" style="background-color:transparent"><td colspan="{columns}" '
        f'style="{_CELL};text-align:left;max-width:none"><div style="width:0px;min-width:100%">{inset}</div></td></tr>'
    )


def _cell(value: object) -> str:
    if isinstance(value, Roll):
        return dice_row(value, scale=0.62)
    if isinstance(value, Maths):
        return maths(value)
    if isinstance(value, int | Fraction):
        return notation.with_decimal(value)
    return prose(str(value))


@singledispatch
def html(result: Any) -> str:
    """A result as HTML."""
    raise DiceError(f"There is no view of {quoted(result)}. Give a derivation, a table or a distribution.")


def _is_figure(value: object) -> bool:
    if isinstance(value, str) and not isinstance(value, Maths):
        return bool(re.fullmatch(r"|[−+]?[\d.,]+( × 10\S+)?%?|1 in .*|almost .*", value))
    return isinstance(value, int | Fraction)


@html.register
def _table(table: Table) -> str:
    columns = range(len(table.headings))
    align = "".join("r" if all(_is_figure(row[i]) for row in table.rows) else "l" for i in columns)
    rows = [[_cell(value) for value in row] for row in table.rows]
    if table.totals:
        rows.append([f"<b>{_cell(value)}</b>" for value in table.totals])
    return grid(table.title, table.headings, rows, align) + divs(prose(table.note))


@html.register
def _distribution(counts: Distribution) -> str:
    total, outcomes = counts.total, list(counts)
    patterns, note = isinstance(counts, PatternDistribution), ""
    if len(outcomes) > MOST_ROWS:
        note = f"These are the 30 commonest of {len(outcomes):,} rows. Use .to_frame() to get them all."
        commonest = {o for o, _ in sorted(counts.items(), key=lambda item: item[1], reverse=True)[:30]}
        outcomes = [outcome for outcome in outcomes if outcome in commonest]
    rows = []
    for outcome in outcomes:
        share = Fraction(counts[outcome], total or 1)
        groups = [dashed(outcome)] if patterns else []
        rows.append([counts.label(outcome), *groups, counts[outcome], percent(share), one_in(share)])
    headings, totals = [counts.quantity, "Count", "Share", "About"], ["All", total, "100%", ""]
    if patterns:
        headings.insert(1, "Groups")
        totals.insert(1, "")
    return html(Table(counts.title, headings, rows, totals, note))


@html.register
def _comparison(fit: Comparison) -> str:
    rows = [(c.label, f"{float(c.expected):,.1f}", c.observed, f"{c.chi_square:,.2f}") for c in fit.cells]
    note = f"These are the first {MOST_ROWS} of {len(rows):,} rows." if len(rows) > MOST_ROWS else ""
    totals = ("All", f"{fit.throws:,.1f}", fit.throws, f"{fit.chi_square:,.2f}")
    headings = (fit.exact.quantity, "Expected", fit.source, "Gap^2 ÷ expected")
    return html(Table(fit.exact.title, headings, rows[:MOST_ROWS], totals, note)) + fit_summary(fit)


def fit_summary(fit: Comparison) -> str:
    """The test's figures and what they mean."""
    if not fit.df:
        return callout(fit.meaning)
    p = "p &lt; 0.000001" if fit.p_value < 1e-6 else f"p = {decimal(fit.p_value, 2)}"
    freedom = f"{counted(fit.df, 'degree')} of freedom"
    return callout(f"<b>Chi-square {fit.chi_square:,.2f}, {freedom}, {p}.</b> {fit.meaning}")


def _choices_in(step: Step) -> list[tuple[int, int]]:
    """The n and r of the first few C(n:r) in a step that are small enough to open up."""
    choices = [(int(n), int(r)) for n, r in re.findall(r"\bC\( *(\d+) *: *(\d+) *\)", step.expression)]
    return [choice for choice in dict.fromkeys(choices) if max(choice) <= 1000][:6]


def _opened_up(step: Step) -> str:
    """Each C(n:r) of a step in factorials, behind a click."""
    chains = "".join(
        f'<div style="font-size:13px;margin:4px 0;white-space:nowrap">{notation.pick("C", str(n), str(r))} = '
        f"{'<br>= '.join(notation.opened(n, r))}</div>"
        for n, r in _choices_in(step)
    )
    return folded("<small>open up</small>", chains) if chains else ""


def _common_denominator(work: Derivation) -> int:
    """What to write every value over, so that sums are easy to follow. For decimals it is 0."""
    if work.in_decimals:
        return 0
    if any(step.operation not in "+−" for step in work.steps[1:]):
        return 1
    return math.lcm(*(step.value.denominator for step in work.steps))


def _over(value: Fraction, common: int) -> tuple[str, bool]:
    """A value over the common denominator, if there is one, and whether it had to be rounded instead."""
    if not common and value.denominator > 1:
        return decimal(value, 5), not decimal_is_exact(value, 5)
    if max(common, value.denominator) >= 10**8:
        return decimal(value, 5), True
    if not fits(value):
        return decimal(value), True
    if common <= 1:
        return exact(value), False
    return notation.signed_fraction(value * common, common), False


def _working(step: Step, common: int, brief: bool) -> str:
    """A step's expression and its value."""
    working = maths(step.expression)
    value, rounded = _over(step.value, common)
    if working != value:
        working += f' <span style="white-space:nowrap">{"≈" if rounded else "="} {value}</span>'
    return f'<div style="min-width:110px">{working}{"" if brief else _opened_up(step)}</div>'


def _detail(detail: Derivation | Table, brief: bool) -> str:
    """Where a step's expression comes from. A long list of cases is folded away, or cut short on paper."""
    if isinstance(detail, Derivation):
        return _steps(detail, None, brief) + divs(prose(detail.note))
    many = len(detail.rows)
    if brief:
        rows = [[spelled(c) if isinstance(c, Roll) else c for c in row] for row in detail.rows[:MOST_PRINTED]]
        cut = f"These are the first {MOST_PRINTED} of {many:,} rows. " if many > MOST_PRINTED else ""
        return html(replace(detail, rows=rows, note=cut + detail.note))
    return folded(f"Show all {many:,} rows", html(detail)) if many > MOST_OPEN else html(detail)


def steps_html(work: Derivation, shown: int | None = None, brief: bool = False) -> str:
    """The first `shown` steps as a table. A brief one, for print, has no pictures and nothing to click."""
    for_a_phone = "" if brief else styles("steps")  # which puts a step's sum under its question
    return for_a_phone + _steps(work, shown, brief)


def _steps(work: Derivation, shown: int | None, brief: bool) -> str:
    rows, details = [], {}
    running, common = work.running, _common_denominator(work)
    for i, step in enumerate(work.steps[:shown]):
        question = prose(step.question) + ("" if brief else step_picture(step.picture))
        operation = f"<b>{step.operation}</b>" if i else ""
        so_far, rounded = _over(running[i], common)
        rows.append(
            [str(i + 1), question, operation, _working(step, common, brief), f"about {so_far}" if rounded else so_far]
        )
        if step.detail is not None:
            details[i] = _detail(step.detail, brief)
    counts = work.reaches != EXPECTATION and all(step.value.denominator == 1 for step in work.steps)
    headings = ["Step", "Question", "", "Ways" if counts else "Value", "So\u00a0far"]
    return f'<div class="dl-steps">{grid("" if brief else work.title, headings, rows, "llrlr", details)}</div>'


def _expectation(work: Derivation) -> str:
    value, rounded = _over(work.result, 0 if work.in_decimals else 1)
    return f"about {value}" if rounded else value if work.in_decimals else notation.with_decimal(work.result)


def conclusion(work: Derivation, always_one_in: bool = False) -> str:
    """The whole calculation on one line, and the probability or expected value that it gives."""
    lines = []
    if len(work.expression) < 130 and all(step.value.denominator == 1 for step in work.steps):
        calculation = maths(work.expression)
        if calculation != exact(work.result):
            lines.append(f"{calculation} <b>{equals(work.result)}</b>")
    if work.reaches == EXPECTATION:
        lines.append(f"{work.result_name or 'Expected value'}: <b>{_expectation(work)}</b>")
    elif work.reaches == PROBABILITY or work.outcomes:
        outcomes = work.outcomes if work.reaches == COUNT else None
        lines.append(f"Probability: {chance_html(work.probability, outcomes, always_one_in)}")
    elif not lines:
        lines.append(f"Result: <b>{notation.with_decimal(work.result)}</b>")
    if work.note:
        lines.append(prose(work.note))
    return callout("".join(f'<div style="margin:3px 0">{line}</div>' for line in lines), GREEN)


@html.register
def _derivation(work: Derivation) -> str:
    return steps_html(work) + conclusion(work)
