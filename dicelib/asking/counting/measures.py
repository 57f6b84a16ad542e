"""The trackers of the parts that look at the roll itself.

Any measure that ignores order can remember the dice, sorted, and apply its own definition. The rest remember less.
"""

from collections import Counter
from typing import Any

from dicelib.asking import events as ev
from dicelib.asking.counting.tracker import NO, YES, Hand, Known, Order, Tracker, in_turn
from dicelib.asking.parts import as_kept_total
from dicelib.text.errors import DiceError
from dicelib.text.words import quoted

_OF_NUMBERS = ev.Total | ev.Product | ev.Highest | ev.Lowest | ev.KeptTotal | ev.Ranked | ev.Digits | ev.LongestRun


def measure_tracker(part: ev.Part, order: Order) -> Tracker:
    """The tracker of a part that is not made from others."""
    words = [face for face in order.faces if not ev.is_number(face)]
    if words and isinstance(part, _OF_NUMBERS):
        raise DiceError(f"That needs numbers, and {quoted(str(words[-1]))} is not one.")
    if not order.n or isinstance(part, ev.Constant | ev.Always):
        return _fixed(part.of(()))
    match part:
        case ev.Total() | ev.Showing() | ev.Length():
            return _sum(part, order)
        case ev.Product():
            return Tracker(1, lambda product, face, hand: product * face ** len(hand), grows=min(order.faces) >= 1)
        case ev.Digits():
            return Tracker(0, lambda number, face, _: 10 * number + face, grows=min(order.faces) >= 0)
        case ev.Highest() if order.by_place and not order.may_stop:
            return Tracker(min(order.faces), lambda highest, face, _: max(highest, face), grows=True)
        case ev.Lowest() if order.by_place and not order.may_stop:
            return Tracker(max(order.faces), lambda lowest, face, _: min(lowest, face))
        case ev.OneDie(place) if place < 0 and order.may_stop:
            return Tracker((), lambda latest, face, _: (*latest, face)[place:], part.of)
        case ev.OneDie(place):
            place = place if place > 0 else order.n + 1 + place
            return Tracker(None, lambda _, face, hand: Known(face) if place in hand else None)
        case ev.PlaceOf():
            return _place_of(part)
        case ev.Neighbours():
            return _neighbours(part)
        case ev.InOrder(relation):
            return _in_order(relation)
        case ev.InARow(many, condition):
            return _in_succession((condition,) * many, order)
        case ev.InSuccession(conditions):
            return _in_succession(conditions, order)
    return _by_groups(part, order) if order.by_face else _sorted_dice(part, order)


def _fixed(result: Any) -> Tracker:
    return Tracker(result, lambda *_: Known(result))


def _sum(part: ev.Part, order: Order) -> Tracker:
    """Each die adds what the part makes of that die alone. Face by face, the last to add anything settles it."""
    worth = {face: part.of((face,)) for face in order.faces}
    adding = [face for face in order.faces if worth[face]]
    last = set(adding[-1:] if order.by_face else [])

    def add(total: Any, face: Any, hand: Hand) -> Any:
        total += worth[face] * len(hand)
        return Known(total) if face in last else total

    return Tracker(0, add, grows=min(worth.values()) >= 0)


def _sorted_dice(part: ev.Part, order: Order) -> Tracker:
    """Remembers those of the dice that can still matter."""
    position = {face: position for position, face in enumerate(in_turn(order.faces))}
    needed = slice(None)
    if kept := as_kept_total(part):
        needed = slice(-kept.many, None) if kept.highest else slice(kept.many)

    def add(dice: Any, face: Any, hand: Hand) -> Any:
        dice += (face,) * len(hand)
        if isinstance(part, ev.DifferentFaces):
            dice = set(dice)
        elif isinstance(part, ev.HasPattern) and len(set(dice)) > len(part.pattern):
            return NO
        if order.interchangeable:  # so the largest group may as well show the first face, and so on
            sizes = sorted(Counter(dice).values(), reverse=True)
            dice = [label for label, size in zip(order.faces, sizes, strict=False) for _ in range(size)]
        return tuple(sorted(dice, key=position.__getitem__)[needed])

    longest = 0 if order.may_stop else len(range(order.n)[needed])
    return Tracker((), add, part.of, size=2 + longest // 10)


# These need the dice to arrive one at a time.


def _place_of(part: ev.PlaceOf) -> Tracker:
    """Remembers how many dice have come, and how many of them met the condition."""

    def add(memory: Any, face: Any, _: Hand) -> Any:
        place, met = memory[0] + 1, memory[1] + part.condition.allows(face)
        return Known(place) if met == part.nth else (place, met)

    return Tracker((0, 0), add, lambda _: None)


def _neighbours(part: ev.Neighbours) -> Tracker:
    """Remembers the pairs so far, the die before and, round a circle, the first die and whether there are three."""

    def add(memory: Any, face: Any, _: Hand) -> Any:
        pairs, before, first = memory
        if part.circle and len(first) < 3:
            first = (*first, None if first else face)
        return pairs + sum(part.pair(left, face) for left in before), (face,), first

    def result(memory: Any) -> int:
        pairs, last, first = memory
        return pairs + (len(first) == 3 and part.pair(last[0], first[0]))

    return Tracker((0, (), ()), add, result, grows=not part.circle)


def _in_order(relation: str) -> Tracker:
    """Remembers the die before."""

    def add(before: Any, face: Any, _: Hand) -> Any:
        return face if before is None or ev.RELATIONS[relation](before, face) else NO

    return Tracker(None, add, lambda _: True)


def _in_succession(conditions: tuple[ev.Condition, ...], order: Order) -> Tracker:
    """Remembers, as bits, how many of the conditions the latest dice may be said to have met in turn."""
    meets = {face: sum(test.allows(face) << i for i, test in enumerate(conditions)) for face in order.faces}

    def add(met: int, face: Any, _: Hand) -> Any:
        met = (met << 1 | 1) & meets[face]
        return YES if met.bit_length() == len(conditions) else met

    return Tracker(0, add, lambda _: False)


# These need the dice to arrive face by face, so that each hand is a whole group of matching dice.


def _by_groups(part: ev.Part, order: Order) -> Tracker:
    match part:
        case ev.DifferentFaces():
            return Tracker(0, lambda groups, _, hand: groups + bool(hand), grows=True)
        case ev.LargestGroup():
            return Tracker(1, lambda largest, _, hand: max(largest, len(hand)), grows=True)
        case ev.HasPattern(pattern):
            possible = sum(pattern) == order.n and len(pattern) <= len(order.faces)
            return _has_pattern(pattern) if possible else _fixed(False)
        case ev.LongestRun() if order.direction and order.whole_faces:
            return _longest_run(order)
    kept = as_kept_total(part)
    return _kept_total(kept, order) if kept and order.direction else _sorted_dice(part, order)


def _has_pattern(pattern: tuple[int, ...]) -> Tracker:
    """Remembers the groups of two or more that are still wanted."""
    any_number_of = (0, 1) if 1 in pattern else (0,)

    def add(wanted: Any, _: Any, hand: Hand) -> Any:
        if len(hand) in any_number_of:
            return wanted
        if len(hand) not in wanted:
            return NO
        found = wanted.index(len(hand))
        return wanted[:found] + wanted[found + 1 :]

    return Tracker(tuple(size for size in pattern if size > 1), add, lambda wanted: not wanted)


def _longest_run(order: Order) -> Tracker:
    """Remembers the longest run, and the run that the next face would carry on, if that could become the longest."""
    room: dict[int, int] = {}  # how many faces follow each one with no gap
    step = order.direction
    for face in reversed(order.faces):
        room[face] = room.get(face + step, -1) + 1

    def add(memory: Any, face: Any, hand: Hand) -> Any:
        run = memory[1] + 1 if hand else 0
        longest = max(memory[0], run)
        return longest, run if run + room[face] > longest else 0

    return Tracker((1, 0), add, lambda memory: memory[0], grows=True)


def _kept_total(kept: ev.KeptTotal, order: Order) -> Tracker:
    """Remembers how many dice have arrived, and the total of those kept."""
    come_last = kept.highest == (order.direction == 1)
    ranks = range(order.n)[-kept.many :] if come_last else range(order.n)[: kept.many]

    def add(memory: Any, face: Any, hand: Hand) -> Any:
        before, total = memory
        after = before + len(hand)
        if (taken := min(after, ranks.stop) - max(before, ranks.start)) > 0:
            total += face * taken
        return Known(total) if after >= ranks.stop else (after, total)

    return Tracker((0, 0), add)
