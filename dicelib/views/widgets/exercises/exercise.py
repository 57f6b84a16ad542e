"""An exercise with answer boxes, hints and its worked solution."""

from functools import partial

import ipywidgets as widgets

from dicelib.maths.derivation import Derivation
from dicelib.practice.exercise import Exercise
from dicelib.practice.progress import MemoryStore, Progress, default_progress
from dicelib.practice.questions.marking import CORRECT, WRONG, Verdict
from dicelib.practice.questions.other_kinds import Choice
from dicelib.practice.questions.question import Prompted, Question
from dicelib.practice.questions.slips import step_questions
from dicelib.practice.work import ExerciseAttempt
from dicelib.text.errors import DiceError
from dicelib.text.words import counted
from dicelib.views import feedback
from dicelib.views.figures import gap_letter
from dicelib.views.markup import GREY, block, callout, passage
from dicelib.views.notation import prose
from dicelib.views.panel import Action, Panel, pane, refill, row, show
from dicelib.views.widgets.exercises.form import FRAME, Form, heading_html, worth_html

_TICKS = {CORRECT: "dl-right", WRONG: "dl-wrong", "followed": "dl-followed"}  # the signs in css/gaps.css


class ExercisePanel(Panel):
    """One exercise, picked up where the learner left it.

    Each part has its own Hint button, with the hints just below it. No button takes the place of one just pressed.
    """

    def __init__(
        self, exercise: Exercise, progress: Progress | None = None, assignment: str | None = None, number: int = 0
    ) -> None:
        """In an `assignment` the exercise has a `number`, shows its marks, and keeps to one variant."""
        super().__init__(f"Exercise: {exercise.title}", live=True)
        self.add_class(f"dl-exercise-{exercise.name}")
        self.layout.border_left, self.layout.padding = FRAME, "4px 0 6px 12px"
        self._first, self._number = exercise, number
        self.after_drawing: Action = lambda: None
        self.attempt = ExerciseAttempt(exercise, progress or default_progress(), assignment)
        self._heading, self._parts = pane(), widgets.VBox()
        self.solution = self.button("Show solution", self.attempt.reveal, once=True)
        move_on = "Try another" if exercise.given else "Start afresh"
        self.another = self.button(move_on, self._try_another, main=True, once=True)
        self.onward = self.another  # Practice puts its own button here
        self._build()
        self.lay_out(self._heading, self._parts, row(self.solution, self.another))

    @property
    def hint(self) -> widgets.Button:
        """The button for the next hint."""
        return self._hints[self.attempt.next_hint() or 0]

    def _build(self) -> None:
        """Make the controls for the current variant."""
        exercise, each = self.attempt.exercise, range(len(self.attempt.parts))
        self._heading.value = block(heading_html(exercise, self._number))
        self.form = Form(exercise, self._shows_marks(exercise))
        self.boxes = self.form.boxes
        self._shown = [""] * len(each)  # the answer that each reply speaks of
        labels = [f"Hint {gap_letter(i)}" if i in exercise.gaps else "Hint" for i in each]
        self._hints = [self.button(labels[i], partial(self.attempt.hint, i), once=True) for i in each]
        self._offers = [self.button("Try it in parts", partial(self._break_down, i), once=True) for i in each]
        self._breakdowns = [widgets.VBox() for _ in each]
        self._inputs = [self._ways_to_answer(i) for i in each]
        self._check_all = self.button("Check", self._check_gaps) if exercise.gaps else None
        if self.attempt.assignment:
            self.form.keep_drafts(self.attempt.assignment)
        for_gaps = [self._check_all, *(self._hints[i] for i in exercise.gaps)]
        answering = [[*self._inputs[i], self._hints[i]] for i in each]
        refill(self._parts, self.form.rows(for_gaps, answering, list(zip(self._offers, self._breakdowns, strict=True))))

    def _ways_to_answer(self, index: int) -> list[widgets.Widget]:
        """A button for each option; or a box with its button, which a gap shares with the rest of its figure."""
        question, check = self.attempt.exercise.questions[index], partial(self._check, index)
        if isinstance(question, Choice):
            return [self.button(key, partial(self._answer, index, key), once=True) for key in question.options]
        self.on_enter(box := self.boxes[index], check)
        return [box] if index in self.attempt.exercise.gaps else [box, self.button("Check", check)]

    def _check_gaps(self) -> None:
        filled = {i: typed for i in self.attempt.exercise.gaps if (typed := self.boxes[i].value).strip()}
        if not filled:
            raise DiceError("Type a number in a box on the figure first.")
        for i, typed in filled.items():
            self.attempt.answer(i, typed)

    def _shows_marks(self, exercise: Exercise) -> bool:
        return bool(self.attempt.assignment) or exercise.marks != len(exercise.questions)

    def _check(self, index: int) -> None:
        self._answer(index, self.boxes[index].value)

    def _answer(self, index: int, typed: str) -> None:
        if self.attempt.answer(index, typed):
            self._focus_after(index)

    def _focus_after(self, index: int) -> None:
        """Go to the next box that needs an answer, or to the way onward. Failing both, the panel takes the focus."""
        parts = self.attempt.parts
        waiting = [i for i in [*range(index + 1, len(parts)), *range(index)] if not parts[i].done]
        if waiting and waiting[0] in self.boxes:
            self.focus(self.boxes[waiting[0]])
        elif self.attempt.solved and self._first.given and not self.attempt.assignment:
            self.focus(self.onward)

    def _break_down(self, index: int) -> None:
        """Ask one part again, a step at a time. Only the answer to the whole is saved, and this counts as a hint."""
        exercise, question = self.attempt.exercise, self.attempt.exercise.questions[index]
        if (work := _working(question)) and not self._breakdowns[index].children:
            self.attempt.hint(index)
            steps = tuple(step_questions(work, chance=question.kind == "probability"))
            intro = "Work through these, then put your result in the box above."
            in_parts = Exercise(f"{exercise.name}-in-parts", 0, "One step at a time", intro, steps)
            self._breakdowns[index].children = [ExercisePanel(in_parts, Progress(store=MemoryStore()))]

    def _try_another(self) -> None:
        self.attempt.try_another()
        self._build()
        if 0 in self.boxes:
            self.focus(self.boxes[0])

    def redraw(self) -> None:
        super().redraw()
        self.after_drawing()

    def draw(self) -> str:
        attempt = self.attempt
        for index in range(len(attempt.parts)):
            self._draw_reply(index)
            self._draw_controls(index)
        if self._check_all:
            show(self._check_all, not all(attempt.parts[i].done for i in attempt.exercise.gaps))
        only_choices = all(isinstance(question, Choice) for question in attempt.exercise.questions)
        nothing_to_add = attempt.solved and only_choices
        show(self.solution, attempt.revealed or (attempt.next_hint() is None and not nothing_to_add))
        self.solution.disabled = attempt.revealed
        guessed_right = attempt.exercise.guess and attempt.solved and not attempt.helped
        may_move_on = self.onward is self.another and not guessed_right and not attempt.assignment
        show(self.another, (attempt.solved or attempt.revealed) and may_move_on)
        said = " ".join(filter(None, [_status(attempt), _earlier_success(attempt), prose(attempt.progress.problem)]))
        show(self.body, said)
        return said

    def _draw_reply(self, index: int) -> None:
        attempt = self.attempt
        question, part = attempt.exercise.questions[index], attempt.parts[index]
        reply = "".join(callout(f"<b>Hint.</b> {passage(hint)}", GREY) for hint in question.hints[: part.hints])
        if part.verdict is not None:
            reply += feedback.verdict_html(part.verdict, isinstance(question, Question) and not question.worked_out)
        if attempt.revealed:
            reply += callout(feedback.solution_html(question))
        if index in attempt.exercise.gaps:
            _tick(self.boxes[index], part.verdict)
            if part.done and not attempt.revealed:  # a tick is enough for a right one
                reply = ""
        self.form.reply(index, reply)

    def _draw_controls(self, index: int) -> None:
        attempt = self.attempt
        question, part = attempt.exercise.questions[index], attempt.parts[index]
        if index in self.boxes and (part.done or part.typed != self._shown[index]):  # perhaps from another page
            self.boxes[index].value = self._shown[index] = part.typed
        for control in self._inputs[index]:
            control.disabled = part.done
            if isinstance(question, Choice):
                control.button_style = "info" if control.description == part.typed else ""
        show(self._hints[index], question.hints and not part.done)
        self._hints[index].disabled = attempt.revealed or not attempt.has_hint(index)
        is_stuck = part.verdict is not None and part.verdict.status == WRONG and not attempt.revealed
        show(self._offers[index], is_stuck and _working(question) and not self._breakdowns[index].children)
        show(self._breakdowns[index], self._breakdowns[index].children and not part.done)

    def still(self) -> str:
        """The questions alone, so that a saved notebook holds no answers and no one's progress."""
        first, parts = self._first, ""
        for i in range(len(first.questions)):
            if feedback.needs_prompt(first, i):
                parts += feedback.prompt_html(first, i) + (worth_html(first, i) if self._shows_marks(first) else "")
        heading = heading_html(first, without_gaps=False)
        return f'<div style="border-left:{FRAME};padding:4px 0 6px 12px">{heading}{parts}</div>'


def _tick(box: widgets.Text, verdict: Verdict | None) -> None:
    """Put a tick or a cross on a gap's box, or an arrow if it is right only given an earlier slip."""
    status = "" if verdict is None else "followed" if verdict.followed else verdict.status
    for its_status, name in _TICKS.items():
        (box.add_class if status == its_status else box.remove_class)(name)


def _working(question: Prompted) -> Derivation | None:
    """The derivation that reaches a question's answer, if it has steps enough to be asked in parts."""
    work = question.solution
    if not isinstance(question, Question) or not isinstance(work, Derivation) or len(work.steps) < 2:
        return None
    is_a_chance = question.kind == "probability" and work.outcomes
    return work if question.answer == (work.probability if is_a_chance else work.result) else None


def _status(attempt: ExerciseAttempt) -> str:
    if attempt.solved:
        return "<b>Done, with the solution's help.</b>" if attempt.helped else "<b>Solved.</b>"
    if attempt.attempts and len(attempt.parts) > 1 and not (attempt.assignment and attempt.revealed):
        return f"{attempt.marks} of {attempt.exercise.marks} marks, after {counted(attempt.attempts, 'attempt')}."
    return ""


def _earlier_success(attempt: ExerciseAttempt) -> str:
    """What the report counts, where the variant on show does not tell it."""
    solved = attempt.solved_seeds()
    if not solved or (attempt.solved and not attempt.helped):
        return ""
    if attempt.exercise.seed in solved:
        return "✓ You have solved this before."
    return "✓ You have solved the lesson's version." if 0 in solved else "✓ You have solved this with other numbers."
