"""Turn the many ways of typing mathematics into the one spelling that the grammar reads."""

import re
import tomllib
import unicodedata
from importlib.resources import files

from dicelib.text.errors import DiceError
from dicelib.text.words import NUMBER_WORDS

MOST_CHARACTERS = 500
MOST_BRACKETS = 50

RULES = tomllib.loads(files(__package__).joinpath("spelling.toml").read_text(encoding="utf-8"))
_TO_SIGN = {ord(character): sign for sign, characters in RULES["signs"].items() for character in characters}
_NOT_UNITS = "|".join(RULES["not_units"])
_UNIT_WORD = rf"(?!(?:{_NOT_UNITS})\b)(?:°[cf]?|[^\W\d_]{{2,}}|[ghlms])(?:\^\([23]\)|\^[23])?"
_UNIT = re.compile(rf"(?<=[\d)!%~]) ?(?:(?:of )?an? )?{_UNIT_WORD}(?:[ /-](?:of |an? )?{_UNIT_WORD}){{0,3}}$")
_FRACTION = r"\d+/\d+"
_RATIO = re.compile(rf"([^=]*[\d)!%]) ?to ?([\d(.][^=]*)|(?<![^= ])({_FRACTION}) ?: ?({_FRACTION})(?= ?=|$)")
_NUMBER = re.compile(r"[\d.,]*\d[\d.,]*")
_GROUPED = r"[1-9]\d{0,2}(?:G\d{3})+|[1-9]\d?(?:G\d\d)+G\d{3}"  # 1,234,567 and India's 12,34,567


def spellings(text: str, variables: str = "") -> list[str]:
    """The text in the grammar's spelling: with decimal points, and with decimal commas if that differs.

    >>> spellings("6 choose 2 × 1,296")
    ['6 c 2 * 1296', '6 c 2 * 1.296']
    """
    if len(text) > MOST_CHARACTERS:
        raise DiceError(f"That is over {MOST_CHARACTERS} characters long. Type a shorter answer.")
    text = _characters(text)
    if "\\" in text:
        for _ in range(3):  # a fraction may hold others
            text = _rewritten(text, "latex")
    text = re.sub(r"[a-z]+", lambda m: str(NUMBER_WORDS.index(m[0])) if m[0] in NUMBER_WORDS else m[0], text)
    if variables and re.search(r"(?<![a-z])x(?![a-z])\s*(?:$|[-+*/^:,;)])", text):
        raise DiceError(f"I read x as a times sign. Write the formula with {' and '.join(variables)}.")
    text = _rewritten(_without_unit(_rewritten(text, "trimmings"), variables), "words")
    if not variables:
        text = _RATIO.sub(lambda ratio: "({}):({})".format(*filter(None, ratio.groups())), text)
    if not text:
        raise DiceError("The box is empty. Type a number or a calculation, such as 15 or C(6:2).")
    text = re.sub(r"[a-z]+", lambda m: _letters(m[0], variables), _functions(text))
    spaced = r"(?<![\d.,^])[1-9]\d{0,2}(?:[ ']\d{3})+(?![\d!^])|(?<=[.,])\d{3}(?: \d{3})*(?: \d{1,3})(?![\d!^])"
    text = re.sub(spaced, lambda m: re.sub("[ ']", "", m[0]), text)
    with_points = _NUMBER.sub(lambda m: _number(m[0], ".,"), text)
    with_commas = _NUMBER.sub(lambda m: _number(m[0], ",."), text)
    return list(dict.fromkeys([with_points, with_commas]))


def _rewritten(text: str, table: str) -> str:
    for pattern, replacement in RULES[table].items():
        text = re.sub(pattern, replacement, text).strip()
    return text


def _without_unit(text: str, variables: str) -> str:
    """The text less any closing unit, such as g, km/h or red balls. In a formula, a few letters are a product."""
    unit = _UNIT.search(text)
    return text[: unit.start()] if unit and not (variables and len(unit[0]) < 5) else text


def _characters(text: str) -> str:
    """Lower-case ASCII for raised digits, fraction signs, full-width forms and other scripts' digits."""
    for pattern, replacement in RULES["small_print"].items():
        text = re.sub(pattern, lambda found: _plain(found.expand(replacement)), text)  # noqa: B023 (it is used at once)
    text = _plain(text.translate(_TO_SIGN)).translate(_TO_SIGN).lower()
    kept = (str(unicodedata.decimal(c, c)) for c in text if unicodedata.category(c) != "Cf" and c != "\ufe0f")
    return " ".join("".join(kept).split()).strip("\"“”' ")


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text)


def _functions(text: str) -> str:
    """Check the brackets, and spell each function as C(a;b), P(a;b), F(a) or R(a)."""
    done: list[str] = [""]  # the text so far at each open bracket
    for character in text:
        if character == "(":
            done.append("")
            if len(done) > MOST_BRACKETS + 1:
                raise DiceError(f"That has over {MOST_BRACKETS} levels of brackets. Use fewer.")
        elif character != ")":
            done[-1] += character
        elif len(done) == 1:
            raise DiceError("There is a closing bracket with no opening one.")
        else:
            inside = done.pop()
            done[-1] = _call(done[-1], inside)
    if len(done) > 1:
        raise DiceError("A bracket is opened and never closed.")
    return done[0]


def _call(before: str, inside: str) -> str:
    """What came before a bracket, joined to the bracket."""
    for letter, names in RULES["functions"].items():
        if not (name := re.search(rf"(?:{names}) ?$", before)):
            continue
        if letter in "FR":
            return f"{before[: name.start()]}{letter}({inside})"
        outer = inside
        while (hidden := re.sub(r"\([^()]*\)", lambda m: "#" * len(m[0]), outer)) != outer:
            outer = hidden
        for separator in (r"[:;]", r", ", r",", r",(?!\d{3}(?!\d))"):
            if len(places := [m.start() for m in re.finditer(separator, outer)]) == 1:
                return f"{before[: name.start()]}{letter}({inside[: places[0]]};{inside[places[0] + 1 :]})"
        if not re.search(r"[\d)nf] ?$", before[: name.start()]):
            raise DiceError(f"{letter} needs two numbers in its brackets, as in {letter}(6:2).")
    return f"{before}({inside})"


def _letters(letters: str, variables: str) -> str:
    """A run of letters, if it means something: a choose or permute sign, or variables."""
    if letters in ("choose", "ncr", "npr"):
        return "p" if letters == "npr" else "c"
    if set(letters) <= set("cp" + variables):
        return letters
    allowed = f"the letter {' or '.join(variables)}, " if variables else ""
    raise DiceError(f"I do not know '{letters[:20]}'. Use {allowed}numbers, + − × / ^ ! and C(n:r).")


def _number(digits: str, marks: str) -> str:
    """The number with no grouping and a decimal point. `marks` is the decimal mark, then the other."""
    for point, group in ((marks[0], marks[1]), (marks[1], marks[0])):
        grouped = _GROUPED.replace("G", re.escape(group))
        if re.fullmatch(rf"(?:{grouped}|\d*)(?:{re.escape(point)}\d*)?", digits):
            return digits.replace(group, "").replace(point, ".").rstrip(".")
    raise DiceError(f"I cannot read the number {digits[:30]}. Check its commas and points.")
