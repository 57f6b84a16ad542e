"""What a method says at each step. The English is in `text/steps`, whose README gives its form."""

import tomllib
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cache, reduce
from importlib.resources import files
from string import Formatter
from typing import Any

from dicelib.maths.derivation import COUNT, Derivation, Picture, Slip, Step
from dicelib.maths.table import Table
from dicelib.text.words import a_or_an, counted, listing, ordinal, plural, spelled, word

LONGEST_INLINE = 45  # characters of a smaller derivation's expression


def some_faces(faces: Sequence[Any], noun: str = "faces") -> str:
    """Faces in words, however many there are.

    >>> some_faces([5, 6]), some_faces(range(1, 20))
    ('5 or 6', 'a number from 1 to 19')
    """
    if len(faces) > 5 and all(isinstance(face, int) for face in faces) and faces[-1] - faces[0] == len(faces) - 1:
        return f"a number from {faces[0]} to {faces[-1]}"
    if len(faces) > 15:
        return f"one of {len(faces):,} {noun} ({faces[0]}, {faces[1]}, {faces[2]}, …, {faces[-1]})"
    return listing([str(face) for face in faces], "or")


_FORMS: dict[str, Callable[[Any], str]] = {
    "": str,
    ",": "{:,}".format,
    "word": word,
    "ordinal": ordinal,
    "plural": plural,
    "capital": str.capitalize,
    "a": a_or_an,
    "and": listing,
    "or": some_faces,
    "spelled": spelled,
}


@cache
def _file(name: str) -> dict[str, Any]:
    return tomllib.loads((files("dicelib.text") / "steps" / f"{name}.toml").read_text(encoding="utf-8"))


class Script:
    """One section of a file. A blank keeps the value that it was last given, or else is a fact `about` something.

    >>> Script("throws.straight").step("run", 2, starts=[1, 2]).question
    'Which run is it? Its lowest number can be 1 or 2.'
    """

    def __init__(self, section: str, about: object = None, /, **blanks: Any) -> None:
        file, name = section.split(".")
        self._entries, self._about, self._blanks = _file(file)[name], about, blanks

    def know(self, **blanks: Any) -> None:
        """Give some blanks their values. Any other call may do so too."""
        self._blanks |= blanks

    def say(self, key: str, **blanks: Any) -> str:
        """Some words that are not a whole step."""
        self.know(**blanks)
        return self._filled(self._entries[key])

    @property
    def note(self) -> str:
        """What is said beneath the steps, if anything."""
        return self._filled(self._entries.get("note", ""))

    def slip(self, name: str, /, **blanks: Any) -> Slip:
        """One of the section's own slips."""
        self.know(**blanks)
        return self._slip(name, self._entries["slips"][name])

    def step(
        self,
        key: str,
        working: str | int | Fraction | Derivation,
        operation: str = "×",
        picture: Picture | None = None,
        detail: Derivation | Table | None = None,
        slips: Iterable[Slip] = (),
        **blanks: Any,
    ) -> Step:
        """A step with its words and slips. Its working is an expression, a number, or a smaller derivation."""
        self.know(**blanks)
        entry = self._entries[key]
        if isinstance(entry, str):
            entry = {"question": entry}
        question, prompt, why, hint = (self._filled(entry.get(x, "")) for x in ("question", "prompt", "why", "hint"))
        own = [self._slip(*slip) for slip in entry.get("slips", {}).items() if self._applies(slip[1])]
        if isinstance(working, Derivation):
            return _part(question, working, operation, (*own, *slips))
        question = f"{question} {why}".strip()
        value = None if isinstance(working, str) else working
        return Step(question, str(working), value, operation, picture, (*own, *slips), detail, prompt, why, hint)

    def table(self, rows: Sequence[Sequence[Any]], *totals: Any) -> Table:
        """The section's list of cases, with the totals of its last columns."""
        headings = tuple(map(self._filled, self._entries["headings"]))
        gaps = [""] * (len(headings) - len(totals) - 1)
        return Table(self.say("title", rows=len(rows)), headings, rows, ("In all", *gaps, *totals))

    def _applies(self, slip: dict[str, Any]) -> bool:
        return "when" not in slip or self._value(slip["when"])

    def _slip(self, name: str, slip: dict[str, Any]) -> Slip:
        expression, message = self._filled(slip["expression"]), self._filled(slip["message"])
        rolls = tuple(value for value, form in self._pieces(slip["message"]) if form == "spelled")
        return Slip(name, expression, message, rolls, slip.get("alone", True), slip.get("version", 0))

    def _value(self, blank: str) -> Any:
        name, *facts = blank.split(".")
        return reduce(getattr, facts, self._blanks[name] if name in self._blanks else getattr(self._about, name))

    def _filled(self, text: str) -> str:
        pieces = (_FORMS[form](value) if form in _FORMS else counted(value, form) for value, form in self._pieces(text))
        return "".join(pieces).strip()

    def _pieces(self, text: str) -> Iterator[tuple[Any, str]]:
        """The text's own words and its blanks' values, each with the form in which it is written."""
        for words, blank, form, _ in Formatter().parse(text):
            yield words, ""
            if blank:
                value = self._value(blank)
                first, is_choice, second = str(form).partition("|")
                is_first = value == 1 if isinstance(value, int) else value
                yield from self._pieces(first if is_first else second) if is_choice else [(value, first)]


def _part(question: str, work: Derivation, operation: str, slips: tuple[Slip, ...]) -> Step:
    """A step whose value is the result of a smaller derivation."""
    if len(work.steps) == 1:
        (only,) = work.steps
        words = f"{question} {only.why or only.question}"
        return replace(only, question=words, why="", operation=operation, slips=only.slips + slips)
    work = work if work.reaches == COUNT else replace(work, title="")  # the step itself says what it is about
    short = len(work.expression) <= LONGEST_INLINE * (1 if work.reaches == COUNT else 3)
    expression = work.expression if short else str(work.result)
    return Step(question, expression, work.result, operation, slips=slips, detail=work)
