"""What the Ask widget can open for an answer. Each is built only when its button is pressed."""

import math
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from typing import Any

import ipywidgets as widgets

from dicelib.asking import events as ev
from dicelib.asking.answer import Answer
from dicelib.asking.deriving.forms import all_of
from dicelib.asking.deriving.trees import tree_of
from dicelib.asking.experiments import Throw
from dicelib.asking.throwing import most_throws, observe
from dicelib.asking.wording import say
from dicelib.maths.derivation import Derivation
from dicelib.maths.distribution import Distribution, in_order
from dicelib.maths.figures import Tree
from dicelib.practice.exercise import own_exercise
from dicelib.practice.progress import MemoryStore, Progress
from dicelib.practice.questions.event_questions import question_for
from dicelib.text.errors import DiceError
from dicelib.text.words import counted, decimal, number, percent
from dicelib.views.answers import has_working, method_html, result_html, statistic_name
from dicelib.views.charts.bar_charts import chart_of
from dicelib.views.charts.chart_svg import chart_html
from dicelib.views.figures import figure_html
from dicelib.views.markup import GREY, callout
from dicelib.views.notation import prose
from dicelib.views.panel import Panel, menu, pane, row, show
from dicelib.views.widgets.derivations import Stepped
from dicelib.views.widgets.exercises.exercise import ExercisePanel
from dicelib.views.widgets.sample_space import grid_html, has_grid

THROWS = (10, 100, 1000, 10_000)


class Routes(Stepped):
    """An answer's derivation one step at a time, and then its second route if it has one."""

    question = "What would you do now?"

    def __init__(self, answer: Answer) -> None:
        super().__init__("Routes")
        self.answer, self._on_second = answer, False
        self.other = self.button("Another way", self._switch)
        self.lay_out(below=[row(self.buttons, self.other)])

    def work(self) -> Derivation:
        second = self.answer.second_route if self._on_second else None
        return second or self.answer.derivation

    def _switch(self) -> None:
        self._on_second = not self._on_second
        self.other.description = "The first way" if self._on_second else "Another way"
        self._go(1)

    def draw(self) -> str:
        html = method_html(self.work()) + super().draw()
        finished = self.shown == len(self.work().steps)
        show(self.buttons, len(self.work().steps) > 1)
        show(self.other, self._on_second or (finished and self.answer.second_route is not None))
        return html


class Throws(Panel):
    """The experiment really carried out, beside the exact answer."""

    def __init__(self, answer: Answer) -> None:
        super().__init__("Throws")
        self.answer, self._rounds = answer, 0
        self.tally: Counter[Any] = Counter()
        most = max(1, most_throws(answer.experiment, answer.query) // 10)  # so that a press takes a second or two
        sizes = sorted({min(throws, most) for throws in THROWS})
        self.throws = menu("At a time", [(f"{throws:,}", throws) for throws in sizes], min(1000, most))
        self._noun = "throw" if isinstance(answer.experiment, Throw) else "trial"
        self.more = self.button("Roll more" if self._noun == "throw" else "Do more", self._roll, main=True)
        self.lay_out(row(self.more, self.throws, self.button("Reset", self.tally.clear)))
        self.act(self._roll)

    def _roll(self) -> None:
        self._rounds += 1
        seen = observe(self.answer.experiment, self.answer.query, self.throws.value, self._rounds)
        self.tally.update(dict(seen.items()))
        if not self.tally:
            raise DiceError(f"The condition was not met in any of those {self._noun}s. Try more.")

    def _report(self) -> str:
        answer, total = self.answer, self.tally.total()
        throws = counted(total, self._noun) + " that met the condition" * (answer.query.given is not None)
        if not answer.is_event:
            return f"{throws}. {self._estimate()}" if answer.has_mean else f"{throws}."
        times = self.tally[True]
        share, exact = percent(Fraction(times, total)), percent(answer.probability)
        report = f"It happened in {times:,} of {throws}: <b>{share}</b>. Counting gives <b>{exact}</b>."
        if answer.asks == ev.ODDS:
            side, order = ("against", -1) if answer.query.against else ("in favour", 1)
            seen, odds = (" to ".join(map(number, both[::order])) for both in ((times, total - times), answer.odds))
            return f"{report} That is {seen} {side}. The odds are <b>{odds}</b>."
        return report if answer.asks in (ev.PROBABILITY, ev.COUNT) else f"{report} {self._estimate()}"

    def _estimate(self) -> str:
        """The mean or the spread that was asked for, from the results so far."""
        asks = ev.MEAN if self.answer.asks == ev.DISTRIBUTION else self.answer.asks
        exact, trials = self.answer.asking(asks), self.answer.query.trials
        results = Distribution({result + 0: times for result, times in self.tally.items()})  # True counts as 1
        value = trials * (results.mean() if asks == ev.MEAN else results.variance())
        seen = decimal(math.sqrt(value) if asks == ev.STANDARD_DEVIATION else value)
        return f"They put the {statistic_name(exact)} at <b>{seen}</b>. Counting gives <b>{decimal(exact.value)}</b>."

    def draw(self) -> str:
        if not self.tally:
            return callout(f"Press <b>{self.more.description}</b> to carry it out.", GREY)
        chart = chart_of(self.answer.beside(in_order(self.tally)), title="Exact and simulated")
        return callout(self._report()) + self.picture(chart)


def _exercise(answer: Answer) -> widgets.Widget:
    exercise = own_exercise(question_for(answer))
    unsaved = Progress(store=MemoryStore())  # or the class report would list every question that a pupil made up
    return ExercisePanel(replace(exercise, title="Your turn"), unsaved)


def _tree_of(answer: Answer) -> Tree:
    event = all_of(answer.query.given, answer.event) if answer.query.given else answer.event
    return tree_of(answer.experiment, event, working=answer.experiment.size == 2)


def _tree(answer: Answer) -> widgets.Widget:
    words = f"Multiply along a path. Then add the marked paths, on which {say(answer.event, answer.experiment)}"
    if answer.query.given:
        known = say(answer.query.given, answer.experiment)
        words += f", and also {known}. Last, divide by the sum of all the paths on which {known}"
    return pane(figure_html(_tree_of(answer)) + callout(prose(f"{words}.")))


PANES: dict[str, Callable[[Answer], widgets.Widget]] = {
    "Try it myself": _exercise,
    "Steps": Routes,
    "Variance": lambda answer: Routes(answer.asking(ev.VARIANCE)),
    "Grid": lambda answer: pane(grid_html(answer.pool, answer.query, say(answer.query.subject, answer.pool))),
    "Tree": _tree,
    "Chart": lambda answer: pane(chart_html(chart_of(answer.distribution))),
    "Simulate": Throws,
    "Answer": lambda answer: pane(result_html(answer)),
}


def panes_for(answer: Answer) -> list[str]:
    """The names of the panes that suit an answer."""
    grid = isinstance(answer.experiment, Throw) and not answer.experiment.decimal and has_grid(answer.pool)
    in_stages = answer.is_event and answer.asks != ev.COUNT and answer.experiment.size != 1
    suits = {
        "Try it myself": has_working(answer),
        "Steps": has_working(answer),
        "Variance": answer.asks == ev.DISTRIBUTION and answer.has_mean,
        "Grid": grid,
        "Tree": in_stages and not grid and _tree_of(answer).branches,
        "Chart": not answer.is_event and not grid,
        "Simulate": answer.query.subject != ev.Always(),
    }
    return [name for name in PANES if suits.get(name, True)]
