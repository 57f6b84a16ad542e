"""The simulator's chart from the same data, drawn the usual way: pyplot in an Output widget."""

import ipywidgets as widgets
import matplotlib.pyplot as plt
import numpy as np
from matplotlib.ticker import PercentFormatter

import dicelib as dl
from dicelib.maths.growing_run import GrowingRun
from dicelib.views.charts.bar_charts import chart_of
from dicelib.views.panel import slider


def build():
    faces, more, output = slider("Faces", 6, 2, 20), widgets.Button(description="Roll more"), widgets.Output()
    chance, experiments = np.random.default_rng(1), []

    def roll(*_):
        experiments[0].roll(1000)
        chart = chart_of(experiments[0].comparison())
        exact, observed = chart.bars
        at, low, high = np.array(exact.x), np.array(chart.band.low), np.array(chart.band.high)
        with output:
            output.clear_output(wait=True)
            _, axes = plt.subplots(figsize=(7.6, 4.2), dpi=100)
            axes.barh(at - 0.19, exact.y, 0.38, label="Exact")
            axes.barh(at + 0.19, observed.y, 0.38, label="Simulated")
            axes.barh(at, high - low, 0.86, low, alpha=0.3, label="95% band")
            axes.set_yticks(at, [name for _, name in chart.x.ticks])
            axes.xaxis.set_major_formatter(PercentFormatter(1))
            axes.set(title=f"{experiments[0].comparison().throws} throws", xlabel="Share of throws", ylabel="Pattern")
            axes.legend(loc="upper right")
            plt.show()

    def start(*_):
        experiments[:] = [GrowingRun(dl.Dice(6, faces.value), "pattern", 1, chance)]
        roll()

    faces.observe(start, "value")
    more.on_click(roll)
    start()
    return widgets.VBox([faces, more.add_class("dl-roll-more"), output]).add_class("with-pyplot")
