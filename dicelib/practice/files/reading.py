"""Reading a question file into exercises and assignments. A fault costs only the exercise that has it."""

import json
import re
import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from dicelib.practice.files import form
from dicelib.practice.files.builders import with_facts
from dicelib.practice.files.figures import check_sums, figure_of, picture_file, picture_of
from dicelib.practice.files.numbers import Numbers
from dicelib.practice.files.parts import make_part
from dicelib.practice.questions.question import Prompted
from dicelib.practice.variants import Assignment, Built, Entry, Pick
from dicelib.text.decoding import decoded
from dicelib.text.errors import DiceError

MOST_BYTES = 2 * 10**6
MOST_VALUES = MOST_IN_A_LINE = 10_000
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
        text = path.read_text(encoding="utf-8") if ours else file_text(path)
        typed = json.loads(text) if ours and path.suffix == ".json" else _parsed(text)
    except DiceError as error:
        yield Fault(path.name, "", str(error))
        return
    contents: dict[str, Any] = {}
    for key, value in typed.items():
        try:
            if key not in ("exercise", "assignment"):  # each of those answers for its own size
                form.check_size(key, value)
            contents |= form.tidied({key: value}, form.FILE)
        except DiceError as error:
            yield Fault(path.name, "", str(error))
    shared: form.Table = {key: contents[key] for key in ("lesson", "topic") if key in contents}
    for kind, make in (("exercise", partial(_entry, shared)), ("assignment", _assignment)):
        for place, table in enumerate(contents.get(kind, ()), 1):
            try:
                yield make(table, path)
            except DiceError as error:
                yield Fault(path.name, _name(table) or f"{kind} {place}", str(error))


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
    causes = (
        (
            r"^\s*\w+\s*=\s*\[?\s*[“”‘’]|[{,]\s*\w+\s*=\s*[“”‘’]|=\s*\"[^\"]*”\s*$",
            'curly quotes. Put straight ones (") round text',
        ),
        (r"^\s*\[(exercise|assignment|exercise\.part)\]\s*$", "single brackets. Write it as in [[exercise]]"),
        (r"=\s*\"[^\"]*\\[^\"\\ntu]", "a backslash. Leave it out: C(6:2) and 6^2 are typeset for you"),
        (r"=\s*(yes|no)\s*$", "a word that should be true or false"),
        (r"^\s*```", "the ``` that was copied along with it. Delete that line"),
        (r'^\s*\w+\s*=\s*"[^"\\]+"[^"#]*"', "straight quotes inside text. Use curly ones (“ ”) there"),
        (r"^\s*\w+\s*=\s*(?!(?i:true|false))[A-Za-z]", 'text with no quotation marks (") round it'),
    )
    for pattern, cause in causes:
        for number, line in enumerate(text.split("\n"), 1):
            if not line.lstrip().startswith("#") and re.search(pattern, line):
                return f" Line {number} has {cause}."
    return ""


def _assignment(table: form.Table, path: Path) -> Assignment:
    table = form.assignment(table)
    exercises, intro = tuple(table["exercises"]), table.get("intro", "")
    return Assignment(table["name"], table["title"], exercises, table.get("test", False), intro, path.name)


def _entry(shared: form.Table, table: form.Table, path: Path) -> Entry:
    has_a_place = {"lesson", "topic"} & {key.lower() for key in table}
    table = form.exercise(table if has_a_place else {**shared, **table})
    fields = {key: table[key] for key in ("topic", "level", "guess", "core", "rehearsal") if key in table}
    if "picture" in table:
        fields["picture"] = picture_file(table["picture"], path)
    build, draw = partial(_build, table, fields.get("picture")), partial(_draw, table)
    return Entry(table.get("lesson"), table["title"], build, table["name"], draw, path.name, table, **fields)


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value


def _range(ends: form.Table, numbers: Numbers) -> range:
    """{ from = 3, to = "2*f" } stands for all the whole numbers between."""
    low, high = (numbers.value(str(ends[end])) for end in ("from", "to"))
    if not (isinstance(low, int) and isinstance(high, int) and 0 <= high - low < MOST_VALUES):
        rule = f"must be whole numbers, rising by less than {MOST_VALUES:,}"
        raise DiceError(f"from and to {rule}. They are {str(low)[:30]} and {str(high)[:30]}.")
    return range(low, high + 1)


def _values(listed: Any, numbers: Numbers) -> Sequence[Any]:
    """A number's values: a range, or a list that may have ranges in it."""
    if not isinstance(listed, list):
        return _range(listed, numbers)
    values: list[Any] = []
    for item in listed:
        if form.is_range(item):
            values += _range(item, numbers)
        else:
            values.append(_frozen(item))
        if len(values) > MOST_VALUES:
            raise DiceError(f"A number has up to {MOST_VALUES:,} values.")
    return values


def _draw(table: form.Table, pick: Pick) -> bool:
    """Draw the numbers, and say whether they make a variant that may be set."""
    derived = table.get("derived", {})
    for name, listed in table.get("numbers", {}).items():
        pick.take(name, _values(listed, Numbers(pick.given, derived)))
    numbers = Numbers(pick.given, derived)
    for skipped in table.get("skip", ()):
        if all(numbers[name] == _frozen(value) for name, value in skipped.items()):
            return False
    return all(map(numbers.holds, table.get("conditions", ())))


def _build(table: form.Table, picture: Path | None, pick: Pick) -> Built:
    numbers = Numbers(pick.given, table.get("derived", {}))
    if "builder" in table:
        numbers = with_facts(table["builder"], numbers)
    figure = figure_of(table, numbers)
    gaps = figure.gaps() if figure else {}
    questions: list[Prompted] = []
    for place, part in enumerate(form.written_parts(table)):
        unsaid = {"prompt": gaps[place]} if place in gaps else {}
        if unsaid and "answer" in part:
            unsaid["kind"] = "probability" if "probability_tree" in table else "number"
        questions.append(make_part({**unsaid, **part}, numbers, questions, pick.order))
    if figure:
        check_sums(figure, [question.answer for question in questions])
    image = picture_of(picture, numbers.fill(table["picture_text"])) if picture else None
    return numbers.fill(table.get("intro", "")), tuple(filter(None, (image, figure))), tuple(questions)
