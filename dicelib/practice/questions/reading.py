"""What a typed answer means: its value, how it was rounded, and whether its working holds."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache, partial
from numbers import Rational, Real
from typing import Any

from lark import Token, Tree

from dicelib.text.errors import DiceError
from dicelib.text.expressions.arithmetic import InexactRoot, capped, value_of
from dicelib.text.expressions.grammar import Node, bare, kind_of, parse
from dicelib.text.expressions.idioms import meanings
from dicelib.text.expressions.spelling import MOST_CHARACTERS, spellings
from dicelib.text.words import decimal, listing, number

TOO_DEEP = "That is nested too deeply. Write it more simply."


class UnequalSides(DiceError):
    """An answer whose working has an equals sign that is not true."""


@dataclass(frozen=True)
class Digits:
    """A number that may have been rounded: a decimal, a percentage, or the N of '1 in N'."""

    value: Fraction
    unit: Fraction  # what one in the last digit is worth
    inverse: bool = False
    goes_on: bool = False  # it ends in dots, to say that the rest is left off

    @property
    def figures(self) -> int:
        """How many significant figures were typed."""
        return Decimal(int(self.value / self.unit)).adjusted() + 1 if self.value else 0

    def off_by(self, true: Fraction) -> Fraction | float:
        """The distance from the true value, in units of the last digit."""
        if self.inverse and not true:
            return math.inf
        return abs(self.value - (1 / true if self.inverse else true)) / self.unit

    def cut_from(self, true: Fraction) -> bool:
        """Whether these are the first digits of the true value, with the rest left off."""
        return self.off_by(true) < 1 and abs(self.value) <= abs(1 / true if self.inverse else true)

    def stands_for(self, true: Fraction) -> bool:
        """Whether the true value is rightly written like this."""
        return self.off_by(true) <= 0.5 or (self.goes_on and self.cut_from(true))


@dataclass(frozen=True)
class Reading:
    """One way to read an answer."""

    value: Fraction
    tree: Tree | None = None  # None for a Python number
    digits: Digits | None = None
    has_decimals: bool = False
    worked_out: bool = True  # it ends in a plain number
    exact: bool = True  # False if it holds a square root that is not a fraction

    def holds(self, part: str) -> bool:
        """Whether what was typed has this sign, or this kind of node of the grammar."""
        nodes = self.tree.iter_subtrees() if self.tree else ()
        return any(node.data == part or part in node.children for node in nodes)


def _digits(node: Node) -> Digits | None:
    """The side as a number that may be rounded, if that is all it is."""
    match node := bare(node):
        case Token() if set(node) & set(".E"):
            mantissa, _, exponent = node.partition("E")
            return Digits(value_of(node), Fraction(10) ** (int(exponent or 0) - len(mantissa.partition(".")[2])))
        case Tree("goes_on", [inner]) if digits := _digits(inner):
            return replace(digits, goes_on=True)
        case Tree("sign", [_, inner]) if digits := _digits(inner):
            return replace(digits, value=value_of(node))
        case Tree("one_in", [one, many]) if bare(one) == "1":
            return _scaled(many, Fraction(1), inverse=True)
        case Tree("percent", [share]):
            return _scaled(share, Fraction(1, 100))
        case Tree("product", [first, "*", last]) if _is_power_of_ten(bare(last)):
            return _scaled(first, value_of(last))
    return None


def _is_power_of_ten(node: Node) -> bool:
    return isinstance(node, Tree) and node.data == "power" and node.children[0] == "10"


def _scaled(node: Node, scale: Fraction, inverse: bool = False) -> Digits | None:
    """The digits of a percentage or the like. There, even a whole number may be rounded."""
    digits = _digits(node) or (Digits(value_of(node), Fraction(1)) if kind_of(bare(node)) == "NUMBER" else None)
    return digits and Digits(digits.value * scale, digits.unit * scale, inverse, digits.goes_on)


def _has_decimals(node: Node) -> bool:
    return "." in node if isinstance(node, Token) else any(map(_has_decimals, node.children))


def _side(side: Node, tree: Tree) -> Reading:
    try:
        return Reading(value_of(side), tree, _digits(side), _has_decimals(side))
    except InexactRoot:
        value = value_of(side, roughly=True).limit_denominator(10**20)  # so that √2 × √2 comes to 2
        return Reading(value, tree, None, _has_decimals(side), exact=False)


def _reading(tree: Tree) -> Reading:
    """The reading of a chain of equal sides. Its most exact side speaks for it."""
    sides = [_side(side, tree) for side in tree.children]
    best = min(sides, key=_roughness)
    for side in sides:
        if side.value != best.value and not (side.digits and side.digits.stands_for(best.value)):
            rounded = side.digits and side.digits.off_by(best.value) < 2
            left, right = (_shown(s) for s in sorted((best, side), key=sides.index))
            advice = "Check your rounding." if rounded else "Both sides of = must have the same value."
            raise UnequalSides(f"An equals sign there is not true: one side is {left} and another is {right}. {advice}")
    plain = kind_of(bare(tree.children[-1])) == "NUMBER"
    return Reading(best.value, tree, best.digits, any(side.has_decimals for side in sides), plain, best.exact)


def _roughness(side: Reading) -> tuple[int, int]:
    """Exact numbers come first, then a calculation with decimals, then a rounded number with the most figures."""
    return (2, -side.digits.figures) if side.digits else (side.has_decimals, 0)


def _shown(side: Reading) -> str:
    return number(side.value) if side.value.denominator == 1 else decimal(side.value, 6)


def _loosened(node: Node) -> Node:
    """The other reading of 1/6(5/6)^3, in which only the 6 is under the line."""
    if isinstance(node, Token):
        return node
    children: list[Node] = []
    for child in map(_loosened, node.children):
        under = node.data == "product" and children[-1:] == ["/"] and kind_of(child) == "run"
        if under and isinstance(child, Tree) and {kind_of(factor) for factor in child.children} != {"factorial"}:
            children += [child.children[0], Token("TIMES", "*"), Tree("run", child.children[1:])]
        else:
            children.append(child)
    return Tree(node.data, children)


def all_under_the_line(reading: Reading) -> Fraction | None:
    """What 12!/8! × 4! would be if it had the brackets that its writer probably meant."""
    side = reading.tree.children[0] if reading.tree else None
    if not isinstance(side, Tree) or side.data != "product" or side.children.count("/") != 1:
        return None
    line = side.children.index("/")
    try:
        return value_of(Tree("product", [*side.children[: line + 1], Tree("product", side.children[line + 1 :])]))
    except DiceError:
        return None


def trees(text: str, variables: str = "") -> list[Tree]:
    """Every way to parse the text, the course's own conventions first."""
    found: list[Tree] = []
    for tree in map(parse, spellings(text, variables)):
        found += [tree, Tree("start", [_loosened(side) for side in tree.children])]
    return list(dict.fromkeys(found))


def _from_python(answer: object) -> Reading:
    if getattr(answer, "ndim", None) == 0 and not isinstance(answer, Real):
        answer = answer.item()  # type: ignore[attr-defined]
    if isinstance(answer, Rational) and not isinstance(answer, bool):
        return Reading(capped(Fraction(int(answer.numerator), int(answer.denominator))))
    if isinstance(answer, Real | Decimal) and not isinstance(answer, bool):
        typed = Decimal(str(answer))
        if typed.is_finite() and len(str(typed)) < 500 and abs(typed.adjusted()) < 5000:
            unit = Fraction(10) ** int(typed.as_tuple().exponent)
            return Reading(Fraction(typed), None, Digits(Fraction(typed), unit), has_decimals=True)
    raise DiceError("That is not a number. Give a number, or a calculation as text, such as 'C(6:2)'.")


def read(answer: object, kind: str | None = None, distance: Callable[[Reading], Any] = bool) -> Reading:
    """The one reading of an answer that suits a count, a probability or any number. Otherwise, ask.

    An idiom such as “0.27 recurring” is right in more than one sense, so the sense at least `distance` is taken.
    """
    if not isinstance(answer, str):
        return _from_python(answer)
    senses = meanings(answer) if len(answer) <= MOST_CHARACTERS else [answer]
    readings, _ = _those_that_read(partial(_read_text, kind=kind), senses)
    return min(readings, key=lambda reading: (distance(reading), kind == "probability" and reading.value > 1))


def _those_that_read(reader: Callable[[Any], Reading], forms: Iterable[Any]) -> tuple[list[Reading], list[DiceError]]:
    """The readings of some forms, and why the others have none. If none has one, the first reason is raised."""
    readings, errors = [], []
    for form in forms:
        try:
            readings.append(reader(form))
        except DiceError as error:
            errors.append(error)
    if not readings:
        raise errors[0]
    return readings, errors


@lru_cache(maxsize=4096)
def _read_text(answer: str, kind: str | None) -> Reading:
    try:
        readings, errors = _those_that_read(_reading, trees(answer))
    except RecursionError:
        raise DiceError(TOO_DEEP) from None
    if errors and not isinstance(errors[0], UnequalSides) and readings[0].has_decimals:
        raise errors[0]  # a reading that is refused for its size must not give way to one that nobody meant
    if kind == "probability" and readings[0].holds(":"):
        raise DiceError("That looks like odds, not a probability. Write the chance as a fraction, such as 1/6.")
    suited = _suited(readings, kind)
    values = {reading.value for reading in suited}
    if len(values) == 1 or (kind == "probability" and min(values) > 1):
        return suited[0]
    if len({reading.has_decimals for reading in suited}) == 1 and readings[0].holds("run"):
        raise DiceError("I cannot tell how much of that is under the division line. Add brackets or a × sign.")
    advice = "Write thousands with no comma or point, and a decimal with one digit more or fewer."
    raise DiceError(f"Do you mean {listing(list(dict.fromkeys(map(_unmarked, suited))), 'or')}? {advice}")


def _suited(readings: list[Reading], kind: str | None) -> list[Reading]:
    """The readings that suit the kind of question. A preference that would leave none is passed over."""
    usual = readings[0]  # with decimal points and thousands commas, as the course writes them
    if kind == "count":
        readings = _preferring(readings, lambda r: r.value.denominator == 1)
    if kind == "probability" or (kind is None and usual.holds("percent")):
        readings = _preferring(readings, lambda r: 0 <= r.value <= 1)
    if kind == "count" or (kind and usual.holds("/")):
        readings = _preferring(readings, lambda r: not r.has_decimals)
    # Forms that the course itself prints are never doubted: 4.316 is a decimal, and 1 in 1,296 is not.
    if kind is None or usual.has_decimals != usual.holds("one_in"):
        readings = _preferring(readings, lambda r: r.has_decimals == usual.has_decimals)
    return readings


def _preferring(readings: list[Reading], test: Callable[[Reading], bool]) -> list[Reading]:
    return list(filter(test, readings)) or readings


def _unmarked(reading: Reading) -> str:
    """Its number, with no commas to doubt."""
    digits = reading.digits
    text = f"1 in {decimal(digits.value, 7)}" if digits and digits.inverse else decimal(reading.value, 7)
    return text.replace(",", "")


def evaluate(expression: object) -> Fraction:
    """The exact value of an expression in classroom notation.

    >>> evaluate("C(6:2) × 4!"), evaluate("1 − (5/6)⁴")
    (Fraction(360, 1), Fraction(671, 1296))
    """
    reading = read(expression)
    if not reading.exact:
        raise InexactRoot(f"That has a square root that is not exact. It is about {decimal(reading.value, 6)}.")
    return reading.value
