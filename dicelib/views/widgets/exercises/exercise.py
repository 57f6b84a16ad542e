"""An exercise with answer boxes, hints and its worked solution."""

from collections.abc import Callable
from functools import partial

import ipywidgets as widgets

from dicelib.maths.derivation import Derivation
from dicelib.practice.exercise import Exercise
from dicelib.practice.progress import MemoryStore, Progress, default_progress
from dicelib.practice.questions.marking import WRONG
from dicelib.practice.questions.other_kinds import Choice
from dicelib.practice.questions.question import Prompted, Question
from dicelib.practice.questions.slips import step_questions
from dicelib.practice.work import ExerciseAttempt
from dicelib.text.errors import DiceError
from dicelib.text.words import counted
from dicelib.views import feedback
from dicelib.views.figures.canvas import gap_letter
from dicelib.views.markup import BLUE, GREY, block, callout, passage
from dicelib.views.notation import prose
from dicelib.views.panel import Panel, close_all, fill, row, show, text_box
from dicelib.views.widgets.exercises.gaps import GapBoxes, gap_heading, mark_gap

_EXAMPLES = {
    "count": "a number or a calculation",
    "number": "a number or a calculation",
    "probability": "a fraction, decimal or %",
    "formula": "a formula",
    "payouts": "three numbers, as in 1, 2, 3",
}
FRAME = f"4px solid {BLUE}"


class ExercisePanel(Panel):
    """One exercise, picked up where the learner left it.

    Each part has its own Hint button, with the hints just below it. No button takes the place of one just pressed.
    """

    def __init__(
        self, exercise: Exercise, progress: Progress | None = None, assignment: str | None = None, number: int = 0
    ) -> None:
        """In an `assignment` the exercise has a `number`, shows its marks, and keeps to one variant."""
        super().__init__(f"Exercise: {exercise.title}")
        self.add_class(f"dl-exercise-{exercise.name}")
        self.body.add_class("dl-live")
        self.layout.border_left, self.layout.padding = FRAME, "4px 0 6px 12px"
        self._first, self._number = exercise, number
        self.after_drawing: Callable[[], object] = lambda: None
        self.attempt = ExerciseAttempt(exercise, progress or default_progress(), assignment)
        self._heading, self._parts = widgets.HTML(), widgets.VBox()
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
        exercise, old = self.attempt.exercise, self._parts.children
        self._heading.value = block(heading_html(exercise, self._number))
        self.boxes: dict[int, widgets.Text] = {}
        self._inputs: dict[int, list[widgets.Widget]] = {}
        self._hints: list[widgets.Button] = []
        self._offers: list[widgets.Button] = []
        self._breakdowns = [widgets.VBox() for _ in exercise.questions]
        self._replies = [widgets.HTML().add_class("dl-live") for _ in exercise.questions]
        self._shown = ["" for _ in exercise.questions]  # the answer that each reply speaks of
        for i in range(len(exercise.questions)):
            label = f"Hint {gap_letter(i)}" if i in exercise.gaps else "Hint"
            self._hints.append(self.button(label, partial(self.attempt.hint, i), once=True))
            self._offers.append(self.button("Try it in parts", partial(self._break_down, i), once=True))
        children = self._figure(exercise) if exercise.gaps else []
        for i in range(len(exercise.questions)):
            children += [] if i in exercise.gaps else self._question(exercise, i)
            children += [self._replies[i], self._offers[i], self._breakdowns[i]]
        for i, box in self.boxes.items():
            self.on_enter(box, partial(self._check, i))
            if self.attempt.assignment:
                keep_draft(box, self.attempt.assignment, exercise, i)
        self._parts.children = children
        close_all(old)

    def _question(self, exercise: Exercise, index: int) -> list[widgets.Widget]:
        """One part's words, and its controls."""
        question = exercise.questions[index]
        if isinstance(question, Choice):
            inputs = [self.button(key, partial(self._answer, index, key), once=True) for key in question.options]
        else:
            self.boxes[index] = answer_box(question)
            inputs = [self.boxes[index], self.button("Check", partial(self._check, index))]
        self._inputs[index] = inputs
        return [widgets.HTML(block(self._prompt(exercise, index))), row(*inputs, self._hints[index])]

    def _figure(self, exercise: Exercise) -> list[widgets.Widget]:
        """The figure with its boxes, and one button that checks them all."""
        figure = GapBoxes(exercise)
        self.boxes |= figure.boxes
        self._inputs |= {i: [box] for i, box in figure.boxes.items()}
        self._check_all = self.button("Check", self._check_gaps)
        words = widgets.HTML(block(gap_prompts_html(exercise, self._shows_marks(exercise))))
        return [figure, words, row(self._check_all, *(self._hints[i] for i in exercise.gaps))]

    def _check_gaps(self) -> None:
        filled = {i: typed for i in self.attempt.exercise.gaps if (typed := self.boxes[i].value).strip()}
        if not filled:
            raise DiceError("Type a number in a box on the figure first.")
        for i, typed in filled.items():
            self.attempt.answer(i, typed)

    def _shows_marks(self, exercise: Exercise) -> bool:
        return bool(self.attempt.assignment) or exercise.marks != len(exercise.questions)

    def _prompt(self, exercise: Exercise, index: int) -> str:
        return (marked_prompt_html if self._shows_marks(exercise) else feedback.prompt_html)(exercise, index)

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
            self._draw_part(index)
        if attempt.exercise.gaps:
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

    def _draw_part(self, index: int) -> None:
        attempt = self.attempt
        question, part = attempt.exercise.questions[index], attempt.parts[index]
        reply = "".join(callout(f"<b>Hint.</b> {passage(hint)}", GREY) for hint in question.hints[: part.hints])
        if part.verdict is not None:
            reply += feedback.verdict_html(part.verdict, isinstance(question, Question) and not question.worked_out)
        if attempt.revealed:
            reply += callout(feedback.solution_html(question))
        if index in attempt.exercise.gaps:
            mark_gap(self.boxes[index], part.verdict)
            has_more_to_say = reply and (attempt.revealed or not part.done)  # a tick is enough for a right one
            reply = gap_heading(attempt.exercise, index) + reply if has_more_to_say else ""
        fill(self._replies[index], reply)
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
        first = self._first
        parts = "".join(self._prompt(first, i) for i in range(len(first.questions)) if feedback.needs_prompt(first, i))
        heading = heading_html(first, without_gaps=False)
        return f'<div style="border-left:{FRAME};padding:4px 0 6px 12px">{heading}{parts}</div>'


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


def answer_box(question: Prompted) -> widgets.Text:
    """A box that says what sort of answer it wants."""
    return text_box("Answer", _EXAMPLES[question.kind], width=340)


def keep_draft(box: widgets.DOMWidget, assignment: str, exercise: Exercise, index: int) -> None:
    """Have the website keep what is typed in a box through a reload, and ask about it on handing in."""
    box.add_class(f"dl-draft:{assignment}/{exercise.name}/{index}")


def heading_html(exercise: Exercise, number: int = 0, without_gaps: bool = True) -> str:
    """The title, with any number and any level above practice, and then the introduction."""
    sign = f"{number}." if number else "✎"
    level = "" if exercise.level == "practice" else f" <i>({prose(exercise.level)})</i>"
    intro = feedback.intro_html(exercise, without_gaps=without_gaps)
    return f"<div><b>{sign} {prose(exercise.title)}</b>{level}</div>{intro}"


def gap_prompts_html(exercise: Exercise, with_marks: bool) -> str:
    """The words of any gaps that have their own, and perhaps what the gaps are worth together."""
    words = "".join(feedback.prompt_html(exercise, i) for i in exercise.gaps if feedback.needs_prompt(exercise, i))
    worth = counted(sum(exercise.questions[i].marks for i in exercise.gaps), "mark")
    return f"{words}<div><small>[{worth}]</small></div>" if with_marks else words


def marked_prompt_html(exercise: Exercise, index: int) -> str:
    """One part's words, and what it is worth."""
    worth = counted(exercise.questions[index].marks, "mark")
    return f"{feedback.prompt_html(exercise, index)}<div><small>[{worth}]</small></div>"
