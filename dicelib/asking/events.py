"""What a question can say, as data. Each class is its own definition: it looks at one roll.

A roll is one outcome of any experiment: the faces thrown, the cards drawn, the people in their seats.
A condition is about one value, a quantity is measured on a roll, and an event is true or false of a roll.
A quantity that a roll does not have, such as the place of a 6 that never came, is None, and meets no condition.
"""

import math
import operator
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import groupby, pairwise
from typing import Any, NamedTuple

from dicelib.maths.patterns.names import Pattern, pattern_of

Roll = tuple[Any, ...]
Number = int | Fraction
RELATIONS = {"=": operator.eq, "≠": operator.ne, "<": operator.lt, "≤": operator.le, ">": operator.gt, "≥": operator.ge}

OPERATIONS: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "−": operator.sub,
    "×": operator.mul,
    "÷": lambda top, bottom: Fraction(top, bottom) if bottom else None,
    "gap": lambda one, other: abs(one - other),
    "remainder": lambda top, bottom: top % bottom if bottom else None,
    "^": lambda base, power: Fraction(base) ** power if power in range(0 if base == 0 else -100, 101) else None,
    "max": max,
    "min": min,
    "hcf": lambda one, other: None if one % 1 or other % 1 else math.gcd(int(one), int(other)),
    "lcm": lambda one, other: None if one % 1 or other % 1 else math.lcm(int(one), int(other)),
}
PROBABILITY, COUNT, ODDS, DISTRIBUTION = "probability", "count", "odds", "distribution"
MEAN, VARIANCE, STANDARD_DEVIATION = "mean", "variance", "standard deviation"
NONE = "none"  # how a distribution lists the rolls that lack the quantity
RULED_OUT = "ruled out"  # the result of a roll that fails the `given`


def is_number(value: Any) -> bool:
    """Whether a value is a number, and not a word or missing."""
    return value is not None and not isinstance(value, str | tuple)


class Item(str):
    """A named thing with traits. Wherever its traits are not asked for, it is just its name.

    >>> Item("Ann", sex="girl", age=15).traits["age"]
    15
    """

    traits: dict[str, Any]
    __hash__ = str.__hash__

    def __new__(cls, name: str, /, **traits: Any) -> "Item":
        item = super().__new__(cls, name)
        item.traits = traits
        return item

    def __eq__(self, other: object) -> bool:
        return str.__eq__(self, other) is True and getattr(other, "traits", self.traits) == self.traits


class Round(tuple):
    """Stands for all the rounds in which some parts have these values."""

    known: dict["Part", Any]

    def __new__(cls, values: Roll, parts: Sequence["Part"]) -> "Round":
        made = super().__new__(cls, values)
        made.known = dict(zip(parts, values, strict=True))
        return made


class Condition:
    """Something that a number or a face may be."""

    def allows(self, value: Any) -> bool:
        """Whether the value meets the condition."""
        raise NotImplementedError


@dataclass(frozen=True)
class OneOf(Condition):
    """7, or 7 or 11, or heads."""

    values: tuple[Any, ...]

    def allows(self, value: Any) -> bool:
        return value in self.values


@dataclass(frozen=True)
class Bound(Condition):
    """Less than, at most, more than or at least a number."""

    relation: str
    limit: Number

    def allows(self, value: Any) -> bool:
        return is_number(value) and RELATIONS[self.relation](value, self.limit)


@dataclass(frozen=True)
class Between(Condition):
    """From one number to another, both included."""

    low: Number
    high: Number

    def allows(self, value: Any) -> bool:
        return is_number(value) and self.low <= value <= self.high


@dataclass(frozen=True)
class Multiple(Condition):
    """A multiple of a number. Even is a multiple of 2."""

    of: int

    def allows(self, value: Any) -> bool:
        return is_number(value) and value % self.of == 0


@dataclass(frozen=True)
class Odd(Condition):
    """An odd number."""

    def allows(self, value: Any) -> bool:
        return is_number(value) and value % 2 == 1


@dataclass(frozen=True)
class Prime(Condition):
    """A prime number."""

    def allows(self, value: Any) -> bool:
        if not is_number(value) or value < 2 or value % 1:
            return False
        return all(value % divisor for divisor in range(2, math.isqrt(int(value)) + 1))


@dataclass(frozen=True)
class Square(Condition):
    """A square number."""

    def allows(self, value: Any) -> bool:
        return is_number(value) and value >= 0 and math.isqrt(int(value)) ** 2 == value


@dataclass(frozen=True)
class Factor(Condition):
    """A factor of a number."""

    of: int

    def allows(self, value: Any) -> bool:
        return is_number(value) and value >= 1 and value % 1 == 0 and self.of % value == 0


@dataclass(frozen=True)
class Has(Condition):
    """An item's trait meets a condition: its suit is hearts."""

    trait: str
    condition: Condition

    def allows(self, value: Any) -> bool:
        return (
            isinstance(value, Item) and self.trait in value.traits and self.condition.allows(value.traits[self.trait])
        )


@dataclass(frozen=True)
class AllOf(Condition):
    """Every one of some conditions: a red king."""

    conditions: tuple[Condition, ...]

    def allows(self, value: Any) -> bool:
        return all(condition.allows(value) for condition in self.conditions)


@dataclass(frozen=True)
class AnyOf(Condition):
    """At least one of some conditions: a king or a heart."""

    conditions: tuple[Condition, ...]

    def allows(self, value: Any) -> bool:
        return any(condition.allows(value) for condition in self.conditions)


@dataclass(frozen=True)
class NotA(Condition):
    """Anything but."""

    condition: Condition

    def allows(self, value: Any) -> bool:
        return not self.condition.allows(value)


@dataclass(frozen=True)
class Where(Condition):
    """One round of a repeat or a wait, in which an event happens: a throw where the total is 7."""

    event: "Event"

    def allows(self, value: Any) -> bool:
        if isinstance(value, Round):
            return value.known[self.event]
        return self.event.of(value if isinstance(value, tuple) else (value,))


COMPOSITE = AllOf((Bound(">", 1), Multiple(1), NotA(Prime())))


class Part:
    """An event or a quantity. One that is made from others has a `rule`, and any other says what it is `of` a roll."""

    @cached_property
    def inputs(self) -> tuple["Part", ...]:
        """The parts among its fields, in order. A part that it sees through a view is not one of them."""
        return () if hasattr(self, "view") else tuple(_parts_in(tuple(vars(self).values())))

    def rule(self, *values: Any) -> Any:
        """Its value, from those of its inputs."""
        raise NotImplementedError

    def of(self, roll: Roll) -> Any:
        """Its value for this roll."""
        return self.rule(*[part.of(roll) for part in self.inputs])


def _parts_in(field: Any) -> list[Part]:
    if isinstance(field, tuple):
        return [part for inner in field for part in _parts_in(inner)]
    return [field] if isinstance(field, Part) else []


class Quantity(Part):
    """Something to measure on a roll."""


@dataclass(frozen=True)
class Total(Quantity):
    """All the dice added up."""

    def of(self, roll: Roll) -> Any:
        return sum(roll)


@dataclass(frozen=True)
class Product(Quantity):
    """All the dice multiplied."""

    def of(self, roll: Roll) -> Any:
        return math.prod(roll)


@dataclass(frozen=True)
class Highest(Quantity):
    """The highest die."""

    def of(self, roll: Roll) -> Any:
        return max(roll, default=None)


@dataclass(frozen=True)
class Lowest(Quantity):
    """The lowest die."""

    def of(self, roll: Roll) -> Any:
        return min(roll, default=None)


@dataclass(frozen=True)
class Difference(Quantity):
    """The highest die less the lowest."""

    def of(self, roll: Roll) -> Any:
        return max(roll) - min(roll) if roll else None


@dataclass(frozen=True)
class KeptTotal(Quantity):
    """The total of the highest few dice, or of the lowest few."""

    many: int
    highest: bool = True

    def of(self, roll: Roll) -> Any:
        return sum(sorted(roll, reverse=self.highest)[: self.many])


@dataclass(frozen=True)
class Showing(Quantity):
    """The number of dice whose face meets a condition."""

    condition: Condition

    def of(self, roll: Roll) -> int:
        return sum(self.condition.allows(face) for face in roll)


@dataclass(frozen=True)
class OneDie(Quantity):
    """The face on one particular die. The first die has place 1, and the last has place −1."""

    place: int

    def of(self, roll: Roll) -> Any:
        return roll[self.place - (self.place > 0)] if abs(self.place) <= len(roll) else None


@dataclass(frozen=True)
class DifferentFaces(Quantity):
    """The number of different faces."""

    def of(self, roll: Roll) -> int:
        return len(set(roll))


@dataclass(frozen=True)
class LargestGroup(Quantity):
    """The most dice that are alike."""

    def of(self, roll: Roll) -> int:
        return max(Counter(roll).values(), default=0)


@dataclass(frozen=True)
class LongestRun(Quantity):
    """The most consecutive numbers that all show, in any order."""

    def of(self, roll: Roll) -> int:
        run_up_to: dict[Any, int] = {}
        for face in sorted(set(roll)):
            run_up_to[face] = run_up_to.get(face - 1, 0) + 1
        return max(run_up_to.values(), default=0)


@dataclass(frozen=True)
class Ranked(Quantity):
    """The die that comes in this place when they are sorted, lowest first: the median of three has place 2."""

    place: int

    def of(self, roll: Roll) -> Any:
        return OneDie(self.place).of(tuple(sorted(roll)))


@dataclass(frozen=True)
class Length(Quantity):
    """How many throws a wait or a turn took."""

    def of(self, roll: Roll) -> int:
        return getattr(roll, "throws", len(roll))


@dataclass(frozen=True)
class Digits(Quantity):
    """The number that has the dice as its digits."""

    def of(self, roll: Roll) -> Any:
        return sum(digit * 10**power for power, digit in enumerate(reversed(roll)))


@dataclass(frozen=True)
class PlaceOf(Quantity):
    """The place of the first die that meets a condition, or of the second, and so on."""

    condition: Condition
    nth: int = 1

    def of(self, roll: Roll) -> int | None:
        places = [place for place, face in enumerate(roll, 1) if self.condition.allows(face)]
        return places[self.nth - 1] if self.nth <= len(places) else None


@dataclass(frozen=True)
class Neighbours(Quantity):
    """How many pairs side by side are one of each sort, either way round. With no sorts, how many are alike."""

    sorts: tuple[Condition, Condition] | None = None
    circle: bool = False

    def pair(self, left: Any, right: Any) -> bool:
        """Whether these two are such a pair."""
        if self.sorts is None:
            return left == right
        one, other = self.sorts
        return (one.allows(left) and other.allows(right)) or (one.allows(right) and other.allows(left))

    def of(self, roll: Roll) -> int:
        closed = roll + roll[:1] if self.circle and len(roll) > 2 else roll
        return sum(self.pair(left, right) for left, right in pairwise(closed))


@dataclass(frozen=True)
class Constant(Quantity):
    """A number that does not depend on the roll."""

    value: Number

    def rule(self, *values: Any) -> Number:
        return self.value


@dataclass(frozen=True)
class Jointly(Quantity):
    """Several parts at once."""

    parts: tuple[Part, ...]

    @property
    def inputs(self) -> tuple[Part, ...]:
        return self.parts or (Always(),)

    def rule(self, *values: Any) -> Roll:
        return values[: len(self.parts)]


@dataclass(frozen=True)
class Arithmetic(Quantity):
    """Two quantities, joined by one of the OPERATIONS."""

    left: Quantity
    operation: str
    right: Quantity

    def rule(self, *values: Any) -> Any:
        value = OPERATIONS[self.operation](*values) if all(map(is_number, values)) else None
        return value if value is None or value % 1 else int(value)


@dataclass(frozen=True)
class HowMany(Quantity):
    """How many of some events happen. “A or B but not both” is: this is 1."""

    events: tuple["Event", ...]

    def rule(self, *values: Any) -> int:
        return sum(values)


@dataclass(frozen=True)
class Prize(Quantity):
    """What is won: the amount beside the first of these events to be true, less the stake. A loss is negative."""

    cases: tuple[tuple["Event", Quantity], ...]
    otherwise: Quantity = Constant(0)
    stake: Number = 0

    def rule(self, *values: Any) -> Any:
        won = next((amount for wins, amount in zip(values[::2], values[1::2], strict=False) if wins), values[-1])
        return won - self.stake if is_number(won) else None


class Event(Part):
    """Something that happens for some rolls and not for others."""

    def happens(self, roll: Roll) -> bool:
        """Whether it is true of this roll."""
        return self.of(roll)


@dataclass(frozen=True)
class Always(Event):
    """No demand at all, as in “how many ways are there?”."""

    def rule(self, *values: Any) -> bool:
        return True


@dataclass(frozen=True)
class Is(Event):
    """A quantity meets a condition. “At least one 6” is: the number of dice showing 6 is at least 1."""

    quantity: Quantity
    condition: Condition

    def rule(self, *values: Any) -> bool:
        return values[0] is not None and self.condition.allows(values[0])


@dataclass(frozen=True)
class Compared(Event):
    """One quantity against another. Words can be equal or not, but neither is the greater."""

    left: Quantity
    relation: str
    right: Quantity

    def rule(self, *values: Any) -> bool:
        comparable = None not in values if self.relation in "=≠" else all(map(is_number, values))
        return comparable and RELATIONS[self.relation](*values)


@dataclass(frozen=True)
class HasPattern(Event):
    """The groups of matching dice have exactly these sizes. All different and all the same are patterns too."""

    pattern: Pattern

    def of(self, roll: Roll) -> bool:
        return pattern_of(roll) == self.pattern


@dataclass(frozen=True)
class InOrder(Event):
    """Each die stands in this relation to the next: < for strictly increasing, and > for strictly decreasing."""

    relation: str = "<"

    def of(self, roll: Roll) -> bool:
        return all(RELATIONS[self.relation](before, after) for before, after in pairwise(roll))


@dataclass(frozen=True)
class InARow(Event):
    """At least so many dice, one after another, meet a condition: three heads in a row."""

    many: int
    condition: Condition

    def of(self, roll: Roll) -> bool:
        return any(meets and len(list(row)) >= self.many for meets, row in groupby(roll, self.condition.allows))


@dataclass(frozen=True)
class InSuccession(Event):
    """Somewhere, dice one after another meet these conditions in turn: a head and straight after it a tail."""

    conditions: tuple[Condition, ...]

    def of(self, roll: Roll) -> bool:
        starts: Sequence[int] = range(len(roll) - len(self.conditions) + 1)
        for later, condition in enumerate(self.conditions):
            starts = [start for start in starts if condition.allows(roll[start + later])]
        return bool(starts)


@dataclass(frozen=True)
class Together(Event):
    """All that meet a condition stand in one unbroken block."""

    condition: Condition
    circle: bool = False

    @property
    def inputs(self) -> tuple[Part, ...]:
        return Showing(self.condition), Neighbours((self.condition, self.condition), self.circle)

    def rule(self, *values: Any) -> bool:
        members, joins = values
        return joins >= members - 1


@dataclass(frozen=True)
class Not(Event):
    """The event does not happen."""

    event: Event

    def rule(self, *values: Any) -> bool:
        return not values[0]


@dataclass(frozen=True)
class And(Event):
    """All of the events happen."""

    events: tuple[Event, ...]

    def rule(self, *values: Any) -> bool:
        return all(values)


@dataclass(frozen=True)
class Or(Event):
    """At least one of the events happens."""

    events: tuple[Event, ...]

    def rule(self, *values: Any) -> bool:
        return any(values)


@dataclass(frozen=True)
class Trait:
    """A view of each item as one of its traits: the cards as their suits. A plain face stays as it is."""

    name: str

    def face(self, face: Any) -> Any:
        """What one item is seen as."""
        return face.traits.get(self.name, NONE) if isinstance(face, Item) else face


@dataclass(frozen=True)
class Places:
    """A view of only some of the dice, in the order of the roll. The first has place 1."""

    places: tuple[int, ...]


View = Trait | Places


def seen(view: View, roll: Roll) -> Roll:
    """A roll as a view shows it."""
    if isinstance(view, Places):
        return tuple(face for place, face in enumerate(roll, 1) if place in view.places)
    return tuple(map(view.face, roll))


@dataclass(frozen=True)
class Measured(Quantity):
    """A quantity of the roll as a view shows it: the number of different suits, or the total of the first two."""

    view: View
    part: Quantity

    def of(self, roll: Roll) -> Any:
        return self.part.of(seen(self.view, roll))


@dataclass(frozen=True)
class Holds(Event):
    """An event of the roll as a view shows it: the suits are all the same."""

    view: View
    part: Event

    def of(self, roll: Roll) -> bool:
        return self.part.happens(seen(self.view, roll))


class Finish(NamedTuple):
    """A contest's last step. With the result as m/n in lowest terms, give top × m + bottom × n."""

    top: int = 1
    bottom: int = 1


@dataclass(frozen=True)
class Query:
    """A whole question: an event or a quantity, perhaps given that another event has happened, and what is wanted."""

    subject: Event | Quantity
    given: Event | None = None
    asks: str = ""  # left empty, it is an event's probability or a quantity's distribution
    against: bool = False  # for odds
    trials: int = 1  # the mean of an event is how often to expect it in so many trials; that of a quantity, its sum
    finish: Finish | None = None

    @property
    def parts(self) -> tuple[Part, ...]:
        """The subject, and the condition if there is one."""
        return (self.subject,) if self.given is None else (self.subject, self.given)

    def result(self, roll: Roll) -> Any:
        """Whether the event happens for this roll, or the quantity's value, unless the roll is RULED_OUT."""
        if self.given is not None and not self.given.happens(roll):
            return RULED_OUT
        value = self.subject.of(roll)
        return NONE if value is None else value
