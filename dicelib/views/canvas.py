"""A matplotlib figure that is kept and repainted quickly, and the look that all charts share."""

import io
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Any

from matplotlib.artist import Artist
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from PIL import Image

WIDTH, DPI, FONT = 760, 100, 10


@dataclass(frozen=True)
class Chart:
    """A finished picture and the words that stand in for it."""

    png: bytes
    alt: str
    height: int


class Canvas:
    """One set of axes on a white card, which reads the same in light and dark themes.

    Drawing text is most of a chart's cost, so the axes and their labels are kept as a background
    and drawn again only when `paint` is given a different key.
    """

    def __init__(self, height: int = 400) -> None:
        self.height = height
        self.figure = Figure((WIDTH / DPI, height / DPI), DPI, facecolor="white")
        self._agg: Any = FigureCanvasAgg(self.figure)
        self.axes = self.figure.add_axes((0, 0, 1, 1), facecolor="white")
        self.axes.spines[["top", "right"]].set_visible(False)
        self.axes.tick_params(labelsize=FONT, colors="#222222")
        self.axes.set_axisbelow(True)
        self.title = self.text(0.5, 1 - 22 / height, size=12, weight="bold", animated=True)
        # Labels at fixed places: matplotlib's own measure every tick label to find theirs.
        self.x_label = self.text(0.5, 10 / height)
        self.y_label = self.text(20 / WIDTH, 0.47, rotation=90, rotation_mode="anchor")
        self.axes.xaxis.set_label_coords(0, 0)
        self.axes.yaxis.set_label_coords(0, 0)
        self.axes.set_title("", y=1)
        self._key: Hashable = None
        self._background: Any = None
        self.margins(80)

    def text(self, x: float, y: float, size: float = FONT, **style: Any) -> Any:
        """An empty, centred label. Dollar signs in it stay dollar signs."""
        return self.figure.text(x, y, "", size=size, ha="center", color="#222222", parse_math=False, **style)

    def margins(self, left: float, right: float = 28) -> None:
        """Leave so many pixels beside the axes, and room above for the title and the legend."""
        self.axes.set_position((left / WIDTH, 52 / self.height, 1 - (left + right) / WIDTH, 1 - 114 / self.height))
        self.x_label.set_x((left + WIDTH - right) / 2 / WIDTH)

    def legend(self, handles: Sequence[Artist], labels: Sequence[str]) -> None:
        """A legend on one line, between the title and the axes."""
        for old in list(self.figure.legends):
            old.remove()
        place: dict[str, Any] = {"loc": "center", "bbox_to_anchor": (0.5, 1 - 44 / self.height)}
        self.figure.legend(handles, labels, ncols=len(labels), frameon=False, fontsize=FONT, **place)

    def width_of(self, text: str, size: float = FONT, weight: str = "normal") -> float:
        """How many pixels wide a label will be."""
        font = FontProperties(size=size, weight=weight)
        return float(self._agg.get_renderer().get_text_width_height_descent(text, font, False)[0])

    def is_current(self, key: Hashable) -> bool:
        """Whether the background already shows what this key describes."""
        return key is not None and key == self._key

    def paint(self, title: str, alt: str, key: Hashable = None, moving: Sequence[Artist] = ()) -> Chart:
        """The chart as a PNG: the background, then the title and the `moving` artists."""
        if self.is_current(key):
            self._agg.restore_region(self._background)
        else:
            self._agg.draw()
            self._key, self._background = key, self._agg.copy_from_bbox(self.figure.bbox)
        self.title.set(text=title, size=min(12, 12 * 76 / max(len(title), 1)))
        for artist in (*moving, self.axes.spines["left"], self.axes.spines["bottom"], self.title):
            self.figure.draw_artist(artist)
        pixels, file = self._agg.buffer_rgba(), io.BytesIO()
        image = Image.frombuffer("RGBA", (pixels.shape[1], pixels.shape[0]), pixels).convert("RGB")
        image.save(file, "png", compress_level=1)
        return Chart(file.getvalue(), f"{title}. {alt}", self.height)
