"""Numbers and lists in plain English, at any size."""

import re
from collections.abc import Sequence
from decimal import MAX_EMAX, MIN_EMIN, ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

NUMBER_WORDS = (
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
    "eleven", "twelve",
)  # fmt: skip
_PLURALS = {"die": "dice", "person": "people", "child": "children", "man": "men", "woman": "women"}
_ENDINGS = {"(?<=[^aeiou])y$": "ies", "(?<=[sx])$|(?<=[cs]h)$": "es"}
_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def word(n: int) -> str:
    """A small number as a word, and any other in digits."""
    return NUMBER_WORDS[n] if 0 <= n < len(NUMBER_WORDS) else f"{n:,}"


def plural(noun: str, n: int = 2) -> str:
    """The noun in the form that goes with n."""
    regular = (re.sub(ending, instead, noun) for ending, instead in _ENDINGS.items() if re.search(ending, noun))
    return noun if n == 1 else _PLURALS.get(noun) or next(regular, noun + "s")


def counted(n: int, noun: str) -> str:
    """A number and its noun.

    >>> counted(1, "die"), counted(1200, "die")
    ('1 die', '1,200 dice')
    """
    return f"{number(n)} {plural(noun, n)}"


def a_or_an(thing: object) -> str:
    """A number or some words, after their article.

    >>> a_or_an(6), a_or_an("85% chance"), a_or_an(11), a_or_an("item"), a_or_an("one")
    ('a 6', 'an 85% chance', 'an 11', 'an item', 'a one')
    """
    return f"{'an' if re.match(r'8|1[18](?![0-9])|(?!one|eu)[aeio]|un(?!i)|urn', str(thing)) else 'a'} {thing}"


def ordinal(n: int) -> str:
    """first, second, ... and from 7 on, 7th, 21st, ..."""
    if n <= 6:
        return ("first", "second", "third", "fourth", "fifth", "sixth")[n - 1]
    return f"{n}{'th' if n % 100 in (11, 12, 13) else {1: 'st', 2: 'nd', 3: 'rd'}.get(n % 10, 'th')}"


def listing(items: Sequence[str], last: str = "and") -> str:
    """The items as 'a, b and c'."""
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)


def spelled(roll: Sequence[object]) -> str:
    """A roll in a message."""
    more = ", …" if len(roll) > 24 else ""
    return f"({', '.join(map(str, roll[:24]))}{more})"


def quoted(value: object) -> str:
    """A user's value, cut short enough to repeat in a message."""
    text = number(value) if type(value) is int else repr(value)
    return text if len(text) <= 60 else text[:57] + "..."


def power_of_ten(power: int) -> str:
    """Ten with a raised exponent."""
    return f"10{str(power).translate(_RAISED)}"


def _rounded(value: Fraction | float, figures: int) -> Decimal:
    exact = Fraction(value)
    context = Context(figures, ROUND_HALF_UP, MIN_EMIN, MAX_EMAX)
    return context.divide(Decimal(exact.numerator), Decimal(exact.denominator))


def decimal(value: Fraction | float, figures: int = 4) -> str:
    """The value to so many significant figures. It never shows as 0 unless it is 0.

    >>> decimal(Fraction(1, 3)), decimal(Fraction(1, 6**500), 3)
    ('0.3333', '8.40 × 10⁻³⁹⁰')
    """
    rounded = _rounded(value, figures)
    power = rounded.adjusted()
    if rounded and not -7 < power < 15:
        digits = f"{rounded:.{figures - 1}e}".partition("e")[0]
        text = f"{digits} × {power_of_ten(power)}"
    else:
        text = f"{_rounded(value, max(figures, power + 1)):,f}"
    return text.replace("-", "−")


def decimal_is_exact(value: Fraction | int, figures: int = 4) -> bool:
    """Whether decimal(value) is the value itself, written with no power of ten."""
    rounded = _rounded(value, figures)
    return Fraction(rounded) == value and -7 < rounded.adjusted() < 15


def fits(value: Fraction | int) -> bool:
    """Whether an exact number is short enough to write in full."""
    return max(abs(value.numerator), value.denominator) < 10**24


def number(value: Fraction | int) -> str:
    """An exact number in full where that fits on a line, and rounded where it does not.

    >>> number(7776), number(Fraction(25, 108)), number(6**100)
    ('7,776', '25/108', 'about 6.533 × 10⁷⁷')
    """
    top, bottom = value.numerator, value.denominator
    if not fits(value):
        return f"about {decimal(value)}"
    return (f"{top:,}" if bottom == 1 else f"{top:,}/{bottom:,}").replace("-", "−")


def percent(chance: Fraction | float, figures: int = 4) -> str:
    """A chance as a percentage. Only a certainty shows as 100%."""
    text = decimal(Fraction(chance) * 100, figures)
    return "almost 100%" if chance < 1 and text.startswith("100") else f"{text}%"


def one_in(chance: Fraction) -> str:
    """A chance as '1 in N'.

    >>> one_in(Fraction(150, 7776)), one_in(Fraction(1, 1296))
    ('1 in 51.8', '1 in 1,296')
    """
    return f"1 in {decimal(1 / chance, 3)}" if chance else "never"
