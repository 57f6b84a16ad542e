"""What goes on a worksheet: a lesson's exercises, an assignment's, or some chosen by name."""

import re
from collections.abc import Sequence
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
    numbers = (lesson for item in lessons for lesson in _lessons(course, item))
    papers = [lesson_paper(course, lesson, levels) for lesson in dict.fromkeys(numbers)]
    papers += [assignment_paper(course, name) for name in dict.fromkeys(assignments)]
    if exercises:
        papers.append(chosen_paper(course, exercises))
    if not papers:
        raise DiceError("Say what to print, with --lesson, --assignment or --exercise.")
    return papers


def _lessons(course: Course, item: str) -> list[int]:
    """The lessons named by an item such as 3 or 1-7."""
    if not (ends := re.fullmatch(r"(\d{1,9})(?: *[-–] *(\d{1,9}))?", item)):
        raise DiceError(f"--lesson takes numbers, as in 3 or 1,2,7 or 1-7, not {quoted(item)}.")
    first = int(ends[1])
    last = int(ends[2] or ends[1])
    for lesson in (first, last):
        if whole(lesson, "The lesson", 1, max(course.lessons)) not in course.lessons:
            raise DiceError(f"Lesson {lesson} has no exercises.")
    if first > last:
        raise DiceError(f"Put the earlier lesson first, as in --lesson {last}-{first}.")
    return [lesson for lesson in course.lessons if first <= lesson <= last]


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
