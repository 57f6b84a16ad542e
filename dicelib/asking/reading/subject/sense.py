"""Building quantities and events that make sense in the scene."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any

from dicelib.asking import events as ev
from dicelib.asking.reading.scene import OTHER, Group, Scene, is_card
from dicelib.asking.wording import dice_by_place, dice_noun, say, say_condition, say_face, say_places
from dicelib.text.errors import DiceError
from dicelib.text.words import listing

AT_LEAST_ONE = ev.Bound("≥", 1)
NONE = ev.OneOf((0,))
MEASURES = {
    "total": ev.Total(), "product": ev.Product(), "difference": ev.Difference(), "digits": ev.Digits(),
    "highest": ev.Highest(), "lowest": ev.Lowest(),
}  # fmt: skip
Readings = list[ev.Event]


@dataclass(frozen=True)
class Against(ev.Condition):
    """The test “more than the second die”. The relation may also be “multiple” or “factor”."""

    relation: str
    quantity: ev.Quantity


def _named(faces: tuple[Any, ...]) -> str:
    names = [say_face(face) for face in faces[:8]]
    return listing(names if len(faces) <= 8 else [*names, "more"])


def need_numbers(scene: Scene, what: str, group: Group = ()) -> None:
    """Refuse something that needs a number on every face."""
    faces = scene.faces(group)
    if not faces or any(map(is_card, faces)):
        raise DiceError(f"{what.capitalize()} needs plain numbers, which {dice_noun(scene.experiment, 2)} lack here.")
    if words := tuple(face for face in faces if isinstance(face, str)):
        raise DiceError(
            f"To ask about {what}, every face must be a number, and these faces include {_named(words)}. "
            f"Try “the number of {say_face(words[0])}”."
        )


def need_count(scene: Scene, many: Any, group: Group) -> None:
    """Refuse a question that speaks of a different number of dice, if it speaks of any."""
    if many not in (None, len(group)):
        spoken = f"{many} {dice_noun(scene.experiment, many)}"
        raise DiceError(f"The question speaks of {spoken}, and you have {len(group)}. Change the one or the other.")


def need_size(scene: Scene, said: bool = False) -> None:
    """Refuse to go on if the story has not said how many there are, unless these very words have."""
    if scene.guessed and not said:
        raise DiceError(f"Say how many {dice_noun(scene.experiment, 2)} there are.")


def stock(scene: Scene, condition: ev.Condition) -> int:
    """How many things in the bag meet a condition."""
    return sum(many for face, many in dice_by_place(scene.experiment)[-1].items() if condition.allows(face))


def _of_cards(condition: ev.Condition, cards: tuple[Any, ...]) -> ev.Condition:
    """A test of numbers, put to the cards' ranks. Whether aces and pictures have numbers must make no difference."""
    by_rank, by_number = ev.Has("rank", condition), ev.Has("number", condition)
    if isinstance(condition, ev.OneOf):
        agree = not {1, 11, 12, 13} & set(condition.values)
    else:
        agree = isinstance(condition, ev.Multiple | ev.Prime) or all(
            by_rank.allows(card) == by_number.allows(card) for card in cards
        )
    if not agree:
        raise DiceError(
            "Books differ on whether aces and picture cards count as numbers. List the ranks that you mean."
        )
    return by_rank


def fitted(condition: ev.Condition, faces: tuple[Any, ...]) -> ev.Condition:
    """The condition in a form that can be asked of each of these faces. A round of several dice has none."""
    match condition:
        case Against():
            raise DiceError("Compare one thing with one other, as in “the first die is more than the second”.")
        case ev.NotA(inner):
            return _chosen(ev.NotA(fitted(inner, faces)), faces)
        case ev.AllOf(parts) | ev.AnyOf(parts) if condition != ev.COMPOSITE:
            return _chosen(type(condition)(tuple(fitted(part, faces) for part in parts)), faces)
        case ev.Where() if not faces:
            return condition
        case _ if not faces:
            raise DiceError("Say what happens in one round, as in “the total is 7 at least twice”.")
        case ev.Has() if any(map(is_card, faces)):
            return condition
    return _fitted_test(condition, faces)


def _fitted_test(test: ev.Condition, faces: tuple[Any, ...]) -> ev.Condition:
    cards, numbers = any(map(is_card, faces)), any(map(ev.is_number, faces))
    values = set(test.values) if isinstance(test, ev.OneOf) else set()
    if values and not (all(map(ev.is_number, values)) and (numbers or cards)):
        if values.isdisjoint(faces):
            raise DiceError(f"No face shows {say_condition(test)}. The faces are {_named(faces)}.")
        return test
    if OTHER in faces and not (values and values <= set(faces)):
        raise DiceError(f"Not enough is known to tell which are {say_condition(test)}.")
    if cards:
        return _of_cards(test, faces)
    return test if numbers and not isinstance(test, ev.Has) else _chosen(test, faces)


def _chosen(condition: ev.Condition, faces: tuple[Any, ...]) -> ev.Condition:
    """A list of the faces that meet a condition. Cards are too many to list."""
    chosen = tuple(filter(condition.allows, faces))
    if faces and not chosen:
        raise DiceError(f"No face is {say_condition(condition)}. The faces are {_named(faces)}.")
    return ev.OneOf(chosen) if faces and not any(map(is_card, faces)) else condition


def able(scene: Scene, condition: ev.Condition, group: Group) -> tuple[Group, ev.Condition]:
    """Those of some places that a condition can be asked of, and the form in which to ask it."""
    fits, refusals = {}, []
    for noun in scene.nouns_in(group):
        try:
            fits[noun] = fitted(condition, scene.faces_by_noun[noun])
        except DiceError as refusal:
            refusals.append(refusal)
    if not fits:
        raise refusals[0]
    places = tuple(place for place in group if scene.nouns[place - 1] in fits) if scene.mixed else group
    if len(set(fits.values())) == 1:
        return places, next(iter(fits.values()))
    chosen = [face for noun, fit in fits.items() for face in scene.faces_by_noun[noun] if fit.allows(face)]
    return places, ev.OneOf(tuple(dict.fromkeys(chosen)))


def among(scene: Scene, group: Group, part: Any) -> Any:
    """A quantity or an event of just these places."""
    if len(group) == len(scene.places):
        return part
    return (ev.Holds if isinstance(part, ev.Event) else ev.Measured)(ev.Places(tuple(sorted(group))), part)


def showing(scene: Scene, condition: ev.Condition, group: Group = ()) -> ev.Quantity:
    """How many of some places meet a condition."""
    places, fit = able(scene, condition, group or scene.group)
    others = tuple(sorted(set(scene.places) - set(places)))
    elsewhere = others and any(map(fit.allows, scene.faces(others)))
    return among(scene, places, ev.Showing(fit)) if elsewhere else ev.Showing(fit)


def arithmetic(scene: Scene, left: ev.Quantity, operation: str, right: ev.Quantity) -> ev.Quantity:
    for side in (left, right):
        if isinstance(side, ev.OneDie):
            need_numbers(scene, "a sum", (max(side.place, 1),))
    return ev.Arithmetic(left, operation, right)


def _words_in(scene: Scene, quantity: ev.Quantity) -> bool:
    return isinstance(quantity, ev.OneDie) and not all(map(ev.is_number, _faces_of(scene, quantity) or [None]))


def _faces_of(scene: Scene, die: ev.OneDie) -> tuple[Any, ...]:
    return scene.faces((max(die.place, 1),))


def _compared(scene: Scene, left: ev.Quantity, relation: str, right: ev.Quantity) -> ev.Event:
    if left == right and scene.printed:
        raise DiceError(f"That compares {say(left, scene.experiment)} with itself.")
    for side in (left, right):
        if relation not in "=≠" and _words_in(scene, side):
            name = say(side, scene.experiment).capitalize()
            raise DiceError(f"{name} shows a word, which is not more or less than anything.")
    if relation in ("multiple", "factor"):
        top, bottom = (left, right) if relation == "multiple" else (right, left)
        return ev.Is(ev.Arithmetic(top, "remainder", bottom), NONE)
    if isinstance(left, ev.OneDie) and isinstance(right, ev.OneDie) and _words_in(scene, left):
        need_plain_kinds(scene, (left.place, right.place))
    return ev.Compared(left, relation, right)


def passes(scene: Scene, quantity: ev.Quantity, test: ev.Condition) -> ev.Event:
    """The event that a quantity passes a test."""
    match test:
        case Against(relation, other):
            return _compared(scene, quantity, relation, other)
        case ev.NotA(Against("=", other)):
            return _compared(scene, quantity, "≠", other)
        case ev.NotA(inner):
            return ev.Not(passes(scene, quantity, inner))
        case ev.AllOf(parts) | ev.AnyOf(parts) if parts and test != ev.COMPOSITE and not _words_in(scene, quantity):
            return join("and" if isinstance(test, ev.AllOf) else "or", [passes(scene, quantity, p) for p in parts])
    if isinstance(quantity, ev.OneDie):
        return ev.Is(quantity, fitted(test, _faces_of(scene, quantity)))
    if isinstance(test, ev.Has | ev.Where) or (isinstance(test, ev.OneOf) and not all(map(ev.is_number, test.values))):
        name = say(quantity, scene.experiment).capitalize()
        raise DiceError(f"{name} is a number, so it cannot be {say_condition(test)}.")
    return ev.Is(quantity, test)


def each_passes(scene: Scene, group: Group, sort: ev.Condition) -> ev.Event:
    """The event that every one of some places is of a sort."""
    return join("and", [passes(scene, ev.OneDie(place), sort) for place in group])


def need_plain_kinds(scene: Scene, group: Group) -> None:
    """Refuse to call things alike, unless each is of just one known kind."""
    faces = scene.faces(group)
    if any(map(is_card, faces)):
        raise DiceError("Say in what way the cards are alike: in suit, rank or colour.")
    if not faces or (OTHER in faces and scene.printed):
        raise DiceError(f"Not enough is known of {say_places(group, scene.experiment)} to tell which are alike.")
    words = [word for face in faces if isinstance(face, str) for word in face.split()]
    if scene.printed and len(set(words)) < len(words):
        raise DiceError(
            "These things can be alike in more than one way. Name the kinds, as in “both red or both blue”."
        )


def join(joiner: str, parts: Sequence[ev.Event]) -> ev.Event:
    """The events joined by “and” or by “or”, with no list inside a list of its own kind."""
    kind = ev.And if joiner == "and" else ev.Or
    flat: list[ev.Event] = []
    for part in parts:
        flat += part.events if isinstance(part, ev.And | ev.Or) and isinstance(part, kind) else [part]
    return kind(tuple(flat)) if len(flat) > 1 else flat[0]


def joinings(joiner: str, parts: Iterable[Readings]) -> Readings:
    """Every way to join one reading of each part."""
    return [join(joiner, events) for events in product(*parts)]


def without_commas(joiners: Sequence[str]) -> list[str] | None:
    """In “A, B or C” the comma means “or”. A list that ends in a comma has no such meaning."""
    words = list(joiners)
    for place in reversed(range(len(words) - 1)):
        words[place] = words[place + 1] if words[place] == "," else words[place]
    return None if "," in words else words


def stretches(parts: Sequence[Any], joiners: Sequence[str], inner: str) -> list[list[Any]]:
    """A chain cut into the stretches that `inner` joins."""
    found = [[parts[0]]]
    for joiner, part in zip(joiners, parts[1:], strict=True):
        if joiner == inner:
            found[-1].append(part)
        else:
            found.append([part])
    return found


def attempted(build: Callable[[], Any]) -> list[Any]:
    """A reading that is offered only if it makes sense."""
    try:
        return [build()]
    except DiceError:
        return []
