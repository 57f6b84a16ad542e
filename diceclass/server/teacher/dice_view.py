"""What templates/dice.html shows of one experiment: its charts, and a line for each batch of throws."""

from collections import Counter
from dataclasses import dataclass
from itertools import accumulate
from math import log

from diceclass.server.teacher.class_dice import Batch, Pooled, has_throws_file
from dicelib.asking.answer import YES
from dicelib.asking.events import Roll
from dicelib.maths.comparison import convergence
from dicelib.practice.real_throws import RealExperiment
from dicelib.practice.typed_rolls import written
from dicelib.views.charts.bar_charts import chart_of
from dicelib.views.charts.chart import Band, Chart
from dicelib.views.charts.chart_svg import chart_html
from dicelib.views.charts.line_charts import convergence_chart
from dicelib.views.markup import fit_summary
from dicelib.views.real_results import summary_html

MOST_SHOWN = 200  # characters of a batch's throws
UNLIKELY = 0.001  # a batch with a p-value below this is pointed out


@dataclass(frozen=True)
class Line:
    """One batch, in the list that the teacher unfolds."""

    batch: Batch
    throws: int
    start: str
    is_unlikely: bool


class View:
    """The class's throws, as this experiment's question sees them. `summary`, `charts` and `test` are HTML."""

    def __init__(self, experiment: RealExperiment, pooled: Pooled) -> None:
        self.title, self.pooled, self.has_throws_file = experiment.title, pooled, has_throws_file(experiment)
        self.lines = [_line(experiment, batch) for batch in pooled.batches]
        fit = experiment.comparison(pooled.rolls, "The class")
        self.summary, self.charts, self.test = summary_html(experiment, len(pooled.rolls), fit), [], ""
        if fit:
            bars = chart_of(fit, title="Exact chances, and the class's throws")
            self.charts = [chart_html(bars), chart_html(closing_in(experiment, pooled.rolls))]
            self.test = fit_summary(fit)


def closing_in(experiment: RealExperiment, rolls: list[Roll]) -> Chart:
    """The share of the event, or of the likeliest value (the highest, if they tie), as the throws mounted up."""
    exact, is_event = experiment.answer.distribution, experiment.answer.is_event
    followed = YES if is_event else max(reversed(list(exact)), key=exact.__getitem__)
    chance = exact.probability(followed)
    hits = list(accumulate(int(result == followed) for result in experiment.results(rolls)))
    throws, shares, low, high = convergence(hits, chance)
    title = "How often it has happened" if is_event else f"How often {followed} has come up"
    return convergence_chart(title, "The class so far", chance, shares, Band(throws, low, high))


def _line(experiment: RealExperiment, batch: Batch) -> Line:
    rolls = batch.rolls
    text = written(rolls)
    start = text if len(text) <= MOST_SHOWN else text[:MOST_SHOWN] + "…"
    fit = experiment.comparison(rolls, "") if len(rolls) >= 10 else None  # fewer can never be tested
    is_unlikely = (fit is not None and fit.p_value < UNLIKELY) or _has_far_too_many(experiment, rolls)
    return Line(batch, len(rolls), start, is_unlikely)


def _has_far_too_many(experiment: RealExperiment, rolls: list[Roll]) -> bool:
    """Whether any one result came up far too often, by Chernoff's bound. Chi-square may pool it with others."""
    exact, throws = experiment.answer.distribution, len(rolls)
    bound = log(len(exact) / UNLIKELY)
    for result, hits in Counter(experiment.results(rolls)).items():
        expected = throws * exact.probability(result)
        cells = [(hits, expected), (throws - hits, throws - expected)]
        if hits > expected > 0 and sum(seen * log(seen / due) for seen, due in cells if seen) > bound:
            return True
    return False
