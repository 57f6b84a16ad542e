"""A chart as data, and the marks that it comes to. chart_svg.py and chart_figure.py each draw those marks."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from dicelib.views.charts.axes import Axis
from dicelib.views.markup import BLUE, GREY

MOST_PAIRS = 45  # with room for more bars than this, a second set of them is drawn as dots
MOST_COLUMNS = 300  # thinner bars than this are drawn together
Point = tuple[float, float]


@dataclass(frozen=True)
class Look:
    """How a series is drawn. With no colour, it takes that of the text."""

    colour: str | None
    thickness: float = 2.5  # of a line, or of the outline of something filled
    dashed: bool = False
    dotted: bool = False  # whether each point of a line has a dot
    opacity: float = 1


EXACT, OBSERVED = Look(BLUE, dashed=True), Look("#e69f00")
FAINT, GUIDE, BAND = Look(GREY, 0.6), Look(None, 1.2), Look(GREY, 0.7, opacity=0.3)


@dataclass(frozen=True)
class Series:
    """The tops of some bars, or the points of a line. A series with a name is in the legend."""

    name: str
    look: Look
    x: Sequence[float]
    y: Sequence[float]


@dataclass(frozen=True)
class Band:
    """Where luck keeps a share in at least 95% of runs."""

    x: Sequence[float]
    low: Sequence[float]
    high: Sequence[float]


class Mark(NamedTuple):
    """One thing to draw. The points of boxes are their opposite corners, two by two."""

    shape: Literal["boxes", "area", "line", "dots"]
    name: str
    look: Look
    points: Sequence[Point]


@dataclass(frozen=True)
class Chart:
    """Bars, lines, or lines over bars. A value is marked by an upright line of two points."""

    title: str
    description: str
    x: Axis
    y: Axis
    bars: tuple[Series, ...] = ()  # two sets with the same x are compared, side by side
    lines: tuple[Series, ...] = ()
    band: Band | None = None
    spacing: float = 1  # along x, from one bar to the next
    in_rows: bool = False  # whether x runs down the page, with a name for each bar

    @property
    def alt(self) -> str:
        """The words that stand in for the picture."""
        return f"{self.title}. {self.description}"

    def marks(self) -> Iterator[Mark]:
        """Everything inside the axes, from the back to the front."""
        crowded = not self.in_rows and self.x.high - self.x.low > MOST_PAIRS * self.spacing
        compared = len(self.bars) == 2 and self.bars[0].x == self.bars[1].x
        if crowded and self.bars:
            yield self._bars(self.bars[0], -0.5, 0.5, opacity=0.6 if compared else 1)  # pale, so that the dots show
        elif compared:
            yield from (self._bars(self.bars[0], -0.38, 0), self._bars(self.bars[1], 0, 0.38))
        else:
            yield from (self._bars(bars, -0.38, 0.38) for bars in self.bars)
        if self.band:
            yield self._band(self.band, crowded)
        if crowded and compared:
            bars = self._bars(self.bars[1], 0, 0)
            yield Mark("dots", bars.name, replace(bars.look, thickness=4), [top for top in bars.points if top[1]])
        for line in self.lines:
            points = list(zip(line.x, line.y, strict=True))
            yield Mark("line", line.name, line.look, points)
            if line.look.dotted:
                yield Mark("dots", "", replace(line.look, thickness=8), points)

    def _bars(self, bars: Series, before: float, after: float, opacity: float = 1) -> Mark:
        corners = self._corners(Band(bars.x, [0] * len(bars.x), bars.y), before, after)
        return Mark("boxes", bars.name, Look(bars.look.colour, 0, opacity=opacity), corners)

    def _band(self, band: Band, crowded: bool) -> Mark:
        """A box around the top of each bar or, with no bars, a ribbon."""
        if self.bars:
            half, look = (0.5, replace(BAND, thickness=0)) if crowded else (0.43, BAND)
            return Mark("boxes", "95% band", look, self._corners(band, -half, half))
        under, over = (list(zip(band.x, edge, strict=True)) for edge in (band.low, band.high))
        return Mark("area", "95% band", BAND, under + over[::-1])

    def _corners(self, boxes: Band, before: float, after: float) -> list[Point]:
        """Boxes too thin to tell apart become one for each column, which reaches as far as any of them."""
        start = self.x.low
        width = max(self.spacing, (self.x.high - self.x.low) / MOST_COLUMNS)
        columns: dict[float, Point] = {}
        for x, low, high in zip(boxes.x, boxes.low, boxes.high, strict=True):
            middle = x if width == self.spacing else start + ((x - start) // width + 0.5) * width
            lowest, highest = columns.get(middle, (low, high))
            columns[middle] = min(low, lowest), max(high, highest)
        corners = []
        for x, (low, high) in columns.items():
            corners += [(x + before * width, low), (x + after * width, high)]
        return corners
