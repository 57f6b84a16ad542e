"""A learner's records, and where they are kept. docs/internals.md has the format."""

import atexit
import json
import os
import sys
import uuid
from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import cache
from pathlib import Path
from typing import Any, Protocol

from dicelib.text.errors import DiceError

VERSION = 1
FILE_NAME = "dicelib-progress.jsonl"
MOST_BYTES = 50 * 10**6
Record = dict[str, Any]

_PLACE = {"exercise": str, "seed": int}
_FIELDS: dict[str, dict[str, type]] = {
    "answer": {**_PLACE, "part": int, "typed": str, "status": str},
    "hint": {**_PLACE, "part": int},
    "solution": _PLACE,
    "another": {**_PLACE, "origin": int},
    "name": {"name": str},
    "test-answer": {**_PLACE, "part": int, "typed": str, "assignment": str},
    "hand-in": {"assignment": str},
    "throws": {"dice": str, "question": str, "rolls": str},
    "take-back": {"entry": str},
}
_OPTIONAL = {"name": str, "mistake": str, "time": str, "solved": bool, "afresh": bool, "topic": int, "assignment": str}
_LONG_AGO = datetime(2000, 1, 1, tzinfo=UTC)
_FAR_OFF = datetime(3000, 1, 1, tzinfo=UTC)


@dataclass(frozen=True)
class Contents:
    """What could be read from a progress file."""

    records: list[Record]
    damaged: int = 0  # lines that could not be read
    newer: bool = False  # it holds records of a later version
    foreign: bool = False  # it is some other kind of file


def _is_sound(record: Record) -> bool:
    wanted = _FIELDS.get(str(record.get("event")))
    if wanted is None or record.get("version") != VERSION:
        return False
    wanted = {"id": str, **{key: kind for key, kind in _OPTIONAL.items() if key in record}, **wanted}
    return all(type(record.get(key)) is kind for key, kind in wanted.items()) and all(
        0 <= record[key] < 2**63 for key, kind in wanted.items() if kind is int
    )


def read_file(path: Path) -> Contents:
    """The sound records of a file. A damaged line costs only itself."""
    if path.stat().st_size > MOST_BYTES:
        return Contents([], foreign=True)
    return read_data(path.read_bytes())


def read_data(data: bytes) -> Contents:
    """The sound records in a file's bytes."""
    is_utf16 = data[:2] in (b"\xff\xfe", b"\xfe\xff")  # as Notepad may save it again
    text = data.decode("utf-16" if is_utf16 else "utf-8-sig", "replace")
    lines = [line for line in text.replace("\r", "\n").split("\n") if line.strip()]
    records, newer = [], False
    for line in lines:
        try:
            record = json.loads(line)
        except (ValueError, RecursionError):
            continue
        if isinstance(record, dict):
            newer |= isinstance(record.get("version"), int | float) and record["version"] > VERSION
            if _is_sound(record):
                records.append(record)
    ours = any('{"version"'.startswith(line.strip("\0\r ")[:10]) for line in lines)
    return Contents(records, len(lines) - len(records), newer, bool(lines) and not (records or ours))


def sound_records(records: Iterable[Any]) -> list[Record]:
    """Those that a progress file could hold, each once and oldest first. A damaged one costs only itself."""
    return merged(record for record in records if isinstance(record, dict) and _is_sound(record))


def time_of(record: Record) -> datetime | None:
    """When a record was made, if it gives a believable time."""
    try:
        time = datetime.fromisoformat(record.get("time", ""))
    except ValueError:
        return None
    time = time.replace(tzinfo=time.tzinfo or UTC)
    return time.astimezone(UTC) if _LONG_AGO < time < _FAR_OFF else None


def merged(*sources: Iterable[Record]) -> list[Record]:
    """Each record once, oldest first. One with no time stays after the record before it."""
    timed: dict[str, tuple[datetime, Record]] = {}
    for records in sources:
        time = _LONG_AGO
        for record in records:
            time = time_of(record) or time
            timed.setdefault(record["id"], (time, record))
    return [record for _, record in sorted(timed.values(), key=lambda pair: pair[0])]


class StoreError(DiceError):
    """Why a store cannot be used, with any records that could be read all the same."""

    def __init__(self, reason: str, records: Sequence[Record] = ()) -> None:
        super().__init__(reason)
        self.records = records


class Store(Protocol):
    """Somewhere to keep records. Either method may raise StoreError."""

    def read(self) -> list[Record]:
        """Every record kept, in any order."""

    def append(self, records: Sequence[Record]) -> None:
        """Keep these too. After a failure the same records are offered again."""


class MemoryStore:
    """Records that last only as long as this object."""

    def __init__(self) -> None:
        self._records: list[Record] = []

    def read(self) -> list[Record]:
        return list(self._records)

    def append(self, records: Sequence[Record]) -> None:
        self._records += records


@dataclass(frozen=True)
class FileStore:
    """A progress file: one JSON record to a line, only ever added to."""

    path: Path

    def read(self) -> list[Record]:
        name = self.path.name
        try:
            contents = read_file(self.path)
        except FileNotFoundError:
            return []
        except OSError as error:
            raise StoreError(f"{name} cannot be read ({error.strerror})") from error
        if contents.newer:
            reason = f"{name} is from a newer dicelib, so it is left untouched. Update dicelib"
            raise StoreError(reason, contents.records)
        if contents.foreign:
            raise StoreError(f"{name} is not a progress file, so it is left untouched")
        return contents.records

    def append(self, records: Sequence[Record]) -> None:
        text = "".join(json.dumps(record) + "\n" for record in records)
        try:
            with self._turn(), self.path.open("a+b") as file:
                file.seek(0)
                encoding = {b"\xff\xfe": "utf-16-le", b"\xfe\xff": "utf-16-be"}.get(file.read(2), "ascii")
                newline, size = "\n".encode(encoding), file.seek(0, os.SEEK_END)
                file.seek(max(size - len(newline), 0))
                if size and file.read(len(newline)) != newline:  # the last line was cut short
                    text = "\n" + text
                file.write(text.encode(encoding))
        except OSError as error:
            raise StoreError(f"{self.path.name} cannot be written ({error.strerror or 'it is in use'})") from error

    def _turn(self) -> AbstractContextManager[object]:
        """Writers take turns on Windows. Elsewhere an append is atomic, and a network share may have no locks."""
        if sys.platform == "win32":
            from filelock import FileLock

            return FileLock(self.path.with_name(f".{self.path.name}.lock"), timeout=10)
        return nullcontext()


def _store_from_environment() -> Store:
    setting = os.environ.get("DICELIB_PROGRESS", "").strip() or FILE_NAME
    if setting.lower() == "off":
        return MemoryStore()
    return FileStore(Path(os.path.expanduser(setting)).absolute())  # noqa: PTH111


class Progress:
    """One learner's attempts. Nothing here raises: `problem` says why saving has stopped.

    A record that the store refuses waits here, and is offered again at every later use.
    """

    def __init__(self, learner: str = "", store: Store | None = None) -> None:
        """Without a store, the records go where DICELIB_PROGRESS says."""
        self.learner = learner
        self.store = _store_from_environment() if store is None else store
        self.cause = ""  # of the problem, if there is one
        self._saved: list[Record] = []
        self._waiting: list[Record] = []

    @property
    def problem(self) -> str:
        """Why saving has stopped, in a sentence for an exercise to show. It is empty if all is saved."""
        return self.cause and f"Answers are checked, but I am not saving them: {self.cause}."

    def records(self) -> list[Record]:
        """Every record, saved or waiting, oldest first."""
        self._save()
        return merged(self._saved, self._waiting)

    def add(self, event: str, **details: Any) -> Record:
        """Make one record, and save it if possible."""
        time = datetime.now(UTC)
        if latest := max(filter(None, map(time_of, self.records())), default=None):
            time = max(time, latest + timedelta(milliseconds=1))  # a slow clock must not reorder the moves
        record = {"version": VERSION, "id": uuid.uuid4().hex[:16], "time": time.isoformat(timespec="milliseconds")}
        record |= {"event": event, "name": self.learner or None, **details}
        record = {key: value for key, value in record.items() if value is not None}
        self._waiting.append(record)
        self._save()
        return record

    def _save(self) -> None:
        """Read the store, and hand it whatever is waiting."""
        try:
            self._saved = self.store.read()
            if self._waiting:
                self.store.append(self._waiting)
        except StoreError as error:
            self._saved = merged(self._saved, error.records)
            self.cause = str(error)
        else:
            self._saved, self._waiting, self.cause = self._saved + self._waiting, [], ""


_chosen: Progress | None = None


def use_progress(progress: Progress | None) -> None:
    """Make widgets use this Progress from now on. With None they follow the environment again."""
    global _chosen
    _chosen = progress


def default_progress() -> Progress:
    """The Progress of a widget that is not given one."""
    if _chosen is not None:
        return _chosen
    store = _store_from_environment()
    return _shared(store) if isinstance(store, FileStore) else Progress(store=store)


@cache
def _shared(store: FileStore) -> Progress:
    """One Progress for a file, so that any widget, or the kernel's end, saves what another could not."""
    progress = Progress(store=store)
    atexit.register(progress.records)
    return progress
