"""The total of some dice, beside the normal curve with the same mean and spread."""

from dataclasses import replace
from fractions import Fraction
from statistics import NormalDist

from dicelib.asking.answer import Answer
from dicelib.asking.reading import ask
from dicelib.maths.comparison import Comparison
from dicelib.maths.distribution import Distribution
from dicelib.text.words import counted, decimal, percent
from dicelib.views.charts.axes import share_axis
from dicelib.views.charts.bar_charts import chart_of
from dicelib.views.charts.chart import Chart, Look, Series
from dicelib.views.markup import callout
from dicelib.views.panel import Panel, row, slider, tick_box

THROWS, CURVE_POINTS = 2000, 120


def _within(totals: Distribution, deviations: int) -> str:
    """Which totals lie within so many standard deviations of the mean, and their chance beside the curve's."""
    mean, widest_square = totals.mean(), deviations**2 * totals.variance()
    near = [total for total in totals if (total - mean) ** 2 <= widest_square]
    chance = Fraction(sum(totals[total] for total in near), totals.total)
    which = f"{min(near)} to {max(near)}" if len(near) > 1 else f"only {near[0]}"
    area = 2 * NormalDist().cdf(deviations) - 1
    return f"Within {deviations}σ ({which}): <b>{percent(chance, 3)}</b>. The curve has {percent(area, 3)}."


def _with_curve(chart: Chart, answer: Answer) -> Chart:
    """Totals are 1 apart, so the curve's height can be read on the same scale as the bars."""
    normal = NormalDist(float(answer.mean), answer.standard_deviation)
    step = (chart.x.high - chart.x.low) / CURVE_POINTS
    at = [chart.x.low + i * step for i in range(CURVE_POINTS + 1)]
    curve = Series("Normal curve", Look(None, 2), at, [normal.pdf(x) for x in at])
    y = share_axis(chart.y.title, max(chart.y.high, 1.05 * max(curve.y)))
    description = f"{chart.description} A normal curve is drawn over it."
    return replace(chart, y=y, lines=(curve,), band=None, description=description)


class BellCurve(Panel):
    """Add dice, and watch their total take the shape of the normal curve."""

    def __init__(self, dice: int = 1, faces: int = 6, seed: int | None = 1) -> None:
        super().__init__("Bell curve")
        self._seed = seed
        self.dice, self.faces = slider("Dice", dice, 1, 30), slider("Faces", faces, 2, 20)
        self.loaded, self.simulated = tick_box("Loaded towards 1"), tick_box(f"Simulate {THROWS:,} throws")
        self.lay_out(row(self.dice, self.faces), row(self.loaded, self.simulated))

    def draw(self) -> str:
        n, f = self.dice.value, self.faces.value
        dice, title = f"{n}d{f}", f"The total of {counted(n, 'die')} with {f} faces"
        if self.loaded.value:
            others = ",".join(str(face) for face in range(2, f + 1))
            dice, title = f"{n}d{{1:{f},{others}}}", f"{title}, loaded towards 1"
        answer = ask(dice, "the total")
        totals = answer.distribution
        result: Distribution | Comparison = totals
        lines = [
            f"Mean μ = <b>{decimal(answer.mean)}</b>.",
            f"Standard deviation σ = <b>{decimal(answer.standard_deviation)}</b>.",
            _within(totals, 1),
            _within(totals, 2),
        ]
        if self.loaded.value:
            lines.append(f"On each die, a 1 is {f} times as likely as any other face.")
        if self.simulated.value:
            result = answer.simulate(THROWS, self._seed)
            thrown = Distribution(dict(zip(result.exact, result.observed, strict=True)))
            lines.append(f"Simulated: mean {decimal(thrown.mean())}, σ {decimal(thrown.standard_deviation())}.")
        return callout("<br>".join(lines)) + self.picture(_with_curve(chart_of(result, title=title), answer))
