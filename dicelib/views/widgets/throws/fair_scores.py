"""What a p-value is: the share of fair runs that score at least so much."""

import math

from dicelib.text.words import percent
from dicelib.throws import loading
from dicelib.views.charts.axes import number_axis
from dicelib.views.charts.chart import EXACT, OBSERVED, Chart, Series
from dicelib.views.markup import callout
from dicelib.views.panel import Panel, slider

HIGHEST_MARK = 20


class FairScores(Panel):
    """A histogram of the chi-square scores of a fair die's runs, with one score marked."""

    def __init__(self, score: int = 4, seed: int | None = 1) -> None:
        super().__init__("Fair scores")
        self.score = slider("Score", score, 0, HIGHEST_MARK)
        self._runs = loading.fair_scores(2000, seed).map(math.floor)
        self.lay_out(self.score)

    def draw(self) -> str:
        mark, runs = self.score.value, self._runs
        reached = sum(count for score, count in runs.items() if score >= mark)
        finding = f"{reached:,} of the {runs.total:,} runs scored {mark} or more: {percent(reached / runs.total, 2)}."
        x = number_axis("Chi-square score", 0, max(*runs, HIGHEST_MARK) + 1)
        y = number_axis("Number of runs", 0, 1.1 * max(runs.values()))
        bars = Series("Fair runs", EXACT, [score + 0.5 for score in runs], list(runs.values()))
        line = Series(f"A score of {mark}", OBSERVED, (mark, mark), (y.low, y.high))
        title = f"A fair die: {runs.total:,} runs of 60 throws"
        return callout(f"<b>{finding}</b>") + self.picture(
            Chart(title, f"Histogram. {finding}", x, y, (bars,), (line,))
        )
