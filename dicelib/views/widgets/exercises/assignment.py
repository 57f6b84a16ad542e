"""Homework or a test, with numbers of the learner's own."""

import sys

import ipywidgets as widgets

from dicelib.practice.assignments import Attempt, assignment_seed
from dicelib.practice.course import current_course
from dicelib.practice.exercise import exercise
from dicelib.practice.history import learner_name
from dicelib.practice.learners import tidy
from dicelib.practice.marks import Marks
from dicelib.practice.progress import default_progress
from dicelib.views.markup import GREY, callout, passage
from dicelib.views.notation import prose
from dicelib.views.panel import Panel, pane, refill, row, show, text_box
from dicelib.views.widgets.exercises.exam import ExamPanel
from dicelib.views.widgets.exercises.exercise import ExercisePanel

_HOMEWORK = "Try each part as often as you like. An answer given after you have seen the solution earns no marks."
_TEST = (
    "You have <b>one attempt</b> at each part: once an answer is saved, it cannot be changed. "
    "Give exact answers, or at least three significant figures, unless a question says otherwise. "
    "You will see your marks when you finish."
)
_NOT_SECURE = (
    "<small>A test marked in the browser is not secure. "
    "Someone who tries can find the answers, or start again under another name.</small>"
)


class Assignment(Panel):
    """The assignment with this name in the course's question files. It shows no question until it has a name."""

    def __init__(self, name: str) -> None:
        self.assignment = current_course().assignment(name)
        super().__init__(f"Assignment: {self.assignment.title}", live=True)
        self._progress = default_progress()
        self._seed: int | None = None
        self.learner = text_box("Your name", "first name and surname")
        self.on_enter(self.learner, self._give_name)
        self._naming = row(self.learner, self.button("Begin", self._give_name, main=True))
        self._naming.add_class("dl-learner")  # the website hides it, since its bar asks the name
        self.questions = widgets.VBox()
        self.lay_out(pane(self.still()), self._naming, self.questions)
        self.act(self.catch_up)

    def _give_name(self) -> None:
        if name := tidy(self.learner.value):
            self._progress.add("name", name=name)
        self.catch_up()

    def catch_up(self) -> None:
        """Put up the questions once the learner is known. Work that is begun keeps its numbers, whatever the name."""
        records = self._progress.records()
        learner = self._progress.learner or learner_name(records)
        if learner:  # now, so that a faulty question is not taken for a missing name
            show(self._naming, False)
            self.body.value = ""
        seed = Attempt(self.assignment, records).seed
        if seed is None and learner:
            seed = assignment_seed(self.assignment.name, learner)
        if seed is not None and seed != self._seed:
            refill(self.questions, self._panels(seed))
            self._seed = seed

    def _panels(self, seed: int) -> list[Panel]:
        if self.assignment.test:
            return [ExamPanel(self.assignment, seed, self._progress)]
        panels: list[Panel] = []
        for number, name in enumerate(self.assignment.exercises, 1):
            panel = ExercisePanel(exercise(name, seed), self._progress, self.assignment.name, number)
            panel.after_drawing = self.act  # to keep the total up to date
            panel.layout.margin = "10px 0"
            panels.append(panel)
        return panels

    def draw(self) -> str:
        show(self._naming, self._seed is None)
        if self._seed is None:
            how = "Press <b>Give your name</b>, at the top," if sys.platform == "emscripten" else "Give your name"
            return callout(f"{how} to see the questions. Their numbers are your own.")
        if self.assignment.test:
            return ""
        return callout(f"<b>So far: {Marks(self._progress.records()).score(self.assignment).words}.</b>")

    def still(self) -> str:
        """The title and the rules, so that a saved notebook or a built page holds no question."""
        rules = f"<div>{_TEST}</div><div>{_NOT_SECURE}</div>" if self.assignment.test else _HOMEWORK
        title = f'<div style="font-size:1.3em"><b>{prose(self.assignment.title)}</b></div>'
        return f"{title}<div>{passage(self.assignment.intro)}</div>{callout(rules, GREY)}"
