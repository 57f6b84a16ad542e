"""Cutting a text into words and numbers, whatever its typography. Each remembers where it stood."""

import re
from fractions import Fraction
from typing import Any, NamedTuple

from dicelib.asking.reading.refusals import Span
from dicelib.asking.vocabulary import english, plain
from dicelib.text.errors import DiceError
from dicelib.text.words import NUMBER_WORDS, quoted

_TEENS = "thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
_SMALL = {word: value for value, word in enumerate([*NUMBER_WORDS, *_TEENS.split()])}
_TENS = {"twenty": 20, "thirty": 30, "forty": 40, "fifty": 50, "sixty": 60, "seventy": 70, "eighty": 80, "ninety": 90}
_SCALES = {"dozen": 12, "hundred": 100, "thousand": 1000}
_PLURALS = {word + ("es" if word == "six" else "s"): value for word, value in _SMALL.items()}
_VULGAR = {"½": "1/2", "⅓": "1/3", "⅔": "2/3", "¼": "1/4", "¾": "3/4", "⅕": "1/5", "⅙": "1/6", "⅛": "1/8"}

NUMERAL = r"-?(?:\d{1,12}/\d{1,12}|\d{0,12}\.\d{1,12}|\d{1,3}(?:(?:,|,\\!|\{,\})\d{3}){1,5}(?!\d)|\d{1,60})"
_UNITS = "|".join(NUMBER_WORDS[1:10])
_UNDER_100 = rf"(?:(?:{'|'.join(_TENS)})(?:-(?:{_UNITS})|[ ](?:{_UNITS})(?!.(?:sided|faced)))?|{'|'.join(_SMALL)})\b"
_SCALE = rf"(?:{'|'.join(_SCALES)})\b"
_MATHS = re.compile(r"(?<!\\)\$\$?(?=\S)((?:\\\$|[^$])*?[^\s$\\])\$\$?(?!\d)")
_QUOTED = re.compile(r"(?<![\w`'])[`'](?!s\b)(\w[^`']*(?:'s\b[^`']*)?)'(?![\w'])")
_PIECE = re.compile(
    rf"""\\[dt]?frac\s*(?P<top>\{{\s*\w+\s*\}}|\w)\s*(?P<bottom>\{{\s*\w+\s*\}}|\w)
    |\\(?:text\w*|emph|math\w+|mbox)\{{|(?<!\\)\}}|\\[()\[\]!,;\ ]|\\(?:left|right|displaystyle)\b
    |(?:(?<=[^\W\d_]{{2}})-(?=[^\W\d_])|-(?=[^\W\d_]{{2}})|(?<=[^\W\d_]{{2}})-(?=\d))
    |\\?\{{(?P<braces>(?:"[^"]*"|[^{{}}"])*?)\\?\}}
    |(?P<dashed>\d{{1,4}}(?:-\d{{1,4}})+)(?![\d/]|\.\d|.(?:sided|faced))
    |(?P<place>\d{{1,4}})(?:st|nd|rd|th)\b
    |(?<![^\W\d_])d(?P<sides>\d{{1,12}})(?:'?s\b)?
    |(?P<number>(?:(?<![\w)])|(?!-))(?!(?<=[\w.])\.){NUMERAL})(?P<plural>'?s\b)?
    |(?P<spelt>(?:(?:an?\b|{_UNDER_100})[ ])?{_SCALE}(?:[ ](?:and[ ])?{_UNDER_100})?|{_UNDER_100})
    |(?P<word>(?:\.\ ?){{3}}|n't\b|'(?:s|ll|re|m|ve|d|t)\b|(?:mrs?|ms|dr|rs|i\.e|e\.g)\.
        |\\[a-z]+|[^\W\d_]+?(?=n't\b)|[^\W\d_]+
        |[<>!=]=|<>|=[<>]|``|''|\\?\S)""",
    re.VERBOSE,
)


class Word(NamedTuple):
    """A word, a number or a mark. A number has the `kind` NUMBER, PLURAL (6s), PLACE (6th), SIDES (d6) or DASHED."""

    text: str
    span: Span
    typed: str
    kind: str = ""
    value: Any = None


def exact(numeral: str) -> int | Fraction:
    """The number that a numeral spells."""
    try:
        value = Fraction(re.sub(r"[,\\!{}]", "", numeral))
    except ZeroDivisionError:
        raise DiceError(f"{quoted(numeral)} divides by zero.") from None
    return int(value) if value.denominator == 1 else value


def _spelt(words: str) -> int:
    value = 0
    for word in re.split("[ -]", words):
        value = max(value, 1) * _SCALES[word] if word in _SCALES else value + (_SMALL | _TENS).get(word, 0)
    return value


def _without_dollars(text: str) -> str:
    """Blanks in place of the dollar signs that enclose mathematics. Those that mean money stay."""
    return _MATHS.sub(lambda found: found[1].center(len(found[0])), text)


def _read_piece(piece: re.Match[str], typed: str) -> list[tuple[str, str, Any]]:
    """The text, kind and value of each word in a piece. Markup and hyphens have none."""
    name = piece[0]
    match piece.lastgroup:
        case "bottom":
            top, bottom = (re.sub(r"\W", "", part) for part in piece.group("top", "bottom"))
            if (top + bottom).isdecimal():
                return [(name, "NUMBER", exact(f"{top[:60]}/{bottom[:60]}"))]
            return [(part, "", None) for part in (top, "/", bottom)]
        case "braces":
            return [(name, "BRACES", typed[slice(*piece.span("braces"))])]
        case "dashed":
            return [(name, "DASHED", tuple(map(int, name.split("-"))))]
        case "place" | "sides" as kind:
            return [(name, kind.upper(), int(piece[kind]))]
        case "number" | "plural" as kind:
            return [(name, kind.upper(), exact(piece["number"]))]
        case "spelt":
            return [(name, "NUMBER", _spelt(name))]
        case "word" if name in _VULGAR:
            return [(name, "NUMBER", exact(_VULGAR[name]))]
        case "word" if name in _PLURALS:
            return [(name, "PLURAL", _PLURALS[name])]
        case "word":
            name = name.replace(" ", "")
            return [(english("spellings").get(name, name.removeprefix("\\") or name), "", None)]
    return []


def split_words(text: str) -> list[Word]:
    r"""The words of a text.

    >>> [word.value or word.text for word in split_words(r"Twenty-one $6$-sided dice don't pay $\frac{1}{2}$.")]
    [21, 6, 'sided', 'dice', 'do', 'not', 'pay', Fraction(1, 2), '.']
    """
    return [
        Word(name, piece.span(), text[slice(*piece.span())], kind, value)
        for piece in _PIECE.finditer(_QUOTED.sub(r'"\1"', _without_dollars(plain(text))).replace("\n", " "))
        for name, kind, value in _read_piece(piece, text)
    ]
