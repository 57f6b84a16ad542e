"""What a folder of progress files says about a class."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime
from pathlib import Path

from dicelib.classroom.folders import course_near, is_site, opened_course, site_progress
from dicelib.classroom.hand_ins import Search
from dicelib.classroom.pupils import OUTCOMES, Pupil
from dicelib.classroom.register import missing, namesakes, strangers
from dicelib.classroom.spreadsheet import write_spreadsheet
from dicelib.maths.table import Table
from dicelib.practice.course import Course, mistake_advice
from dicelib.practice.learners import tidy
from dicelib.practice.variants import Assignment
from dicelib.text.errors import DiceError
from dicelib.text.words import counted, listing, quoted

CAVEAT = "This is practice feedback, not a secure exam: a name proves little, and files can be edited."
_NAME_THE_COURSE = "Say which course folder or built site this work belongs to (--course)."
_CSV_START = ["Pupil", "Exercises solved", "Exercises tried", "Wrong answers", "Commonest mistake"]
_MARKS = ["Marks", "Out of", "Handed in"]
_DATE_FORMS = ("%Y %m %d", "%d %m %Y", "%m %d %Y", "%d %B %Y", "%d %b %Y", "%B %d %Y", "%b %d %Y")


@dataclass(frozen=True)
class Report:
    """A class's work, and notes on how it was read."""

    pupils: list[Pupil]
    notes: list[str]
    course: Course
    assignment: Assignment | None

    def exercises(self) -> list[str]:
        """The assignment's exercises, or else every one that anyone tried, in the order of the course."""
        if self.assignment:
            return list(self.assignment.exercises)
        tried = {name for pupil in self.pupils for name in pupil.work}
        known = self.course.entries
        return [name for name in known if name in tried] + sorted(tried - set(known))

    def overview(self) -> list[Table]:
        """The tables that have a row for each pupil, and the assignment's exercises if there is one."""
        return [self.marks(), self.set_exercises(), self.how()] if self.assignment else [self.who(), self.how()]

    def who(self) -> Table:
        """A row for each pupil, with what they have solved in each lesson or topic."""
        begun = set(self.exercises())
        columns = []
        sets = []
        for topic, entries in self.course.topics().items():
            if begun & (names := {entry.name for entry in entries}):
                columns.append(tidy(topic) if entries[0].lesson is None else f"L{entries[0].lesson}")
                sets.append(names)
        rows = []
        for pupil in self.pupils:
            scores = [pupil.marks.score(names) for names in sets]
            name, *figures, mistake = pupil.summary()
            rows.append([name, *figures, *(f"{score.earned}/{score.out_of}" for score in scores), mistake])
        return Table("Who has solved what", ["Pupil", "Solved", "Tried", "Wrong", *columns, "Commonest mistake"], rows)

    def how(self) -> Table:
        """How many exercises each pupil got right first time, after retries, and after hints."""
        rows = [[pupil.name, *map(list(pupil.outcomes.values()).count, OUTCOMES)] for pupil in self.pupils]
        return Table("How they got there", ["Pupil", *map(str.capitalize, OUTCOMES)], rows)

    def marks(self) -> Table:
        """Each pupil's marks in the assignment. An exercise that they have not begun is blank."""
        questions = [f"Q{place}" for place, _ in enumerate(self.exercises(), 1)]
        rows = [[pupil.name, *pupil.assignment_marks()] for pupil in self.pupils]
        title = f"Marks: {tidy(self.assignment.title)}" if self.assignment else "Marks"
        return Table(title, ["Pupil", *_MARKS, *questions], rows)

    def set_exercises(self) -> Table:
        """What Q1, Q2 and so on stand for, and how the class did on each."""
        rows = []
        for place, name in enumerate(self.exercises(), 1):
            outcomes = [pupil.outcomes.get(name) for pupil in self.pupils]
            entry = self.course.entry(name)
            rows.append([f"Q{place}. {tidy(entry.title)}", entry.variant(0).marks, *map(outcomes.count, OUTCOMES)])
        return Table("The exercises", ["Exercise", "Out of", *map(str.capitalize, OUTCOMES)], rows)

    def hardest(self) -> Table:
        """The ten exercises that most pupils got wrong or left unsolved."""
        rows = []
        for name in self.exercises():
            work = [pupil.work[name] for pupil in self.pupils if name in pupil.work]
            struggled = sum(bool(s.wrong) or not s.solved for s in work)
            solved = sum(s.solved for s in work)
            rows.append((title_of(name, self.course), struggled, len(work), solved, sum(s.wrong for s in work)))
        ranked = sorted((row for row in rows if row[1]), key=lambda row: (-row[1], row[3] - row[2], -row[4]))
        return Table("Hardest exercises", ("Exercise", "Struggled", "Tried", "Solved", "Wrong answers"), ranked[:10])

    def mistakes(self) -> Table:
        """The ten mistakes made by the most pupils, and where each is made most."""
        rows = []
        for mistake, times in sum((pupil.marks.mistakes for pupil in self.pupils), Counter[str]()).items():
            where = Counter[str]()
            for name, standing in (item for pupil in self.pupils for item in pupil.work.items()):
                where[name] += standing.mistakes[mistake]
            pupils = sum(mistake in pupil.marks.mistakes for pupil in self.pupils)
            rows.append((tidy(mistake), pupils, times, title_of(where.most_common(1)[0][0], self.course)))
        ranked = sorted(rows, key=lambda row: (-row[1], -row[2]))[:10]
        return Table("What to teach again", ("Mistake", "Pupils", "Times", "Mostly in"), ranked)

    def advice(self) -> list[str]:
        """What to do about the three commonest mistakes, where the catalogue says."""
        names = [str(row[0]) for row in self.mistakes().rows[:3]]
        return [f"{name[0].upper()}{name[1:]}: {advice}" for name in names if (advice := mistake_advice(name))]

    def write_csv(self, path: Path) -> None:
        """A row for each pupil and a column for each exercise: a workbook if the name ends .xlsx, and otherwise CSV."""
        names = self.exercises()
        outcomes = [[pupil.name, *(pupil.outcomes.get(name, "") for name in names)] for pupil in self.pupils]
        each = Table("Exercise by exercise", ["Pupil", *(title_of(name, self.course) for name in names)], outcomes)
        sheets = {"Pupils": self._everything()}
        if self.assignment:
            sheets |= {"Marks": self.marks(), "Exercises": self.set_exercises()}
        for table in (each, self.how(), self.hardest(), self.mistakes()):
            sheets[table.title] = table
        write_spreadsheet(sheets, path)

    def _everything(self) -> Table:
        """Each pupil's summary, then every exercise and prediction, then any assignment's marks."""
        names = self.exercises()
        rows = []
        names += sorted({name for pupil in self.pupils for name in pupil.marks.predictions} - set(names))
        for pupil in self.pupils:
            solved = pupil.marks.predictions | {name: standing.solved for name, standing in pupil.work.items()}
            states = ["" if name not in solved else "solved" if solved[name] else "tried" for name in names]
            rows.append([*pupil.summary(), *states, *pupil.assignment_marks()])
        marks = [*_MARKS, *(str(row[0]) for row in self.set_exercises().rows)] if self.assignment else []
        return Table("", [*_CSV_START, *map(tidy, names), *marks], rows)


def title_of(exercise: str, course: Course) -> str:
    """An exercise's title and lesson, or its name if the course does not have it."""
    if entry := course.entries.get(exercise):
        return tidy(entry.title if entry.lesson is None else f"L{entry.lesson} {entry.title}")
    return tidy(exercise)


def read_report(
    folder: Path,
    *,
    course: Path | None = None,
    assignment: str | None = None,
    since: date | None = None,
    pupils: Sequence[str] = (),
) -> Report:
    """Read every progress file in a folder, or beside a built site. A pupil with several files is listed once.

    `pupils` is a class list. Everyone on it has a row, even if they have done nothing.
    """
    search = _search(folder)
    if not (search.pupils or pupils):
        raise DiceError(" ".join([f"There is no progress to report in {folder}.", *search.notes]))
    names = sorted([*search.pupils, *missing(pupils, search.pupils)], key=str.casefold)
    with opened_course(course or course_near(folder)) as questions:
        if assignment and not (questions.assignments or questions.faults):
            raise DiceError(f"I have found no assignments. {_NAME_THE_COURSE}")
        chosen = questions.assignment(assignment) if assignment else None
        rows = [Pupil(name, search.pupils.get(name, []), chosen, since) for name in names]
    notes = [*_notes_on_list(pupils, search.pupils, rows, bool(chosen or since)), *search.notes]
    return Report(rows, [*notes, *_notes_on_what_counts(rows, questions, chosen, since)], questions, chosen)


def _search(folder: Path) -> Search:
    if not folder.is_dir():
        raise DiceError(f"There is no folder called {folder}.")
    if not is_site(folder):
        return Search(folder)
    if not (work := site_progress(folder)).is_dir():
        raise DiceError(f"{folder} has not been served here. Name a folder of files that were handed in.")
    search = Search(work)
    search.notes.append(f"The work on this site is read from {work}. Put any handed-in files there too.")
    return search


def _notes_on_list(listed: Sequence[str], found: Iterable[str], rows: list[Pupil], is_partial: bool) -> Iterator[str]:
    """In a report on all work, a test's answers and real throws are work too, though the tables leave them out."""
    active = [row.name for row in rows if row.work]
    if not is_partial:
        active = [row.name for row in rows if any(record["event"] != "name" for record in row.marks.records)]
    if idle := missing(listed, active):
        yield f"Nothing done, as far as this report counts, by {len(idle)} of the class: {'; '.join(idle)}."
    if listed:
        yield from strangers(listed, list(found))
        yield from (f"{name} is on the class list more than once, and has one row." for name in namesakes(listed))


def _notes_on_what_counts(
    rows: list[Pupil], course: Course, chosen: Assignment | None, since: date | None
) -> Iterator[str]:
    yield from map(str, course.faults)
    if since:
        whole = ", except in the marks, which are for the whole assignment" if chosen else ""
        yield f"Only work on or after {_in_words(since)} is counted{whole}."
    begun = {tidy(record["assignment"]) for row in rows for record in row.marks.records if "assignment" in record}
    if begun and not chosen:
        how = f"For the marks in {listing(sorted(begun), 'or')}, choose that assignment (--assignment)."
        yield f"{how} A test's answers count here only once it is finished."
    # A lone Question in a notebook is saved as own-..., and is rightly in no question file.
    tried = {name for row in rows for name in row.work if not name.startswith("own-")}
    if unknown := sorted(map(tidy, tried - set(course.entries))):
        lacking = f"{counted(len(unknown), 'exercise')}, such as {listing(unknown[:3])}"
        yield f"I have no question file for {lacking}. {_NAME_THE_COURSE}"


def read_date(text: str) -> date:
    """The one date that the text can mean. Where the day and the month could be either way round, it asks."""
    plain = " ".join(re.sub(r"[-/.,]|(?<=\d)(?:st|nd|rd|th)\b", " ", text).split())
    readings = set()
    for form in _DATE_FORMS:
        with suppress(ValueError):
            readings.add(datetime.strptime(plain, form).date())
    if not readings:
        raise DiceError(f"I cannot read {quoted(text)} as a date. Write it like 2027-02-01 or 1 February 2027.")
    if len(readings) > 1:
        first, second = sorted(readings)
        raise DiceError(f"Is {quoted(text)} {_in_words(first)} or {_in_words(second)}? Write {first} or {second}.")
    return readings.pop()


def _in_words(day: date) -> str:
    return f"{day.day} {day:%B %Y}"
