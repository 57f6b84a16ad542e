"""What a number or a face may be."""

from itertools import accumulate, count, takewhile
from typing import Any, NamedTuple

from dicelib.asking import events as ev
from dicelib.asking.reading.scene import Group, Scene
from dicelib.asking.reading.subject import sense
from dicelib.asking.reading.words import split_words
from dicelib.text.errors import DiceError, whole

Chain = tuple[Any, ...]  # a part, a joiner, a part, ...
Name = ev.OneOf | ev.Has  # a condition that names what it allows
MOST_LISTED = 10**6  # cubes, powers and triangular numbers are known up to here


class Comparison(NamedTuple):
    """“Two more than”: a relation, and what is done first to the other side."""

    relation: str = "="
    operation: str = ""
    amount: ev.Number = 0


def values(*values: Any) -> ev.OneOf:
    return ev.OneOf(tuple(dict.fromkeys(values)))


def set_of(typed: str) -> list[ev.Condition]:
    inside = [word for word in split_words(typed) if word.text != ","]
    return [values(*(word.value for word in inside))] * ({word.kind for word in inside} == {"NUMBER"})


def sequence(scene: Scene, name: str, base: ev.Number = 2) -> ev.Condition:
    """The cubes, the triangular numbers or the powers, as far as any total or product of the dice could reach."""
    whole(base, "The number after “a power of”", 2)
    top = max(map(abs, filter(ev.is_number, scene.faces())), default=13)
    reach = max(top ** min(len(scene.places), 30), top * len(scene.places), 10 ** len(scene.places) * scene.digits)
    if reach > MOST_LISTED:
        raise DiceError("There are too many such numbers here to list. Give the values that you mean.")
    terms = {"cube": (n**3 for n in count(1)), "triangular": accumulate(count(1)), "power": (base**n for n in count())}
    return ev.OneOf(tuple(takewhile(lambda term: term <= reach, terms[name])))


def digits_long(length: ev.Number = 1) -> ev.Condition:
    digits = whole(length, "The number of digits", 1, 60)
    return ev.Between(10 ** (digits - 1) * (digits > 1), 10**digits - 1)


def or_more(limit: ev.Number, relation: str = ">") -> ev.Condition:
    return ev.Bound({">": "≥", "<": "≤"}[relation], limit)


def inclusive(*ends: ev.Number) -> ev.Condition:
    return ev.Between(*sorted(ends))


def strictly_between(*ends: ev.Number) -> ev.Condition:
    return ev.AllOf((ev.Bound(">", min(ends)), ev.Bound("<", max(ends))))


def between(scene: Scene, *ends: ev.Number) -> list[ev.Condition]:
    """A short form takes in both ends. Books differ."""
    return [strictly_between(*ends)] * scene.printed + [inclusive(*ends)]


def dashed_range(ends: tuple[int, ...]) -> list[ev.Condition]:
    return [inclusive(*ends)] if len(ends) == 2 and ends[0] < ends[1] else []


def dividing(name: str, numbers: Chain = (), excluded: Chain = ()) -> list[ev.Condition]:
    """In “divisible by 3 or 4, but not by 5”, the first words hold for every number."""
    kind, what = ev.Multiple if name == "multiple" else ev.Factor, f"The number after “a {name} of”"
    chain = [part if isinstance(part, str) else kind(whole(part, what, 1)) for part in numbers]
    unwanted = [ev.NotA(kind(whole(number, what, 1))) for number in excluded]
    return [all_of(wanted, *unwanted) for wanted in conditions(*chain)] if chain else [all_of(*unwanted)]


def _shares_not(first: ev.Condition, joiner: str, second: ev.Condition) -> bool:
    """“Not 7 or 11” is neither, and “not red and blue” does not just mean blue."""
    kind = Name if joiner == "or" else ev.OneOf
    return isinstance(first, ev.NotA) and isinstance(first.condition, kind) and isinstance(second, kind)


def any_of(*parts: ev.Condition) -> ev.Condition:
    """One condition for “or”: a single list of values, where it can be."""
    first = parts[0]
    if all(isinstance(part, ev.OneOf) for part in parts):
        return values(*(value for part in parts if isinstance(part, ev.OneOf) for value in part.values))
    if isinstance(first, ev.Has) and all(isinstance(part, ev.Has) and part.trait == first.trait for part in parts):
        return ev.Has(first.trait, any_of(*(part.condition for part in parts if isinstance(part, ev.Has))))
    return ev.AnyOf(parts) if len(parts) > 1 else first


def all_of(*parts: ev.Condition) -> ev.Condition:
    lists = [set(part.values) for part in parts if isinstance(part, ev.OneOf)]
    if len(set(parts)) < len(parts) or (len(lists) > 1 and not set.intersection(*lists)):
        raise DiceError("Nothing is both of those at once.")
    return parts[0] if len(parts) == 1 else ev.AllOf(parts)


def conditions(*chain: Any) -> list[ev.Condition]:
    """Conditions joined by “and” and “or”, with brackets put in each way that they could go."""
    parts, joiners = chain[::2], sense.without_commas(chain[1::2])
    if joiners is None or any(map(_shares_not, parts, chain[1::2], parts[1:])):
        return []
    readings = [any_of(*(all_of(*some) for some in sense.stretches(parts, joiners, "and")))]
    if len(set(joiners)) > 1:
        readings.append(all_of(*(any_of(*some) for some in sense.stretches(parts, joiners, "or"))))
    return readings


def removed(*sorts: ev.Condition, suit: ev.Condition | None = None) -> list[ev.Condition]:
    """In “the king and queen of clubs”, both are clubs."""
    if suit:
        return [all_of(any_of(*sorts), suit)]
    return [] if isinstance(sorts[-1], ev.AllOf) and not isinstance(sorts[0], ev.AllOf) else [any_of(*sorts)]


def described(scene: Scene, *parts: ev.Condition, noun: Group = ()) -> ev.Condition:
    """“A red king”, or “an even number less than 5”. The noun must not be what tells two dice apart."""
    condition = all_of(*parts)
    if noun and scene.mixed and not set(sense.able(scene, condition, scene.group)[0]) <= set(noun):
        raise DiceError("Say which one shows it, as in “an even number on the spinner”.")
    return condition


def glossed(scene: Scene, sort: ev.Condition, members: ev.Condition) -> list[ev.Condition]:
    """“A face card (jack, queen or king)”. The list settles what books differ on, and must agree with the rest."""
    faces = scene.faces()
    fits = [sense.fitted(members, faces), *sense.attempted(lambda: sense.fitted(sort, faces))]
    agree = all(fits[0].allows(face) == fits[-1].allows(face) for face in faces)
    return [members] if agree and (len(fits) > 1 or scene.cards) else []


def like_sorts(*either: ev.Condition) -> list[ev.Condition]:
    """“King or queen” can share the words round it, and “king or spade” cannot."""
    alike = len({part.trait if isinstance(part, ev.Has) else "" for part in either}) == 1
    return [any_of(*either)] if alike else []


def turned_round(relation: str) -> str:
    return {"<": ">", "≤": "≥", ">": "<", "≥": "≤"}[relation]


def offset(amount: ev.Number, relation: str) -> Comparison:
    return Comparison("=", "+" if relation == ">" else "−", amount)


def against(scene: Scene, comparison: Comparison, quantity: ev.Quantity) -> ev.Condition:
    relation, operation, amount = comparison
    other = sense.arithmetic(scene, quantity, operation, ev.Constant(amount)) if operation else quantity
    return sense.Against(relation, other)
