"""A spinner whose chance of red can be kept secret, and estimated by spinning it."""

import math
import random
from fractions import Fraction
from functools import partial

from dicelib.text.errors import whole
from dicelib.text.words import counted, decimal
from dicelib.views.charts.axes import number_axis
from dicelib.views.charts.chart import EXACT, OBSERVED, Chart, Series
from dicelib.views.markup import callout
from dicelib.views.panel import Panel, row, show, slider, tick_box
from dicelib.views.pictures import INK, RED, svg_image

MOST_SECTIONS, MOST_POINTS, FIRST_SPINS = 20, 200, 10


def _wheel(red: int, sections: int) -> str:
    turns = [math.tau * i / sections for i in range(sections + 1)]
    rim = [f"{50 + 48 * math.sin(turn):.1f} {50 - 48 * math.cos(turn):.1f}" for turn in turns]
    wedges = (
        f"<path d='M50 50L{rim[i]}A48 48 0 0 1 {rim[i + 1]}Z' fill='{RED if i < red else '#fff'}' stroke='{INK}'/>"
        for i in range(sections)
    )
    return svg_image("".join(wedges), 100, 100, f"A spinner with {sections} equal sections, {red} red")


class Spinner(Panel):
    """Watch the relative frequency of red as the spins mount up."""

    def __init__(self, red: int = 7, sections: int = MOST_SECTIONS, secret: bool = True, seed: int = 1) -> None:
        super().__init__("Spinner")
        self._rng = random.Random(whole(seed, "The seed"))
        self.sections, self.red = slider("Sections", sections, 2, MOST_SECTIONS), slider("Red", red, 0, sections)
        self.visible = tick_box("Show the spinner", not secret)
        self.spin = {n: self.button(f"Spin {n:,}", partial(self._spin, n), main=True) for n in (10, 100, 1000)}
        self.reset, self.another = self.button("Reset", self._start), self.button("New secret", self._new_secret)
        self.sliders = row(self.sections, self.red)
        self._start()
        self.watch(self.sections, self.red, then=self._start)
        self.lay_out(row(*self.spin.values()), row(self.reset, self.another, self.visible), below=[self.sliders])

    def _start(self) -> None:
        self.red.max = self.sections.value
        self.reds = [0]  # how many there were after each number of spins
        self._spin(FIRST_SPINS)

    def _new_secret(self) -> None:
        self.visible.value, self.sections.value, self.red.max = False, MOST_SECTIONS, MOST_SECTIONS
        self.red.value = self._rng.randrange(1, MOST_SECTIONS)
        self._start()

    def _spin(self, times: int) -> None:
        for _ in range(times):
            section = self._rng.randrange(self.sections.value)
            self.reds.append(self.reds[-1] + (section < self.red.value))

    def draw(self) -> str:
        spins, red, sections = len(self.reds) - 1, self.red.value, self.sections.value
        chance, share = Fraction(red, sections), decimal(Fraction(self.reds[-1], spins), 3)
        said = f"{counted(self.reds[-1], 'red')} in {spins:,} spins. The relative frequency is {share}."
        at = range(spins, 0, -math.ceil(spins / MOST_POINTS))[::-1]
        lines, spinner = [Series("Relative frequency", OBSERVED, at, [self.reds[n] / n for n in at])], ""
        show(self.sliders, self.visible.value)
        if self.visible.value:
            lines.append(Series("Exact chance", EXACT, (0, spins), (red / sections,) * 2))
            spinner = f"{_wheel(red, sections)} Chance: {red}/{sections}, or <b>{decimal(chance, 3)}</b>"
        x, y = number_axis("Number of spins", 0, spins), number_axis("Reds ÷ spins", 0, 1, whole=False)
        chart = Chart("Red so far", f"Line chart. {said}", x, y, lines=tuple(lines))
        return spinner + callout(said) + self.picture(chart)
