"""Which pages of a course folder pupils may open, and what each is called."""

import json
import re
from functools import lru_cache
from pathlib import Path

from dicelib.practice.course import QUESTIONS, course_with
from dicelib.practice.sittings import IN_CONTENTS, lesson_files
from dicelib.practice.variants import Assignment

LEFT_OUT = "notebook-only"  # the tag of a cell that the website does not have
DAMAGED = (ValueError, KeyError, TypeError, AttributeError)  # what reading JSON of the wrong shape may raise
_UNNUMBERED = ("ask.ipynb", "practice.ipynb")
_NUMBERED = re.compile(r"^\d+\. ")  # the number in a heading, which a renumbered file overrules
_HEADING = re.compile(r"^#{1,6}[ \t]+(.*?\S)(?:[ \t]+#+)?[ \t\r]*$", re.MULTILINE)


def lessons_in(folder: Path) -> dict[str, str]:
    """The notebooks that pupils may open, with their titles: the numbered ones, ask and practice."""
    paths = [*lesson_files(folder), *(folder / name for name in _UNNUMBERED)]
    return {path.name: _title(path) for path in paths if path.is_file()}


def parts_in(folder: Path) -> dict[str, str]:
    """The part that each page is in. A notebook's is the ### heading above its table in the opening lesson."""
    parts = dict.fromkeys(assignments_in(folder), "Homework and tests")
    part = ""
    for line in "\n".join(map(_prose, sorted(folder.glob("00-*.ipynb")))).splitlines():
        if heading := _HEADING.match(line):
            part = heading[1] if line.startswith("### ") else ""
        elif part and (listed := IN_CONTENTS.match(line)):
            parts[listed[1]] = part
    return parts


def assignments_in(folder: Path) -> dict[str, Assignment]:
    """Each assignment, under the name of its notebook. No such file exists: see `assignment_cells`."""
    return {f"assignment-{name}.ipynb": each for name, each in course_with(folder / QUESTIONS).assignments.items()}


def pages_in(folder: Path) -> dict[str, str]:
    """The lessons and then the assignments, with their titles."""
    return lessons_in(folder) | {page: assignment.title for page, assignment in assignments_in(folder).items()}


def assignment_cells(assignment: Assignment) -> tuple[str, str]:
    """The Markdown and the code of an assignment's page. The teacher's words are left to the widget, as text."""
    words = f"# {'Test' if assignment.test else 'Homework'}\n\nSet by your teacher, with numbers of your own."
    return words, f"from dicelib import views\n\nviews.Assignment({assignment.name!r})"


def code_in(folder: Path, page: str) -> list[str]:
    """The text of each code cell that a page of the website runs, but for lines that are commented out."""
    if assignment := assignments_in(folder).get(page):
        return [assignment_cells(assignment)[1]]
    return [re.sub(r"(?m)^\s*#.*", "", cell) for cell in _cells(folder / page, "code")]


def _title(path: Path) -> str:
    """A notebook's first heading, or else its file's name."""
    heading = found[1] if (found := _HEADING.search(_prose(path))) else ""
    if path.name in _UNNUMBERED:
        return heading or path.stem.capitalize()
    number, _, words = path.stem.partition("-")
    return f"{int(number)}. {_NUMBERED.sub('', heading or words.replace('-', ' '))}"


def _prose(path: Path) -> str:
    return "\n".join(_cells(path, "markdown"))


def _cells(path: Path, kind: str) -> list[str]:
    try:
        return _texts(path.read_bytes(), kind)
    except (OSError, *DAMAGED):  # one damaged notebook must not hide the rest
        return []


@lru_cache(maxsize=128)
def _texts(notebook: bytes, kind: str) -> list[str]:
    cells = (cell for cell in json.loads(notebook)["cells"] if cell["cell_type"] == kind)
    return ["".join(cell["source"]) for cell in cells if LEFT_OUT not in cell.get("metadata", {}).get("tags", ())]
