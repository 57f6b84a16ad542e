"""The exact value of a parsed answer, with a cap on how large any part may grow."""

import math
import operator
from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache

from lark import Token, Tree

from dicelib.text.errors import DiceError
from dicelib.text.expressions.grammar import Node, kind_of, parse

MOST_DIGITS = 10_000
ROOT_DIGITS = 50
_TOO_LARGE = 10**MOST_DIGITS
_OWN_SIGNS = str.maketrans("×÷−:", "*/-;")


class TooManyDigits(DiceError):
    """Part of an expression is too large to work out."""


class InexactRoot(DiceError):
    """A square root is not a fraction."""


def _refuse_if(too_large: bool) -> None:
    if too_large:
        raise TooManyDigits(f"Part of that has over {MOST_DIGITS:,} digits, far more than any answer here needs.")


def capped(value: Fraction | int) -> Fraction:
    """The value, unless it has too many digits."""
    _refuse_if(max(abs(value.numerator), value.denominator) >= _TOO_LARGE)
    return Fraction(value)


def _divide(top: Fraction, bottom: Fraction) -> Fraction:
    if bottom == 0:
        raise DiceError("That divides by zero, which has no value.")
    return top / bottom


def _natural(value: Fraction, where: str) -> int:
    if value.denominator != 1 or value < 0:
        raise DiceError(f"{where} works only with whole numbers of 0 or more.")
    return value.numerator


def _root(value: Fraction, roughly: bool) -> Fraction:
    if value < 0:
        raise DiceError("A negative number has no square root.")
    root = Fraction(math.isqrt(value.numerator), math.isqrt(value.denominator))
    if root * root == value:
        return root
    if not roughly:
        raise InexactRoot("That square root is not exact, so it has no exact value.")
    scale = 10**ROOT_DIGITS
    return Fraction(math.isqrt(value.numerator * value.denominator * scale**2), value.denominator * scale)


def _power(base: Fraction, exponent: Fraction, roughly: bool = False) -> Fraction:
    if exponent.denominator == 2:
        base, exponent = _root(base, roughly), exponent * 2
    if exponent.denominator != 1:
        raise DiceError("I can only work out whole-number powers and square roots.")
    times, size = abs(exponent.numerator), max(abs(base.numerator), base.denominator)
    _refuse_if(size > 1 and times > (MOST_DIGITS + 1) / math.log10(size))
    result = base ** (times if size > 1 else min(times, 2 + times % 2))
    return result if exponent >= 0 else _divide(Fraction(1), result)


@lru_cache(maxsize=64)
def _pick(n: int, r: int, ordered: bool) -> int:
    """P(n:r) or C(n:r). Each is at least (n/r)^r, which says in advance when it is far too large."""
    if r > n:
        return 0
    r = r if ordered else min(r, n - r)
    each = math.log10(n) - math.log10(math.e if ordered else r) if r else 0
    _refuse_if(each > 0 and r > MOST_DIGITS / each)
    return math.perm(n, r) if ordered else math.comb(n, r)


def value_of(node: Node, variables: Mapping[str, int] | None = None, roughly: bool = False) -> Fraction:
    """The node's exact value. With `roughly`, a square root that is not a fraction is taken to many digits."""
    if isinstance(node, Token):
        if node.type == "VARIABLE":
            return Fraction((variables or {})[str(node)])
        digits, _, exponent = node.partition("E")
        return capped(Fraction(Decimal(digits)) * (_power(Fraction(10), Fraction(exponent)) if exponent else 1))
    if node.data in ("product", "run", "sum", "sign", "group", "goes_on"):
        return _left_to_right(node, variables, roughly)
    values = [value_of(child, variables, roughly) for child in node.children]
    match node.data:
        case "power":
            return capped(_power(values[0], values[1], roughly))
        case "root":
            return _root(values[0], roughly)
        case "one_in":
            return capped(_divide(*values))
        case "percent":
            return capped(values[0] / 100)
        case "factorial":
            n = _natural(values[0], "A factorial")
            return capped(_pick(n, n, ordered=True))
        case "choose" | "permute":
            n, r = (_natural(value, f"{node.data[0].upper()}(n:r)") for value in values)
            return capped(_pick(n, r, ordered=node.data == "permute"))
    raise TypeError(f"A {node.data} has no value")


def _left_to_right(node: Tree, variables: Mapping[str, int] | None, roughly: bool) -> Fraction:
    """The value of some factors or some terms, each taken with the sign before it."""
    operations = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": _divide, ":": _divide}
    result, sign = (Fraction(1), "*") if node.data in ("product", "run") else (Fraction(0), "+")
    for child in node.children:
        if kind_of(child) in ("SIGN", "TIMES"):
            sign = str(child)
        else:
            result = capped(operations[sign](result, value_of(child, variables, roughly)))
    return result


def own_tree(expression: str) -> Node:
    """The tree of an expression that the course itself wrote, however long."""
    return parse(expression.translate(_OWN_SIGNS)).children[0]


@lru_cache(maxsize=4096)
def work_out(expression: str) -> int | Fraction:
    """The value of an expression that the course itself wrote. A learner's goes through spelling.py first.

    >>> work_out("C(5:2) × 5^3"), work_out("1 − (5/6)^2")
    (1250, Fraction(11, 36))
    """
    value = value_of(own_tree(expression))
    return value.numerator if value.denominator == 1 else value
