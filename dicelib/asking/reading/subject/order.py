"""Events in which order matters: “a 5 then a 6”, “two sixes in a row”, “the vowels are together”."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import fields, is_dataclass
from typing import Any

from dicelib.asking import events as ev
from dicelib.asking import experiments as ex
from dicelib.asking.reading.scene import OTHER, Group, Scene
from dicelib.asking.reading.subject import sense
from dicelib.asking.reading.subject.conditions import any_of
from dicelib.asking.reading.subject.counts import Bare, Count, alternatives, counts_of, so_many
from dicelib.asking.reading.subject.sense import AT_LEAST_ONE, NONE, Readings
from dicelib.asking.wording.subjects import face_of_round
from dicelib.text.errors import DiceError, whole


def places_in(part: Any) -> Iterator[int]:
    """The places that an event names."""
    if isinstance(part, ev.OneDie):
        yield part.place
    elif isinstance(part, ev.Places):
        yield from part.places
    elif isinstance(part, tuple) or is_dataclass(part):
        for inner in part if isinstance(part, tuple) else [getattr(part, field.name) for field in fields(part)]:
            yield from places_in(inner)


def has_places(event: ev.Event) -> bool:
    """Whether an event names any place."""
    return any(places_in(event))


def only_on(scene: Scene, sort: ev.Condition, group: Group) -> Readings:
    nowhere_else = so_many(scene, ev.OneOf((len(group),)), sort, scene.group)
    return [] if scene.guessed else [sense.join("and", [sense.each_passes(scene, group, sort), nowhere_else])]


def and_the_other(scene: Scene, group: Group, sort: ev.Condition, other_sort: ev.Condition) -> Readings:
    other = tuple(place for place in scene.group if place not in group)
    if len(other) != 1:
        return []
    return [sense.join("and", [sense.each_passes(scene, group, sort), sense.each_passes(scene, other, other_sort)])]


def several_turns(scene: Scene, many: ev.Number, sort: ev.Condition) -> tuple[ev.Condition, ...]:
    return (sort,) * whole(many, "A number of throws", 1, len(scene.places))


def _flat(turns: tuple[Any, ...]) -> list[ev.Condition]:
    return [sort for turn in turns for sort in (turn if isinstance(turn, tuple) else (turn,))]


def in_turn(scene: Scene, *turns: Any) -> ev.Event:
    sorts = _flat(turns)
    sense.need_count(scene, len(sorts), scene.group)
    tests = [sense.passes(scene, ev.OneDie(place), sort) for place, sort in zip(scene.group, sorts, strict=True)]
    return sense.join("and", tests)


def somewhere(scene: Scene, *turns: Any) -> ev.Event:
    return ev.InSuccession(tuple(sense.fitted(sort, scene.faces()) for sort in _flat(turns)))


def in_any_order(scene: Scene, *sorts: ev.Condition) -> ev.Event:
    sense.need_count(scene, len(sorts), scene.group)
    counts = Counter(sorts).items()
    return sense.join("and", [ev.Is(sense.showing(scene, sort), ev.OneOf((many,))) for sort, many in counts])


def tosses(scene: Scene, letters: tuple[ev.Condition, ...], order: str = "kept") -> ev.Event:
    """“HHT” is in that order, unless it says not."""
    if isinstance(scene.experiment, ex.Wait) and order == "kept":
        return somewhere(scene, *letters)
    return in_turn(scene, *letters) if order == "kept" else in_any_order(scene, *letters)


def spelt_out(scene: Scene, *faces: ev.Condition, order: str = "") -> Readings:
    """“1 2 3” does not say whether the order matters."""
    single = all(isinstance(face, ev.OneOf) and len(face.values) == 1 for face in faces)
    if not single or len(faces) != len(scene.group) or (len(faces) == 2 and (scene.printed or not order)):
        return []  # “Two 6” is a count.
    return [tosses(scene, faces, each) for each in ([order] if order else ["kept", "any"])]


def as_digits(scene: Scene, sort: ev.Condition) -> Readings:
    """“666” may be a roll of three dice."""
    match sort:
        case ev.OneOf((int(number),)) if number > 100 and set(map(int, str(number))) <= set(scene.faces()):
            return spelt_out(scene, *(ev.OneOf((int(digit),)) for digit in str(number)))
    return []


def one_and_other(scene: Scene, first: ev.Condition, second: ev.Condition | None = None) -> ev.Event:
    second = second or ev.NotA(first)
    if len(scene.group) != 2:
        raise DiceError("“One die” and “the other” suit just two dice. Say how many dice show each face.")
    return sense.join("or", [in_turn(scene, first, second), in_turn(scene, second, first)])


def the_other_one(scene: Scene, sort: ev.Condition) -> Readings:
    """After “given that at least one die shows 4”."""
    match scene.given:
        case ev.Is(ev.Showing(first), count) if count.allows(1) and not count.allows(0):
            return [one_and_other(scene, first, sort)]
    return []


def _ends(scene: Scene) -> Group:
    if _circle(scene) or scene.guessed:
        raise DiceError("That needs a row of a known length, with two ends.")
    return scene.group[0], -1 if isinstance(scene.experiment, ex.Wait) else scene.group[-1]


def at_ends(scene: Scene, *ends: str, sort: ev.Condition) -> ev.Event:
    return sense.each_passes(scene, tuple(_ends(scene)[end == "last"] for end in ends), sort)


def at_an_end(scene: Scene, sort: ev.Condition) -> Readings:
    if sense.stock(scene, sort) != 1:
        return []
    return [sense.join("or", [at_ends(scene, end, sort=sort) for end in ("first", "last")])]


def in_middle(scene: Scene, sort: ev.Condition) -> list[ev.Event]:
    first, last = _ends(scene)
    return [sense.each_passes(scene, ((first + last) // 2,), sort)] if (last - first) % 2 == 0 and last > 0 else []


def _awaited(scene: Scene) -> tuple[ev.Condition, int] | None:
    """What a wait with no limit is for, and how many of it."""
    match scene.experiment:
        case ex.Wait(until=ev.Is(ev.Showing(sort), ev.Bound("≥", int(many))), most=None):
            return face_of_round(sort, scene.experiment), many
    return None


def first_comes(scene: Scene, sort: ev.Condition, when: ev.Condition, nth: int = 0) -> Readings:
    """“The first 6 is on the third throw”. In a wait for a 6, so is “a 6”."""
    fit = sense.fitted(sort, scene.faces())
    if _awaited(scene) == (fit, nth or 1):
        return [ev.Is(ev.Length(), when)]
    if not nth or scene.mixed or scene.gone:
        return []
    size = len(scene.places)
    if when.allows(size + 1) or when.allows(size + 2) or not any(map(when.allows, scene.places)):
        raise DiceError("That needs more throws than there are. Throw “until” it happens.")
    return [ev.Is(ev.PlaceOf(fit, nth), when)]


def comes_before(scene: Scene, one: ev.Condition, other: ev.Condition) -> Readings:
    """One thing before another, where each is there just once."""
    everything = isinstance(scene.experiment, ex.Arrangement) and scene.experiment.n == scene.experiment.bag.sides
    if not everything or _circle(scene) or {sense.stock(scene, one), sense.stock(scene, other)} != {1}:
        return []
    return [ev.Compared(ev.PlaceOf(one), "<", ev.PlaceOf(other))]


def lasts(scene: Scene, count: Count) -> Readings:
    if not isinstance(scene.experiment, ex.Wait | ex.Turn) or not isinstance(count, Bare | ev.Condition):
        return []
    return [ev.Is(ev.Length(), ev.OneOf((count.many,)) if isinstance(count, Bare) else count)]


def _circle(scene: Scene) -> bool:
    return isinstance(scene.experiment, ex.Arrangement) and scene.experiment.shape != "row"


def streak(scene: Scene, count: Count, sort: ev.Condition) -> Readings:
    size = len(scene.group)
    match count:
        case Bare(many) | ev.Bound("≥", int(many)) if 1 < many < size and not (scene.guessed or _circle(scene)):
            sorts = [sense.fitted(each, scene.faces()) for each in alternatives(scene, sort, scene.group)]
            return [sense.join("or", [sense.among(scene, scene.group, ev.InARow(many, each)) for each in sorts])]
        case Bare(many) | ev.OneOf((many,)) | ev.Bound("≥", many) if many >= size:
            return [so_many(scene, each, sort, scene.group) for each in counts_of(scene, count, scene.group)]
    raise DiceError("Give the least number in a row, from 2 up, as in “at least 3 heads in a row”.")


def no_streak(scene: Scene, sort: ev.Condition, many: ev.Number = 2) -> Readings:
    if many == 2 and isinstance(scene.experiment, ex.Arrangement):
        return [sense.join("and", [not_beside(scene, each, each) for each in alternatives(scene, sort, scene.group)])]
    return [ev.Not(event) for event in streak(scene, Bare(whole(many, "The number in a row", 2)), sort)]


def members(scene: Scene, *sorts: ev.Condition, many: ev.Number | None = None) -> list[ev.Condition]:
    """All of a sort. “Two girls” is not all of them if there are three."""
    sort = sense.fitted(any_of(*sorts), scene.faces())
    present = sense.stock(scene, sort)
    return [sort] if isinstance(scene.experiment, ex.Arrangement) and many in (None, present) and present > 1 else []


def block(scene: Scene, sort: ev.Condition) -> ev.Event:
    return ev.Together(sort, _circle(scene))


def apart(scene: Scene, sort: ev.Condition) -> Readings:
    """Three who are “not next to each other” may be not all together, or all apart."""
    return [ev.Not(block(scene, sort))] + [not_beside(scene, sort, sort)] * (sense.stock(scene, sort) > 2)


def blocks(scene: Scene) -> Readings:
    sense.need_plain_kinds(scene, scene.group)
    sorts = [sort for face in scene.faces() for sort in members(scene, ev.OneOf((face,)))]
    return [sense.join("and", [block(scene, sort) for sort in sorts])] if sorts else []


def neighbours(scene: Scene, *sorts: ev.Condition) -> ev.Quantity:
    if scene.mixed or scene.guessed:
        raise DiceError("Only things in one row or circle are next to each other.")
    fits = [sense.fitted(sort, scene.faces()) for sort in sorts]
    return ev.Neighbours((fits[0], fits[1]) if fits else None, _circle(scene))


def beside(scene: Scene, one: ev.Condition, other: ev.Condition) -> Readings:
    single = isinstance(scene.experiment, ex.Arrangement) and sense.stock(scene, one) == 1
    return [ev.Is(neighbours(scene, one, other), AT_LEAST_ONE)] if single else []


def not_beside(scene: Scene, one: ev.Condition, other: ev.Condition) -> ev.Event:
    return ev.Is(neighbours(scene, one, other), NONE)


def none_alike_beside(scene: Scene) -> ev.Event:
    sense.need_plain_kinds(scene, scene.group)
    return ev.Is(neighbours(scene), NONE)


def alternating(scene: Scene, *sorts: ev.Condition) -> Readings:
    faces = scene.faces()
    if not sorts:
        return [none_alike_beside(scene)] if len(faces) == 2 and OTHER not in faces else []
    split = all(sum(sort.allows(face) for sort in sorts) == 1 for face in faces)
    return [sense.join("and", [not_beside(scene, sort, sort) for sort in sorts])] if split else []


def in_order(scene: Scene, relation: str) -> ev.Event:
    sense.need_numbers(scene, "their order")
    return sense.among(scene, scene.group, ev.InOrder(relation))
