"""The sittings that lessons are divided into, as the notebooks' own headings mark them."""

import json
import re
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from urllib.parse import quote

from dicelib.practice.course import course_folder, current_course
from dicelib.practice.questions.other_kinds import Choice

LISTED = "dicelib-sittings.json"  # a website has no notebooks to read, so its build lists their sittings in this
IN_CONTENTS = re.compile(r"\| \[[^]]*\]\(([^)]+\.ipynb)\)")  # a row of the opening lesson's tables
SECTION = re.compile(r"^##[ \t]+(.*\S)", re.MULTILINE)
TIMED = re.compile(r"(.*\S)\s*\((optional,\s*)?(?:about\s+)?(\d{1,3})\s*min(?:ute)?s?\)", re.IGNORECASE)
_EXERCISE = re.compile(r"""^[^#\n]*\bexercise\(\s*["']([^"']+)["']""", re.MULTILINE)


@dataclass(frozen=True)
class Sitting:
    """What lies under a heading such as `## Two dice (20 minutes)`, as far as the next ## heading."""

    page: str
    anchor: str
    title: str
    minutes: int
    optional: bool
    exercises: Sequence[str]  # solving these finishes it, so guesses are not among them
    guesses: Sequence[str]
    last_cell: int

    @property
    def lesson(self) -> int:
        """The number of its lesson."""
        return int(self.page[:2])

    @property
    def link(self) -> str:
        """Its address from any other page of the course."""
        return f"{quote(self.page)}#{quote(self.anchor)}"

    def is_done(self, solved: Collection[str]) -> bool:
        """Whether all its exercises are among those solved."""
        return all(name in solved for name in self.exercises)


def sittings_of(notebook: Path) -> list[Sitting]:
    """One notebook's sittings. A timed heading with nothing to solve under it is only a heading."""
    entries, found = current_course().entries, []
    for heading, names, last_cell in _sections(notebook, notebook.stat().st_mtime_ns) if notebook.is_file() else ():
        guesses = [name for name in names if name in entries and entries[name].guess]
        exercises = [name for name in names if name not in guesses]
        if exercises and (timed := TIMED.fullmatch(heading)):
            title, optional, minutes = timed[1], bool(timed[2]), int(timed[3])
            anchor = "-".join(heading.split())  # as Jupyter names a heading
            found.append(Sitting(notebook.name, anchor, title, minutes, optional, exercises, guesses, last_cell))
    return found


@lru_cache(maxsize=256)
def _sections(notebook: Path, modified: int) -> list[tuple[str, list[str], int]]:
    """Each ## heading, the exercises under it, and its last cell. It is read again only when `modified` changes."""
    try:
        cells = [(cell["cell_type"], "".join(cell["source"])) for cell in json.loads(notebook.read_bytes())["cells"]]
    except (OSError, ValueError, KeyError, TypeError):  # one damaged notebook must not hide the rest
        return []
    starts = [
        (number, re.sub("[*`]", "", heading))
        for number, (kind, source) in enumerate(cells)
        for heading in SECTION.findall(source if kind == "markdown" else "")
    ]
    sections = []
    for (start, heading), (end, _) in zip(starts, [*starts[1:], (len(cells), "")], strict=False):
        code = "\n".join(source for kind, source in cells[start:end] if kind == "code")
        sections.append((heading, list(dict.fromkeys(_EXERCISE.findall(code))), end - 1))
    return sections


def lesson_files(folder: Path) -> list[Path]:
    """The numbered notebooks, as the opening lesson's tables order them. Any other follows the number before it."""
    paths, listed = sorted(folder.glob("[0-9][0-9]-*.ipynb")), []
    for opening in folder.glob("00-*.ipynb"):
        with suppress(OSError):
            listed += IN_CONTENTS.findall(opening.read_text(encoding="utf-8", errors="replace"))
    place, places = -1, {}
    for path in paths:
        place = places[path] = listed.index(path.name) if path.name in listed else place
    return sorted(paths, key=places.__getitem__)


def sittings() -> list[Sitting]:
    """Every sitting of the course, in order."""
    folder = course_folder()
    if (folder / LISTED).is_file():
        return [Sitting(**fields) for fields in json.loads((folder / LISTED).read_bytes())]
    return [sitting for notebook in lesson_files(folder) for sitting in sittings_of(notebook)]


def sitting_that_sets(exercise: str) -> Sitting | None:
    """The first sitting that shows this exercise."""
    return next((each for each in sittings() if exercise in (*each.exercises, *each.guesses)), None)


def sitting_that_teaches(mistake: str, made_in: str = "") -> Sitting | None:
    """Where to learn to avoid a mistake: a sitting, not an optional one, whose exercises look out for it.

    Given the exercise that it was `made_in`, this is the nearest such sitting up to that one, or else that one itself.
    """
    candidates, own = sittings(), sitting_that_sets(made_in)
    if own:
        candidates = candidates[candidates.index(own) :: -1]
    return next((each for each in candidates if not each.optional and mistake in _mistakes_in(each.exercises)), own)


def _mistakes_in(exercises: Iterable[str]) -> set[str]:
    entries, names = current_course().entries, set[str]()
    for exercise in entries.keys() & exercises:
        for question in entries[exercise].variant(0).questions:
            names.update(mistake.name for mistake in question.mistakes)
            if isinstance(question, Choice):
                names.update(verdict.mistake for verdict in question.verdicts.values() if verdict.mistake)
    return names


def where_to_carry_on(solved: Collection[str], met: Collection[str]) -> Sitting | None:
    """The first sitting left, from the furthest lesson with an exercise `met`. static/ticks.js has the same rule."""
    course = sittings()
    pages = [each.page for each in course]
    begun = (pages.index(each.page) for each in course if any(name in met for name in each.exercises))
    return next((each for each in course[max(begun, default=0) :] if not (each.optional or each.is_done(solved))), None)
