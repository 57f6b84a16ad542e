"""The builders: their questions, which are in builders.toml, and what those need to know that is no calculation."""

import math
import tomllib
from collections import Counter
from collections.abc import Callable, Sequence
from importlib.resources import files
from typing import Any

from dicelib.maths.counting import arrangements_expression
from dicelib.maths.dice import Dice
from dicelib.practice.files.numbers import Numbers
from dicelib.text.errors import DiceError, one_of
from dicelib.text.words import counted, quoted, spelled

Facts = dict[str, Any]


def _sets(total: int) -> Facts:
    """The sets of three dice that make a total, from the highest down, and the orders of each."""
    orders = Counter(tuple(sorted(roll, reverse=True)) for roll in Dice(3).rolls(total=total))
    sets = sorted(orders, reverse=True)
    return {
        "sets": len(sets),
        "rolls": orders.total(),
        "first": sets[0],
        "listed": ", ".join(map(spelled, sets)),
        "each_makes": "; ".join(f"{spelled(each)} makes {orders[each]}" for each in sets),
        "orders": " + ".join(str(orders[each]) for each in sets),
    }


def _row(items: str) -> Facts:
    """The groups of matching things in a row, and the ways to arrange them."""
    things, sizes = zip(*Counter(items).most_common(), strict=True)
    swaps = [f"{size}! for the {thing}s" for thing, size in zip(things, sizes, strict=True) if size > 1]
    return {
        "n": len(items),
        "sizes": sizes,
        "largest": sizes[0],
        "second": sum(sizes[1:2]),
        "sizes_multiplied": math.prod(sizes),
        "twin": things[0],
        "orders": arrangements_expression(sizes),
        "swaps": "; ".join(swaps) or "none here",
        "places": " × ".join(f"C({sum(sizes[i:])}:{size})" for i, size in enumerate(sizes)),
    }


def _pattern(sizes: Sequence[int], faces: str) -> Facts:
    """The factors that choose a face for each group of a pattern."""
    used, factors, reasons = 0, [], []
    for size, times in Counter(sizes).items():
        factors.append(f"C({faces}−{used}:{times})" if used else f"C({faces}:{times})")
        reasons.append(f"{factors[-1]} for {counted(times, 'group')} of {size}")
        used += times
    return {
        "n": sum(sizes),
        "groups": len(sizes),
        "kinds": len(factors),
        "orders": arrangements_expression(sizes),
        "faces": " × ".join(factors),
        "faces_added": " + ".join(factors),
        "any_faces": " × ".join(f"C({faces}:{times})" for times in Counter(sizes).values()),
        "choices": ", then ".join(reasons),
    }


def _code(example: str) -> Facts:
    """A PIN's pattern, and other PINs that show what is wrong with a count of it."""
    digits, sizes = zip(*Counter(example).most_common(), strict=True)
    most, least = digits[0], digits[-1]
    return _pattern(sizes, "10") | {
        "sizes": sizes,
        "swapped": example.translate(str.maketrans(most + least, least + most)),
        "joined": example.replace(least, most),
        "reordered": min({"".join(sorted(example)), "".join(sorted(example)[::-1])} - {example}, default=example),
    }


_FACTS: dict[str, Callable[[Numbers], Facts]] = {
    "sets with a total": lambda numbers: _sets(numbers["total"]),
    "orders of a roll": lambda numbers: _row(numbers["roll"]),
    "orders of a word": lambda numbers: _row(numbers["word"]),
    "codes like": lambda numbers: _code(numbers["example"]),
    "formula for a pattern": lambda numbers: _pattern(numbers["pattern"], "f"),
    "weight of a tuple": lambda numbers: _row(numbers["labels"]) | {"zeros": numbers["labels"].count("0")},
}
_PARTS = tomllib.loads(files(__package__).joinpath("builders.toml").read_text(encoding="utf-8"))


def builder_parts(builder: str) -> list[Facts]:
    """A builder's questions, as the parts of an exercise."""
    return _PARTS[one_of(builder, _FACTS, "builder")]


def with_facts(builder: str, numbers: Numbers) -> Numbers:
    """The numbers, and what the builder's questions need to know of them."""
    try:
        return numbers.plus(_FACTS[one_of(builder, _FACTS, "builder")](numbers))
    except DiceError:
        raise
    except (TypeError, ValueError, LookupError, AttributeError, ArithmeticError):  # a file can give it anything
        raise DiceError(f"The builder {quoted(builder)} cannot use these numbers.") from None
