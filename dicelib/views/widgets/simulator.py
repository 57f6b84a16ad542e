"""The exact-versus-simulated widget."""

from collections.abc import Hashable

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
        self.watch(self.view, self.log_scale, self.page, self.follow)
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
            outcome = self._followed(fit.exact)
            name = f"{fit.exact.quantity}: {outcome}" if fit.exact.numeric else fit.exact.label(outcome).capitalize()
            chart = _convergence(self.run, outcome, f"{name}, in {thrown}")
        elif paged:
            rows = self._page(len(fit.exact))
            chart = chart_of(fit, self.log_scale.value, f"{thrown}: patterns {self.page.label}", rows)
        else:
            chart = chart_of(fit, self.log_scale.value, thrown, rows=slice(None))
        return self.picture(chart) + (fit_summary(fit) if self.test else "")

    def _followed(self, exact: Distribution) -> Hashable:
        """Offer the outcomes, likeliest first, and give the one that is chosen."""
        ranked = sorted(exact, key=lambda outcome: -exact[outcome])
        self.follow.options = tuple((exact.label(outcome), outcome) for outcome in ranked)
        self.follow.index = self.follow.index or 0
        return self.follow.value

    def _page(self, patterns: int) -> slice:
        """Offer the pages of so many patterns, and give the rows of the one that is chosen."""
        starts = range(0, patterns, PAGE)
        self.page.options = tuple((f"{s + 1} to {min(s + PAGE, patterns)} of {patterns}", s) for s in starts)
        self.page.index = self.page.index or 0
        return slice(self.page.value, self.page.value + PAGE)


def _convergence(run: GrowingRun, outcome: Hashable, title: str) -> Chart:
    """One outcome's share as the throws mount up."""
    throws, share, low, high = run.convergence(outcome)
    chance = run.exact.probability(outcome)
    return convergence_chart(title, "Simulated so far", chance, share, Band(throws, low, high))
