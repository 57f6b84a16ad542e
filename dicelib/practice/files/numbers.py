"""One variant's numbers, and the texts and calculations that use them. Nothing here is run as code."""

import re
from collections.abc import Callable, Mapping
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from typing import Any

from dicelib.asking.events import RELATIONS
from dicelib.maths.patterns.names import pattern_name
from dicelib.practice.files.functions import FUNCTIONS
from dicelib.practice.questions.reading import read
from dicelib.text.errors import DiceError, nearest, whole
from dicelib.text.expressions.spelling import MOST_CHARACTERS
from dicelib.text.words import a_or_an, decimal, listing, ordinal, percent, quoted, spelled, word

MOST_DIGITS, MOST_DEPTH = 400, 60
NAME = r"[A-Za-z_]\w*(?:\.\w+)*"
_BRACES = re.compile(r"\{([^{}]*)\}")
_RELATION = re.compile(r"(<=|>=|!=|==|[=≠<>≤≥])")
_TYPED_RELATIONS = {"==": "=", "!=": "≠", "<=": "≤", ">=": "≥"}
_NOTATION = ("C", "P", "sqrt")  # names that the answer grammar reads for itself
_CALL = re.compile(rf"\b({'|'.join(FUNCTIONS)})\(")
RESERVED = (*_NOTATION, *FUNCTIONS)
_STYLES: dict[str, Callable[[Any], str]] = {
    "words": lambda value: word(whole(_as_number(value), "It")),
    "Words": lambda value: word(whole(_as_number(value), "It")).capitalize(),
    "ordinal": lambda value: ordinal(whole(_as_number(value), "It", 1)),
    "a": a_or_an,
    "commas": lambda value: f"{_as_number(value):,d}".replace("-", "−"),
    "decimal": lambda value: re.sub(r"\.0*$|(\.\d*[1-9])0+$", r"\1", decimal(_as_number(value))),
    "places": lambda value: f"{float(_as_number(value)):.4f}",
    "percent": lambda value: percent(_as_number(value), 3),
    "roll": spelled,
    "dashes": lambda values: "-".join(map(str, values)),
    "pattern": lambda sizes: pattern_name(tuple(whole(_as_number(size), "It", 1, 1000) for size in sizes)),
    "list": lambda values: listing([str(value) for value in values]),
}


class Numbers:
    """The values drawn for a variant, and those that are worked out from them when they are first needed."""

    def __init__(self, given: Mapping[str, Any], derived: Mapping[str, Any]) -> None:
        self._known, self._derived = dict(given), derived
        self._pending: set[str] = set()
        self._depth = 0

    def plus(self, more: Mapping[str, Any]) -> "Numbers":
        """These numbers and some others."""
        return Numbers({**self._known, **more}, self._derived)

    def __getitem__(self, name: str) -> Any:
        """A value by name. sizes.2 is the second item of a list, and setting.thing is an entry of a table."""
        first, *path = name.split(".")
        if first not in self._known:
            self._known[first] = self._derive(first)
        value = self._known[first]
        for key in path:
            items = value if isinstance(value, Mapping) else {}
            if isinstance(value, tuple):
                items = {str(place): item for place, item in enumerate(value, 1)}
            if key not in items:
                raise DiceError(f"There is no number called {quoted(name)}.{nearest(key, items)}")
            value = items[key]
        return value

    def _derive(self, name: str) -> Any:
        if name not in self._derived:
            known = [*self._known, *self._derived]
            raise DiceError(f"There is no number called {quoted(name)}.{nearest(name, known)}")
        if name in self._pending:
            raise DiceError(f"The number {quoted(name)} is worked out from itself.")
        self._pending.add(name)
        try:
            rule = self._derived[name]
            if not isinstance(rule, Mapping):
                return self.value(str(rule))
            (wanted,) = set(rule) - {"dice"}
            return _asked(self.fill(rule["dice"]), self.fill(rule[wanted]), wanted)
        finally:
            self._pending.remove(name)

    def value(self, calculation: str) -> Any:
        """The value of a name, or of a calculation with names in it, such as 2*n - 1."""
        if len(calculation) > MOST_CHARACTERS or self._depth > MOST_DEPTH:
            raise DiceError(f"The calculation {quoted(calculation)} is too long, or nested too deeply.")
        self._depth += 1
        try:
            return self._value(calculation.strip().replace("{", "(").replace("}", ")"))
        finally:
            self._depth -= 1

    def _value(self, calculation: str) -> Any:
        if re.fullmatch(NAME, calculation):
            return self[calculation]
        while call := _CALL.search(calculation):
            arguments, end = _arguments(calculation, call.end())
            try:
                result = FUNCTIONS[call[1]](*(number for argument in arguments for number in self._numbers(argument)))
            except TypeError:
                raise DiceError(f"{call[1]} has the wrong number of things in its brackets.") from None
            except ZeroDivisionError:
                raise DiceError(f"{call[1]} cannot divide by zero.") from None
            except OverflowError:
                raise DiceError(f"{call[1]} needs smaller numbers.") from None
            calculation = f"{calculation[: call.start()]}({_simplest(result)}){calculation[end:]}"
        spelt = re.sub(
            NAME, lambda name: name[0] if name[0] in _NOTATION else f"({self._number(name[0])})", calculation
        )
        return _simplest(worked_out(spelt))

    def _numbers(self, calculation: str) -> list[int | Fraction]:
        """One number, or each number of a list."""
        value = self.value(calculation)
        return [_as_number(item, calculation) for item in (value if isinstance(value, tuple) else [value])]

    def _number(self, calculation: str) -> int | Fraction:
        return _as_number(self.value(calculation), calculation)

    def holds(self, condition: str | bool) -> bool:
        """Whether a condition such as t > 2*n is true."""
        if isinstance(condition, bool):
            return condition
        pieces = _RELATION.split(condition)
        if len(pieces) != 3:
            raise DiceError(f"The condition {quoted(condition)} must compare just two things, with = ≠ < > ≤ or ≥.")
        left, relation, right = pieces
        return RELATIONS[_TYPED_RELATIONS.get(relation, relation)](self._number(left), self._number(right))

    def fill(self, text: str, as_calculation: bool = False) -> str:
        """The text with each {name} or {calculation} replaced. A list in braces, as in d{1,2,3}, stays as it is."""

        def filled(found: re.Match[str]) -> str:
            calculation, _, style = (piece.strip() for piece in found[1].partition("|"))
            if re.search("[,:]", re.sub(r"\(.*\)", "", calculation)) or not calculation:
                return found[0]
            return _styled(self.value(calculation), style, as_calculation)

        if text.count("{") != text.count("}"):
            raise DiceError(f"A curly bracket has no partner in {quoted(text)}.")
        return _BRACES.sub(filled, text)

    def calculation(self, text: str | float) -> str:
        """A filled-in calculation, in which a fraction or a negative number keeps its meaning."""
        if not isinstance(text, str):
            return _styled(text, "", as_calculation=True)
        if re.search(r"[\d}]\{|\}\d", text):
            raise DiceError(f"Two numbers would run together in {quoted(text)}. Put × or * between them.")
        for name in re.findall(r"[A-Za-z]\w*", _BRACES.sub(" ", text)):
            if name != "x" and (name in self._known or name in self._derived):
                raise DiceError(f"Write {{{name}}}, with its curly brackets, in {quoted(text)}.")
        return self.fill(text, as_calculation=True)

    def result(self, text: str | float) -> Fraction:
        """The value of a calculation that has its names in curly brackets."""
        return worked_out(self.calculation(text))


@lru_cache(maxsize=4096)
def worked_out(calculation: str) -> Fraction:
    """The value of a calculation with no names left in it. A refusal quotes it, since a file has many."""
    try:
        return read(calculation).value
    except DiceError as error:
        raise DiceError(f"I cannot work out {quoted(calculation)}. {error}") from None


@lru_cache(maxsize=256)
def _asked(dice: str, question: str, wanted: str) -> int | Fraction:
    """The count, probability, mean or variance of a dice question."""
    from dicelib.asking.reading import ask

    answer = ask(dice, question)
    return _simplest(answer.asking(wanted).value if wanted == "count" else getattr(answer, wanted))


def _as_number(value: Any, name: str = "It") -> int | Fraction:
    """A value that is a number, or text such as 1/6."""
    if isinstance(value, str) and re.fullmatch(r"[-−]?[\d./]+", value):
        return _simplest(worked_out(value))
    if type(value) not in (int, float, Fraction):
        raise DiceError(f"{name.strip()} is {quoted(value)}, which is not a number.")
    return _simplest(Fraction(str(value)) if isinstance(value, float) else value)


def _simplest(value: int | Fraction) -> int | Fraction:
    if max(abs(value.numerator), value.denominator) >= 10**MOST_DIGITS:
        raise DiceError(f"A number has over {MOST_DIGITS} digits. Use smaller ones.")
    return value.numerator if value.denominator == 1 else value


def _arguments(text: str, start: int) -> tuple[list[str], int]:
    """The things in the brackets that open just before `start`, and where those brackets end."""
    arguments, depth = [""], 0
    for place, character in enumerate(text[start:], start):
        if character == ")" and depth == 0:
            return arguments, place + 1
        depth += {"(": 1, ")": -1}.get(character, 0)
        if character == "," and depth == 0:
            arguments.append("")
        else:
            arguments[-1] += character
    raise DiceError(f"A bracket is opened and never closed in {quoted(text)}.")


def _styled(value: Any, style: str, as_calculation: bool) -> str:
    if "/" in style:  # {n | die/dice}
        one, _, several = style.partition("/")
        return one if value in (1, "1") else several
    if style:
        if style not in _STYLES:
            raise DiceError(f"There is no style called {quoted(style)}.{nearest(style, _STYLES)}")
        try:
            return _STYLES[style](value)
        except (TypeError, ValueError, LookupError):
            raise DiceError(f"The style {quoted(style)} does not suit {quoted(value)}.") from None
    if isinstance(value, tuple):
        return ", ".join(map(str, value))
    if isinstance(value, Mapping):
        raise DiceError(f"Name one entry of the table {quoted(value)}, after a dot, as in {{setting.thing}}.")
    if isinstance(value, str):
        text = value
    else:
        text = (f"{Decimal(str(value)):f}" if isinstance(value, float) else str(value)).replace("-", "−")
    return f"({text})" if as_calculation and re.fullmatch(r"[-−][\d./]+|[\d.]+/[\d.]+", text) else text
