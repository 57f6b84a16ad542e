"""A chart as a matplotlib figure, for saved notebooks and for anyone who wants to change or save it."""

import io
from textwrap import fill

from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure

from dicelib.views.charts.chart import Chart, Mark


class ShownFigure(Figure):
    """A figure that a notebook shows as a picture, even if pyplot has never been used."""

    def png(self) -> bytes:
        """The figure as a picture."""
        file = io.BytesIO()
        self.savefig(file, format="png")
        return file.getvalue()

    _repr_png_ = png


def figure_of(chart: Chart) -> ShownFigure:
    """A figure of one set of axes, on white. It is not one of pyplot's, so nothing need close it."""
    height = max(2.6, 1.4 + 0.26 * len(chart.x.ticks)) if chart.in_rows else 4
    figure = ShownFigure((7.6, height), dpi=100, facecolor="white", layout="constrained")
    axes = figure.add_subplot()
    _lay_out(axes, chart)
    for mark in chart.marks():
        _draw(axes, mark._replace(points=[(y, x) for x, y in mark.points]) if chart.in_rows else mark)
    figure.suptitle(_plain(fill(chart.title, 70)), weight="bold")
    if len(axes.get_legend_handles_labels()[1]) > 1:
        figure.legend(loc="outside lower center", ncols=4, frameon=False)
    return figure


def _lay_out(axes: Axes, chart: Chart) -> None:
    across, up = (chart.y, chart.x) if chart.in_rows else (chart.x, chart.y)
    axes.set(xscale="log" if across.log else "linear", yscale="log" if up.log else "linear")
    for drawn, axis in ((axes.xaxis, across), (axes.yaxis, up)):
        drawn.set_ticks([value for value, _ in axis.ticks], [_plain(label) for _, label in axis.ticks])
        drawn.set_label_text(_plain(axis.title))
    axes.set(xlim=(across.low, across.high), ylim=(up.high, up.low) if chart.in_rows else (up.low, up.high))
    axes.minorticks_off()
    axes.grid(axis="x" if chart.in_rows else "y", color="#e3e3e3")
    axes.set_axisbelow(True)
    axes.spines[["top", "right"]].set_visible(False)


def _draw(axes: Axes, mark: Mark) -> None:
    shape, name, look, points = mark
    label = _plain(name)
    colour = look.colour or "#222"
    x, y = ([point[i] for point in points] for i in (0, 1))
    if shape == "line":
        axes.plot(x, y, "--" if look.dashed else "-", color=colour, linewidth=0.8 * look.thickness, label=label)
    elif shape == "dots":
        axes.plot(x, y, "o", color=colour, markersize=0.75 * look.thickness, label=label)
    else:
        corners = zip(points[::2], points[1::2], strict=False)
        shapes = [[(a, b), (c, b), (c, d), (a, d)] for (a, b), (c, d) in corners] if shape == "boxes" else [points]
        paint = to_rgba(colour, look.opacity)
        axes.add_collection(PolyCollection(shapes, facecolor=paint, edgecolor="#333", lw=look.thickness, label=label))


def _plain(text: str) -> str:
    """Words in which a dollar sign is not the start of a formula."""
    return text.replace("$", r"\$")
