"""The class report as a widget with charts, for teacher.ipynb."""

from dataclasses import replace
from pathlib import Path

from dicelib.classroom.class_list import read_class
from dicelib.classroom.folders import course_near, opened_course
from dicelib.classroom.pupils import AFTER_HINTS, AFTER_RETRIES, FIRST_TIME, NOT_YET
from dicelib.classroom.report import CAVEAT, Report, read_date, read_report
from dicelib.maths.table import Table
from dicelib.views.charts.bar_charts import ranking_chart
from dicelib.views.markup import GREY, ORANGE, callout, folded, html
from dicelib.views.notation import prose
from dicelib.views.panel import Panel, menu, row, text_box

_ALL_WORK = ("All work", "")
_SIGNS = {FIRST_TIME: "✓", AFTER_RETRIES: "✓ r", AFTER_HINTS: "✓ h", NOT_YET: "…"}


class ClassReport(Panel):
    """Who has solved what, the hardest exercises and the commonest mistakes, for a folder of progress files."""

    def __init__(
        self, folder: str = "progress", *, course: str = "", assignment: str = "", since: str = "", pupils: str = ""
    ) -> None:
        super().__init__("Class report")
        self.folder = text_box("Folder", "such as progress", folder, 420)
        self.course = text_box("Course", "only if it is not found", course)
        self.assignment = menu("Assignment", [(assignment, assignment) if assignment else _ALL_WORK])
        self.since = text_box("Since", "such as 2027-02-01", since, 220)
        self.pupils = text_box("Class list", "such as class.csv", pupils)
        self.watch(self.folder, self.course, self.pupils, self.assignment, self.since)
        self.children = (
            row(self.folder, self.course, self.pupils),
            row(self.assignment, self.since, self.button("Refresh", lambda: None, main=True)),
            self.problem,
            self.body,
        )
        self.act()

    def draw(self) -> str:
        self.body.value, self.chart = "", None
        folder = _path(self.folder.value)
        course = _path(self.course.value) if self.course.value.strip() else None
        self._list_assignments(course or course_near(folder))
        since = read_date(self.since.value) if self.since.value.strip() else None
        pupils = read_class(_path(self.pupils.value)) if self.pupils.value.strip() else None
        report = read_report(folder, course=course, assignment=self.assignment.value, since=since, pupils=pupils or ())
        parts = [callout(prose(pupils.describe()), GREY)] if pupils else []
        parts += [callout(prose(note), ORANGE) for note in report.notes]
        parts += map(html, report.overview())
        parts += [folded(f"{prose(table.title)}, pupil by pupil", html(table)) for table in _topics(report)]
        parts += [self._ranking(report.hardest(), "Pupils who struggled")]
        parts += [self._ranking(report.mistakes(), "Pupils who made it")]
        parts += [callout(prose(advice)) for advice in report.advice()]
        return "".join(parts) + callout(CAVEAT, GREY)

    def _ranking(self, table: Table, measure: str) -> str:
        """A chart of a table's first two columns, which takes its title, above the table."""
        counts = [(str(cells[0]), int(str(cells[1]))) for cells in table.rows]
        if not counts:
            return ""
        return self.picture(ranking_chart(table.title, table.headings[0], measure, counts)) + html(
            replace(table, title="")
        )

    def _list_assignments(self, folder: Path | None) -> None:
        """Offer this course's assignments, keeping the choice if it is among them."""
        with opened_course(folder) as course:
            options = (_ALL_WORK, *((each.title, each.name) for each in course.assignments.values()))
        if options != self.assignment.options:
            chosen = self.assignment.value
            self.assignment.options = options
            self.assignment.value = chosen if chosen in course.assignments else ""

    def still(self) -> str:
        return self.problem.value or self.body.value


def _path(typed: str) -> Path:
    return Path(typed.strip(' "') or ".").expanduser()


def _topics(report: Report) -> list[Table]:
    """A table for each lesson or topic begun, with a sign for how each pupil did in each exercise."""
    tables = []
    begun = report.exercises()
    key = "; ".join(f"{sign} {outcome}" for outcome, sign in _SIGNS.items())
    for topic, entries in report.course.topics().items():
        if tried := [entry for entry in entries if entry.name in begun]:
            rows = [
                [pupil.name, *(_SIGNS.get(pupil.outcomes.get(entry.name, ""), "") for entry in tried)]
                for pupil in report.pupils
            ]
            tables.append(Table(topic, ["Pupil", *(entry.title for entry in tried)], rows, note=key))
    return tables
