"""The folder of a served class's progress files, one for each pupil."""

import json
import secrets
import unicodedata
from collections.abc import Iterable, Sequence
from pathlib import Path

from dicelib.practice.history import learner_name
from dicelib.practice.learners import same_person, tidy
from dicelib.practice.progress import FileStore, Record, merged, read_file
from dicelib.practice.variants import stable_number
from dicelib.text.saving import write_files

ORIGINALS = ".originals"  # each file as it was before it was rewritten
REMOVED = ".removed"


def file_for(id_: str) -> str:
    """The name of a pupil's progress file, which is safe on any system."""
    letters = "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in id_)
    return f"{'-'.join(letters.split())[:40] or 'pupil'}-{stable_number(id_):012x}.jsonl"


def owners(folder: Path, ids: Iterable[str]) -> dict[str, str]:
    """The id and the name of each file that a server made. It is named after one of `ids`, or a name inside it."""
    named_after = {file_for(id_): id_ for id_ in ids}
    found = {}
    for path in folder.glob("*.jsonl"):
        name = tidy(learner_name(merged(_records(path) or [])))
        id_ = named_after.get(path.name, same_person(name))
        if name and path.name == file_for(id_):
            found[id_] = name
    return found


def gather(paths: Sequence[Path], name: str) -> None:
    """Make the first file hold the records of all of them, signed with this name."""
    _rewrite(paths[0], [record | {"name": name} for record in merged(*(FileStore(path).read() for path in paths))])


def sort_by_name(folder: Path) -> None:
    """Move the work that version 1.0 filed under another name to its pupil's file.

    That version gave O'Brien and O’Brien a file each, and Weiß and Weiss one between them.
    """
    for path in sorted(folder.glob("*.jsonl")):
        records = _records(path) or []
        for home in sorted({_home(record, path) for record in records} - {path}):
            if (present := _records(home)) is not None:  # add first, so that a move that is cut short loses nothing
                _rewrite(home, merged(present, [record for record in records if _home(record, path) == home]))
                _rewrite(path, [record for record in read_file(path).records if _home(record, path) != home])


def _records(path: Path) -> list[Record] | None:
    """What a file holds, or None if it must be left untouched."""
    if not path.exists():
        return []
    try:
        contents = read_file(path)
    except OSError:
        return None
    return None if contents.newer or contents.foreign else contents.records


def _home(record: Record, path: Path) -> Path:
    """Where a record belongs. Only files that the server itself named are sorted."""
    name = record.get("name")
    if name and path.name == file_for(tidy(name).casefold()):  # as version 1.0 named it
        return path.with_name(file_for(same_person(name)))
    return path


def _rewrite(path: Path, records: list[Record]) -> None:
    """Replace a file in one step, or delete it if it is left empty. Keep a copy, damaged lines and all."""
    if path.exists():
        write_files({path.parent / ORIGINALS / f".{path.name}.{secrets.token_hex(4)}": path.read_bytes()})
    write_files({path: "".join(json.dumps(record) + "\n" for record in records).encode() or None})
