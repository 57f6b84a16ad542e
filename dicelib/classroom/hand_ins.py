"""Finding the progress files in a folder, and whose each is. Whatever is not read is named."""

import re
import zipfile
import zlib
from collections import Counter, defaultdict
from pathlib import Path, PurePath, PurePosixPath
from typing import IO

from dicelib.classroom.folders import FIRST, PROGRESS, UPDATES, course_files
from dicelib.practice.course import QUESTIONS
from dicelib.practice.history import learner_name
from dicelib.practice.learners import same_person, tidy
from dicelib.practice.progress import FILE_NAME, MOST_BYTES, Record, merged, read_data
from dicelib.text.words import counted, listing

SAMPLE = "simulated-class"
MOST_IN_ZIP = 2000
MOST_NAMED = 20
_BROKEN_ZIP = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError)
_COPY_MARKS = re.compile(r"^copy of |( ?\(\d+\)| (- )?copy( \d+)?)+$", re.IGNORECASE)
_COURSE_FOLDERS = ("notebooks", "dicelib-course")
_ENDINGS = re.compile(r"(\.(jsonl?|txt|zip))+$", re.IGNORECASE)


class HandIn:
    """One progress file, and the clues to its owner. `place` is its path below the folder, or through a zip file."""

    def __init__(self, place: PurePath, records: list[Record]) -> None:
        self.place = place
        self.records = records
        self.ids = {record["id"] for record in records}
        label = _COPY_MARKS.sub("", _ENDINGS.sub("", place.name))
        if label.lower() in ("dicelib-progress", "progress"):  # the standard name says nothing, but its folder may
            folders = (_ENDINGS.sub("", parent.name) for parent in place.parents)
            label = next(name for name in folders if name not in _COURSE_FOLDERS)
        self.labelled = tidy(label)  # the name that its path gives, if any
        self.signed = tidy(learner_name(merged(records)))  # the name inside it, if any
        self.name = self.signed or self.labelled

    def has_same_owner(self, other: "HandIn") -> bool:
        """Whether two files are one pupil's. Shared records alone do not show it: a friend may have copied them."""
        if not (self.name and other.name):
            return self.ids <= other.ids or other.ids <= self.ids
        if self.signed and other.signed:
            return same_person(self.signed) == same_person(other.signed)
        if self.ids & other.ids and same_person(self.labelled) == same_person(other.labelled):
            return True
        # Unsigned files in two folders may both be called "homework".
        related = self.signed or other.signed or self.place.parent == other.place.parent
        return bool(related) and same_person(self.name) == same_person(other.name)


def _shown(place: PurePath) -> str:
    return tidy(str(place)[-80:])


class Search:
    """The work in a folder and below it, and notes on everything else that was there."""

    def __init__(self, folder: Path) -> None:
        self.pupils: dict[str, list[Record]] = {}
        self.notes: list[str] = []
        self._found: list[HandIn] = []
        self._others: list[str] = []
        self._course = {path.name for path in course_files().values() if SAMPLE not in path.parts}
        for path in sorted(folder.rglob("*")):
            place = path.relative_to(folder)
            try:
                if self._is_wanted(place) and path.is_file():
                    with path.open("rb") as file:
                        self._read(place, file, path.stat().st_size, may_unzip=True)
            except OSError as error:
                self._note(place, f"cannot be opened: {error.strerror or 'it is damaged'}.")
        self._leave_out_the_teacher(folder)
        self._sort_by_pupil()
        self._note_shared_work()
        if self._others:
            more = f" and {len(self._others) - MOST_NAMED} more" if len(self._others) > MOST_NAMED else ""
            self.notes.append(f"Left out, as not progress files: {', '.join(self._others[:MOST_NAMED])}{more}.")

    def _note(self, place: PurePath, words: str) -> None:
        self.notes.append(f"{_shown(place)} {words}")

    def _is_wanted(self, place: PurePath) -> bool:
        """Hidden files and the course's own are no one's hand-in."""
        hidden = any(part.startswith(".") or part in (SAMPLE, UPDATES, "__MACOSX") for part in place.parts)
        is_question_file = place.parent.name == QUESTIONS and ".toml" in place.name.lower()
        return not (hidden or is_question_file or place.name in self._course)

    def _read(self, place: PurePath, file: IO[bytes], size: int, may_unzip: bool = False) -> None:
        """A file is meant as a progress file if its name or its first bytes say so."""
        start = file.read(100)
        if ".json" in place.name.lower() or re.match(rb'[\xef\xbb\xbf\xfe\xff]*{"version"', start.replace(b"\0", b"")):
            self._take(place, start + file.read(size) if size <= MOST_BYTES else b"")
        elif may_unzip and place.suffix.lower() == ".zip":
            try:
                self._unzip(place, zipfile.ZipFile(file))
            except _BROKEN_ZIP:
                self._note(place, "is damaged or locked. Unzip it yourself, or ask for it again.")
        else:
            self._others.append(_shown(place))

    def _unzip(self, place: PurePath, archive: zipfile.ZipFile) -> None:
        members = [m for m in archive.infolist() if not m.is_dir() and self._is_wanted(PurePosixPath(m.filename))]
        # Only these two methods can be unpacked a little at a time.
        plain = all(m.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for m in members)
        if not plain or len(members) > MOST_IN_ZIP or sum(m.file_size for m in members) > MOST_BYTES:
            self._note(place, "is too large or unusual to read as it is. Unzip it first.")
            return
        if not members:
            self._others.append(_shown(place))
        for member in members:
            with archive.open(member) as file:
                self._read(place / member.filename.lstrip("/"), file, member.file_size)

    def _take(self, place: PurePath, data: bytes) -> None:
        contents = read_data(data)
        if contents.newer:
            self._note(place, "is from a newer dicelib. Update dicelib to read all of it.")
        elif not contents.records:
            self._note(place, "is empty, damaged or not a progress file.")
        elif contents.damaged:
            self._note(place, f"has {counted(contents.damaged, 'damaged line')}. The rest was read.")
        if contents.records:
            self._found.append(HandIn(place, contents.records))

    def _leave_out_the_teacher(self, folder: Path) -> None:
        """The file beside the notebooks of the folder asked about, or of a served one, holds the teacher's trials."""
        for file in [each for each in self._found if each.place.name == FILE_NAME]:
            home = folder / file.place.parent
            lone_learner = len(self._found) == 1 and file.signed
            is_teachers = (home / PROGRESS).is_dir() or (home == folder and not lone_learner)
            if is_teachers and (home / FIRST).exists():
                self._found.remove(file)
                self._note(
                    file.place, "is left out, as your own trial answers. If it is a pupil's, rename it after them."
                )

    def _sort_by_pupil(self) -> None:
        groups: list[list[HandIn]] = []
        for file in sorted(self._found, key=lambda file: (not file.signed, not file.name, -len(file.ids))):
            if own := next((group for group in groups if any(map(file.has_same_owner, group))), None):
                own.append(file)
            else:
                groups.append([file])
        taken = Counter[str]()
        for group in groups:
            name = group[0].name or _shown(group[0].place)
            taken[name] += 1
            name = name if taken[name] == 1 else f"{name} ({taken[name]})"
            self.pupils[name] = merged(*(file.records for file in group))
            if len(group) > 1:
                files = listing([_shown(file.place) for file in group])
                self.notes.append(f"{files} are read together as {name}'s, and each answer is counted once.")

    def _note_shared_work(self) -> None:
        holders = defaultdict(list)
        for name, records in sorted(self.pupils.items()):
            for record in records:
                if record["event"] in ("answer", "test-answer"):
                    holders[record["id"]].append(name)
        shared = Counter(listing(names) for names in holders.values() if len(names) > 1)
        for who, answers in shared.items():
            self.notes.append(f"{who} share {counted(answers, 'answer')}: one file began as a copy of another.")
