import re
import sys
from collections import Counter
from dataclasses import replace
from itertools import product
from math import log10
from xml.etree import ElementTree

import pytest
from pytest import approx
from scipy import stats

import dicelib as dl
from dicelib import views
from dicelib.maths.distribution import Distribution
from dicelib.views.charts.bar_charts import chart_of, ranking_chart
from dicelib.views.charts.chart import GUIDE, OBSERVED, Series
from dicelib.views.charts.chart_figure import figure_of
from dicelib.views.charts.chart_svg import SIDE, chart_html


def parsed(chart):
    return ElementTree.fromstring(chart_html(chart))


def value_at(axis, along):
    """What a reader would read off an axis, so far along it."""
    if axis.log:
        return 10 ** (log10(axis.low) + along * log10(axis.high / axis.low))
    return axis.low + along * (axis.high - axis.low)


def read_point(chart, across, down):
    across, down = float(across) / SIDE, float(down) / SIDE
    along, up = (down, across) if chart.in_rows else (across, 1 - down)
    return value_at(chart.x, along), value_at(chart.y, up)


def paths(chart, shape):
    """The routes of the marks of one shape, without the legend's keys."""
    return [path.get("d") for path in parsed(chart).findall(f".//svg[@viewBox]/path[@class='dl-{shape}']")]


def svg_lines(chart):
    """The points of each line, apart from the rules and the axes."""
    routes = paths(chart, "line")[len(chart.y.ticks) : -1]
    return [[point.split() for point in route[1:].split("L")] for route in routes]


def svg_boxes(chart):
    """For each set of bars in the SVG, and then the band: the middle, bottom and top of each box."""
    sets = []
    for route in paths(chart, "boxes"):
        corners = re.findall(r"M(\S+) (\S+?)H(\S+?)V(\S+?)H", route)
        pairs = [(read_point(chart, *box[:2]), read_point(chart, *box[2:])) for box in corners]
        sets.append([((near[0] + far[0]) / 2, near[1], far[1]) for near, far in pairs])
    return sets


def figure_lengths(chart):
    sets, along = figure_of(chart).axes[0].collections, 0 if chart.in_rows else 1
    return [[bar.vertices[:, along].max() for bar in bars.get_paths()] for bars in sets]


@pytest.mark.parametrize("log", [False, True])
@pytest.mark.parametrize("name", [int, "total {}".format])
def test_bars_are_as_long_as_the_shares(name, log):
    ways = Counter(name(sum(roll)) for roll in product(range(1, 7), repeat=2))
    seen = {outcome: 3 + i for i, outcome in enumerate(ways)}
    throws = sum(seen.values())
    chart = chart_of(dl.compare(ways, seen), log)
    shares = [[count / 36 for count in ways.values()], [count / throws for count in seen.values()]]
    assert chart.in_rows == (name is not int)
    assert [label for _, label in chart.x.ticks] == [str(outcome) for outcome in ways]
    *bars, band = svg_boxes(chart)
    for boxes, lengths, wanted in zip(bars, figure_lengths(chart)[:2], shares, strict=True):
        assert [top for _, _, top in boxes] == approx(wanted, rel=2e-3)
        assert [round(middle) for middle, _, _ in boxes] == [place for place, _ in chart.x.ticks]
        assert lengths == approx(wanted)
    assert [top for _, _, top in band] == approx(stats.binom.ppf(0.975, throws, shares[0]) / throws, rel=2e-3)


def test_ticks_stand_where_their_labels_say():
    chart = chart_of(dl.Dice(30).sums())
    texts = list(parsed(chart).iter("text"))
    assert len(texts) > 6
    for text in texts:
        if text.text.endswith("%"):
            assert value_at(chart.y, 1 - float(text.get("y")[:-1]) / 100) == approx(float(text.text[:-1]) / 100, 1e-3)
        else:
            assert value_at(chart.x, float(text.get("x")[:-1]) / 100) == approx(int(text.text), 1e-3)


def test_missing_numbers_leave_gaps_and_far_flung_ones_are_listed():
    (boxes,) = svg_boxes(chart_of(Distribution({9: 1, -1: 1, 0: 2})))
    assert [middle for middle, _, _ in boxes] == approx([9, -1, 0], abs=0.01)
    assert chart_of(Distribution({-1: 5, 0: 2, 5000: 1})).in_rows


@pytest.mark.parametrize("make", [views.HouseEdge, views.LoadedDie, lambda: views.Simulator(view="convergence")])
def test_lines_pass_through_their_points(make):
    chart = make().chart
    near = (chart.y.high - chart.y.low) / 1000
    lines = [line for line in figure_of(chart).axes[0].lines if line.get_linestyle() != "None"]
    drawn = zip(chart.lines, svg_lines(chart), lines, strict=True)
    for series, points, line in drawn:
        x, y = zip(*(read_point(chart, *point) for point in points), strict=True)
        assert x == approx(list(series.x), rel=2e-3)
        assert y == approx([min(height, chart.y.high) for height in series.y], abs=near)
        assert (list(line.get_xdata()), list(line.get_ydata())) == (list(series.x), list(series.y))


def test_the_expected_winnings_fall_by_the_edge():
    edge = -sum(roll.count(1) or -1 for roll in product(range(1, 7), repeat=3)) / 216
    assert views.HouseEdge().chart.lines[-1].y == approx((0, -100 * edge))


def test_a_curve_and_a_marked_value_can_lie_over_bars():
    chart = chart_of(dl.Dice(2).sums())
    curve, mark = Series("Curve", OBSERVED, (2, 7, 12), (0, 0.16, 0)), Series("Mean", GUIDE, (7, 7), (0, chart.y.high))
    chart = replace(chart, lines=(curve, mark))
    assert svg_lines(chart)[1] == [["500", "1000"], ["500", "0"]]
    assert {text.get_text() for text in figure_of(chart).legends[0].texts} == {"Exact", "Curve", "Mean"}


def test_many_bars_make_a_small_page_and_keep_their_peak():
    counts = Distribution(dict.fromkeys(range(20_000), 1) | {12_345: 50})
    chart = chart_of(dl.compare(counts, dict.fromkeys(range(0, 20_000, 3), 1)))
    middle, _, top = max(svg_boxes(chart)[0], key=lambda box: box[2])
    assert middle == approx(12_345, abs=40) and top == approx(50 / 20_049, rel=2e-3)
    assert len(chart_html(chart)) < 30_000


@pytest.mark.parametrize("log", [False, True])
@pytest.mark.parametrize(
    "counts",
    [{7: 1}, {0.5: 1, 0.75: 0}, {10**400: 1, 1: 1}, {True: 1, False: 2}, {1: 10**400, 2: 1}, {1: 2, "2+": 1}],
    ids=range(6),
)
def test_odd_distributions_are_drawn(counts, log):
    chart = chart_of(Distribution(counts), log)
    assert len(svg_boxes(chart)[0]) == len(figure_lengths(chart)[0]) == len(counts)


def test_the_axis_says_what_is_measured():
    exact, thrown = dl.Dice(2).sums(), dl.Dice(2).simulate(50, 1).sums()
    titles = [chart_of(result).y.title for result in (exact, thrown, dl.compare(exact, thrown))]
    assert titles == ["Probability", "Share of results", "Probability, and share of results"]


def test_words_stay_text():
    words = '<b>"x" & $\\frac$'
    for chart in (
        chart_of(dl.compare(Distribution({words: 1, "b": 1}, words), {"b": 3}, words), title=words),
        ranking_chart(words, words, words, [(words, 2)]),
    ):
        page = parsed(chart)
        assert page.get("role") == "img" and page.get("aria-label") == chart.alt
        assert "".join(page.itertext()).count(words) == 4
        assert figure_of(chart).png().startswith(b"\x89PNG")


def test_a_plot_keeps_its_figure():
    plot = dl.plot(dl.Dice(2).sums(), title="Mine")
    assert plot.figure is plot.figure and plot.figure.get_suptitle() == "Mine"
    assert plot.figure._repr_png_().startswith(b"\x89PNG")


def test_a_still_is_made_only_where_it_can_be_saved(monkeypatch):
    plot = dl.plot(dl.Dice(2).sums())
    data, metadata = plot._repr_mimebundle_()
    assert "image/png" in data and metadata["image/png"]["alt"] == plot.chart.alt
    live = {"text/plain", "application/vnd.jupyter.widget-view+json"}
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "emscripten")
        assert set(plot._repr_mimebundle_()) == live


def test_real_throws_are_not_called_probabilities():
    from dicelib import throws

    for tally in (throws.WELDON, throws.WOLF, throws.WALKER_ALL, dl.read_tally("notebooks/data/simulated-tally.csv")):
        assert "Probability" not in dl.plot(tally).body.value
    assert "Probability" in dl.plot(dl.Dice(2).sums()).body.value
