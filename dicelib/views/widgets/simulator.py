"""The exact-versus-simulated widget."""

from typing import Any

from ipywidgets import Dropdown

from dicelib.maths.dice import Dice
from dicelib.maths.distribution import Distribution
from dicelib.maths.growing_run import QUANTITIES, GrowingRun
from dicelib.maths.simulation.throwing import generator
from dicelib.text.errors import DiceError, one_of
from dicelib.text.words import counted, listing
from dicelib.views.charts.bar_charts import chart_of
from dicelib.views.charts.chart import Band, Chart
from dicelib.views.charts.line_charts import convergence_chart
from dicelib.views.markup import fit_summary
from dicelib.views.panel import Panel, menu, row, show, slider, tick_box

THROWS = (10, 100, 500, 1000, 10_000, 100_000)
VIEWS = ("side by side", "convergence")
PAGE = 15  # patterns on the chart at once


class Simulator(Panel):
    """Throw any dice and set the results beside the exact distribution."""

    def __init__(
        self,
        dice: int = 6,
        faces: int = 6,
        quantity: str = "pattern",
        throws: int = 1000,
        view: str = VIEWS[0],
        log: bool = False,
        test: bool = False,
        seed: int | None = 1,
    ) -> None:
        """With test=True the chi-square test is reported under the chart."""
        super().__init__("Exact versus simulated")
        if throws not in THROWS:
            raise DiceError(f"For this widget, throws must be {listing([str(t) for t in THROWS], 'or')}.")
        self.test, self._rng = test, generator(seed)
        self.dice, self.faces = slider("Dice", dice, 1, 12), slider("Faces", faces, 2, 20)
        self.quantity = menu("Quantity", QUANTITIES, one_of(quantity, QUANTITIES, "quantity"))
        self.throws = menu("Throws", [(f"{t:,}", t) for t in THROWS], throws)
        self.view = menu("View", VIEWS, one_of(view, VIEWS, "view"))
        self.log_scale = tick_box("Log scale", log)
        self.page, self.follow = menu("Patterns", []), menu("Follow", [])
        self.more = self.button("Roll more", lambda: self.run.roll(self.throws.value), main=True)
        self.reset = self.button("Reset", self._start)
        self._start()
        self.watch(self.dice, self.faces, self.quantity, self.throws, then=self._start)
        self.lay_out(
            row(self.dice, self.faces),
            row(self.quantity, self.throws, self.more, self.reset),
            row(self.view, self.log_scale, self.page, self.follow),
        )

    def _start(self) -> None:
        dice = Dice(self.dice.value, self.faces.value)
        self.run = GrowingRun(dice, self.quantity.value, dice.faces[-1], self._rng)
        self.run.roll(self.throws.value)

    def draw(self) -> str:
        fit, converging = self.run.comparison(), self.view.value == "convergence"
        thrown = f"{counted(fit.throws, 'throw')} of {self.run.dice}"
        paged = not converging and not fit.exact.numeric and len(fit.exact) > PAGE
        show(self.log_scale, not converging)
        show(self.page, paged)
        show(self.follow, converging)
        if converging:
            chart = self._convergence(fit.exact, thrown)
        elif paged:
            many = len(fit.exact)
            pages = [(f"{s + 1} to {min(s + PAGE, many)} of {many}", slice(s, s + PAGE)) for s in range(0, many, PAGE)]
            rows = _chosen(self.page, pages)
            chart = chart_of(fit, self.log_scale.value, f"{thrown}: patterns {self.page.label}", rows)
        else:
            chart = chart_of(fit, self.log_scale.value, thrown, rows=slice(None))
        return self.picture(chart) + (fit_summary(fit) if self.test else "")

    def _convergence(self, exact: Distribution, thrown: str) -> Chart:
        """One outcome's share as the throws mount up. The likeliest outcomes are offered first."""
        outcome = _chosen(self.follow, [(exact.label(each), each) for each in sorted(exact, key=lambda x: -exact[x])])
        name = f"{exact.quantity}: {outcome}" if exact.numeric else exact.label(outcome).capitalize()
        throws, shares, low, high = self.run.convergence(outcome)
        chance, band = exact.probability(outcome), Band(throws, low, high)
        return convergence_chart(f"{name}, in {thrown}", "Simulated so far", chance, shares, band)


def _chosen(control: Dropdown, options: list[tuple[str, Any]]) -> Any:
    """Offer these options, and give the one that is chosen."""
    control.options = tuple(options)
    control.index = control.index or 0
    return control.value
