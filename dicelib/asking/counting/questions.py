"""The tracker of a whole question, put together from those of its measures."""

import math
from collections.abc import Callable, Sequence
from functools import cache, partial
from itertools import groupby
from typing import Any

from dicelib.asking import events as ev
from dicelib.asking.counting.measures import measure_tracker
from dicelib.asking.counting.tracker import NO, YES, Hand, Known, Order, Tracker
from dicelib.asking.parts import divisor_of, inside_view


def query_tracker(query: ev.Query, order: Order, cap: int | None = None) -> Tracker:
    """The tracker of a question. With a cap, the values from there upwards are one result."""
    subject = tracker_for(query.subject, order)
    if cap is not None:
        subject = _tidied(subject, lambda total: Known(f"{cap}+") if total >= cap else total)
    if query.given is None:
        return subject
    parts = [tracker_for(query.given, order), subject]
    return _joined(parts, lambda given, result: result if given else ev.RULED_OUT, [NO, None], Known(ev.RULED_OUT))


def tracker_for(part: ev.Part, order: Order) -> Tracker:
    """The tracker of an event or a quantity."""
    match inside_view(part) if isinstance(part, ev.Is) else part:
        case ev.Measured(view, inner) | ev.Holds(view, inner):
            return _within(view, inner, order) if isinstance(view, ev.Places) else _by_trait(view, inner, order)
        case ev.Difference():
            return tracker_for(ev.Arithmetic(ev.Highest(), "−", ev.Lowest()), order)
        case ev.Is() as event:
            return _is(event, order)
        case _ if not part.inputs:
            return measure_tracker(part, order)
    decisive = NO if isinstance(part, ev.And) else YES if isinstance(part, ev.Or) else None
    parts = [tracker_for(inner, order) for inner in part.inputs]
    return _joined(parts, part.rule, [decisive] * len(parts), decisive)


def _joined(parts: list[Tracker], rule: Callable[..., Any], decisive: Sequence[Any], then: Known | None) -> Tracker:
    """Trackers side by side, and a rule for their results. Once any is its `decisive` entry, the whole is `then`."""

    def add(memories: Any, face: Any, hand: Hand) -> Any:
        following, known = [], 0
        for part, memory, enough in zip(parts, memories, decisive, strict=True):
            memory = part.after(memory, face, hand)
            following.append(memory)
            if isinstance(memory, Known):
                known += 1
                if memory == enough:
                    return then
        return Known(result(following)) if known == len(parts) else tuple(following)

    def result(memories: Any) -> Any:
        return rule(*map(Tracker.finish, parts, memories))

    return Tracker(tuple(part.start for part in parts), add, result, size=1 + sum(part.size for part in parts))


def _tidied(tracker: Tracker, tidy: Callable[[Any], Any]) -> Tracker:
    """The same tracker, with each new memory passed through a function that forgets what will not be needed."""
    return tracker._replace(add=lambda memory, face, hand: tidy(tracker.add(memory, face, hand)))


def _is(event: ev.Is, order: Order) -> Tracker:
    """A quantity is followed only until the condition is sure to be met, or to fail. Its remainder may be enough."""
    quantity = tracker_for(event.quantity, order)
    is_sum = isinstance(event.quantity, ev.Total | ev.Length | ev.Showing | ev.Digits)
    keeps_remainder = is_sum or (event.quantity == ev.Product() and order.whole_faces)
    divisor = divisor_of(event.condition) if keeps_remainder else None
    is_settled = cache(lambda least: _same_from(least, event.condition))

    def result(memory: Any) -> bool:
        return event.rule(quantity.finish(memory))

    def tidy(memory: Any) -> Any:
        if isinstance(memory, Known) or (quantity.grows and is_settled(quantity.result(memory))):
            return YES if result(memory) else NO
        return memory % divisor if divisor else memory

    return _tidied(quantity, tidy)._replace(result=result, size=quantity.size + 1)


def _same_from(least: Any, condition: ev.Condition) -> bool:
    """Whether the condition is sure to say the same of every number from this one up."""
    match condition:
        case ev.Bound("<" | "≤" | ">" | "≥"):
            return condition.allows(least) == condition.allows(math.inf)
        case ev.Between(_, high):
            return least > high
        case ev.OneOf(values):
            return all(least > value for value in values if ev.is_number(value))
        case ev.NotA(inner):
            return _same_from(least, inner)
        case ev.AllOf(inners) | ev.AnyOf(inners):
            return all(_same_from(least, inner) for inner in inners)
    return False


def _within(view: ev.Places, part: ev.Part, order: Order) -> Tracker:
    """The part sees only some places, numbered afresh from 1."""
    places = ev.seen(view, tuple(range(1, order.n + 1)))
    renumbered = {place: own for own, place in enumerate(places, 1)}
    dice = ev.seen(view, order.dice)
    shown = {face for die in set(dice) for face in die}
    faces = tuple(face for face in order.faces if face in shown)
    inner = tracker_for(part, order._replace(faces=faces, dice=dice))

    def add(memory: Any, face: Any, hand: Hand) -> Any:
        own = tuple(renumbered[place] for place in hand if place in renumbered)
        if face in shown and (own or order.by_face):
            memory = inner.add(memory, face, own)
        is_last = order.by_place and own == (len(places),)
        return Known(inner.finish(memory)) if is_last else memory

    return inner._replace(add=add)


def _by_trait(view: ev.Trait, part: ev.Part, order: Order) -> Tracker:
    """The part sees each face as another. Face by face, those that it sees alike are gathered: four suits of a rank."""
    seen_as = {face: view.face(face) for face in order.faces}
    faces = tuple(dict.fromkeys(seen_as.values()))
    by_face = order.by_face and len(list(groupby(seen_as.values()))) == len(faces)
    dice = tuple(map(cache(partial(ev.seen, view)), order.dice))
    inner = tracker_for(part, order._replace(faces=faces, dice=dice, by_face=by_face))
    if not by_face or len(faces) == len(seen_as):
        return inner._replace(add=lambda memory, face, hand: inner.add(memory, seen_as[face], hand))
    lasts = set({seen: face for face, seen in seen_as.items()}.values())

    def add(memory: Any, face: Any, hand: Hand) -> Any:
        gathered, own = memory
        if face not in lasts:
            return gathered + hand, own
        own = inner.add(own, seen_as[face], gathered + hand)
        return own if isinstance(own, Known) else ((), own)

    return Tracker(((), inner.start), add, lambda memory: inner.result(memory[1]), size=inner.size)
