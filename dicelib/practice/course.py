"""A course: its lessons, exercises and assignments, from our own question files and a teacher's."""

import json
import os
import tomllib
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache, cached_property, lru_cache
from pathlib import Path

from dicelib.practice.files.entry import Entry
from dicelib.practice.files.reading import Fault, read_questions
from dicelib.practice.variants import Assignment
from dicelib.text.errors import DiceError, one_of
from dicelib.text.words import quoted

QUESTIONS = "questions"  # the teacher's folder, within a course folder
EXERCISES = "exercises"  # our own, beside our notebooks
PUBLISHED = f"{EXERCISES}/all.json"  # those on a website. TOML would take each page half a second to read.
Item = Entry | Assignment | Fault
Stamp = tuple[Path, int, int]  # a file, when it was changed, and its size


def own_notebooks() -> Path:
    """Our folder of notebooks: inside the package when installed from a wheel, beside it in a checkout."""
    package = Path(__file__).resolve().parents[1]
    return next(
        folder / "notebooks" for folder in (package, package.parent) if (folder / "notebooks/routes.toml").exists()
    )


@cache
def mistake_catalogue() -> dict[str, str]:
    """The name of each mistake that the course knows, and what to teach again."""
    return tomllib.loads((own_notebooks() / "mistakes.toml").read_text(encoding="utf-8"))


def mistake_advice(name: str) -> str:
    """One line on what to teach again after this mistake. It is empty for a name of a teacher's own."""
    return mistake_catalogue().get(name, "")


def question_files(path: Path) -> list[Path]:
    """The file, or the question files in the folder. Notepad may have added .txt to their names."""
    if not path.is_dir():
        return [path] if path.exists() else []
    files = (file for file in sorted(path.iterdir()) if not file.name.startswith((".", "~")))
    return [file for file in files if file.name.lower().endswith((".toml", ".toml.txt")) and file.is_file()]


def questions_at(path: Path) -> Path:
    """Where the question files are, given a course folder, a folder of them or one file."""
    place = path / QUESTIONS if (path / QUESTIONS).is_dir() else path
    if not question_files(place):
        wanted = f"Their names end in .toml, and a course keeps them in its folder {QUESTIONS!r}."
        raise DiceError(f"There are no question files at {os.fspath(path)!r}. {wanted}")
    return place.resolve()


class Course:
    """Everything that can be set. What could not be read is in `faults`, and does not stop the rest."""

    def __init__(self, items: Iterable[Item]) -> None:
        self.entries: dict[str, Entry] = {}
        self.assignments: dict[str, Assignment] = {}
        self.faults: list[Fault] = []
        for item in items:
            self._add(item)
        self.entries = dict(sorted(self.entries.items(), key=lambda pair: (pair[1].lesson is None, pair[1].lesson)))
        for assignment in list(self.assignments.values()):
            try:
                names = dict.fromkeys(self.entry(name).name for name in assignment.exercises)
                self.assignments[assignment.name] = replace(assignment, exercises=tuple(names))
            except DiceError as error:
                self.faults.append(Fault(assignment.file, assignment.name, str(error)))
                del self.assignments[assignment.name]

    def _add(self, item: Item) -> None:
        if isinstance(item, Fault):
            self.faults.append(item)
            return
        known: dict = self.entries if isinstance(item, Entry) else self.assignments
        if known.setdefault(item.name, item) is not item:
            cause = f"That name is taken, in {known[item.name].file}. Choose another."
            self.faults.append(Fault(item.file, item.name, cause))

    @cached_property
    def lessons(self) -> dict[int, str]:
        """The title of each lesson that has exercises."""
        titles: dict[int, str] = {}
        for entry in self.entries.values():
            if entry.lesson is not None:
                titles.setdefault(entry.lesson, entry.topic or f"Lesson {entry.lesson}")
        return titles

    def topic(self, entry: Entry) -> str:
        """The heading that an exercise goes under."""
        if entry.lesson is None:
            return entry.topic or "Your teacher's questions"
        return f"{entry.lesson}. {self.lessons[entry.lesson]}"

    def topics(self) -> dict[str, list[Entry]]:
        """The exercises under each heading: the lessons in order, and then any other topics."""
        headed: dict[str, list[Entry]] = {}
        for entry in self.entries.values():
            headed.setdefault(self.topic(entry), []).append(entry)
        return headed

    def entry(self, name: str) -> Entry:
        """The exercise with this name."""
        return self.entries.get(str(name)) or self.entries[self._known(name, self.entries, "exercise")]

    def assignment(self, name: str) -> Assignment:
        """The assignment with this name."""
        return self.assignments[self._known(name, self.assignments, "assignment")]

    def _known(self, name: str, names: Iterable[str], what: str) -> str:
        """The name as the course spells it. If it is missing, a fault in a file may be why."""
        try:
            return one_of(name, names, what)
        except DiceError as error:
            own = [fault for fault in self.faults if fault.exercise == name]
            unread = [f"It may be in {fault}" for fault in self.faults if not fault.exercise]
            raise DiceError(str(own[0]) if own else " ".join([str(error), *unread[:2]])) from None


def _own_exercises() -> Path:
    return (_published or own_notebooks()) / EXERCISES


@cache
def _our_own() -> list[Item]:
    if _published:  # the build has checked them
        return [Entry(table, _published / PUBLISHED) for table in json.loads((_published / PUBLISHED).read_bytes())]
    return [item for file in question_files(_own_exercises()) for item in read_questions(file, ours=True)]


@lru_cache(maxsize=4)
def _course(places: tuple[tuple[Stamp, ...], ...]) -> Course:
    """The course with the files of these places, read again only when one of them changes."""
    items: list[Item] = []
    published = _published and (_published / QUESTIONS).resolve()
    for files in places:
        newer = [
            item for file, _, _ in files if not is_ours(file) for item in read_questions(file, file.parent == published)
        ]
        replaced = set(map(_identity, newer))
        items = [*(item for item in items if _identity(item) not in replaced), *newer]
    return Course([*_our_own(), *items])


def _identity(item: Item) -> object:
    return item if isinstance(item, Fault) else (type(item), item.name)


def is_ours(file: Path) -> bool:
    """Whether a file is one of the course's own, which are always there."""
    return file.resolve().parent == _own_exercises().resolve()


def _stamps(path: Path) -> tuple[Stamp, ...]:
    try:
        return tuple((file.resolve(), file.stat().st_mtime_ns, file.stat().st_size) for file in question_files(path))
    except OSError:
        return ((path, 0, 0),)  # reading it will give the fault


def course_with(*paths: Path) -> Course:
    """Our own exercises, and those in these files and folders. A name in a later one replaces that in an earlier."""
    return _course(tuple(map(_stamps, paths)))


def from_files(course: Course, files: Sequence[Path]) -> list[Item]:
    """What these files have given to the course. A teacher's file may have the same name as one of ours."""
    names = {file.name for file in files}
    ours = set() if all(map(is_ours, files)) else set(map(_identity, _our_own()))
    items: list[Item] = [*course.entries.values(), *course.assignments.values(), *course.faults]
    return [item for item in items if item.file in names and _identity(item) not in ours]


_folder = Path()
_published: Path | None = None
_loaded: list[Path] = []


def course_folder() -> Path:
    """The folder that holds the lessons."""
    return _folder.resolve()


def current_course() -> Course:
    """The course that names are looked up in: that of the course folder, with whatever has been loaded."""
    return course_with((_published or _folder) / QUESTIONS, *_loaded)


def use_course(folder: Path) -> Course:
    """Take this for the course folder. Until then it is the working folder, where a notebook runs."""
    global _folder
    _folder = folder
    return current_course()


def use_published(folder: Path) -> None:
    """Before any question is read, take ours as well as the teacher's from this folder, which a website holds."""
    global _published
    _published = folder


def load_questions(path: str | os.PathLike[str]) -> list[str]:
    """Add a question file, or a folder of them, and return the names of its exercises.

    It replaces any of the same name that were loaded before. A fault is an error, raised after everything that is
    sound has been added.
    """
    if not isinstance(path, str | os.PathLike):
        raise DiceError(f"Give the name of a question file or a folder, not {quoted(path)}.")
    place = questions_at(Path(path))
    _loaded[:] = [*(earlier for earlier in _loaded if earlier != place), place]
    _course.cache_clear()  # a quick change may leave a file's time and size as they were
    items = from_files(course_with(place), question_files(place))
    # An assignment may list exercises that were loaded earlier, so its fault counts only if it is still there.
    standing = {(fault.file, fault.exercise) for fault in current_course().faults}
    faults = [str(item) for item in items if isinstance(item, Fault) and (item.file, item.exercise) in standing]
    entries = [item for item in items if isinstance(item, Entry)]
    for entry in entries:
        try:
            entry.variant(0)
        except DiceError as error:
            faults.append(str(error))
    if faults:
        raise DiceError("\n".join(faults))
    return [entry.name for entry in entries]
