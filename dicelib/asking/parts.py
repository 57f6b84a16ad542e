"""The parts of a question, and what they look at."""

import math
from collections.abc import Iterator, Sequence
from typing import Any

from dicelib.asking import events as ev
from dicelib.asking.experiments import Aboard, Cargo

Part = ev.Part
Viewed = ev.Measured | ev.Holds
GROUPED = ev.KeptTotal | ev.Ranked | ev.DifferentFaces | ev.LargestGroup | ev.LongestRun | ev.HasPattern
ORDERLESS = GROUPED | ev.Total | ev.Product | ev.Highest | ev.Lowest | ev.Difference | ev.Showing | ev.Length
ORDERLESS |= Aboard | Cargo


def parts(whole: ev.Query | Part | None) -> Iterator[Part]:
    """Every event and quantity in something, itself included."""
    if isinstance(whole, ev.Query):
        yield from parts(whole.subject)
        yield from parts(whole.given)
    elif whole is not None:
        yield whole
        for part in whole.inputs:
            yield from parts(part)


def measures(whole: ev.Query | Part) -> set[Part]:
    """The parts that look at the roll itself, and not at other parts."""
    return {part for part in parts(whole) if not part.inputs and not isinstance(part, ev.Constant | ev.Always)}


def innermost(whole: ev.Query | Part) -> set[Part]:
    """The same, looking inside any views."""
    found = set()
    for part in measures(whole):
        found |= innermost(part.part) if isinstance(part, Viewed) else {part}
    return found


def reads_in_sequence(whole: ev.Query | Part) -> bool:
    """Whether it looks at which dice stand next to which."""
    return not all(isinstance(measure, ORDERLESS | ev.OneDie) for measure in innermost(whole))


def adds_up(quantity: Part) -> bool:
    """Whether it is a sum, to which each place adds something of its own."""
    if isinstance(quantity, ev.Measured) and not isinstance(quantity.view, ev.Places):
        quantity = quantity.part
    return isinstance(quantity, ev.Length | ev.Total | ev.Showing)


def as_kept_total(quantity: Part) -> ev.KeptTotal | None:
    """The same quantity as a total of the highest or the lowest few dice, if it is one."""
    if isinstance(quantity, ev.Highest | ev.Lowest):
        return ev.KeptTotal(1, isinstance(quantity, ev.Highest))
    return quantity if isinstance(quantity, ev.KeptTotal) else None


def named_places(whole: ev.Query | Part, places: Sequence[int]) -> Iterator[Sequence[int]]:
    """Each set of these places that it singles out."""
    for measure in measures(whole):
        match measure:
            case ev.OneDie() if place := measure.of(tuple(places)):
                yield (place,)
            case ev.Measured(ev.Places() as view, inner) | ev.Holds(ev.Places() as view, inner):
                yield (chosen := ev.seen(view, tuple(places)))
                yield from named_places(inner, chosen)
            case ev.Measured(_, inner) | ev.Holds(_, inner):
                yield from named_places(inner, places)


def ignores_order(whole: ev.Query | Part, size: int, among: range | None = None) -> bool:
    """Whether shuffling a roll, or some places of it, can never change the result."""
    places = range(1, size + 1)
    shuffled = set(among or places)
    whole_sets = all(shuffled.isdisjoint(named) or shuffled <= set(named) for named in named_places(whole, places))
    return len(shuffled) == 1 or (whole_sets and not reads_in_sequence(whole))


def inside_view(event: ev.Is) -> Part:
    """The same event with any view moved outside, so that its quantity stands next to its condition."""
    quantity = event.quantity
    if isinstance(quantity, ev.Measured):
        return ev.Holds(quantity.view, ev.Is(quantity.part, event.condition))
    return event


def divisor_of(condition: ev.Condition) -> int | None:
    """The number to divide by, if the condition needs only the remainder."""
    if isinstance(condition, ev.Multiple):
        return condition.of
    return 2 if isinstance(condition, ev.Odd) else None


def sights(part: Part, faces: Sequence[Any]) -> Iterator[Sequence[Any]]:
    """For each measure, as much as it can see of each face. One that sees everything gives `faces` itself."""
    match inside_view(part) if isinstance(part, ev.Is) else part:
        case ev.Measured(view, inner) | ev.Holds(view, inner):
            yield from sights(inner, faces if isinstance(view, ev.Places) else ev.seen(view, tuple(faces)))
        case ev.Is(ev.OneDie(), test) | ev.Is(
            ev.Highest() | ev.Lowest() | ev.Ranked(), ev.Bound("<" | "≤" | ">" | "≥") as test
        ):
            yield list(map(test.allows, faces))
        case ev.Is(ev.Highest() | ev.Lowest() | ev.Ranked(), ev.OneOf((value,))) if ev.is_number(value):
            yield from (list(map(ev.Bound(side, value).allows, faces)) for side in "<>")
        case ev.Showing(test) | ev.PlaceOf(test) | ev.InARow(_, test):
            yield list(map(test.allows, faces))
        case ev.InSuccession(tests) | ev.Neighbours(tuple(tests)):
            yield from (list(map(test.allows, faces)) for test in tests)
        case ev.Is(ev.Total(), test) if divisor := divisor_of(test):
            yield [face % divisor if ev.is_number(face) else face for face in faces]
        case ev.Is(ev.Product(), test) if (divisor := divisor_of(test)) and all(type(f) is int for f in faces):
            yield [math.gcd(face, divisor) for face in faces]
        case _ if part.inputs:
            yield from (sight for inner in part.inputs for sight in sights(inner, faces))
        case _ if not isinstance(part, ev.Length | ev.Constant | ev.Always):
            yield faces


def look_alikes(wanted: Sequence[Part], faces: Sequence[Any]) -> list[list[Any]]:
    """The faces, in groups that these parts cannot tell apart. To “at least one 6”, all the others are alike."""
    groups: dict[tuple[Any, ...], list[Any]] = {}
    for face, *seen in zip(faces, *(sight for part in wanted for sight in sights(part, faces)), strict=True):
        groups.setdefault(tuple(seen), []).append(face)
    return list(groups.values())
