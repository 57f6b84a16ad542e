"""A chart as HTML and SVG, with no script. The marks stretch to the width, and the words keep their size."""

from collections.abc import Sequence
from html import escape

from dicelib.views.charts.axes import Axis, room_for
from dicelib.views.charts.chart import Chart, Look, Mark, Point
from dicelib.views.markup import GREY

SIDE = 1000  # the marks are drawn in a square, which is then stretched
_TICKS = 'fill="currentColor" font-size="12" font-family="Arial,sans-serif"'
_RULE, _AXES = Look(GREY, 1, opacity=0.3), Look(GREY, 1)
_KEYS = {"boxes": [(3, 1), (19, 11)], "line": [(0, 6), (22, 6)], "dots": [(11, 6)]}  # in the legend


def chart_html(chart: Chart) -> str:
    """The title, the legend, and a grid with one axis at the left of the marks and the other under them."""
    if chart.in_rows:
        side, bottom, labels, height = chart.x, chart.y, _names(chart.x), "min-height:90px"
    else:
        side, bottom, labels, height = chart.y, chart.x, _side_ticks(chart.y), "height:clamp(220px,40vw,290px)"
    marks = list(chart.marks())
    overhang = max((len(label) for _, label in bottom.ticks[-1:]), default=0) / 2
    layout = f"display:grid;grid-template-columns:fit-content(42%) minmax(0,1fr);padding-right:{overhang}ch"
    return (
        f'<div class="dl-chart" role="img" aria-label="{escape(chart.alt)}" '
        'style="font-size:13px;line-height:1.3;margin:8px 0;break-inside:avoid;overflow-wrap:anywhere">'
        f'<div style="font-size:15px;font-weight:bold">{escape(chart.title)}</div>{_legend(marks)}'
        f'<div style="margin:6px 0 8px">{escape(side.title)}</div>'
        f'<div style="{layout}">{labels}<div style="position:relative;{height}">{_plot(chart, marks)}</div>'
        f'<div style="grid-column:2;text-align:center">{_bottom_ticks(bottom)}{escape(bottom.title)}</div></div></div>'
    )


def _names(axis: Axis) -> str:
    """Rows of equal height, however their names wrap, so that each stays level with its bar."""
    style = "display:grid;grid-auto-rows:1fr;align-items:center;text-align:right;line-height:1.15"
    rows = "".join(f'<div style="padding:5px 6px 5px 0">{escape(name)}</div>' for _, name in axis.ticks)
    return f'<div style="{style}">{rows}</div>'


def _side_ticks(axis: Axis) -> str:
    width = 12 + 7 * max((len(label) for _, label in axis.ticks), default=0)
    texts = "".join(
        f'<text x="{width - 5}" y="{1 - axis.place(value):.2%}" dy="4">{escape(label)}</text>'
        for value, label in axis.ticks
    )
    style = "position:absolute;width:100%;height:100%;overflow:visible"
    svg = f'<svg {_TICKS} text-anchor="end" style="{style}">{texts}</svg>'
    return f'<div style="position:relative;width:{width}px">{svg}</div>'


def _bottom_ticks(axis: Axis) -> str:
    texts = "".join(f'<text x="{axis.place(value):.2%}" y="15">{escape(label)}</text>' for value, label in axis.ticks)
    fitting = 180 / max(room_for(axis.ticks), 1)  # as a percentage of the width, for a pane narrower than a phone
    style = f"display:block;width:100%;height:22px;overflow:visible;font-size:clamp(9px,{fitting:.1f}cqw,12px)"
    svg = f'<svg {_TICKS} text-anchor="middle" style="{style}">{texts}</svg>'
    return f'<div style="container-type:inline-size">{svg}</div>'


def _legend(marks: list[Mark]) -> str:
    keys = (mark._replace(shape="boxes") if mark.shape == "area" else mark for mark in marks if mark.name)
    entry = '<span><svg style="display:inline;width:22px;height:12px">{}</svg> {}</span>'
    entries = [entry.format(_path(key, _KEYS[key.shape]), escape(key.name)) for key in keys]
    style = "display:flex;flex-wrap:wrap;gap:2px 14px;margin-top:4px"
    return f'<div style="{style}">{"".join(entries)}</div>' if len(entries) > 1 else ""


def _plot(chart: Chart, marks: list[Mark]) -> str:
    """The marks, over a rule for each tick of y and under the two axes."""

    def placed(x: float, y: float) -> Point:
        along, up = SIDE * chart.x.place(x), SIDE * chart.y.place(y)
        return (up, along) if chart.in_rows else (along, SIDE - up)

    rules = [Mark("line", "", _RULE, [(chart.x.low, y), (chart.x.high, y)]) for y, _ in chart.y.ticks]
    paths = [_path(mark, [placed(*point) for point in mark.points]) for mark in rules + marks]
    paths.append(_path(Mark("line", "", _AXES, []), [(0, 0), (0, SIDE), (SIDE, SIDE)]))
    style = "position:absolute;left:0;top:0;width:100%;height:100%;overflow:visible"
    return f'<svg viewBox="0 0 {SIDE} {SIDE}" preserveAspectRatio="none" style="{style}">{"".join(paths)}</svg>'


def _path(mark: Mark, points: Sequence[Point]) -> str:
    """A mark as one SVG path, with its points at these places."""
    look, colour = mark.look, mark.look.colour or "currentColor"
    route = "M" + "L".join(f"{x:.4g} {y:.4g}" for x, y in points)
    pen = f'fill="{colour}" fill-opacity="{look.opacity}" stroke="currentColor" stroke-opacity="0.7"'
    match mark.shape:
        case "boxes":
            corners = zip(points[::2], points[1::2], strict=True)
            route = "".join(f"M{a:.4g} {b:.4g}H{c:.4g}V{d:.4g}H{a:.4g}z" for (a, b), (c, d) in corners)
        case "line":
            pen = f'fill="none" stroke="{colour}" opacity="{look.opacity}"' + ' stroke-dasharray="8 5"' * look.dashed
        case "dots":  # the round ends of very short strokes, since circles would be stretched
            route = "".join(f"M{x:.4g} {y:.4g}h.01" for x, y in points)
            pen = f'stroke="{colour}" stroke-linecap="round"'
    stroke = f'stroke-width="{look.thickness}" stroke-linejoin="round" vector-effect="non-scaling-stroke"'
    return f'<path class="dl-{mark.shape}" d="{route}" {pen} {stroke}/>'
