"""Which of the dice, cards or people are meant."""

from dicelib.asking import events as ev
from dicelib.asking import experiments as ex
from dicelib.asking.reading.scene import Group, Scene
from dicelib.asking.reading.subject import sense
from dicelib.asking.wording import dice_by_place, dice_noun
from dicelib.text.errors import DiceError, whole
from dicelib.text.words import counted


def _usual(scene: Scene, noun: Group) -> Group:
    return noun or scene.called(scene.nouns_in(scene.group))


def _in_focus(scene: Scene, group: Group) -> Group:
    """Where some balls were moved and others drawn, “the balls” are those drawn."""
    return tuple(sorted(set(group) & set(scene.group))) or group


def ordinal(scene: Scene, place: ev.Number, noun: Group = ()) -> Group:
    group, place = _usual(scene, noun), place - scene.gone
    if not isinstance(place, int) or not 1 <= place <= len(group):
        name = dice_noun(scene.experiment)
        raise DiceError(f"There is no {name} {place + scene.gone}: you have {counted(len(group), name)}.")
    return (group[place - 1],)


def numbered(scene: Scene, place: ev.Number) -> list[Group]:
    """In a short form, “die 3” is the third. In a book, “ball 3” may well have a 3 on it."""
    return [] if scene.printed and isinstance(scene.experiment, ex.Draw) else [ordinal(scene, place, scene.places)]


def last(scene: Scene, noun: Group = ()) -> Group:
    if scene.guessed:
        raise DiceError("Say how many there are, so that it is clear which is the last.")
    return (-1,) if isinstance(scene.experiment, ex.Wait) else _usual(scene, noun)[-1:]


def next_one(scene: Scene, noun: Group = ()) -> Group:
    if not (scene.known or scene.gone or len(scene.group) == 1):
        raise DiceError("Say which is meant by “next”, as in “the second”.")
    return ordinal(scene, scene.known + scene.gone + 1, scene.places) if scene.known else scene.group[:1]


def few(scene: Scene, many: ev.Number, end: str = "first", noun: Group = ()) -> Group:
    if end == "last" and last(scene) == (-1,):
        raise DiceError("Of a wait, only the very last throw can be asked about.")
    if scene.gone:
        raise DiceError("Some have been drawn already, so say which are meant: “the second and third”.")
    group = _usual(scene, noun)
    things = counted(len(group), dice_noun(scene.experiment))
    many = whole(many, f"With {things}, the number after “first” or “last”", 2, len(group))
    return group[:many] if end == "first" else group[-many:]


def top_card(scene: Scene, many: ev.Number = 1) -> list[Group]:
    return [few(scene, many) if many > 1 else ordinal(scene, 1)] if scene.cards else []


def thrower(scene: Scene) -> list[None]:
    """“The coin lands”, where one coin is tossed again and again."""
    if scene.in_turn and not scene.mixed and isinstance(scene.experiment, ex.Throw):
        return [None]
    the_one(scene, scene.group)
    return []


def from_to(scene: Scene, first: ev.Number, final: ev.Number) -> list[Group]:
    start, end = (ordinal(scene, place, scene.places)[0] for place in (first, final))
    return [scene.places[start - 1 : end]] if start < end else []


def with_sides(scene: Scene, sides: ev.Number) -> Group:
    dice = dice_by_place(scene.experiment)
    group = tuple(place for place in scene.numbered if dice[place - 1].sides == sides)
    if not group:
        raise DiceError(f"The question speaks of a d{sides}, and there is none.")
    return the_one(scene, group)


def the_one(scene: Scene, group: Group) -> Group:
    return (only_place(scene, _in_focus(scene, group)).place,)


def only_place(scene: Scene, group: Group) -> ev.OneDie:
    """The one place in a group."""
    if len(group) > 1:
        noun = scene.nouns[group[0] - 1]
        raise DiceError(f"Which {noun}? Say “the first {noun}”, or ask about “the total” or “at least one {noun}”.")
    return ev.OneDie(group[0])


def within(scene: Scene, some: Group, others: Group, many: ev.Number | None = None) -> list[Group]:
    """“The number on the red die”, or “the balls from the first bag”."""
    group = tuple(place for place in others if place in some or place < 0)
    sense.need_count(scene, many, group)
    return [group] if group else []


def places(*groups: Group) -> list[Group]:
    group = tuple(place for some in groups for place in some)
    return [group] if len(set(group)) == len(group) and (len(group) == 1 or -1 not in group) else []


def several_places(group: Group) -> list[Group]:
    return [group] if len(group) > 1 else []


def all_of_them(scene: Scene, many: ev.Number | None = None, group: Group = ()) -> Group:
    group = _in_focus(scene, group or scene.group)
    sense.need_count(scene, many, group)
    sense.need_size(scene, said=many is not None)
    return group


def everyone(scene: Scene, group: Group) -> list[None]:
    """Words such as “the two dice” add nothing, if they mean all of them."""
    return [None] if group in (scene.group, scene.numbered) else []


def thrown(scene: Scene, many: ev.Number = 1, sides: int | None = None) -> None:
    """“I roll two dice” adds nothing, if it is true."""
    sense.need_count(scene, many, scene.group)
    if sides is not None and any(die.sides != sides for die in set(dice_by_place(scene.experiment))):
        raise DiceError(f"The question speaks of a d{sides}, which is not what you have.")
