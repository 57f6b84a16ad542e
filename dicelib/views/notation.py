"""Mathematics as HTML, in the chosen notation for C(n:r).

Only inline styles are used, so that it survives in an untrusted notebook and on a printed page.
"""

import os
import re
from fractions import Fraction
from html import escape

from lark import Token, Tree

from dicelib.maths.counting import C
from dicelib.text.errors import DiceError, one_of, whole
from dicelib.text.expressions.arithmetic import own_tree
from dicelib.text.expressions.grammar import Node, bare, kind_of, parse
from dicelib.text.expressions.spelling import MOST_CHARACTERS, spellings
from dicelib.text.words import decimal, decimal_is_exact, fits, number, one_in, percent

NOTATIONS = ("C(n:r)", "C(n,r)", "nCr", "binomial")
MOST_DIGITS, MOST_TERMS = 40, 24  # of a number and of a sum, before the middle is left out
_chosen: list[str] = []
_SIGNS = {"*": " × ", "+": " + ", "-": " − "}
_BETWEEN, _AFTER = {"start": " = ", "one_in": " in ", "run": " "}, {"goes_on": "…", "percent": "%"}  # a node's parts


def set_notation(name: str) -> None:
    """Show combinations as 'C(n:r)', 'C(n,r)', 'nCr' or the stacked 'binomial' from now on."""
    plain = str(name).replace(" ", "")
    _chosen[:] = [one_of("binomial" if "stacked" in plain.lower() else plain, NOTATIONS, "notation")]


def _notation() -> str:
    if not _chosen:
        set_notation(os.environ.get("DICELIB_NOTATION") or NOTATIONS[0])
    return _chosen[0]


def _unseen(text: str) -> str:
    """Text that shows only where styles are stripped, or when it is copied."""
    return f'<span style="font-size:0px">{text}</span>'


def _one_piece(html: str) -> str:
    """One line of a fraction, with unseen brackets if it would need them on a single line."""
    if re.fullmatch(r"[\w,.!]+|[CP]\([^()]*\)|\([^()]*\)", re.sub("<[^>]+>", "", html)):
        return html
    return _unseen("(") + html + _unseen(")")


def _stack(top: str, between: str, bottom: str, rule: str = "") -> str:
    """Two lines, one over the other. `between` shows only where styles are stripped, or when copied."""
    return (
        '<span style="display:inline-block;vertical-align:middle;text-align:center;line-height:1.3">'
        f'<span style="display:block;padding:0 3px{rule}">{top}</span>'
        f'<span style="display:block;font-size:0px;line-height:0">{between}</span>'
        f'<span style="display:block;padding:0 3px">{bottom}</span></span>'
    )


def fraction(top: str, bottom: str) -> str:
    """A stacked fraction of two pieces of HTML."""
    return _stack(_one_piece(top), "/", _one_piece(bottom), ";border-bottom:1px solid")


def _tall(inside: str) -> str:
    """Brackets that are as tall as what they hold."""
    if "display:block" not in inside:
        return f"({inside})"
    bracket = '<span style="font-size:2em;font-weight:200;vertical-align:middle;line-height:1">{}</span>'
    return f'<span style="display:inline-block">{bracket.format("(")}{inside}{bracket.format(")")}</span>'


def _raised(base: str, exponent: str) -> str:
    lift = ' style="vertical-align:1.1em"' if "display:block" in base else ""
    return f"{base}<sup{lift}>{exponent}</sup>"


def pick(letter: str, n: str, r: str) -> str:
    """C(n:r) or P(n:r) in the chosen notation."""
    notation = _notation()
    if notation == "binomial" and letter == "C":
        return _tall(_stack(n, " choose ", r))
    if notation == "nCr":
        return f"<sup>{n}</sup>{letter}<sub>{r}</sub>"
    return f"{letter}({n}{':' if notation == 'C(n:r)' else ', '}{r})"


def _grouped(digits: str) -> str:
    """A whole number with its thousands marked, or its two ends if it is too long to read."""
    if len(digits) > MOST_DIGITS:
        return f"{digits[:6]}…{digits[-3:]} <small>[{len(digits):,} digits]</small>"
    return f"{int(digits or 0):,}"


def tree_html(node: Node) -> str:
    """A parsed expression, typeset so that its structure is plain to see."""
    if isinstance(node, Token):
        return _token(node)
    children = node.children
    match node.data:
        case "product":
            return _product(children)
        case "choose" | "permute":
            return pick(node.data[0].upper(), tree_html(bare(children[0])), tree_html(bare(children[1])))
        case "power":
            return _raised(tree_html(children[0]), tree_html(bare(children[1])))
        case "factorial":
            inside = tree_html(children[0])
            return f"{inside if kind_of(children[0]) in ('NUMBER', 'VARIABLE', 'group') else _tall(inside)}!"
        case "group":
            return _tall(tree_html(children[0]))
        case "root":
            return f"√{_tall(tree_html(children[0]))}"
        case "sign":
            return tree_html(children[0]).strip() + tree_html(children[1])
    return _BETWEEN.get(node.data, "").join(map(tree_html, children)) + _AFTER.get(node.data, "")


def _token(token: Token) -> str:
    if token.type == "VARIABLE":
        return f"<i>{token}</i>"
    if token.type != "NUMBER":
        return _SIGNS.get(str(token), "")
    digits, _, exponent = token.partition("E")
    units, point, rest = digits.partition(".")
    text = f"{_grouped(units)}{point}{rest}"
    return _raised(f"{text} × 10", str(int(exponent)).replace("-", "−")) if exponent else text


def _product(children: list[Node]) -> str:
    """Factors with signs between them. Each factor stands over whatever divides it."""
    runs = [[children[0]]]  # a factor, and then its divisors
    for sign, child in zip(children[1::2], children[2::2], strict=True):
        if sign == "*":
            runs.append([child])
        else:
            runs[-1].append(child)
    factors = []
    for top, *divisors in runs:
        html = tree_html(bare(top) if divisors else top)
        for divisor in divisors:
            html = fraction(html, tree_html(bare(divisor)))
        factors.append(html)
    return " × ".join(factors)


def maths(expression: str) -> str:
    """An expression in classroom notation, typeset. One that cannot be parsed is shown as prose."""
    try:
        if len(expression) > MOST_CHARACTERS:  # longer than anyone may type, so a derivation wrote it
            return _abridged(own_tree(expression))
        return tree_html(parse(spellings(expression, "nf")[0]))
    except DiceError:
        return prose(expression)


def _abridged(node: Node) -> str:
    """An expression with the middle left out, if it is a long sum or product."""
    if not isinstance(node, Tree) or node.data not in ("sum", "product"):
        return tree_html(node)
    terms = (len(node.children) + 1) // 2  # signs stand between them
    if terms <= MOST_TERMS or "/" in node.children:
        return tree_html(node)
    start, after, before, end = node.children[:5], node.children[5], node.children[-2], node.children[-1]
    middle = f"{tree_html(after)}…{tree_html(before)}"
    return f"{tree_html(Tree(node.data, start))}{middle}{tree_html(end)} <small>[{terms:,}&nbsp;terms]</small>"


def prose(text: str) -> str:
    """Text made safe for a page, with any C(n:r) and powers in it typeset."""
    safe = escape(text, quote=False).replace("$", "<span>$</span>")  # a lone $ cannot start LaTeX
    safe = re.sub(r"\b([CP])\(([\w−-]+):([\w−-]+)\)", lambda m: pick(*m.groups()), safe)
    return re.sub(r"(?<=[\w)])\^(\d+|[a-z]\b)", r"<sup>\1</sup>", safe).replace("\n", "<br>")


def exact(value: Fraction | int) -> str:
    """An exact number, with a fraction stacked."""
    if value.denominator == 1 or not fits(value):
        return number(value)
    return signed_fraction(value.numerator, value.denominator)


def signed_fraction(top: Fraction | int, bottom: int) -> str:
    """A stacked fraction of two numbers. A minus sign is never left behind on the line above."""
    stacked = fraction(number(max(top, -top)), number(bottom))
    return f'<span style="white-space:nowrap">−{stacked}</span>' if top < 0 else stacked


def equals(value: Fraction | int) -> str:
    """'= value', or '≈ value' where it is too long to show in full."""
    return f"= {exact(value)}" if fits(value) else f"≈ {decimal(value)}"


def is_rounded(value: Fraction | int) -> bool:
    """Whether with_decimal gives only a rounded form of this number."""
    return not fits(value) or value.denominator >= 10**12


def with_decimal(value: Fraction | int) -> str:
    """An exact number, followed by its decimal if it is a fraction."""
    if is_rounded(value):
        return f"about {decimal(value)}"
    if value.denominator == 1:
        return exact(value)
    shown = decimal(value)
    if decimal_is_exact(value):
        return f"{exact(value)} = {shown.rstrip('0')}"
    return f"{exact(value)} ≈ {shown}"


def chance_html(chance: Fraction, outcomes: int | None = None, always_one_in: bool = False) -> str:
    """A probability as a fraction, a percentage and, where that helps, '1 in N'."""
    forms = []
    if outcomes and outcomes != chance.denominator and outcomes < 10**24:
        forms.append(fraction(number(chance * outcomes), number(outcomes)))
    if chance.denominator < 10**24:
        forms.append(exact(chance))
    start = " = ".join(forms)
    if chance in (0, 1):
        return f"{start}: it {'always' if chance else 'never'} happens"
    about = f"<b>{percent(chance)}</b>"
    if chance <= 0.5 or always_one_in:
        about += f', <span style="white-space:nowrap">or about {one_in(chance)}</span>'
    sign = "=" if decimal_is_exact(chance) else "≈"
    return f"{start} {sign} {about}" if start else f"about {about}"


def opened(n: int, r: int) -> list[str]:
    """C(n:r) opened up into factorials and cancelled, as a chain of equal expressions."""
    ways = C(whole(n, "n", 0, 1000), whole(r, "r", 0, 1000))
    if r > n:
        return [f"0, because there are not {r} things to choose among {n}"]
    small, large = sorted((r, n - r))

    def countdown(top: int, bottom: int = 1) -> str:
        factors = [str(k) for k in range(top, bottom - 1, -1)]
        return " × ".join(factors if len(factors) < 8 else [*factors[:2], "…", factors[-1]]) or "1"

    def kept(factors: str) -> str:
        return f'{factors} × <span style="opacity:0.65"><s>{countdown(large)}</s></span>'

    top, bottom = countdown(n, large + 1), countdown(small)
    steps = [fraction(f"{n}!", f"{n - r}! × {r}!"), fraction(kept(top), kept(bottom))]
    if small > 1:
        steps.append(fraction(top, bottom))
    return [*steps, number(ways) + (" (using 0! = 1)" if small == 0 else "")]
