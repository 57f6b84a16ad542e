"""Copying the course into a folder, and updating it there. Nothing that anyone has written is replaced or moved."""

import pkgutil
import re
import stat
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path

from diceclass.course.contents import code_in
from diceclass.course.versions import RECORD, Copy, State, Survey
from diceclass.pages import render
from dicelib.classroom.folders import FIRST, UPDATES, course_files, is_site
from dicelib.practice.progress import FILE_NAME
from dicelib.text.errors import DiceError
from dicelib.text.saving import ignore_in_git, make_folder, write_files

_IMPORT = re.compile(r"^\s*(?:from (dicelib\b[\w.]*) )?import (\([^)]*|.*)", re.MULTILINE)


def copy_course(folder: Path, restore: bool = True) -> tuple[list[Path], list[Path]]:
    """Give the course to a folder that has never had it. With `restore`, copy again whatever has been deleted.

    Nothing is replaced, and an earlier release's folder gets no new lessons: that is for an Update.
    Returns the files copied, and those kept because they have been edited.
    """
    make_folder(folder)
    found = Survey(folder)
    wanted = [] if found.history else found.having(State.NEW)
    if restore:
        wanted += found.having(State.DELETED)
    for copy in wanted:
        write_files({folder / copy.name: found.originals[copy.name].read_bytes()})
    if (wanted or not found.history) and not _is_source(folder):
        with suppress(OSError):  # a complete folder may be read-only
            ignore_in_git(folder, [FILE_NAME])
            write_files({folder / RECORD: found.record(wanted)})  # last, or the rest would seem deleted
    edited = found.having(State.EDITED, State.EDITED_OLD)
    return [folder / copy.name for copy in wanted], [folder / copy.held_as for copy in edited]


def _is_source(folder: Path) -> bool:
    """Whether this is the folder that the course is copied from."""
    return folder.samefile(course_files()[FIRST].parent)


class Update(Survey):
    """The survey of a teacher's course folder, and what has been done to bring it up to date."""

    def __init__(self, folder: Path) -> None:
        if not folder.is_dir():
            raise DiceError(f"There is no folder called {folder}. Name your course folder: the one with the notebooks.")
        if is_site(folder):
            raise DiceError(f"{folder} is a built website. Update its course folder, and then build the site again.")
        if _is_source(folder):
            raise DiceError(f"{folder} is dicelib's own copy of the course. It changes when you update dicelib itself.")
        super().__init__(folder)
        notebooks = [copy for copy in self.copies if copy.name.endswith(".ipynb")]
        if not self.history and all(copy.state is State.NEW for copy in notebooks):
            advice = "Name the folder that has them, or leave out --update to copy the course here."
            raise DiceError(f"{folder} has none of the course's notebooks, so I changed nothing. {advice}")
        self.old = folder / UPDATES / "old"
        self.new = folder / UPDATES / "new"
        self.done: list[Copy] = []
        self.set_aside: dict[Copy, Path] = {}  # where the new version of each edited file is
        self.failed = dict.fromkeys(self.having(State.UNREADABLE), "it cannot be read")

    def run(self) -> None:
        """Update each file that can be. If this is cut short, or a file is in use, running it again does the rest."""
        self._save_record()  # first too: once 1.0's files are replaced, nothing else shows which were deleted
        for copy in self.having(State.NEW, State.OLD, State.EDITED_OLD, State.RETIRED):
            try:
                self._update(copy)
                self.done.append(copy)
            except OSError as error:
                self.failed[copy] = (error.strerror or "it cannot be written").lower()
            except DiceError as error:
                self.failed[copy] = str(error).rstrip(".")
        self._save_record()

    def _update(self, copy: Copy) -> None:
        path = self.folder / copy.held_as
        original = self.originals.get(copy.name)
        if copy.state is State.EDITED_OLD:
            self.set_aside[copy] = _put_aside(self.originals[copy.name], self.new / copy.held_as)
            return
        if copy.state is not State.NEW:
            if not path.stat().st_mode & stat.S_IWUSR:
                raise DiceError("it is read-only")
            _put_aside(path, self.old / copy.held_as)
        write_files({path: original.read_bytes() if original else None})

    def _save_record(self) -> None:
        path = self.folder / RECORD
        record = self.record(self.done)
        try:
            if not path.is_file() or path.read_bytes() != record:
                write_files({path: record})
        except OSError as error:
            advice = "Nothing is lost. Put that right, and run this again."
            raise DiceError(f"I cannot write in {self.folder}: {error.strerror}. {advice}") from None

    def waiting(self) -> list[Path]:
        """The new versions that an earlier update set aside."""
        files = {path for path in self.new.rglob("*") if path.is_file() and path.suffix != ".jsonl"}
        hidden = {*self.new.rglob(".*"), *self.new.rglob(".*/**/*")}
        return sorted(files - hidden - set(self.set_aside.values()))

    def lost_imports(self) -> Iterator[tuple[str, str]]:
        """Each of the teacher's notebooks, edited or their own, with each thing that it imports which has gone."""
        edited = [copy.held_as for copy in self.having(State.EDITED, State.EDITED_OLD)]
        own = set(self.others) - {copy.held_as for copy in self.copies}
        for notebook in [*edited, *sorted(own)]:
            code = re.sub("[#;].*", "", "\n".join(code_in(self.folder, notebook)))
            for package, names in _IMPORT.findall(code):
                for name in re.findall(r"(?:^|,)[\s(]*([\w.]+)", names):
                    wanted = f"{package}.{name}" if package else name
                    if wanted.startswith("dicelib.") and not _can_import(wanted):
                        yield notebook, wanted

    def describe(self) -> str:
        """What was done, and what to do next."""
        return render("course", "update.txt", update=self, can_import=_can_import)

    def raise_failures(self) -> None:
        """Raise a DiceError that names any file which could not be updated."""
        if self.failed:
            raise DiceError(render("course", "not-updated.txt", update=self))


def _put_aside(file: Path, wanted: Path) -> Path:
    """Copy a file to this path, or to a numbered one if something else is there. Returns where it is."""
    contents = file.read_bytes()
    path = wanted
    numbers = count(2)
    while path.exists() or path.is_symlink():
        if path.is_file() and path.read_bytes() == contents:
            return path
        path = wanted.with_stem(f"{wanted.stem} ({next(numbers)})")
    write_files({path: contents})
    return path


def _can_import(name: str) -> bool:
    """Whether a dotted name is a module, or something in one."""
    try:
        pkgutil.resolve_name(name)
    except (ImportError, AttributeError, ValueError):
        return False
    return True
