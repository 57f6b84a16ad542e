"""Recognising the form of an event, so that a method can tell whether it fits."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from dicelib.asking import events as ev
from dicelib.asking.parts import innermost, inside_view, measures, named_places, parts
from dicelib.maths.pool import Die, Pool

Test = Callable[[Any], bool]
Slots = list[tuple[Any, ...]]  # for each die, the faces that it may show
_OPPOSITE_RELATION = {"<": "≥", "≤": ">", ">": "≤", "≥": "<", "=": "≠", "≠": "="}


def demands(event: ev.Event) -> tuple[ev.Event, ...]:
    """The events that must all happen for this one to happen."""
    if isinstance(event, ev.And):
        return tuple(inner for part in event.events for inner in demands(part))
    return (event,)


def all_of(*events: ev.Event) -> ev.Event:
    """The event that all of these happen."""
    needed = tuple(dict.fromkeys(part for event in events for part in demands(event)))
    return needed[0] if len(needed) == 1 else ev.And(needed)


def equals(quantity: ev.Quantity, value: Any) -> ev.Event:
    """The event that a quantity has this value."""
    return ev.Is(quantity, ev.OneOf((value,)))


def opposite(event: ev.Event) -> ev.Event:
    """The complement, in the form that is most natural to say."""
    match event:
        case ev.Not(inner):
            return inner
        case ev.Or(options):
            return all_of(*map(opposite, options))
        case ev.Is(ev.Showing() as quantity, ev.Bound("≥", 1) | ev.Bound(">", 0)):
            return equals(quantity, 0)
        case ev.Is(quantity, ev.Bound(relation, limit)):
            return ev.Is(quantity, ev.Bound(_OPPOSITE_RELATION[relation], limit))
        case ev.Compared(left, relation, right):
            return ev.Compared(left, _OPPOSITE_RELATION[relation], right)
    return ev.Not(event)


def of_one_pick(event: ev.Event) -> ev.Event:
    """An event of a single die or card, with any “or” and “not” brought to the outside."""
    match event:
        case ev.Is(ev.Showing(test), wanted) if wanted.allows(1) and not wanted.allows(0):
            return of_one_pick(ev.Is(ev.OneDie(1), test))
        case ev.Is(ev.OneDie() as pick, ev.AnyOf(tests)):
            return ev.Or(tuple(ev.Is(pick, test) for test in tests))
    return event


def only_quantity(event: ev.Event) -> ev.Quantity | None:
    """The one quantity that decides the event, if there is just one."""
    found = measures(event)
    first = found.pop() if len(found) == 1 else None
    if isinstance(first, ev.KeptTotal) and first.many == 1:
        return ev.Highest() if first.highest else ev.Lowest()
    return first if isinstance(first, ev.Quantity) else None


def allows(part: ev.Part, value: Any) -> Any:
    """Whether an event that depends on only one quantity happens when that quantity has this value."""
    if not part.inputs and not isinstance(part, ev.Constant | ev.Always):
        return value
    return part.rule(*(allows(inner, value) for inner in part.inputs))


def allowed(event: ev.Event, values: Iterable[Any]) -> list[Any]:
    """Those of its one quantity's values for which the event happens."""
    return [value for value in values if allows(event, value)]


def face_tests(event: ev.Part, face: Any) -> Iterator[ev.Condition]:
    """The descriptions that a question gives of single faces, and those that it implies of this one."""
    for part in parts(event):
        match part:
            case ev.Showing(test) | ev.InARow(_, test) | ev.PlaceOf(test) | ev.Is(ev.OneDie(), test):
                yield test
            case ev.Is(ev.Total() | ev.Product(), ev.Odd() | ev.Multiple() as test):
                yield from (ev.Odd(), ev.Multiple(2), test)
            case ev.Measured(ev.Trait(name) as view) | ev.Holds(ev.Trait(name) as view):
                yield ev.Has(name, ev.OneOf((view.face(face),)))
            case ev.Measured(ev.Places(), inner) | ev.Holds(ev.Places(), inner):
                yield from face_tests(inner, face)


def unbroken(values: Sequence[Any], wanted: list[Any]) -> bool:
    """Whether the wanted values stand next to each other among all the values."""
    return bool(wanted) and values.index(wanted[-1]) - values.index(wanted[0]) == len(wanted) - 1


def faces_where(die: Die, test: Test) -> tuple[Any, ...]:
    """The faces of a die that pass a test."""
    return tuple(face for face in die.faces if test(face))


def slots(pool: Pool, event: ev.Event) -> Slots | None:
    """The faces that each die may show, if the event asks something of each die by itself."""
    if pool.n == 1:
        return [faces_where(pool.dice[0], lambda face: event.happens((face,)))]
    if event == ev.Always():
        return [die.faces for die in pool.dice]
    named = set(map(tuple, named_places(event, range(1, pool.n + 1))))
    if len(named) == 1 and all(isinstance(measure, ev.OneDie) for measure in innermost(event)):
        return _one_slot(pool, min(named)[0] - 1, lambda face: event.happens((face,) * pool.n))
    match inside_view(event) if isinstance(event, ev.Is) else event:
        case ev.Holds(ev.Places(places), inner) if max(places) <= pool.n:
            own = slots(Pool(*ev.seen(ev.Places(places), pool.dice)), inner)
            at = dict(zip(sorted(places), own or (), strict=False))
            return own and [at.get(place, die.faces) for place, die in enumerate(pool.dice, 1)]
        case ev.Is(ev.Digits(), ev.Odd() | ev.Multiple(2 | 5 | 10) as test):
            return _one_slot(pool, -1, test.allows)
        case ev.Is(ev.PlaceOf(test, 1), ev.OneOf((int(place),))) if 0 < place <= pool.n:
            tests = [ev.NotA(test)] * (place - 1) + [test]
            return slots(pool, ev.And(tuple(ev.Is(ev.OneDie(at), each) for at, each in enumerate(tests, 1))))
    return _slots_by_quantity(pool, event, only_quantity(event)) or _overlap(pool, event)


def _slots_by_quantity(pool: Pool, event: ev.Event, quantity: ev.Quantity | None) -> Slots | None:
    if isinstance(quantity, ev.Showing) and not pool.alike:
        able = [place for place, die in enumerate(pool.dice) if faces_where(die, quantity.condition.allows)]
        if len(able) == 1:  # as with heads, when a coin and a die are thrown
            return _one_slot(pool, able[0], lambda face: allows(event, quantity.of((face,))))
    if quantity and (passes := _asked_of_every_die(pool, event, quantity)):
        by_kind = {die: faces_where(die, passes) for die in pool.kinds}
        return [by_kind[die] for die in pool.dice]
    return None


def _one_slot(pool: Pool, place: int, test: Test) -> Slots:
    """One die must pass a test, and the others are free."""
    faces = [die.faces for die in pool.dice]
    faces[place] = faces_where(pool.dice[place], test)
    return faces


def _overlap(pool: Pool, event: ev.Event) -> Slots | None:
    """For each die, the faces that all of several demands allow."""
    if not isinstance(event, ev.And) or not all(each := [slots(pool, part) or [] for part in event.events]):
        return None
    by_die = zip(*each, strict=True)
    return [tuple(sorted(set(first).intersection(*others), key=first.index)) for first, *others in by_die]


def _asked_of_every_die(pool: Pool, event: ev.Event, quantity: ev.Quantity) -> Test | None:
    """The test that each die must pass, if that is all that the event comes to."""
    if isinstance(quantity, ev.Showing):
        wanted = allowed(event, range(pool.n + 1))
        if wanted == [pool.n]:
            return quantity.condition.allows
        if wanted == [0]:
            return lambda face: not quantity.condition.allows(face)
    if isinstance(quantity, ev.Highest | ev.Lowest):
        ranked = sorted(pool.faces, reverse=isinstance(quantity, ev.Lowest))
        wanted = allowed(event, ranked)
        if wanted == ranked[: len(wanted)]:
            return set(wanted).__contains__
    if all(isinstance(face, int) for face in pool.faces):
        match event:
            case ev.Is(ev.Product(), ev.Odd()):
                return ev.Odd().allows
            case ev.Not(ev.Is(ev.Product(), ev.Multiple(factor))) if factor < 10**6 and ev.Prime().allows(factor):
                return lambda face: face % factor != 0
    return None
