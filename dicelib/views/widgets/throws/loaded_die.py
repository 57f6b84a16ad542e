"""How long a loaded die can hide from the chi-square test."""

from dataclasses import replace

from dicelib.maths.simulation.throwing import generator
from dicelib.text.words import percent
from dicelib.throws import loading
from dicelib.views.charts.axes import share_axis, tenfold_axis
from dicelib.views.charts.chart import EXACT, OBSERVED, Chart, Series
from dicelib.views.markup import callout
from dicelib.views.panel import Panel, slider


class LoadedDie(Panel):
    """Load a die towards six, and see how many throws the test needs to notice."""

    def __init__(self, sixes: int = 13, seed: int | None = 1) -> None:
        super().__init__("Loaded die")
        self._random = generator(seed)
        self.sixes = slider("Sixes in 60", sixes, 10, 25)
        self.lay_out(self.sixes)

    def draw(self) -> str:
        found = loading.detection(self.sixes.value, self._random)
        verdict = "This die is fair. The test still accuses it about one time in twenty, however long you throw."
        if found.needed:
            verdict = f"A rough formula predicts about {found.needed:,} throws to catch this die four times in five."
        title = f"Catching a die that shows six {percent(found.six, 3)} of the time"
        throws, dotted = loading.THROWS, replace(OBSERVED, dotted=True)
        x = tenfold_axis("Throws in a run", 0.8 * throws[0], 1.25 * throws[-1])
        x = replace(x, ticks=tuple((many, f"{many:,}") for many in throws[::2]))
        y = share_axis("Runs with p below 0.05", 1.04)
        lines = (
            Series(f"{loading.RUNS} simulated runs", dotted, throws, found.simulated.tolist()),
            Series("Predicted", EXACT, throws, found.predicted.tolist()),
        )
        return callout(f"<b>{verdict}</b>") + self.picture(Chart(title, f"Line chart. {verdict}", x, y, lines=lines))
