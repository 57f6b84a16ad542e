"""Writing files: all of them or none, one writer at a time, and with what is private kept out of git."""

import hashlib
import json
import os
import re
import secrets
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any, TypeVar

from dicelib.text.errors import DiceError

_LONGEST_WAIT = 20  # seconds, for another writer
T = TypeVar("T")


def read_json(path: Path, shape: Callable[[Any], T], advice: str) -> T:
    """What `shape` makes of one of our JSON files. A missing file is an empty table, and a damaged one an error."""
    try:
        return shape(json.loads(path.read_bytes()) if path.exists() else {})
    except (ValueError, TypeError, KeyError, AttributeError):
        raise DiceError(f"{path} is damaged. {advice}") from None


def make_folder(folder: Path) -> None:
    """Make sure that a folder exists."""
    if folder.exists() and not folder.is_dir():
        raise DiceError(f"{folder} is a file. Name a folder.")
    folder.mkdir(parents=True, exist_ok=True)


def write_files(files: Mapping[Path, bytes | None], mode: int = 0o666) -> None:
    """Give each file these contents, or delete it if they are None. If any step fails, all are left as they were.

    Each is drafted in its own folder, so that it has the permissions of any other file made there.
    """
    drafts = {path: path.with_name(f".{secrets.token_hex(6)}.part") for path in files}
    try:
        with ExitStack() as undo:
            for path, contents in files.items():
                if contents is not None:
                    make_folder(path.parent)
                    undo.callback(_discard, drafts[path])
                    drafts[path].touch(mode)
                    drafts[path].write_bytes(contents)
            for place, (path, contents) in enumerate(files.items(), 1):
                is_final_step = place == len(files) and contents is not None  # so a lone file is never missing
                if path.exists() and not is_final_step:
                    undo.callback(path.replace(drafts[path].with_suffix(".old")).replace, path)
                if contents is not None:
                    undo.callback(drafts[path].replace(path).unlink)
            undo.pop_all()
    except OSError as error:
        raise OSError(error.errno, error.strerror or str(error), str(path)) from error
    for draft in drafts.values():
        _discard(draft.with_suffix(".old"))


def _discard(path: Path) -> None:
    with suppress(OSError):
        path.unlink()


@contextmanager
def sole_writer(folder: Path) -> Iterator[None]:
    """Make a folder, and keep any other run of dicelib from writing in it until the block ends."""
    from filelock import SoftFileLock, Timeout

    make_folder(folder)
    lock = folder.resolve() / ".dicelib.lock"
    try:
        with SoftFileLock(lock, timeout=_LONGEST_WAIT, is_singleton=True):
            yield
    except Timeout:
        raise DiceError(f"Another dicelib is writing in {folder}. If none is running, delete {lock}.") from None


def write_private(files: Mapping[Path, bytes]) -> None:
    """Write files of one folder that hold names or answers, and have git ignore them. None replaces anyone's work."""
    wanted: dict[Path, bytes] = {}
    with sole_writer(next(iter(files)).parent):
        for path, contents in files.items():
            check_replaceable(path, contents)
            wanted |= {path.resolve(): contents, _note_on(path): _fingerprint(contents)}
        for path in wanted:
            ignore_in_git(path.parent, [path.name])
        write_files(wanted)


def check_replaceable(path: Path, contents: bytes = b"") -> None:
    """Raise a DiceError unless nothing would be lost by writing here, but a file as `write_private` left it."""
    if not path.exists():
        return
    if not (path.is_file() and os.access(path, os.W_OK)):
        raise DiceError(f"{path} is {'a folder' if path.is_dir() else 'read-only'}. Choose another name.")
    held, note = path.read_bytes(), _note_on(path)
    if held not in (b"", contents) and not (note.is_file() and note.read_bytes() == _fingerprint(held)):
        why = "It has been changed since I wrote it" if note.is_file() else "It may hold your own work"
        raise DiceError(f"{path} is in the way. {why}, so I have left it. Move it, or choose another name.")


def _note_on(path: Path) -> Path:
    """The hidden file that holds this one's fingerprint."""
    path = path.resolve()
    return path.with_name(f".{path.name}.sha256")


def _fingerprint(contents: bytes) -> bytes:
    return hashlib.sha256(contents).hexdigest().encode()


def make_private_folder(folder: Path) -> None:
    """Make a folder that is wholly dicelib's, and which git ignores."""
    make_folder(folder)
    if "*" not in _git_rules(folder):
        _add_git_rules(folder, ["*"])


def ignore_in_git(folder: Path, names: Iterable[str]) -> None:
    """Have git ignore just these files of a folder. A .gitignore that is already there is only added to."""
    if not (folder / ".gitignore").exists():
        names = [".gitignore", *names]
    rules = _git_rules(folder)
    _add_git_rules(folder, [_rule_for(name) for name in names if not _is_ignored(name, rules)])


def _rule_for(name: str) -> str:
    return "/" + re.sub(r"[\\*?\[ ]", r"\\\g<0>", name)


def _is_ignored(name: str, rules: list[str]) -> bool:
    """The last rule that fits decides, and one that starts with ! is an exception."""
    fitting = [rule for rule in rules if rule == _rule_for(name) or fnmatchcase(name, rule.lstrip("!/"))]
    return bool(fitting) and not fitting[-1].startswith(("!", "#"))


def _git_rules(folder: Path) -> list[str]:
    path = folder / ".gitignore"
    return path.read_bytes().decode(errors="replace").splitlines() if path.exists() else []


def _add_git_rules(folder: Path, rules: list[str]) -> None:
    if rules:
        with (folder / ".gitignore").open("a+b") as file:
            file.seek(0)
            is_mid_line = file.read()[-1:] not in (b"", b"\n")
            file.write(os.fsencode("\n" * is_mid_line + "\n".join(rules) + "\n"))
