"""Langur Burja: a banker throws six dice marked with six symbols."""

from collections.abc import Sequence

from dicelib.maths.counting import C
from dicelib.maths.derivation import Derivation
from dicelib.maths.dice import Dice
from dicelib.maths.distribution import Distribution
from dicelib.maths.patterns import pattern_name
from dicelib.maths.table import Maths, Table

SYMBOLS = ("heart", "spade", "diamond", "club", "crown", "anchor")
DICE = Dice(6, SYMBOLS, face_word="symbol")


def patterns() -> Distribution:
    """The counts of the eleven patterns.

    >>> patterns()["two pair"]
    16200
    """
    return DICE.patterns()


def derive(pattern: str | Sequence[int], order: Sequence[int] | None = None) -> Derivation:
    """A pattern's count, group by group."""
    return DICE.derive(pattern, "group by group", order)


def products() -> Table:
    """Every pattern with the product that counts it."""
    works = {pattern: derive(pattern) for pattern in patterns()}
    rows = [(pattern_name(p), Maths(work.expression), work.count) for p, work in works.items()]
    totals = ("All patterns", "", sum(work.count for work in works.values()))
    return Table("The eleven patterns of Langur Burja", ("Pattern", "Product", "Rolls"), rows, totals)


def article_products(faces: Sequence[int] = (4, 5, 6, 7, 8)) -> Table:
    """Two of Walker's products, read as his article explains them, beside the true counts."""
    rows = []
    for f in faces:
        true = Dice(6, f).patterns()
        two_pair = C(f, 1) * C(6, 2) * C(6, 2) * C(max(f - 2, 0), 2) * 2
        rows.append((f, two_pair, true["two pair"], C(f, 3) * C(f, 2) * C(f, 1), true["three pair"]))
    headings = ("Faces", "Two pair: article", "Two pair: true", "Three pair: article", "Three pair: true")
    return Table("The article's products on six dice with other numbers of faces", headings, rows)
