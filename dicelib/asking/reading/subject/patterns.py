"""Things that are alike or different: patterns, hands and runs."""

from dataclasses import dataclass
from typing import Any

from dicelib.asking import events as ev
from dicelib.asking import experiments as ex
from dicelib.asking.experiments.cards import HANDS
from dicelib.asking.reading.scene import Group, Scene
from dicelib.asking.reading.subject import sense
from dicelib.asking.reading.subject.counts import Bare, Count, Share, counts_of, so_many
from dicelib.asking.reading.subject.sense import AT_LEAST_ONE, NONE, Readings
from dicelib.asking.wording import dice_noun
from dicelib.maths.counting import partitions
from dicelib.maths.patterns.names import Pattern, pattern_name, read_pattern
from dicelib.text.errors import DiceError, whole

MOST_DICE_RANKED = 7  # with more, “at least two pair” is too long a list of patterns


@dataclass(frozen=True)
class Grouped:
    """A pattern that was named by its groups, so that “without a pair” can be told from “not just one pair”."""

    event: ev.Event
    groups: Pattern


def by_trait(scene: Scene, name: str, part: Any, group: Group = ()) -> Any:
    """An event or a quantity about likeness in some way, such as in suit."""
    group = scene.meant(group)
    if len(group) < 2 and (scene.printed or scene.mixed):
        raise DiceError(f"Only two or more {dice_noun(scene.experiment, 2)} can be alike or different.")
    if scene.cards and name in ("colour", "suit", "rank", "number"):
        view = ev.Trait("rank" if name == "number" else name)
        return sense.among(scene, group, (ev.Holds if isinstance(part, ev.Event) else ev.Measured)(view, part))
    sense.need_plain_kinds(scene, group)
    if name in ("colour", "suit") and any(map(ev.is_number, scene.faces(group))):
        raise DiceError(f"These have numbers, and no {name}.")
    if name == "number" and scene.printed:
        sense.need_numbers(scene, "their numbers", group)
    return sense.among(scene, group, part)


def likeness(scene: Scene, measure: str, trait: str = "") -> ev.Quantity:
    return by_trait(scene, trait, ev.DifferentFaces() if measure == "different" else ev.LargestGroup())


def trait(name: str = "") -> str:
    return name


def _usual(scene: Scene) -> str:
    return "rank" if scene.cards else ""


def of_a_kind(size: ev.Number, times: ev.Number = 1) -> Pattern:
    return (whole(size, "A group's size", 1, 1000),) * whole(times, "The number of groups", 1, 1000)


def _padded(scene: Scene, groups: Pattern) -> Pattern:
    size = len(scene.group)
    if sum(groups) > size:
        raise DiceError(
            f"“{pattern_name(groups).capitalize()}” needs at least {sum(groups)} {dice_noun(scene.experiment, 2)}, "
            f"and you have {size}."
        )
    return groups + (1,) * (size - sum(groups))


def split(scene: Scene, *groups: Any) -> list[Pattern]:
    """“Two of one colour and one of another”. Cards have several traits, so are left out."""
    return [] if scene.cards else [read_pattern(tuple(sorted(groups, reverse=True)), len(scene.group))]


def named_groups(scene: Scene, *named: Pattern, sizes: Pattern = ()) -> Pattern:
    groups = tuple(sorted((size for some in named for size in some), reverse=True))
    if sizes and named and read_pattern(sizes, len(scene.group)) != _padded(scene, groups):
        raise DiceError("The name and the group sizes do not agree. Give one of them.")
    return read_pattern(sizes, len(scene.group)) if sizes else groups


def _has_pattern(scene: Scene, groups: Pattern) -> ev.Event:
    return by_trait(scene, _usual(scene), ev.HasPattern(_padded(scene, groups)))


def exact_pattern(scene: Scene, groups: Pattern) -> ev.Event:
    name = pattern_name(_padded(scene, groups))
    is_hand = scene.cards and len(scene.places) == 5 and name in HANDS
    return ex.PokerHand(name) if is_hand else _has_pattern(scene, groups)


def pattern(scene: Scene, groups: Pattern) -> Grouped:
    return Grouped(exact_pattern(scene, groups), groups)


def hand(scene: Scene, name: str) -> Readings:
    """A book's flush may or may not take in a straight flush."""
    if not scene.cards or len(scene.places) != 5:
        raise DiceError(f"A {name} is a hand of five cards.")
    wider = name in ("flush", "straight") and scene.printed
    return [ex.PokerHand(name)] + [ev.Or((ex.PokerHand(name), ex.PokerHand("straight flush")))] * wider


def _largest(scene: Scene, size: ev.Condition, name: str = "", group: Group = ()) -> ev.Event:
    return ev.Is(by_trait(scene, name or _usual(scene), ev.LargestGroup(), group), size)


def _one_size(groups: Pattern) -> int:
    if len([size for size in groups if size > 1]) > 1:
        raise DiceError(f"Ask for “{pattern_name(groups)}” by itself, or join patterns with “or”.")
    return groups[0]


def group_or_more(scene: Scene, groups: Pattern = (2,)) -> list[Any]:
    """“At least two pair” may need two groups, or may take in all that beats it at poker, as a triple does."""
    if len(groups) < 2 or len(scene.group) > MOST_DICE_RANKED:
        return [_largest(scene, ev.Bound("≥", _one_size(groups)))]
    least = _padded(scene, groups)
    beating = [each for each in sorted(partitions(len(scene.group))) if each >= least]
    holding = [each for each in beating if len(each) >= len(groups) and all(map(int.__ge__, each, groups))]
    return [sense.join("or", [_has_pattern(scene, each) for each in some]) for some in (holding, beating)]


def without_groups(scene: Scene, term: Grouped) -> Readings:
    """“Not three of a kind” may rule out that one pattern, or every roll with three alike."""
    return [ev.Not(term.event)] + [no_alike(scene, term.groups[0], _usual(scene))] * (len(term.groups) == 1)


def no_group(scene: Scene, groups: Pattern = (2,)) -> Readings:
    return [no_alike(scene, 2, _usual(scene))] if groups == (2,) else without_groups(scene, pattern(scene, groups))


def no_alike(scene: Scene, size: ev.Number, trait: str) -> ev.Event:
    if size == 2:
        return by_trait(scene, trait, ev.HasPattern((1,) * len(scene.group)))
    return _largest(scene, ev.Bound("<", size), trait)


def doubles(scene: Scene) -> Readings:
    group = scene.numbered if scene.mixed and scene.numbered else scene.group
    if len(group) == 2:
        return [all_alike(scene, _usual(scene), group)]
    return [*group_or_more(scene), _has_pattern(scene, (2,)), all_alike(scene, _usual(scene))]


def group_of(scene: Scene, sort: ev.Condition, groups: Pattern = (2,)) -> Readings:
    """“A pair of 5s or 6s” is a pair of 5s or a pair of 6s."""
    places, fit = sense.able(scene, sort, scene.group)
    faces = scene.faces(places)
    if not isinstance(fit, ev.OneOf) and not scene.cards:
        fit = ev.OneOf(tuple(filter(fit.allows, faces)))
    single = isinstance(fit, ev.Has) and fit.trait == "rank" and len(list(filter(fit.allows, faces))) <= 4
    sorts = [ev.OneOf((value,)) for value in fit.values] if isinstance(fit, ev.OneOf) else [fit] * single
    counts = counts_of(scene, Bare(_one_size(groups)), places, doubtful=True) if sorts else []
    return [sense.join("or", [so_many(scene, count, each, places) for each in sorts]) for count in counts]


def all_alike(scene: Scene, trait: str, group: Group = ()) -> ev.Event:
    sense.need_size(scene, said=bool(group))
    return by_trait(scene, trait, ev.HasPattern((len(scene.meant(group)),)), group)


def all_different(scene: Scene, trait: str, group: Group = ()) -> ev.Event:
    sense.need_size(scene, said=bool(group))
    return by_trait(scene, trait, ev.HasPattern((1,) * len(scene.meant(group))), group)


def not_alike(scene: Scene, trait: str, group: Group = ()) -> Readings:
    return [all_different(scene, trait, group), ev.Not(all_alike(scene, trait, group))]


def alike(scene: Scene, count: Count, trait: str, group: Group = ()) -> Readings:
    group = scene.meant(group)
    readings: Readings = []
    for size in counts_of(scene, count, group, doubtful=True):
        match size:
            case ev.OneOf((0,)):
                return [all_different(scene, trait, group)]
            case ev.OneOf((1,)) | ev.Bound("≥", 1):
                return []
            case ev.OneOf((int(many),)) if many <= len(group):
                readings.append(by_trait(scene, trait, ev.HasPattern((many,) + (1,) * (len(group) - many)), group))
                if len(group) - many < 2:
                    continue  # The dice that are left cannot make another group.
        readings.append(_largest(scene, size, trait, group))
    return readings


def different(scene: Scene, count: Count, trait: str, group: Group = ()) -> Readings:
    group = scene.meant(group)
    if count == Bare(1):
        raise DiceError("Say how many dice are in each group. “Two the same and one different” is 2-1.")
    counts = counts_of(scene, count, group, doubtful=True)
    if counts == [ev.OneOf((len(group),))]:
        return [all_different(scene, trait, group)]
    return [ev.Is(by_trait(scene, trait, ev.DifferentFaces(), group), many) for many in counts]


def _kinds(scene: Scene, name: str, many: ev.Number | None) -> list[ev.Condition]:
    """A condition for each suit, each colour or each face. A number that is given must be how many there are."""
    by_trait(scene, name, ev.DifferentFaces())
    name = "rank" if name == "number" else name
    values = dict.fromkeys(ev.Trait(name).face(face) if scene.cards else face for face in scene.faces())
    if many not in (None, len(values)):
        raise DiceError(f"The question speaks of {many} kinds, and there are {len(values)}.")
    return [ev.Has(name, ev.OneOf((value,))) if scene.cards else ev.OneOf((value,)) for value in values]


def of_each(scene: Scene, count: Count = AT_LEAST_ONE, trait: str = "", many: ev.Number | None = None) -> Readings:
    kinds = _kinds(scene, trait, many)
    if isinstance(count, Share):
        return []
    if scene.guessed:
        sense.need_count(scene, len(kinds) * count.many if isinstance(count, Bare) else 0, scene.group)
    if count == AT_LEAST_ONE:
        return [ev.Is(by_trait(scene, trait, ev.DifferentFaces()), ev.OneOf((len(kinds),)))]
    if isinstance(count, Bare):
        spare = len(kinds) * count.many < len(scene.group)
        count = ev.Bound("≥", count.many) if spare else ev.OneOf((count.many,))
    return [sense.join("and", [ev.Is(sense.showing(scene, kind), count) for kind in kinds])]


def traits_seen(scene: Scene, count: Count, name: str, many: ev.Number | None = None) -> Readings:
    """“Exactly two colours”."""
    if name not in ("colour", "suit", "rank") or isinstance(count, Share) or count == NONE:
        return []
    _kinds(scene, name, many)
    return [ev.Is(by_trait(scene, name, ev.DifferentFaces()), each) for each in counts_of(scene, count, scene.group)]


def longest_run(scene: Scene) -> ev.Quantity:
    sense.need_numbers(scene, "a run")
    return sense.among(scene, scene.group, ev.LongestRun())


def run(scene: Scene, length: Count) -> Readings:
    longest = longest_run(scene)
    if isinstance(length, Share) or length == NONE:
        return []
    sense.need_size(scene, said=length in (Bare(len(scene.group)), ev.OneOf((len(scene.group),))))
    return [ev.Is(longest, ev.Bound("≥", length.many) if isinstance(length, Bare) else length)]


def consecutive(scene: Scene) -> Readings:
    sense.need_size(scene)
    return run(scene, Bare(len(scene.group)))


def straight(scene: Scene, size: str) -> Readings:
    """Games differ on how long a straight is, and on whether a longer one counts."""
    if scene.cards:
        return hand(scene, "straight")
    length = min(len(scene.group), len(scene.faces()))
    if (size, len(scene.group), len(scene.faces())) == ("large", 5, 6):
        return run(scene, Bare(5))
    lengths: list[Count] = [Bare(length), Bare(length - 1), ev.OneOf((length - 1,))]
    return [event for each in lengths for event in run(scene, each)] if length > 1 else []
