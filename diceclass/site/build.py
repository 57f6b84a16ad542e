"""A course folder as a static website."""

import json
import os
from collections.abc import Collection
from concurrent.futures import Future, ThreadPoolExecutor
from importlib.resources import files
from pathlib import Path

from diceclass.course.contents import lessons_in, parts_in
from diceclass.course.publishing import data_for, pages_without, questions_for, sittings_for
from diceclass.course.releasing import held_back, release_those_in_use
from diceclass.pages import render
from diceclass.site import freshness
from diceclass.site.folder import check_room, fingerprint, write_site
from diceclass.site.notebooks import Block, Lesson, read_lesson
from diceclass.site.prose import Prose, page_name
from diceclass.site.python import runtime
from diceclass.site.python.fetching import Files
from dicelib.classroom.folders import GLOSSARY
from dicelib.practice.course import own_notebooks
from dicelib.text.errors import DiceError

_MOST_AT_ONCE = 4  # notebooks, each with a Python of its own
_WELCOME = "00-"  # how the name of a course's opening page starts
_COURSE = "Counting and probability with dice"  # unless its opening page names it


def check_course(course: Path) -> None:
    """Raise a DiceError unless this is a course folder."""
    if not lessons_in(course):
        raise DiceError(f"There are no lessons in {course}. To put them there, run: dicelib lessons {course}")


def build_site(course: Path, out: Path) -> list[str]:
    """Write the course's website into `out`. Returns a note of each thing that the site could not include."""
    check_course(course)
    if course.resolve().is_relative_to(out.resolve()):
        raise DiceError(f"{out} holds the course itself, with its answers and progress files. Use another --out.")
    check_room(out, ["index.html"])  # now, and not only after the wait
    release_those_in_use(course, out)
    source = freshness.of_course(course)  # first, so that an edit made during the build shows as one
    titles = pages_without(course, held_back(course))
    pool = ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_AT_ONCE))
    try:
        needs = pool.submit(_needs, course, titles)
        linked = titles | {GLOSSARY: "Glossary"}
        last_first = reversed(titles)  # the slowest lessons are late ones
        reading = {name: pool.submit(read_lesson, course / name, linked) for name in last_first}
        site, shared = needs.result()
        lessons, notes = _gathered({name: reading[name] for name in titles})
    finally:
        pool.shutdown(cancel_futures=True)
    glossary = Lesson(page_name(GLOSSARY), "Glossary", blocks=[Block(Prose(course, ()).html(_glossary(course)))])
    parts = {page_name(notebook): part for notebook, part in parts_in(course).items()}
    site |= _pages(lessons, glossary, shared | {"parts": parts})  # last: no page is there before what it needs
    write_site(out, site, source)
    return notes


def one_page_site(course: Path, notebook: str, lesson: Lesson, unit: dict[str, object]) -> Files:
    """A site whose index.html is this lesson, and which reports to an LMS on this unit."""
    site, shared = _needs(course, [notebook])
    shared |= {"course": _COURSE, "lessons": [lesson], "unit": unit}
    page = render("site", "lesson.html", **shared, lesson=lesson, before=None, after=None)
    return site | {"index.html": page.encode(errors="replace")}


def _needs(course: Path, pages: Collection[str]) -> tuple[Files, dict[str, object]]:
    """Every file that these pages need, and what their template is told of where those are."""
    published = questions_for(course, pages) | data_for(course, pages) | sittings_for(course, pages)
    site, config = runtime.runtime_files(published)
    shared = [files("dicelib.views").joinpath(name) for name in ("js/panel.js", "js/lab/glossary.js")]
    paths = [*files("diceclass.site").joinpath("static").iterdir(), *shared]
    assets = {path.name: path.read_bytes() for path in paths if path.is_file()}  # side by side, to import as ./name.js
    assets["morphdom.js"] = site.pop("morphdom.js")
    assets["glossary-text.js"] = f"export default {json.dumps(_glossary(course))};".encode()
    folder = f"assets/{fingerprint(repr(sorted(assets.items())).encode())[:12]}"
    site |= {f"{folder}/{name}": contents for name, contents in assets.items()}
    return site, {"assets": folder, "runtime": config}


def _glossary(course: Path) -> str:
    """The course's own glossary, or else ours."""
    folder = course if (course / GLOSSARY).is_file() else own_notebooks()
    return (folder / GLOSSARY).read_text(encoding="utf-8-sig", errors="replace")


def _gathered(reading: dict[str, Future[Lesson]]) -> tuple[list[Lesson], list[str]]:
    lessons, notes = [], []
    for name, result in reading.items():
        try:
            lessons.append(result.result())
            notes += [f"{name}: {note}" for note in lessons[-1].notes]
        except Exception as error:  # whatever is wrong with one notebook, the rest are built
            notes.append(f"{name}: It is left out, because {error}.")
    if not lessons:
        raise DiceError(" ".join(["No page could be made.", *notes]))
    return lessons, notes


def _pages(lessons: list[Lesson], glossary: Lesson, places: dict[str, object]) -> Files:
    welcome = lessons[0] if lessons[0].page.startswith(_WELCOME) else None
    course = welcome.title.removeprefix("0. ") if welcome else _COURSE
    if welcome:
        welcome.title = "Start here"
    shared = {"course": course, "lessons": lessons, **places}
    pages = {"index.html": render("site", "index.html", **shared, lesson=None, welcome=welcome)}
    for before, lesson, after in zip([None, *lessons], lessons, [*lessons[1:], None], strict=False):
        pages[lesson.page] = render("site", "lesson.html", **shared, lesson=lesson, before=before, after=after)
    pages[glossary.page] = render("site", "lesson.html", **shared, lesson=glossary, before=None, after=None)
    return {name: html.encode(errors="replace") for name, html in pages.items()}
