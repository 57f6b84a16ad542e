"""Everyday ways of writing a number that the signs alone do not settle, such as 0.16 recurring and 3·5."""

import re
from fractions import Fraction

from dicelib.text.expressions.spelling import RULES

_DOT, _BAR = "\u0307", "\u0305"  # combining marks, as over a recurring digit
_DECIMAL = r"(?<![\d.,])(\d{0,12})[.,·]"
_MARKED = re.compile(rf"{_DECIMAL}(\d{{0,20}}?)(\d[{_DOT}{_BAR}](?:[\d{_DOT}{_BAR}]{{0,40}}[{_DOT}{_BAR}])?)(?!\d)")
_IN_WORDS = re.compile(
    rf"{_DECIMAL}(\d{{1,20}})(?:\.\.\.|…)? ?\(?(?:recurring|repeating|rec\b\.?|r\b)\)?", re.IGNORECASE
)
_IN_BRACKETS = re.compile(rf"{_DECIMAL}(\d{{0,20}})\((\d{{1,20}})\)")
_GOES_ON = re.compile(rf"{_DECIMAL}(\d{{0,20}}?)(\d{{1,10}}?)\3+(?:\.\.\.|…)")
_RESTATED = re.compile(r"(.*\S) +\((?:or |about |[=≈] ?)?([^()]*\d ?%?)\)\.?")


def meanings(text: str) -> list[str]:
    """The text in plainer terms, once for each thing that it may mean, likeliest first.

    >>> meanings("0.16 recurring"), meanings("3·5"), meanings("1/6 (16.7%)")
    (['(1/6)', '(16/99)'], ['3·5', '3.5'], ['1/6 = 16.7%', '1/6 (16.7%)'])
    """
    forms = _recurring(_MARKED.sub(_as_fraction, text.strip()))
    for pattern, senses in RULES["idioms"].items():
        forms = list(dict.fromkeys(re.sub(pattern, sense, form) for form in forms for sense in senses))
    return list(dict.fromkeys(sense for form in forms for sense in _restated(form)))


def as_odds(text: str, against: bool) -> str:
    """Odds that say which way round they are, turned to the way that is wanted.

    >>> as_odds("5 to 1 against", against=False), as_odds("5 to 1 against", against=True)
    ('1 to 5', '5 to 1 against')
    """
    found = re.fullmatch(r"([\d.,]+) ?(?:to|:|/) ?([\d.,]+) (against|on|in favou?r)\.?", " ".join(text.lower().split()))
    return f"{found[2]} to {found[1]}" if found and (found[3] == "against") != against else text


def _fraction(whole: str, fixed: str, repeating: str) -> str:
    """A recurring decimal as a fraction in brackets."""
    value = Fraction(int(whole + fixed or 0)) + Fraction(int(repeating), 10 ** len(repeating) - 1)
    return f"({value / 10 ** len(fixed)})"


def _as_fraction(found: re.Match[str]) -> str:
    return _fraction(found[1], found[2], re.sub(r"\D", "", found[3]))


def _recurring(text: str) -> list[str]:
    """The word “recurring” does not say how many digits recur. Dots, or 0.1(6), may not mean it at all."""
    if found := _IN_WORDS.search(text):
        whole, digits = found.groups()
        fractions = [_fraction(whole, digits[:start], digits[start:]) for start in reversed(range(len(digits)))]
        return [text[: found.start()] + fraction + text[found.end() :] for fraction in fractions]
    return [text, _GOES_ON.sub(_as_fraction, _IN_BRACKETS.sub(_as_fraction, text))]


def _restated(text: str) -> list[str]:
    """A last bracket may say the same number in another way, or multiply."""
    found = _RESTATED.fullmatch(text)
    if found and found[1] != found[2] and found[1][-1] not in "+-−×x*/^=":
        senses = [f"{found[1]} = {found[2]}", text]
        return senses if re.search(r"\.\d|%", text) else senses[::-1]  # exact numbers side by side multiply
    return [text]
