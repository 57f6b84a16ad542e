"""Bar charts of distributions, comparisons and rankings."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise, repeat
from numbers import Real
from typing import Any, NamedTuple

from dicelib.maths.comparison import Comparison, pooled_from
from dicelib.maths.distribution import Distribution
from dicelib.maths.tails import binomial_band
from dicelib.text.errors import DiceError
from dicelib.text.words import counted, listing, percent
from dicelib.views.charts.axes import ROOM, Axis, number_axis, rarity_axis, room_for, share_axis
from dicelib.views.charts.chart import EXACT, OBSERVED, Band, Chart, Series

MOST_NAMES = 80
_ROOM_BESIDE_NAMES = 26


class _Bar(NamedTuple):
    """An outcome: its place on the axis, its share, and its share of any results that it is compared with."""

    label: str
    at: float
    share: float
    seen: float


def chart_of(result: Distribution | Comparison, log: bool = False, title: str = "", rows: slice | None = None) -> Chart:
    """Numbers run across the page, and names down it. `rows` picks some of the outcomes."""
    fit, counts = (result, result.exact) if isinstance(result, Comparison) else (None, result)
    if not counts.total:
        raise DiceError("There is nothing to plot: every count is 0.")
    numbers, title = _on_a_line(list(counts)), title or _title(result)
    bars = _bars(counts, numbers, fit)
    if rows is not None:
        bars = bars[rows]
    elif numbers and not log and len(bars) > 30:
        bars = _without_tails(bars)
    elif not numbers and len(bars) > MOST_NAMES:
        bars, title = bars[:MOST_NAMES], f"{title} (first {MOST_NAMES} of {len(bars):,})"

    labels, at, shares, seen = zip(*bars, strict=True)
    if numbers:
        x = _number_line(counts.quantity, at, labels, pooled=not counts.numeric)
    else:
        x, at = _names(counts.quantity, labels), tuple(range(len(bars)))
    series = [Series(counts.source or "Exact", EXACT, at, shares)]
    measure, band = "Share of results" if counts.source else "Probability", None
    if fit:
        series.append(Series(fit.source, OBSERVED, at, seen))
        measure, band = "Probability, and share of results", _band(series[0], fit.throws)
    y = _measure(measure, series, band, log, in_rows=not numbers)
    description = " ".join([f"Bar chart of {counted(len(bars), 'outcome')}.", *(_tallest(s, labels) for s in series)])
    return Chart(title, description, x, y, tuple(series), band=band, spacing=_least_gap(at), in_rows=not numbers)


def _bars(counts: Distribution, numbers: Sequence[float], fit: Comparison | None) -> list[_Bar]:
    total, throws = counts.total, fit.throws if fit else 1
    columns = zip(counts.items(), numbers or repeat(0), fit.observed if fit else repeat(0), strict=False)
    return [_Bar(counts.label(outcome), at, ways / total, seen / throws) for (outcome, ways), at, seen in columns]


def ranking_chart(title: str, things: str, measure: str, counts: Sequence[tuple[str, int]]) -> Chart:
    """Plain bars of whole numbers, one to a row."""
    labels, sizes = zip(*counts, strict=True)
    y = number_axis(measure, 0, max(sizes) * 1.05, room=_ROOM_BESIDE_NAMES)
    description = f"Bar chart. First is {labels[0]}, with {sizes[0]}."
    bars = Series("", EXACT, range(len(sizes)), sizes)
    return Chart(title, description, _names(things, labels), y, (bars,), in_rows=True)


def _title(result: Distribution | Comparison) -> str:
    if isinstance(result, Comparison):
        return f"{_title(result.exact)}: {counted(result.throws, result.source.lower() + ' result')}"
    return result.title or result.quantity


def _on_a_line(outcomes: Sequence[Any]) -> list[float]:
    """Where each outcome lies on a number line. Empty if they are not all numbers, or are better listed by name."""
    sizes: list[Any] = [outcome if isinstance(outcome, Real) else pooled_from(outcome) for outcome in outcomes]
    if not all(size is not None and not isinstance(size, bool) and abs(size) < 1e15 for size in sizes):
        return []
    numbers = [float(size) for size in sizes]
    gap = _least_gap(numbers)
    few_and_scattered = len(numbers) <= 30 and max(numbers) - min(numbers) > 60 * gap
    return [] if few_and_scattered or not gap else numbers


def _least_gap(numbers: Sequence[float]) -> float:
    return min((b - a for a, b in pairwise(sorted(numbers))), default=1)


def _without_tails(bars: list[_Bar]) -> list[_Bar]:
    """All of a long run of numbers but its empty-looking ends."""
    least = max(bar.share for bar in bars) / 2000
    visible = sorted(bar.at for bar in bars if bar.share >= least or bar.seen)
    return [bar for bar in bars if visible[0] <= bar.at <= visible[-1]]


def _band(exact: Series, throws: int) -> Band:
    edges = {chance: binomial_band(throws, chance) for chance in set(exact.y)}
    low, high = ([edges[chance][side] / throws for chance in exact.y] for side in (0, 1))
    return Band(exact.x, low, high)


def _names(title: str, labels: Sequence[str]) -> Axis:
    shortened = (label if len(label) < 72 else label[:69] + "…" for label in labels)
    return Axis(title, -0.5, len(labels) - 0.5, tuple(enumerate(shortened)))


def _number_line(title: str, at: Sequence[float], labels: Sequence[str], pooled: bool) -> Axis:
    """Every bar is labelled if there is room. A `pooled` last bar, such as 7+, always is."""
    gap, every = _least_gap(at), tuple(zip(at, labels, strict=True))
    axis = number_axis(title, min(at) - 0.6 * gap, max(at) + 0.6 * gap, whole=all(x.is_integer() for x in at))
    places = round((max(at) - min(at)) / gap) + 1
    if room_for(every) <= ROOM * len(at) / places:
        return replace(axis, ticks=every)
    clear = [tick for tick in axis.ticks if axis.place(tick[0]) < axis.place(max(at)) - 0.12]
    return replace(axis, ticks=(*clear, max(every))) if pooled else axis


def _measure(title: str, bars: Sequence[Series], band: Band | None, log: bool, in_rows: bool) -> Axis:
    """The axis of shares. It stays put unless the results pass it, so that more throws can be seen to settle."""
    exact = bars[0].y
    top = max(*exact, 1e-250) * (1.3 if band else 1.08)
    while band and top < max(*bars[1].y, *band.high):
        top *= 1.4
    if log:
        rarest = min((share for share in exact if share), default=top)
        return rarity_axis(title, rarest, top, 3 if in_rows else 6)
    return share_axis(title, min(top, 1.02), _ROOM_BESIDE_NAMES if in_rows else ROOM)


def _tallest(series: Series, labels: Sequence[str]) -> str:
    most = max(series.y)
    tied = [label for label, share in zip(labels, series.y, strict=True) if share == most]
    which = listing(tied) if len(tied) < 4 else f"{len(tied):,} outcomes"
    return f"Tallest {series.name.lower()}: {which}, at {percent(most, 3)}."
