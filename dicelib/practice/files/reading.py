"""Reading a question file into exercises and assignments. A fault costs only the exercise that has it."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from dicelib.practice.files import form
from dicelib.practice.files.entry import Entry
from dicelib.practice.variants import Assignment
from dicelib.text.decoding import decoded
from dicelib.text.errors import DiceError

MOST_BYTES = 2 * 10**6
MOST_IN_A_LINE = 10_000
_NOT_PLAIN = "It was saved by a word processor, or is not text. Save it as plain text, as Notepad does."
_PIECE = re.compile(
    r"""(?P<text>"{3}(?s:\\.|[^\\])*?"{3,5}|'{3}(?s:.)*?'{3,5}|"(?:\\.|[^"\\\n])*"?|'[^'\n]*'?|#.*)"""
    r"|(?P<keyword>(?<=\[)(?:exercise|assignment)(?:\.\w+)?|\b(?:true|false)\b(?! *=))|[^\S\n]|[\u200b\ufeff]",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Fault:
    """Something wrong in a question file."""

    file: str
    exercise: str
    cause: str

    def __str__(self) -> str:
        return f"{self.file}{f', {self.exercise}' if self.exercise else ''}: {self.cause}"


def read_questions(path: Path, ours: bool = False) -> Iterator[Entry | Assignment | Fault]:
    """Everything in the file, in order. One of `ours` is known to be plain UTF-8."""
    try:
        typed = _parsed(path.read_text(encoding="utf-8") if ours else file_text(path))
    except DiceError as error:
        yield Fault(path.name, "", str(error))
        return
    contents: dict[str, Any] = {}
    for key, value in typed.items():
        try:
            if key not in ("exercise", "assignment"):  # each of those answers for its own size
                form.check_size(key, value)
            contents |= form.tidied({key: value}, "file")
        except DiceError as error:
            yield Fault(path.name, "", str(error))
    for kind in ("exercise", "assignment"):
        for place, table in enumerate(contents.get(kind, ()), 1):
            try:
                if kind == "exercise":
                    yield Entry(form.checked(_placed(table, contents), kind), path)
                else:
                    yield Assignment(**form.checked(table, kind), file=path.name)
            except DiceError as error:
                yield Fault(path.name, _name(table) or f"{kind} {place}", str(error))


def _placed(table: form.Table, whole_file: form.Table) -> form.Table:
    """An exercise with no lesson or topic of its own has the file's."""
    if {"lesson", "topic"} & {key.lower() for key in table}:
        return table
    return {**{key: whole_file[key] for key in ("lesson", "topic") if key in whole_file}, **table}


def _name(table: form.Table) -> str:
    """The name, if it is fit to repeat in a message."""
    name = next((value for key, value in table.items() if key.lower() == "name"), None)
    return name[:60].lower() if isinstance(name, str) and name.isprintable() else ""


def file_text(path: Path) -> str:
    """The file's text, however Notepad saved it."""
    try:
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise DiceError(f"It cannot be opened: {error.strerror}.") from None
    if len(data) > MOST_BYTES:
        raise DiceError("It is over 2 MB. Split it into smaller files.")
    text, _ = decoded(data, _NOT_PLAIN)
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _parsed(text: str) -> dict[str, Any]:
    if text.startswith(("{\\rtf", "PK\x03\x04")):
        raise DiceError(_NOT_PLAIN)
    for number, line in enumerate(text.split("\n"), 1):
        if len(line) > MOST_IN_A_LINE:
            raise DiceError(f"Line {number} has over {MOST_IN_A_LINE:,} characters.")
    try:
        return tomllib.loads(_PIECE.sub(_tidy_piece, text))
    except RecursionError:
        raise DiceError("Its brackets are nested too deeply.") from None
    except ValueError as error:
        raise DiceError(f"{error}.{_likely_cause(text)}") from None


def _tidy_piece(piece: re.Match[str]) -> str:
    """Text in quotation marks stays as it is. Outside them, any space will do, and a keyword may be in capitals."""
    return piece["text"] or (piece["keyword"] or " ").lower()


def _likely_cause(text: str) -> str:
    """What a word processor, or a habit from elsewhere, has done to the file."""
    for pattern, cause in form.FORM["likely_causes"].items():
        for number, line in enumerate(text.split("\n"), 1):
            if not line.lstrip().startswith("#") and re.search(pattern, line):
                return f" Line {number} has {cause}."
    return ""
