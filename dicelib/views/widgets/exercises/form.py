"""An exercise as a form to fill in, for practice and for a test alike."""

from collections.abc import Sequence

import ipywidgets as widgets

from dicelib.practice.exercise import Exercise
from dicelib.practice.questions.other_kinds import Choice
from dicelib.text.words import counted
from dicelib.views import feedback
from dicelib.views.figures import GAP_WIDTH, SCALE, drawn, gap_letter
from dicelib.views.markup import BLUE, styles
from dicelib.views.notation import prose
from dicelib.views.panel import fill, pane, row, text_box

FRAME = f"4px solid {BLUE}"
_EXAMPLES = {
    "count": "a number or a calculation",
    "number": "a number or a calculation",
    "probability": "a fraction, decimal or %",
    "formula": "a formula",
    "payouts": "three numbers, as in 1, 2, 3",
}
Controls = Sequence[widgets.Widget]


class Form:
    """A box and a reply for each part. The panel that owns them adds the buttons, and a way to answer a choice."""

    def __init__(self, exercise: Exercise, with_marks: bool) -> None:
        self.exercise, self._with_marks = exercise, with_marks
        self.replies = [pane(live=True) for _ in exercise.questions]
        self.boxes: dict[int, widgets.Text | widgets.Dropdown] = {
            i: text_box("Answer", _EXAMPLES[question.kind], width=340)
            for i, question in enumerate(exercise.questions)
            if not isinstance(question, Choice)
        }

    def rows(self, for_gaps: Controls, answering: Sequence[Controls], beneath: Sequence[Controls] = ()) -> Controls:
        """Any figure with gaps, and then each other part with the controls for `answering` it. Each has its reply."""
        exercise, rows = self.exercise, []
        if exercise.gaps:
            worded = [i for i in exercise.gaps if feedback.needs_prompt(exercise, i)]
            words = "".join(feedback.prompt_html(exercise, i) for i in worded)
            rows += [self._figure(), pane(words + self._worth(*exercise.gaps)), row(*for_gaps)]
        for i, reply in enumerate(self.replies):
            if i not in exercise.gaps:
                rows += [pane(feedback.prompt_html(exercise, i) + self._worth(i)), row(*answering[i])]
            rows += [reply, *(beneath[i] if beneath else ())]
        return rows

    def _worth(self, *parts: int) -> str:
        return worth_html(self.exercise, *parts) if self._with_marks else ""

    def _figure(self) -> widgets.Box:
        """The drawing and its boxes share one cell of a grid. Margins in per cent keep each box on its gap."""
        canvas = drawn(next(figure for figure in self.exercise.figures if figure.gaps()))
        height = 40  # enough for a finger, and to cover the drawn gap
        for part, (x, y) in canvas.gaps.items():
            box = self.boxes[part].add_class("dl-gap").add_class(f"dl-part-{part}")
            box.placeholder, box.description = gap_letter(part), f"{gap_letter(part)} {self.exercise.gaps[part]}"
            left, top, width = (f"{length / canvas.width:.2%}" for length in (x - GAP_WIDTH / 2, y, GAP_WIDTH))
            box.layout.width, box.layout.height, box.layout.grid_area = width, f"{height}px", "1 / 1"
            box.layout.margin = f"calc({top} - {height / 2}px) 0 0 {left}"
        under = {"grid_area": "1 / 1", "margin": "0", "min_width": "0"}
        size = {"width": f"{round(canvas.width * SCALE)}px", "max_width": "100%", "margin": "8px 0"}
        grid = {"display": "grid", "grid_template_columns": "100%", "overflow": "visible"}
        picture = widgets.HTML(styles("gaps") + canvas.image(), layout=under)
        boxes = [self.boxes[part] for part in sorted(canvas.gaps)]
        return widgets.Box([picture, *boxes], layout=size | grid).add_class("dl-gaps")

    def reply(self, index: int, html: str) -> None:
        """Say something about one part, or nothing. A reply to a gap says which gap it is."""
        if html and index in self.exercise.gaps:
            html = f"<div><b>{gap_letter(index)}</b> {prose(self.exercise.gaps[index])}</div>{html}"
        fill(self.replies[index], html)

    def keep_drafts(self, assignment: str) -> None:
        """Have the website keep what is typed in the boxes through a reload, and ask about it on handing in."""
        for index, box in self.boxes.items():
            box.add_class(f"dl-draft:{assignment}/{self.exercise.name}/{index}")


def heading_html(exercise: Exercise, number: int = 0, without_gaps: bool = True) -> str:
    """The title, with any number and any level above practice, and then the introduction."""
    sign = f"{number}." if number else "✎"
    level = "" if exercise.level == "practice" else f" <i>({prose(exercise.level)})</i>"
    intro = feedback.intro_html(exercise, without_gaps=without_gaps)
    return f"<div><b>{sign} {prose(exercise.title)}</b>{level}</div>{intro}"


def worth_html(exercise: Exercise, *parts: int) -> str:
    """What some parts are worth together."""
    return f"<div><small>[{counted(sum(exercise.questions[i].marks for i in parts), 'mark')}]</small></div>"
