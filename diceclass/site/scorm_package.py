"""Building the zip that a learning management system (LMS) imports."""

import random
from collections.abc import Iterator
from dataclasses import asdict
from datetime import UTC, datetime, timedelta
from pathlib import Path
from urllib.parse import quote
from zipfile import ZIP_DEFLATED

from bs4 import BeautifulSoup

from diceclass.course.contents import assignments_in, lessons_in, pages_in
from diceclass.pages import render
from diceclass.site.browser.scorm.suspend import ROOM, packed
from diceclass.site.browser.scorm.unit import Unit
from diceclass.site.build import check_course, one_page_site
from diceclass.site.folder import fingerprint
from diceclass.site.notebooks import Lesson, read_lesson
from diceclass.site.python.packing import zipped
from dicelib.classroom.folders import opened_course
from dicelib.practice.course import QUESTIONS, Course, course_with
from dicelib.practice.learners import tidy
from dicelib.practice.progress import Record
from dicelib.practice.questions.marking import CORRECT, WRONG
from dicelib.text.errors import DiceError
from dicelib.text.saving import check_replaceable, write_private
from dicelib.text.words import listing, quoted

MOST_BYTES = 20 * 10**6
_SPARE = 400  # characters of suspend_data, for variants whose answers are longer than the first's


def lesson_page(course: Path, wanted: str) -> str:
    """The notebook of the lesson with this number, or with this name."""
    check_course(course)
    numbers = {name: str(int(name[:2])) for name in lessons_in(course) if name[:2].isdecimal()}
    plain = wanted.strip().removesuffix(".ipynb")
    found = [name for name, number in numbers.items() if plain in (number, name[:2], name.removesuffix(".ipynb"))]
    if len(found) > 1:
        raise DiceError(f"There is more than one lesson {plain}. Give its name: {listing(found, 'or')}.")
    if not found:
        known = f"Choose {listing(list(dict.fromkeys(numbers.values())), 'or')}." if numbers else "None is numbered."
        raise DiceError(f"There is no lesson {quoted(wanted)} in {course}. {known}")
    return found[0]


def assignment_page(course: Path, wanted: str) -> str:
    """The page of the assignment with this name."""
    check_course(course)
    questions = course_with(course / QUESTIONS)
    if not questions.assignments and not questions.faults:
        raise DiceError(f"There are no assignments in {course / QUESTIONS}.")
    return f"assignment-{questions.assignment(wanted).name}.ipynb"


def build_package(course: Path, page: str, out: Path) -> list[str]:
    """Write one page of the course as a SCORM 1.2 package. Returns a note of anything that a teacher should know."""
    check_replaceable(out)  # now, and not only after the wait
    lesson = read_lesson(course / page, {page: pages_in(course)[page]})
    if lesson.is_still:
        raise DiceError(f"{page} would not work in a browser, so it could earn no marks. {lesson.notes[0]}")
    unit = _unit(course, page, lesson)
    with opened_course(course) as questions:
        _check_fit(unit, questions)
        notes = [*lesson.notes, *_scoring(unit, questions)]
    site = one_page_site(course, page, lesson, asdict(unit))
    site["index.html"] = _staying_put(site["index.html"], lesson.page)
    details = {"identifier": fingerprint(page.encode())[:12], "title": tidy(lesson.title), "files": sorted(site)}
    site["imsmanifest.xml"] = render("site", "imsmanifest.xml", **details).encode()
    package = zipped(site, ZIP_DEFLATED)
    if len(package) >= MOST_BYTES:
        raise DiceError(
            f"The package would be {len(package) / 10**6:.1f} MB, and must be under {MOST_BYTES // 10**6} MB. "
            f"Make the pictures or data files of {page} smaller."
        )
    write_private({out: package})
    return notes


def _unit(course: Path, page: str, lesson: Lesson) -> Unit:
    if assignment := assignments_in(course).get(page):
        return Unit(assignment.name, assignment.exercises, is_assignment=True, is_test=assignment.test)
    return Unit(page.removesuffix(".ipynb"), tuple(lesson.tasks))


def _scoring(unit: Unit, questions: Course) -> list[str]:
    """What the score will mean."""
    out_of = unit.score([]).out_of
    if not out_of:
        return ["It has no exercises to mark, so it reports no score, and is complete once opened."]
    if not unit.is_assignment:
        return [f"The score is the percentage solved of its exercises ({out_of}, not counting predictions)."]
    guesses = [name for name in unit.exercises if questions.entry(name).guess]
    notes = [f"{name} is a prediction, but in an assignment it is marked like any other question." for name in guesses]
    return [*notes, f"The score is the percentage earned of its marks ({out_of})."]


def _check_fit(unit: Unit, questions: Course) -> None:
    """Raise a DiceError unless there is room for the most that is never dropped, done at the most scattered times."""
    rng, time = random.Random(0), datetime(2030, 1, 1, tzinfo=UTC)
    moves = [move for name in unit.exercises for move in _never_dropped(unit, name, questions, rng)]
    for move in moves:
        time += timedelta(days=rng.random())
        move["time"] = time.isoformat()
    if len(packed(unit, moves)) > ROOM - _SPARE:
        raise DiceError(
            f"{unit.name} asks so many questions that SCORM 1.2 might not have room to save a pupil's work. "
            "Split it in two."
        )


def _never_dropped(unit: Unit, name: str, questions: Course, rng: random.Random) -> Iterator[Record]:
    """An answer to each part of an exercise, its solution seen, and in a lesson its tick and its variant."""
    place = {"exercise": name, **({"assignment": unit.name} if unit.is_assignment else {"seed": rng.randrange(99)})}
    parts = questions.entry(name).variant(0).questions if name in questions.entries else ()
    for part, question in enumerate(parts):
        how = {} if unit.is_test else {"status": rng.choice([CORRECT, WRONG])}
        how |= rng.choice([{}, {"shortened": "yes"}])
        yield {"event": "answer", **place, "part": part, "typed": question.model_answer, **how}
    if not unit.is_test:
        yield {"event": "solution", **place}
    if not unit.is_assignment:
        yield {"event": "answer", **place, "seed": 0, "part": 0, "typed": "", "status": CORRECT, "solved": True}
        yield {"event": "another", **place, "origin": 0}


def _staying_put(html: bytes, page: str) -> bytes:
    """The page with no link that would replace it, since leaving ends the LMS's session."""
    soup = BeautifulSoup(html, "html.parser")
    for link in soup.select("a[href]"):
        address, _, anchor = str(link["href"]).partition("#")
        if address in ("", quote(page)):
            link["href"] = f"#{anchor}"
        else:
            link.attrs |= {"target": "_blank", "rel": "noopener"}
    return soup.encode()
