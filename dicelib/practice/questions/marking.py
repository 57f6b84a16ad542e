"""Verdicts, and how close a reading must come to a value."""

import re
import tomllib
from dataclasses import dataclass, field, replace
from decimal import Decimal
from fractions import Fraction
from importlib.resources import files
from typing import Any

from dicelib.practice.questions.reading import Digits, Reading
from dicelib.text.errors import DiceError
from dicelib.text.shown import Shown
from dicelib.text.words import counted, decimal, quoted, spelled

CORRECT, WRONG, IMPRECISE, UNREADABLE = "correct", "wrong", "imprecise", "unreadable"
FEEDBACK = tomllib.loads(files(__package__).joinpath("feedback.toml").read_text(encoding="utf-8"))
_ADVICE = FEEDBACK["imprecise"]


@dataclass(frozen=True)
class Mistake:
    """A wrong method, the value that it gives, and what to tell someone who used it."""

    name: str
    value: Any
    message: str
    rolls: tuple[tuple[Any, ...], ...] = ()  # the examples that the message speaks of


def known_mistake(key: str, value: Any, *rolls: tuple[Any, ...], **blanks: object) -> Mistake:
    """One of the mistakes of feedback.toml, with the value that it gives here and any rolls that show it."""
    message = FEEDBACK["mistakes"][key].format(*map(spelled, rolls), **blanks)
    return Mistake(key.partition(":")[0], value, message, rolls)


@dataclass(frozen=True, repr=False)
class Verdict(Shown):
    """What the checker says of an answer. It is true only when the answer is correct."""

    status: str
    message: str
    mistakes: tuple[Mistake, ...] = ()
    reading: Reading | None = field(default=None, compare=False)
    followed: bool = False  # correct only given an earlier slip

    @property
    def mistake(self) -> str | None:
        """The name of the likeliest mistake, if one was recognised."""
        return self.mistakes[0].name if self.mistakes else None

    def __bool__(self) -> bool:
        return self.status == CORRECT

    def __repr__(self) -> str:
        return f"<{self.status}: {self.message}>"


@dataclass(frozen=True)
class Rounding:
    """The rounding that a question asks for, in place of the usual three significant figures."""

    digits: int
    decimal_places: bool = True

    @classmethod
    def from_words(cls, words: str) -> "Rounding":
        """From words such as “4 decimal places” or “3 s.f.”."""
        found = re.fullmatch(
            r"(?:to )?(\d\d?) ?(?:(decimal places?|d\.?p\.?)|significant figures?|s\.?f\.?)", words.strip()
        )
        if not found or not (found[2] or int(found[1])):
            raise DiceError(f'Write a rounding as "4 decimal places" or "3 significant figures", not {quoted(words)}.')
        return cls(int(found[1]), bool(found[2]))

    def unit(self, value: Fraction) -> Fraction:
        """What one in the last digit is worth."""
        if self.decimal_places or not value:
            return Fraction(1, 10**self.digits)
        return Fraction(10) ** ((Decimal(value.numerator) / value.denominator).adjusted() + 1 - self.digits)

    def of(self, value: Fraction) -> Fraction:
        """The value rounded, with a half going away from zero."""
        size = int(abs(value) / self.unit(value) + Fraction(1, 2)) * self.unit(value)
        return size if value >= 0 else -size

    def closeness(self, reading: Reading, true: Fraction) -> tuple[str, str]:
        """The exact value is right, and so is one rounded as asked or more finely."""
        digits, unit = reading.digits, self.unit(true)
        if reading.value in (true, self.of(true)) or (digits and digits.unit <= unit and digits.stands_for(true)):
            return CORRECT, ""
        status, _ = closeness(reading, true, "number")
        if status == CORRECT and digits is None:
            return CORRECT, ""
        if status != WRONG or (digits and digits.value and digits.unit <= unit and digits.cut_from(true)):
            return IMPRECISE, f"Close. Round it to {self}."
        return WRONG, ""

    def __str__(self) -> str:
        return counted(self.digits, "decimal place" if self.decimal_places else "significant figure")


def closeness(reading: Reading, true: Fraction, kind: str) -> tuple[str, str]:
    """Correct, imprecise or wrong, with advice for an imprecise answer."""
    error = abs(reading.value - true)
    may_be_approximate = not reading.exact or (reading.has_decimals and kind != "count")
    if not error or (may_be_approximate and error <= abs(true) / 10**9):
        return CORRECT, ""
    if reading.has_decimals and reading.digits is None and error <= abs(true) / 100:
        return _rounded_working(reading.value, true, kind)
    if kind == "count":
        return _rounded_count(reading.digits, true)
    digits = _digits_meant(reading, true)
    return _rounding(digits, true) if digits else (WRONG, "")


def _rounded_working(value: Fraction, true: Fraction, kind: str) -> tuple[str, str]:
    """A calculation with rounded numbers will do if it agrees to three figures, unless a count is wanted."""
    agrees = kind != "count" and decimal(value, 3).rstrip("0") == decimal(true, 3).rstrip("0")
    return (CORRECT, "") if agrees else (IMPRECISE, _ADVICE["rounded_early"])


def _rounded_count(digits: Digits | None, true: Fraction) -> tuple[str, str]:
    """A count such as 2.19e16 is the right size, but never right."""
    is_close = digits and digits.unit > 1 and digits.figures >= 2 and digits.off_by(true) <= 0.5
    return (IMPRECISE, _ADVICE["rounded_count"]) if is_close else (WRONG, "")


def _digits_meant(reading: Reading, true: Fraction) -> Digits | None:
    """The answer as a rounded number, if it can be one. A whole number does not show how it was rounded."""
    digits = reading.digits
    if digits is None:  # 521 may stand for 520.83
        is_near = reading.worked_out and reading.value.denominator == 1 and abs(reading.value - true) < 1
        return Digits(reading.value, Fraction(1)) if is_near else None
    if digits.inverse and digits.unit == 1 and digits.off_by(true) > 0.5:  # the zeros of 1 in 46,700 may fill places
        typed = str(digits.value)
        coarse = replace(digits, unit=Fraction(10 ** (len(typed) - len(typed.rstrip("0")))))
        return coarse if coarse.figures >= 2 and coarse.off_by(true) <= 0.5 else digits
    return digits


def _rounding(digits: Digits, true: Fraction) -> tuple[str, str]:
    """How well some digits give the true value. One figure with under two decimal places is only a guess."""
    enough_to_tell = digits.figures >= 2 or (digits.figures == 1 and digits.unit <= Fraction(1, 100))
    if digits.stands_for(true) and enough_to_tell:
        return (CORRECT, "") if digits.figures >= 3 else (IMPRECISE, _ADVICE["too_few_figures"])
    if digits.cut_from(true) and enough_to_tell:
        return IMPRECISE, _ADVICE["cut_short"]
    if digits.off_by(true) <= 1.5 and digits.figures >= 3:
        return IMPRECISE, _ADVICE["last_digit"]
    return WRONG, ""
