"""So many of a sort: “at least one 6”, “a red and two blues”."""

from dataclasses import dataclass, replace

from dicelib.asking import events as ev
from dicelib.asking import experiments as ex
from dicelib.asking.reading.scene import Group, Scene
from dicelib.asking.reading.subject import sense
from dicelib.asking.reading.subject.sense import AT_LEAST_ONE, NONE, Readings
from dicelib.text.errors import DiceError, whole

SOME, UNSAID = "some", "unsaid"  # the counts in “a 6” and in “6”


@dataclass(frozen=True)
class Bare:
    """A number of dice with neither “exactly” nor “at least”."""

    many: int


@dataclass(frozen=True)
class Share:
    """All of them, or half, however many there are. “Both” says how many, too."""

    part: ev.Number = 1
    relation: str = "="
    of: ev.Number | None = None


Count = ev.Condition | Bare | Share


@dataclass(frozen=True)
class Wanted:
    """So many places of a sort. What that means may depend on what else is wanted beside it."""

    count: Count | str
    sort: ev.Condition
    group: Group = ()
    verb: bool = False

    @property
    def vague(self) -> bool:
        """Whether it gives no count."""
        return self.count in (SOME, UNSAID)


@dataclass(frozen=True)
class Stated:
    """An event that ends in a verb and a test, which a following “or a 6” would carry on."""

    event: ev.Event


def exactly(*counts: ev.Number) -> ev.Condition:
    return ev.OneOf(tuple(whole(many, "A number of dice") for many in counts))


def bare(many: ev.Number) -> Count:
    return Bare(whole(many, "A number of dice")) if many else NONE


def counts_of(scene: Scene, count: Count, group: Group, doubtful: bool = False) -> list[ev.Condition]:
    """What a count may mean among some places. A book that says “no” or “at least” has several in mind."""
    size = len(group)
    if scene.printed and len(scene.places) == 1 and (isinstance(count, ev.Bound) or count == NONE):
        scene = replace(scene, guessed=True)
    sense.need_size(scene, said=count in (Bare(size), Share(of=size), ev.OneOf((size,))))
    if isinstance(count, Share):
        return [_share_of(scene, count, group)]
    return _bare_counts(scene, count.many, size, doubtful) if isinstance(count, Bare) else [count]


def _share_of(scene: Scene, share: Share, group: Group) -> ev.Condition:
    if isinstance(scene.experiment, ex.Wait) and len(group) == len(scene.places):
        raise DiceError("A wait has no fixed number of throws, so say how many: “exactly two”, or “no”.")
    sense.need_count(scene, share.of, group)
    many = share.part * len(group)
    many = many if many % 1 else int(many)
    return ev.OneOf((many,)) if share.relation == "=" else ev.Bound(share.relation, many)


def _bare_counts(scene: Scene, many: int, size: int, doubtful: bool) -> list[ev.Condition]:
    """In a book, “two heads” is exactly two."""
    if many > size and (scene.printed or scene.waiting):
        raise DiceError(f"The question speaks of {many}, and there are only {size}.")
    if scene.waiting and many < size:
        return [ev.Bound("≥", many)]
    unclear = many < size and (doubtful or not scene.printed)
    return [ev.OneOf((many,)), *[ev.Bound("≥", many)] * unclear]


def alternatives(scene: Scene, sort: ev.Condition, group: Group) -> list[ev.Condition]:
    """Anything is “heads or tails”, so “three heads or tails” can only mean three of the one or three of the other."""
    faces = scene.faces(group)
    if not faces or not all(map(sense.able(scene, sort, group)[1].allows, faces)):
        return [sort]
    match sort:
        case ev.OneOf(values):
            return [ev.OneOf((value,)) for value in values]
        case ev.Has(trait, ev.OneOf(values)):
            return [ev.Has(trait, ev.OneOf((value,))) for value in values]
    return list(sort.conditions) if isinstance(sort, ev.AnyOf) else [sort]


def so_many(scene: Scene, count: ev.Condition, sort: ev.Condition, group: Group) -> ev.Event:
    """The event that the number of these places that are of a sort meets a condition."""
    places, _ = sense.able(scene, sort, group)
    if len(places) == 1 and count.allows(1) != count.allows(0):
        return sense.passes(scene, ev.OneDie(places[0]), sort if count.allows(1) else ev.NotA(sort))
    sorts = [sort] if count == NONE else alternatives(scene, sort, places)
    return sense.join("or", [ev.Is(sense.showing(scene, each, group), count) for each in sorts])


def as_total(scene: Scene, sort: ev.Condition) -> Readings:
    """“More than 7” may well be about the total of dice thrown together."""
    if not isinstance(scene.experiment, ex.Throw) or scene.numbered != scene.places:
        return []
    score = scene.experiment.score if scene.score in ("", "total") else sense.MEASURES[scene.score]
    return sense.attempted(lambda: sense.passes(scene, score, sort))


def _is_score(scene: Scene, sort: ev.Condition, bare: bool) -> bool:
    """In a book, “a 9” is the total if no die has a 9, and so is “a 4” if the story adds the dice."""
    total = as_total(scene, sort) if scene.printed and len(scene.group) > 1 else []
    if not total or any(isinstance(part, ev.Compared) for part in getattr(total[0], "events", total)):
        return False
    fits = sense.attempted(lambda: sense.fitted(sort, scene.faces()))
    on_a_die = any(fit.allows(face) for fit in fits for face in scene.faces())
    return bool(scene.score and bare) or not (scene.guessed or on_a_die)


def events_for(scene: Scene, wanted: Wanted, alone: bool = True) -> Readings:
    """What one demand may mean. It is not `alone` in “a 6 and an even number”."""
    count, sort, group = wanted.count, wanted.sort, wanted.group or scene.group
    if isinstance(count, str):
        is_total = not wanted.group and _is_score(scene, sort, alone and not wanted.verb)
        return as_total(scene, sort) if is_total else _events_for_some(scene, wanted, alone)
    places, _ = sense.able(scene, sort, group)
    scene = replace(scene, guessed=False) if wanted.group else scene  # “In the first five draws”
    doubtful = wanted.verb and count == Bare(1)  # “One die shows 6” may not rule out the other.
    return [so_many(scene, many, sort, group) for many in counts_of(scene, count, places, doubtful)]


def _events_for_some(scene: Scene, wanted: Wanted, alone: bool) -> Readings:
    sort = wanted.sort
    places, _ = sense.able(scene, sort, wanted.group or scene.group)
    if scene.scored and is_phrase(wanted):
        return as_total(scene, sort)
    if len(places) == 1:
        return [sense.each_passes(scene, places, sort)]
    if wanted.count == UNSAID:
        return []
    sense.need_size(scene, said=not alone)
    some = ev.Is(sense.showing(scene, sort, wanted.group), AT_LEAST_ONE)
    a_pair = scene.printed and len(places) == 2 and not scene.in_turn  # “Rolling a 4” with two dice is often a total.
    if wanted.verb or not alone or (scene.shows(sort) and not a_pair):
        return [some]
    return [*as_total(scene, sort), some]


def is_phrase(term: object) -> bool:
    """Whether it is no more than “a 6”, or “6”."""
    return isinstance(term, Wanted) and term.vague and not term.verb and not term.group


def some(scene: Scene, sort: ev.Condition, group: Group = ()) -> Wanted:
    return Wanted(SOME, sort, () if group == scene.group else group, verb=group not in ((), scene.group))


def owned(group: Group, wanted: Wanted) -> list[Wanted]:
    return [] if wanted.group else [replace(wanted, group=group)]


def counted(scene: Scene, count: Count | str, sort: ev.Condition, group: Group = (), verb: bool = False) -> Wanted:
    return Wanted(count, sort, scene.narrowed(group), verb)


def counted_with_verb(scene: Scene, count: Count, sort: ev.Condition, group: Group = ()) -> list[Wanted]:
    wanted = counted(scene, count, sort, group, verb=True)
    if isinstance(count, Share) and count.part == 1 and isinstance(sort, ev.NotA):  # “Both dice are not 6”
        return [wanted, replace(wanted, count=ev.Bound("≥", 1))]
    return [wanted]


def counted_on(scene: Scene, count: Count, sort: ev.Condition, group: Group = ()) -> list[Wanted]:
    """“A 6 in four throws” is not four sixes."""
    if count == Bare(len(scene.meant(group))):
        return []
    return [counted(scene, count, sort, group, verb=count == Bare(1))]


def with_verb(wanted: Wanted) -> list[Wanted]:
    """“A 6 appears” is about a die. So is “6 appears”."""
    return [] if wanted.verb else [replace(wanted, count=SOME if wanted.vague else wanted.count, verb=True)]


def all_pass(scene: Scene, group: Group, sort: ev.Condition) -> Readings:
    """“The dice are even”. In a short form, “the dice are 7” may be their total."""
    whole_roll = not scene.narrowed(group)
    one_by_one = isinstance(sort, sense.Against) or len(group) == 1
    if one_by_one or (not whole_roll and len(group) < 6 and len(alternatives(scene, sort, group)) == 1):
        return [sense.each_passes(scene, group, sort)]
    each = so_many(scene, ev.OneOf((len(sense.able(scene, sort, group)[0]),)), sort, group)
    a_total = whole_roll and not (scene.printed and any(map(sort.allows, scene.faces())))
    return [each, *as_total(scene, sort)] if a_total else [each]


def does(scene: Scene, group: Group, sort: ev.Condition) -> list[Stated]:
    """In “the pupil wears glasses”, the story's own verb is the name of a kind."""
    return [Stated(sense.each_passes(scene, group, sort))] if scene.printed and len(group) == 1 else []


def all_pass_too(scene: Scene, sort: ev.Condition, count: Count, group: Group, many: int = 0) -> Wanted:
    """“The three balls are all red”."""
    if many:
        sense.need_count(scene, many, scene.meant(group))
        count = Share(of=many) if count == Share() else count
    return counted(scene, count, sort, group, verb=True)


def every_one(scene: Scene, sort: ev.Condition, group: Group = ()) -> Readings:
    return events_for(scene, Wanted(Share(), sort, group))


def number_showing(scene: Scene, sort: ev.Condition, group: Group = ()) -> ev.Quantity:
    sense.need_size(scene)
    return sense.showing(scene, sort, group)


def both_appear(scene: Scene, *sorts: ev.Condition) -> list[ev.Event]:
    events = [so_many(scene, AT_LEAST_ONE, sort, scene.group) for sort in sorts]
    return [sense.join("and", events)] if len(scene.group) > 2 and not (scene.cards or scene.guessed) else []


def each_and(scene: Scene, count: Count, first: ev.OneOf, second: ev.OneOf) -> Readings:
    """“At least one 5 and 6”: of each, or of the two together?"""
    if not (isinstance(first, ev.OneOf) and isinstance(second, ev.OneOf)) or isinstance(count, Bare | Share):
        return []
    each = [so_many(scene, count, sort, scene.group) for sort in (first, second)]
    together = ev.Is(sense.showing(scene, ev.OneOf(first.values + second.values)), count)
    return [sense.join("and", each), *[together] * (not scene.mixed)]
