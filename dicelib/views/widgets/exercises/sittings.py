"""The contents for a learner in JupyterLab: which sittings are done, and where to carry on."""

from html import escape
from itertools import groupby

from dicelib.practice.course import current_course
from dicelib.practice.history import met_in_lessons
from dicelib.practice.marks import Marks
from dicelib.practice.progress import default_progress
from dicelib.practice.sittings import Sitting, sittings, where_to_carry_on
from dicelib.views.markup import BLUE, callout, folded
from dicelib.views.panel import Panel, row


def sitting_link(sitting: Sitting) -> str:
    """A link to a sitting, with its time."""
    style = f"color:var(--accent,var(--jp-content-link-color,{BLUE}));text-decoration:underline"
    time = f"{'optional, ' if sitting.optional else ''}{sitting.minutes} minutes"
    return f'<a href="{sitting.link}" style="{style}">{escape(sitting.title)}</a> ({time})'


class Sittings(Panel):
    """Each lesson's sittings, with a tick for those that are done."""

    def __init__(self) -> None:
        super().__init__("Sittings")
        self._progress = default_progress()
        self.lay_out(row(self.button("Refresh", None)))

    def draw(self) -> str:
        records = self._progress.records()
        solved = Marks(records).solved
        parts, topics = [], current_course().lessons
        if next_up := where_to_carry_on(solved, met_in_lessons(records)):
            parts.append(callout(f"<b>Carry on</b> with lesson {next_up.lesson}: {sitting_link(next_up)}"))
        for lesson, its_sittings in groupby(sittings(), lambda sitting: sitting.lesson):
            marks = [("✓" if each.is_done(solved) else "○", sitting_link(each)) for each in its_sittings]
            summary = f"{lesson}. {escape(topics.get(lesson, ''))} {' '.join(mark for mark, _ in marks)}"
            parts.append(folded(summary, "".join(f"<div>&emsp;{mark} {link}</div>" for mark, link in marks)))
        return "".join(parts) or "No lesson in this folder is divided into sittings."

    def still(self) -> str:
        return callout("This shows which sittings you have done, and where to carry on.")
