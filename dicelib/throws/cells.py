"""What one cell holds: a heading, a count, an outcome, or the faces of some dice."""

import re
import tomllib
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from importlib.resources import files
from itertools import pairwise
from typing import Any

from dicelib.text.words import NUMBER_WORDS, plural

_HEADINGS = tomllib.loads(files("dicelib.throws").joinpath("headings.toml").read_text(encoding="utf-8"))
KNOWN_FACES: list[list[str]] = _HEADINGS["known_faces"]
_SIGNS: dict[str, str] = _HEADINGS["signs"]
_NUMBERS_IN_WORDS = {form: n for n, word in enumerate(NUMBER_WORDS) for form in (word, plural(word))}


def folded(text: str) -> str:
    """Text with its case, accents and width taken away."""
    return "".join(c for c in unicodedata.normalize("NFKD", text.casefold()) if unicodedata.category(c) != "Mn")


@lru_cache(maxsize=4096)
def words_of(text: str) -> str:
    """A heading as lower-case words and numbers, one space apart."""
    return " ".join(re.findall(r"[^\W\d_]+|\d+|[#%]", folded(re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", text))))


def pattern_for(*kinds: str) -> str:
    """A regular expression for the words of these kinds in headings.toml."""
    return f"(?:{'|'.join(word for kind in kinds for word in _HEADINGS[kind])})"


def is_called(text: str, *kinds: str) -> bool:
    """Whether the text is one of these kinds of word, and no more."""
    return bool(re.fullmatch(pattern_for(*kinds), words_of(text)))


def mentions(text: str, *kinds: str) -> bool:
    """Whether the text has one of these kinds of word in it."""
    return bool(re.search(rf"(?<!\S){pattern_for(*kinds)}(?!\S)", words_of(text)))


def integer(cell: str) -> int | None:
    """The whole number in a cell, allowing 4.0 and 4,0."""
    if re.fullmatch(r"\d(\.\d+)?[eE]\+?\d\d?", cell):  # as numpy.savetxt writes them
        return int(float(cell)) if float(cell).is_integer() else None
    found = re.fullmatch(r"'?([-+]?\d{1,15})(?:[.,]0{1,2}|\.0{4,})?", cell.replace("−", "-"))
    return int(found[1]) if found else None


def count_in(cell: str) -> int | None:
    """A count, allowing 3,407 and 3.407 and 3 407."""
    grouped = re.fullmatch(r"([1-9]\d{0,2}(?:[ ,.'’]\d{3})+)(?:[.,]0{1,2})?", cell)
    return integer(re.sub(r"\D", "", grouped[1]) if grouped else cell)


def outcome_in(cell: str) -> int | str:
    """A number (from 6, 6s, sixes or '6 ='), a pooled top end such as '7+', or a name in lower case."""
    text = cell.casefold().rstrip(" :=-–") or cell
    if pooled := re.fullmatch(r"(\d{1,9}) ?(?:\+|(?:or|and|&) (?:more|over|above|up))|(?:≥|>=) ?(\d{1,9})", text):
        return f"{pooled[1] or pooled[2]}+"
    if above := re.fullmatch(r"> ?(\d{1,9})", text):
        return f"{int(above[1]) + 1}+"
    number = integer(re.sub(r"(?<=\d)(['’]?s|[.)])$", "", _SIGNS.get(text, text)))
    return _NUMBERS_IN_WORDS.get(text, text) if number is None else number


def is_count(cell: str) -> bool:
    """Whether the cell holds a whole number."""
    return count_in(cell) is not None


def number_in(cell: str) -> int | None:
    """The number that a cell names as an outcome, as 6, sixes and 6+ do."""
    found = re.fullmatch(r"(-?\d+)\+?", str(outcome_in(cell)))
    return int(found[1]) if found else None


def in_order(cells: list[str]) -> bool:
    """Whether these are three or more numbered outcomes, each one more than the last, or each one less."""
    steps = {None if a is None or b is None else b - a for a, b in pairwise(map(number_in, cells))}
    return len(cells) > 2 and steps in ({1}, {-1})


class FaceReader:
    """Reads the dice in a cell: numbers, the known names, and any names in `labels`."""

    def __init__(self, labels: Sequence[Any] | None = None) -> None:
        self.labels = labels
        named = [face for known in (*KNOWN_FACES, labels or ()) for face in known]
        self._names = {folded(str(face)): face for face in named if not isinstance(face, int)}
        self.dice = lru_cache(maxsize=4096)(self._dice)

    def is_value(self, cell: str) -> bool:
        """Whether the cell holds data, even mistyped as 1O, and so is no title or heading."""
        return bool(re.fullmatch(r"[-+−]?(?=.*\d)[\d.,'’ Ool]+\+?", cell) or self.dice(cell))

    def _face(self, text: str) -> Any:
        name = folded(text)
        if name not in self._names:
            name = _SIGNS.get(name, name)
        for spelling in (name, name.removesuffix("s"), name + "s"):
            if spelling in self._names:
                return self._names[spelling]
        return integer(re.sub(r"\.0+$", "", name))

    def _dice(self, cell: str) -> tuple[Any, ...]:
        """The faces in a cell, or nothing if it holds anything else."""
        if (face := self._face(cell)) is not None:
            return (face,)
        pieces = re.split(r"\s*(?:[,;+&|–-]|\band\b)\s*|\s+", cell.strip("()[] ").replace(", and", ","))
        faces = tuple(self._face(piece) for piece in pieces)
        is_date = any(re.match(r"0\d|\d{4}", piece) for piece in pieces)
        return () if None in faces or is_date else faces
