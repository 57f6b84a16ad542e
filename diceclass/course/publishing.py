"""What pupils may fetch of a course folder. A website is public, so it gets only what its pages need."""

import json
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any

from diceclass.course.contents import code_in, pages_in
from dicelib.practice.course import EXERCISES, PUBLISHED, QUESTIONS, course_with, own_notebooks, question_files
from dicelib.practice.files.entry import Entry
from dicelib.practice.files.reading import file_text
from dicelib.practice.sittings import LISTED, sittings_of
from dicelib.practice.variants import Assignment
from dicelib.text.errors import DiceError

_QUOTED = re.compile(r"""["'“”‘’]([\w -]+)(?=["'“”‘’])""")
_ASSIGNMENT_CALL = re.compile(r"Assignment\([^)]*")
_ASSIGNMENT_TABLE = re.compile(r"\[\s*assignments?\s*\].*?(?=\[\[|\Z)", re.DOTALL | re.IGNORECASE)


def pages_without(course: Path, assignments: Collection[str]) -> dict[str, str]:
    """The titles of the pages that show none of these assignments."""
    titles = pages_in(course)
    return {page: titles[page] for page in titles if _assignments_on(course, [page]).isdisjoint(assignments)}


def questions_for(course: Path, pages: Collection[str]) -> dict[str, bytes]:
    """The questions that these pages can set, with their pictures. The files are written afresh, with no comments."""
    ours = course_with().entries
    shown = _assignments_on(course, pages)
    assignments = [each for name, each in course_with(course / QUESTIONS).assignments.items() if name in shown]
    files: dict[str, bytes] = defaultdict(bytes)
    our_tables = []
    for entry in _entries_for(course, pages, assignments):
        folder = EXERCISES if entry.name in ours else QUESTIONS
        table = dict(entry.table)
        if entry.picture:
            table["picture"] = entry.name + entry.picture.suffix
            files[f"{folder}/{table['picture']}"] = entry.picture.read_bytes()
        if entry.name in ours:
            our_tables.append(table)
        else:
            files[f"{folder}/{entry.file}"] += _table("exercise", table)
    for each in assignments:
        table = {key: value for key, value in asdict(each).items() if value and key != "file"}
        files[f"{QUESTIONS}/{each.file}"] += _table("assignment", table)
    return {PUBLISHED: json.dumps(our_tables).encode(), **files}


def _entries_for(course: Path, pages: Collection[str], assignments: list[Assignment]) -> Iterator[Entry]:
    """The exercises that these pages or assignments name, and those that Practice may set."""
    needed = _names(cell for page in pages for cell in code_in(course, page) if "exercise" in cell.lower())
    needed.update(*(each.exercises for each in assignments))
    ours = course_with().entries
    lessons = {Path(page).stem for page in pages}
    reserved = _reserved(course)
    for name, entry in course_with(course / QUESTIONS).entries.items():
        is_for_practice = Path(entry.file).stem in lessons if name in ours else name not in reserved
        if name in needed or is_for_practice:
            yield entry


def data_for(course: Path, pages: Collection[str]) -> dict[str, bytes]:
    """Each file in data/ that a page's code names, by itself or by its folder. Progress always stays behind."""
    code = "\n".join(cell for page in pages for cell in code_in(course, page))
    found = {}
    for path in sorted(course.glob("data/**/*")):
        place = path.relative_to(course)
        private = path.suffix.lower() in (".jsonl", ".ipynb") or any(part.startswith(".") for part in place.parts)
        names = [place.relative_to("data").as_posix(), *(parent.as_posix() for parent in place.parents[:-2])]
        named = any(re.search(rf"(?<![\w-]){re.escape(name)}(?![\w-])", code) for name in names)
        if path.is_file() and named and not private:
            found[place.as_posix()] = path.read_bytes()
    return found


def sittings_for(course: Path, pages: Collection[str]) -> dict[str, bytes]:
    """The lessons' sittings, with links that lead to their pages."""
    found = (each for page in pages if page[:2].isdigit() for each in sittings_of(course / page))
    return {LISTED: json.dumps([asdict(each) | {"page": f"{Path(each.page).stem}.html"} for each in found]).encode()}


def _names(texts: Iterable[str]) -> set[str]:
    """Whatever is in quotation marks, spelt as a name is."""
    return {"-".join(re.findall(r"[^\W_]+", found.lower())) for text in texts for found in _QUOTED.findall(text)}


def _assignments_on(course: Path, pages: Iterable[str]) -> set[str]:
    return _names(call for page in pages for cell in code_in(course, page) for call in _ASSIGNMENT_CALL.findall(cell))


def _reserved(course: Path) -> set[str]:
    """The examples, and the questions of any assignment: even of one that has a fault, or is commented out."""
    names = set(course_with(own_notebooks() / QUESTIONS).entries)
    names |= {name for each in course_with(course / QUESTIONS).assignments.values() for name in each.exercises}
    for path in question_files(course / QUESTIONS):
        try:
            names |= _names(_ASSIGNMENT_TABLE.findall(file_text(path)))
        except DiceError:  # it might list any of them
            return set(course_with(course / QUESTIONS).entries)
    return names


def _table(kind: str, table: Mapping[str, Any]) -> bytes:
    return "".join([f"[[{kind}]]\n", *(f"{_toml(key)} = {_toml(value)}\n" for key, value in table.items())]).encode()


def _toml(value: Any) -> str:
    """Tables stay inline, since the libraries put them after other keys, and numbers are drawn in their order."""
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{_toml(key)} = {_toml(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list | tuple):
        return "[" + ",\n".join(map(_toml, value)) + "]"
    return repr(value) if isinstance(value, float) else json.dumps(value, ensure_ascii=False).replace("\x7f", r"\u007f")
