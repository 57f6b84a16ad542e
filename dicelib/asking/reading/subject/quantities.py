"""Things to measure on a roll, and the events that test them."""

from typing import Any

from dicelib.asking import events as ev
from dicelib.asking import experiments as ex
from dicelib.asking.reading.scene import Group, Scene
from dicelib.asking.reading.subject import sense
from dicelib.asking.reading.subject.conditions import Comparison, against
from dicelib.asking.reading.subject.counts import Stated, as_total, number_showing
from dicelib.asking.reading.subject.patterns import by_trait
from dicelib.asking.reading.subject.places import only_place
from dicelib.asking.wording import say
from dicelib.text.errors import DiceError, whole
from dicelib.text.words import counted


def measure(scene: Scene, name: str = "total", group: Group = ()) -> ev.Quantity:
    if (scene.guessed and not group) or (scene.printed and len(scene.places) == 1 and not scene.scored):
        raise DiceError(f"Say how many there are: the {name} needs more than one.")
    if name == "total" and not group and isinstance(scene.experiment, ex.Throw) and not scene.mixed:
        sense.need_numbers(scene, "the total")
        return scene.experiment.score
    usual = scene.numbered if scene.mixed and len(scene.numbered) > 1 else scene.group
    return _measure_of(scene, name, group or usual)


def _measure_of(scene: Scene, name: str, group: Group) -> ev.Quantity:
    if name == "digits" and not scene.digits and scene.printed:
        raise DiceError("Say how the digits are put together to form a number.")
    sense.need_numbers(scene, f"the {name}", group)
    if len(group) == 1 and name != "total" and scene.printed:
        raise DiceError(f"Say how many there are: the {name} needs more than one.")
    if name == "median" and len(group) % 2 == 0:
        raise DiceError("Only an odd number of dice have one in the middle.")
    return sense.among(scene, group, ev.Ranked(len(group) // 2 + 1) if name == "median" else sense.MEASURES[name])


def higher(scene: Scene, relation: str, group: Group = ()) -> list[ev.Quantity]:
    """Only one of two dice is “the higher”."""
    return [measure(scene, "highest" if relation == ">" else "lowest", group)] if len(group or scene.group) == 2 else []


def total_score(scene: Scene) -> ev.Quantity:
    return one_place(scene, scene.numbered) if len(scene.numbered) == 1 else measure(scene, scene.score or "total")


def no_subject(scene: Scene) -> ev.Quantity:
    """“What is the expected value?” is of the game's gain, or else of the score."""
    return next((sense.value for sense in scene.senses if sense.words == ("gain",)), None) or total_score(scene)


def score(scene: Scene) -> list[ev.Quantity]:
    """“The roll” of dice thrown together is their total."""
    together = isinstance(scene.experiment, ex.Throw) and not scene.in_turn and scene.numbered == scene.places
    return [total_score(scene)] if (together or scene.score) and len(scene.places) > 1 else []


def one_place(scene: Scene, group: Group) -> ev.Quantity:
    return measure(scene, "total") if scene.scored and len(scene.places) == 1 else only_place(scene, group)


def kept(scene: Scene, many: ev.Number, end: str) -> ev.Quantity:
    sense.need_numbers(scene, "a total")
    many = whole(many, f"With {counted(len(scene.group), 'die')}, the number kept", 1, len(scene.group))
    return sense.among(scene, scene.group, ev.KeptTotal(many, end == "highest"))


def kept_alone(scene: Scene, total: ev.Quantity) -> ev.Quantity:
    raise DiceError(f"Say what to measure on those dice, as in “{say(total, scene.experiment)}”.")


def dropped(scene: Scene, end: str, many: ev.Number = 1) -> ev.Quantity:
    size = len(scene.group)
    many = whole(many, f"With {counted(size, 'die')}, the number dropped", 0, size - 1)
    return kept(scene, size - many, "lowest" if end == "highest" else "highest")


def ranked(scene: Scene, place: int, end: str) -> ev.Quantity:
    sense.need_numbers(scene, "their order")
    size = len(scene.group)
    whole(place, f"With {counted(size, 'die')}, the place", 1, size)
    return sense.among(scene, scene.group, ev.Ranked(place if end == "lowest" else size + 1 - place))


def length(scene: Scene) -> list[ev.Quantity]:
    return [ev.Length()] if isinstance(scene.experiment, ex.Wait | ex.Turn) else []


def place_of(scene: Scene, nth: int, sort: ev.Condition) -> ev.Quantity:
    return ev.PlaceOf(sense.fitted(sort, scene.faces()), nth)


def on_ship(scene: Scene, name: str) -> ev.Quantity:
    if not (isinstance(scene.experiment, ex.Turn) and scene.experiment.needed):
        raise DiceError("A ship, a captain, a crew and a cargo belong to the game “Ship, Captain & Crew”.")
    return ex.Cargo() if name == "cargo" else ex.Aboard()


def viewed(scene: Scene, part: Any, group: Group = (), trait: str = "") -> Any:
    if group:
        return sense.among(scene, group, part)
    return part if isinstance(part, ev.Holds | ev.Measured) else by_trait(scene, trait, part)


def gain(*cases: tuple[ev.Quantity, ev.Event], otherwise: ev.Quantity, stake: ev.Number = 0) -> ev.Quantity:
    return ev.Prize(tuple((event, won) for won, event in cases), otherwise, stake)


def making(scene: Scene, name: str, test: ev.Condition, group: Group = ()) -> Stated:
    if name == "difference" and len(group or scene.group) != 2:
        raise DiceError("Only two dice “differ by” a number. Ask about “the difference”: highest less lowest.")
    return Stated(sense.passes(scene, measure(scene, name, group), test))


def kept_making(scene: Scene, total: ev.Quantity, name: str, test: ev.Condition) -> list[Stated]:
    return [Stated(sense.passes(scene, total, test))] if name == "total" else []


def extreme_is(scene: Scene, relation: str, limit: ev.Number) -> list[ev.Event]:
    """“A maximum of 4” may give the highest die, or a limit to the total."""
    extreme = measure(scene, "highest" if relation == "≤" else "lowest")
    return [ev.Is(extreme, ev.OneOf((limit,))), *as_total(scene, ev.Bound(relation, limit))]


def rivals(scene: Scene, *groups: Group, relation: str = "=", sort: ev.Condition | None = None) -> list[ev.Event]:
    """Two people's scores are compared, or their numbers of a sort. If none is named, the story has just two."""
    groups = groups or tuple(dict.fromkeys(each.value for each in scene.senses if each.symbol == "NAMED"))
    if len(groups) != 2:
        return []
    if sort:
        return [ev.Compared(number_showing(scene, sort, groups[0]), relation, number_showing(scene, sort, groups[1]))]
    if relation == "=" and not scene.numbered:  # Only numbers tie.
        return []
    mine, yours = (ev.OneDie(some[0]) if len(some) == 1 else measure(scene, "total", some) for some in groups)
    return [sense.passes(scene, mine, sense.Against(relation, yours))]


def one_against_other(scene: Scene, comparison: Comparison) -> ev.Event:
    """“One die is twice the other”, whichever it is."""
    sense.need_count(scene, 2, scene.group)
    first, second = map(ev.OneDie, scene.group)
    pairs = ((first, second), (second, first))
    return sense.join("or", [sense.passes(scene, one, against(scene, comparison, other)) for one, other in pairs])
