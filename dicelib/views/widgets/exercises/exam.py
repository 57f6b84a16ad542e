"""A test's questions: one attempt at each part, and no verdict until it is finished."""

import sys
from dataclasses import replace
from functools import partial

import ipywidgets as widgets

from dicelib.practice.assignments import Attempt, Exam, Place
from dicelib.practice.marks import Marks
from dicelib.practice.progress import Progress
from dicelib.practice.questions.other_kinds import Choice
from dicelib.practice.questions.question import Prompted, Question
from dicelib.practice.questions.reading import read
from dicelib.practice.variants import Assignment
from dicelib.text.errors import DiceError
from dicelib.text.words import counted, listing, quoted
from dicelib.views import feedback
from dicelib.views.markup import GREY, callout
from dicelib.views.notation import prose
from dicelib.views.panel import Panel, menu, pane, row, show
from dicelib.views.widgets.exercises.form import FRAME, Form, heading_html

_SEND_IT = (
    "Unless the bar at the top says “Saved with your teacher”, press <b>Hand in</b> there, "
    "and send your teacher the file."
)


class ExamPanel(Panel):
    """Until the test is finished, all that is drawn depends on what was typed, and never on whether it is right."""

    def __init__(self, assignment: Assignment, seed: int, progress: Progress) -> None:
        super().__init__("Test", live=True)
        self.exam = Exam(assignment, seed, progress)
        self.forms = [Form(variant, with_marks=True) for variant in self.exam.exercises]
        self.boxes: dict[Place, widgets.Text | widgets.Dropdown] = {}
        self.saves: dict[Place, widgets.Button] = {}
        self._unread: dict[Place, str] = {}  # why the last answer could not be read
        self._confirming = False
        self.finish = self.button("Finish the test", partial(self._ask, True), main=True, once=True)
        self.go_back = self.button("Keep working", partial(self._ask, False), once=True)
        self.confirm = self.button("Yes, finish and mark it", self.exam.hand_in, main=True, once=True)
        self.lay_out(*map(self._exercise, range(len(self.forms))), below=[row(self.finish, self.go_back, self.confirm)])

    def _exercise(self, number: int) -> widgets.VBox:
        """One exercise. Each part has a button that saves it, which a gap shares with the rest of its figure."""
        form, variant, answering = self.forms[number], self.exam.exercises[number], []
        save_gaps = [self.button("Save answers", partial(self._save_gaps, number))] if variant.gaps else []
        for index, question in enumerate(variant.questions):
            place, save = (number, index), partial(self._save, (number, index))
            if isinstance(question, Choice):  # a menu, so that a stray tap does not spend the attempt
                form.boxes[index] = menu("Answer", ["", *question.options])
            else:
                self.on_enter(form.boxes[index], save)
            self.boxes[place] = form.boxes[index]
            self.saves[place] = save_gaps[0] if index in variant.gaps else self.button("Save answer", save)
            answering.append([self.boxes[place], self.saves[place]])
        form.keep_drafts(self.exam.assignment.name)
        children = [pane(heading_html(variant, number + 1)), *form.rows(save_gaps, answering)]
        layout = {"border_left": FRAME, "padding": "4px 0 6px 12px", "margin": "10px 0"}
        return widgets.VBox(children, layout=layout).add_class(f"dl-exercise-{variant.name}")

    def _save_gaps(self, number: int) -> None:
        """Save those that are filled in. If none is, the first says so."""
        waiting = [(number, i) for i in sorted(self.exam.exercises[number].gaps) if not self.boxes[number, i].disabled]
        for place in [place for place in waiting if self.boxes[place].value.strip()] or waiting[:1]:
            self._save(place)

    def _save(self, place: Place) -> None:
        typed = self.boxes[place].value
        if not typed.strip():
            self._unread[place] = "Give an answer first."
            return
        try:
            self.exam.answer(place, typed)
        except DiceError as error:
            self._unread[place] = f"{quoted(typed)} is not saved, and you still have your attempt. {error}"
            return
        later = [box for other, box in self.boxes.items() if other > place and not box.disabled]
        if later:
            self.focus(later[0])

    def _ask(self, confirming: bool) -> None:
        self._confirming = confirming
        self.focus(self.go_back if confirming else self.finish)

    def draw(self) -> str:
        so_far = self.exam.attempt()
        saved = so_far.answers
        for place, box in self.boxes.items():
            closed = so_far.handed_in or place in saved
            if closed:
                box.value = saved.get(place, "")
            box.disabled = closed
            reply = self._marked(place, so_far) if so_far.handed_in else self._unmarked(place, saved.get(place))
            self.forms[place[0]].reply(place[1], reply)
        for button in self.saves.values():
            button.disabled = all(self.boxes[place].disabled for place, its in self.saves.items() if its is button)
        show(self.finish, not so_far.handed_in and not self._confirming)
        for button in (self.go_back, self.confirm):
            show(button, not so_far.handed_in and self._confirming)
        return self._standing(so_far) + prose(self.exam.progress.problem)

    def _standing(self, so_far: Attempt) -> str:
        if so_far.handed_in:
            next_step = _SEND_IT if sys.platform == "emscripten" else ""
            score = Marks(self.exam.progress.records()).score(self.exam.assignment)
            return callout(f"<b>Finished: {score.words}.</b> {next_step}")
        saved = so_far.answers
        if not self._confirming:
            return f"Answers saved: {len(saved)} of {len(self.boxes)}."
        blank = [self._label(place) for place in self.boxes if place not in saved]
        missing = f"There is no saved answer to {listing(blank, 'or')}." if blank else "Every part has an answer."
        if any(box.value.strip() for place, box in self.boxes.items() if place not in saved):
            missing += " An answer in a box counts only once you press <b>Save answer</b>."
        return callout(f"<b>Finish now?</b> {missing} You cannot answer anything afterwards.")

    def _label(self, place: Place) -> str:
        number, index = place
        return f"{number + 1}{feedback.part_label(self.exam.exercises[number], index).strip()}"

    def _question(self, place: Place) -> Prompted:
        return self.exam.exercises[place[0]].questions[place[1]]

    def _unmarked(self, place: Place, typed: str | None) -> str:
        if typed is None:
            return callout(prose(self._unread[place]), GREY) if place in self._unread else ""
        question = self._question(place)
        # It is read afresh, because the marker takes whichever sense of an idiom is right.
        echo = feedback.echo_html(read(typed, question.kind), False) if isinstance(question, Question) else ""
        return callout(f"{echo}<div>Saved.</div>", GREY)

    def _marked(self, place: Place, so_far: Attempt) -> str:
        question, work = self._question(place), so_far.works[place[0]]
        verdict = work.parts[place[1]].verdict if work else None
        if verdict is not None and verdict.followed:
            verdict = replace(verdict, message="Right method. It carries a slip from an earlier part.")
        said = callout("Not answered.", GREY) if verdict is None else feedback.verdict_html(verdict)
        marks = f"<div><b>{question.marks if verdict else 0} of {counted(question.marks, 'mark')}</b></div>"
        return marks + said + callout(feedback.solution_html(question))
