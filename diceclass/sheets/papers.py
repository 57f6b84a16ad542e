"""What goes on a worksheet: a lesson's exercises, an assignment's, or some chosen by name."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from dicelib.practice.course import Course
from dicelib.practice.files.entry import Entry
from dicelib.practice.files.form import LEVELS
from dicelib.practice.variants import Assignment
from dicelib.text.errors import DiceError, one_of, whole
from dicelib.text.words import listing, quoted


@dataclass(frozen=True)
class Paper:
    """Exercises to be printed together. Each pupil gets a sheet of them, with numbers of their own."""

    title: str
    entries: Sequence[Entry]
    lesson: int | None = None
    assignment: Assignment | None = None
    compact: bool = False  # it is a lesson's core, which fits on two pages


def papers_for(
    course: Course, lessons: Sequence[str], levels: Sequence[str], assignments: Sequence[str], exercises: Sequence[str]
) -> list[Paper]:
    """The papers that the command's options ask for."""
    if levels and not lessons:
        raise DiceError("--level and --all choose among a lesson's exercises, so give --lesson too.")
    papers = [lesson_paper(course, lesson, _items(levels)) for lesson in _lessons(course, lessons)]
    papers += [assignment_paper(course, name) for name in _items(assignments)]
    if _items(exercises):
        papers.append(chosen_paper(course, _items(exercises)))
    if not papers:
        raise DiceError("Say what to print, with --lesson, --assignment or --exercise.")
    return papers


def contents_of(course: Course) -> Iterator[str]:
    """Lines that give the name of everything that can be printed."""
    for topic, entries in course.topics().items():
        yield topic
        yield from (f"  {entry.name:<32} {entry.level:<10} {entry.title}" for entry in entries)
    yield from (f"Assignment {each.name}: {each.title}" for each in course.assignments.values())


def _items(options: Sequence[str]) -> list[str]:
    """Each item once, from options that may each hold several between commas."""
    items = (item.strip() for option in options for item in option.split(","))
    return list(dict.fromkeys(item for item in items if item))


def _lessons(course: Course, options: Sequence[str]) -> list[int]:
    """The lessons named by options such as 3, 1,2,7 or 1-7."""
    lessons: list[int] = []
    for item in _items(options):
        ends = [end.strip() for end in item.replace("–", "-").split("-")]
        if len(ends) > 2 or not all(end.isdecimal() and len(end) < 10 for end in ends):
            raise DiceError(f"--lesson takes numbers, as in 3 or 1,2,7 or 1-7, not {quoted(item)}.")
        first, last = _lesson(course, int(ends[0])), _lesson(course, int(ends[-1]))
        if first > last:
            raise DiceError(f"Put the earlier lesson first, as in --lesson {last}-{first}.")
        lessons += [lesson for lesson in course.lessons if first <= lesson <= last]
    return list(dict.fromkeys(lessons))


def _lesson(course: Course, lesson: int) -> int:
    if whole(lesson, "The lesson", 1, max(course.lessons)) not in course.lessons:
        raise DiceError(f"Lesson {lesson} has no exercises.")
    return lesson


def lesson_paper(course: Course, lesson: int, levels: Sequence[str] = ()) -> Paper:
    """A lesson's core exercises or, given some levels, all of its exercises at those."""
    title = f"Lesson {lesson}: {course.lessons[lesson]}"
    entries = [entry for entry in course.entries.values() if entry.lesson == lesson and not entry.guess]
    if not levels:
        return Paper(title, [entry for entry in entries if entry.core], lesson, compact=True)
    chosen = {one_of(level, LEVELS, "level") for level in levels}
    if len(chosen) < len(LEVELS):
        title += f" ({listing([level for level in LEVELS if level in chosen])})"
    return Paper(title, [entry for entry in entries if entry.level in chosen], lesson)


def assignment_paper(course: Course, name: str) -> Paper:
    """Homework or a test."""
    if not course.assignments and not course.faults:
        raise DiceError("There are no assignments here. Name your course folder, as in --course my-course.")
    assignment = course.assignment(name)
    return Paper(assignment.title, [course.entry(each) for each in assignment.exercises], assignment=assignment)


def chosen_paper(course: Course, names: Sequence[str]) -> Paper:
    """These exercises, in this order, without any that a fault has kept out of the course."""
    faulty = {fault.exercise for fault in course.faults} - set(course.entries)
    entries = [course.entry(name) for name in names if name not in faulty]
    return Paper("Exercises", list({entry.name: entry for entry in entries}.values()))
