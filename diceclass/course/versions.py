"""Which version of each file a course folder holds, and whether anyone has changed it.

A folder keeps a record of the fingerprints of every version that it was given. Release 1.0 kept none, so its
record comes with the package.
"""

import codecs
import hashlib
import json
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum, auto
from pathlib import Path

from diceclass.course.contents import DAMAGED, lessons_in
from dicelib.classroom.folders import course_files
from dicelib.text.words import counted

RECORD = ".dicelib-course.json"
_FIRST_RECORD = Path(__file__).with_name("release-1.0.json")
_ALIKE = 0.5  # a notebook with more than this share of a lesson's cells is a copy of that lesson

History = dict[str, list[str]]  # for each file's name, the fingerprints of the versions given


class State(StrEnum):
    """How one file of the course stands in a folder."""

    NEW = auto()  # missing, and never given
    DELETED = auto()  # given, and missing now
    CURRENT = auto()  # the present version, untouched
    OLD = auto()  # an earlier version, untouched
    RETIRED = auto()  # untouched, and no longer in the course under this name
    EDITED = auto()  # the teacher's, and they have been given the present version
    EDITED_OLD = auto()  # the teacher's, and they have not
    UNREADABLE = auto()


@dataclass(frozen=True)
class Copy:
    """One file of the course, and its name in the folder, which differs if it has been renamed."""

    name: str
    held_as: str
    state: State


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:8]


def _pieces(path: Path) -> list[tuple[str, str]]:
    """The digest and text of each cell that is not blank. Running, folding and saving a cell change neither.

    Any other file, or a damaged notebook, is one piece with no text.
    """
    if not path.is_file():
        return []
    data = path.read_bytes()
    found = []
    try:
        for cell in json.loads(data)["cells"]:
            text = "".join(cell["source"]).replace("\r\n", "\n").strip()
            settings = cell.get("metadata", {})
            tags = sorted(settings.get("tags", []))
            slide = settings.get("slideshow", {}).get("slide_type", "")
            made = [cell["cell_type"], text, tags, slide, sorted(cell.get("attachments", {}))]
            if text:
                found.append((_digest(json.dumps(made).encode()), text))
    except DAMAGED:
        return [(_digest(data.removeprefix(codecs.BOM_UTF8).replace(b"\r\n", b"\n")), "")]
    return found


def fingerprint(path: Path) -> str:
    """The digests of a file's pieces, with spaces between. Folders keep these, so the method must never change."""
    return " ".join(digest for digest, _ in _pieces(path))


def _likeness(held: str, versions: Iterable[str]) -> float:
    """The largest share of any of these versions' cells that a notebook has."""
    theirs = [set(version.split()) for version in versions if version.strip()]
    return max((len(cells.intersection(held.split())) / len(cells) for cells in theirs), default=0)


def _read_history(path: Path) -> History:
    """A record. One that is lost or damaged is empty, which can only make more files count as the teacher's."""
    try:
        files = json.loads(path.read_bytes())["files"]
        return {name: list(map(str, versions)) for name, versions in files.items()}
    except (OSError, *DAMAGED):
        return {}


class Survey:
    """A folder, compared with the course's files. Making one changes nothing."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.originals = course_files()
        self._present = {name: fingerprint(path) for name, path in self.originals.items()}
        self._held: dict[str, str] = {}
        for name in {*self.originals, *(path.name for path in folder.glob("*.ipynb"))}:
            with suppress(OSError):
                self._held[name] = fingerprint(folder / name)
        self.history = _read_history(folder / RECORD) or self._first_history()
        others = [name for name in lessons_in(folder) if name not in self.originals and name in self._held]
        retired = [name for name in others if self._held[name] in self.history.get(name, ())]
        self.others = [name for name in others if name not in retired]  # the teacher's own lessons, and renamed ones
        self.copies = [self._find(name) for name in self.originals]
        self.copies += [Copy(name, name, State.RETIRED) for name in retired]

    def _first_history(self) -> History:
        """Release 1.0's record, if any notebook here is more like that release's lesson than the present one."""
        first = _read_history(_FIRST_RECORD)
        notebooks = [held for name, held in self._held.items() if name.endswith(".ipynb")]
        for name, versions in first.items():
            present = [self._present.get(name, "")]
            if any(_likeness(held, versions) > max(_ALIKE, _likeness(held, present)) for held in notebooks):
                return first
        return {}

    def _find(self, name: str) -> Copy:
        """The file of this name, or else the lesson that is most like it."""
        if name not in self._held:
            return Copy(name, name, State.UNREADABLE)
        if (self.folder / name).exists() or (self.folder / name).is_symlink():
            return Copy(name, name, self._state(name, name))
        likeness = {other: _likeness(self._held[other], self._versions(name)) for other in self.others}
        if max(likeness.values(), default=0) > _ALIKE:
            closest = max(likeness, key=likeness.__getitem__)
            return Copy(name, closest, self._state(name, closest))
        return Copy(name, name, State.DELETED if name in self.history else State.NEW)

    def _state(self, name: str, held_as: str) -> State:
        held = self._held[held_as]
        given = self.history.get(name, [])
        if held == self._present[name]:
            return State.CURRENT
        if held in given and not (self.folder / held_as).is_symlink():
            return State.OLD
        return State.EDITED if self._present[name] in given else State.EDITED_OLD

    def _versions(self, name: str) -> list[str]:
        return [*self.history.get(name, []), self._present[name]]

    def having(self, *states: State) -> list[Copy]:
        """The files that are in any of these states."""
        return [copy for copy in self.copies if copy.state in states]

    @property
    def command(self) -> str:
        """The command that copies into this folder, as it would be typed."""
        is_plain = re.fullmatch(r"[\w./\\:-]+", str(self.folder))
        return f"dicelib lessons {self.folder}" if is_plain else f'dicelib lessons "{self.folder}"'

    def advice(self) -> str:
        """One line, if the course has changed since this folder was given it, or the folder lacks a part of it."""
        has_additions = self.history and self.having(State.NEW)
        if has_additions or self.having(State.OLD, State.RETIRED, State.EDITED_OLD):
            return f"There are new or corrected lessons. To get them and keep your edits, run: {self.command} --update"
        if deleted := self.having(State.DELETED):
            lacks = counted(len(deleted), "deleted file")
            return f"The course is without {lacks}. If that is not what you want, run: {self.command}"
        return ""

    def own_cells(self, copy: Copy) -> list[str]:
        """The text of the cells that a teacher has written or changed."""
        ours = " ".join([*self._versions(copy.name), *self.history.get(copy.held_as, [])]).split()
        return [text for digest, text in _pieces(self.folder / copy.held_as) if text and digest not in ours]

    def record(self, given: Iterable[Copy]) -> bytes:
        """The folder's record, once it has been given the present version of these files."""
        files = dict(self.history)
        for copy in [*self.having(State.CURRENT), *given]:
            if copy.name in self._present:
                files[copy.name] = list(dict.fromkeys(self._versions(copy.name)))
        return json.dumps({"version": 1, "files": files}, indent=1, sort_keys=True).encode() + b"\n"
