"""Events joined by “and”, “or” and “not”, and whole questions."""

from collections import Counter
from dataclasses import dataclass, replace
from itertools import combinations, product
from typing import Any

from dicelib.asking import events as ev
from dicelib.asking import experiments as ex
from dicelib.asking.counting.exact import chance
from dicelib.asking.reading.scene import Scene
from dicelib.asking.reading.subject import counts, order, sense
from dicelib.asking.reading.subject.conditions import Chain, Name, any_of
from dicelib.asking.reading.subject.counts import SOME, Bare, Stated, Wanted, as_total, events_for, is_phrase
from dicelib.asking.reading.subject.order import has_places
from dicelib.asking.reading.subject.patterns import Grouped, without_groups
from dicelib.asking.reading.subject.sense import NONE, Readings
from dicelib.text.errors import DiceError, whole

MOST_OVERLAPPING = 6  # sorts in one list, such as “a king, a heart and a red card”


@dataclass(frozen=True)
class Rest:
    """“The rest are blue”."""

    sort: ev.Condition
    many: ev.Number | None = None


@dataclass(frozen=True)
class Unwanted:
    """“Not a jack”, which a following “or a king” would carry on."""

    event: ev.Event


def readings_of(scene: Scene, term: Any, alone: bool = True) -> Readings:
    """The events that one term of a chain may be."""
    if isinstance(term, Wanted):
        return events_for(scene, term, alone)
    if isinstance(term, Stated | Grouped | Unwanted):
        return [term.event]
    return [] if isinstance(term, Rest) else [term]


def _carries_on(scene: Scene, first: Any, joiner: str, rest: Chain) -> bool:
    """Whether the next phrase belongs to the first term, as “or a 6” does in “the first die is a 5 or a 6”."""
    if joiner == "," and is_phrase(first):
        return has_places(rest[0]) and not scene.mixed  # “A 4, 5 or 6 on the first throw”
    if not is_phrase(rest[0]):
        return False
    if isinstance(first, Stated) or (isinstance(first, Wanted) and first.verb):
        return _carries_verb_on(scene, first, joiner, rest[0].sort)
    same_kind = isinstance(first, Unwanted) or (is_phrase(first) and _same_places(scene, first, rest[0]))
    return joiner == "or" and same_kind and "and" not in rest


def _carries_verb_on(scene: Scene, first: Stated | Wanted, joiner: str, sort: ev.Condition) -> bool:
    match joiner, first:
        case ",", _:
            return isinstance(first, Stated)
        case "and", Wanted(ev.Bound() | ev.OneOf()) if isinstance(sort, ev.Has):
            return True  # “At least one card is red and a king”
        case "and", _:
            return not isinstance(sort, Name)
        case _, Stated(ev.Is(ev.Total())) if isinstance(sort, Name):  # In “the total is 8 or a 6”, a die may show 6.
            return scene.printed or not any(map(sort.allows, scene.faces()))
    return True


def _same_places(scene: Scene, *terms: Wanted) -> bool:
    return not scene.mixed or len({sense.able(scene, term.sort, scene.group)[0] for term in terms}) == 1


def chain(scene: Scene, first: Any, joiner: str = "", rest: Chain = ()) -> list[Chain]:
    if not joiner:
        return [(first,)]
    if _carries_on(scene, first, joiner, rest):
        return []
    return [(head, joiner, *terms) for head in _in_places(first, rest[0]) for terms in _under_bound(first, rest)]


def _in_places(first: Any, second: Any) -> list[Any]:
    """In “a 5 and no 6 in the first two throws”, the 5 may have to be in those throws too."""
    match first, second:
        case Wanted(group=(), verb=False), Wanted(group=(_, _, *_) as places):
            return [replace(first, group=places), first]
    return [first]


def _under_bound(first: Any, rest: Chain) -> list[Chain]:
    """“At least” holds for the blue in “at least one red and one blue”, and may in “at least one red and two blue”."""
    match first, rest:
        case Wanted(ev.Bound(relation, limit)), (Wanted(Bare(many)) as second, *_):
            bounded = replace(second, count=ev.Bound(relation, many))
            shared = [(bounded, *rest[1:2], *later) for later in _under_bound(bounded, rest[2:])]
            return shared if many == limit else [*shared, rest]
    return [rest]


def joined(scene: Scene, chain: Chain, order: str = "") -> Readings:
    """The chain's terms, with brackets put in each way that they could go."""
    terms, joiners = chain[::2], sense.without_commas(chain[1::2])
    if joiners is None:
        return _with_commas(scene, terms, order) if set(chain[1::2]) == {","} else []
    stretches = sense.stretches(terms, joiners, "and")
    readings = sense.joinings("or", [_all_of(scene, some, order) for some in stretches])
    if len(set(joiners)) < 2:
        return readings
    others = sense.joinings("and", [_any_of(scene, some) for some in sense.stretches(terms, joiners, "or")])
    parallel = len(set(map(len, stretches))) == 1  # “A and B or C and D”
    return readings if order or (parallel and scene.printed and readings) else readings + others


def _with_commas(scene: Scene, terms: Chain, order: str) -> Readings:
    """Commas alone mean “and”, if the terms name their places or fill them all. “1, 2 or 3” is one sort."""
    if all(map(has_places, terms)):
        return _all_of(scene, terms, order)
    return _all_of(scene, terms, order, commas=True) if _filled(scene, terms) and not _is_list(terms[-1].sort) else []


def _is_list(sort: ev.Condition) -> bool:
    inner = sort.condition if isinstance(sort, ev.Has) else sort
    return isinstance(inner, ev.AnyOf) or (isinstance(inner, ev.OneOf) and len(inner.values) > 1)


def _any_of(scene: Scene, terms: Any) -> Readings:
    return sense.joinings("or", [readings_of(scene, term) for term in terms])


def joined_several(scene: Scene, chain: Chain) -> Readings:
    """What “not” may cover in “not A and B”. In a book, it stops at the end of a clause that has a verb."""
    return joined(scene, chain) if len(chain) > 1 and not (scene.printed and isinstance(chain[0], Stated)) else []


def _size(term: Any) -> int | None:
    """How many places a term would take up in a list such as “a red and two blues”."""
    if not isinstance(term, Wanted) or term.group:
        return None
    match term.count:
        case Bare(many) | ev.OneOf((many,)):
            return many
    return 1 if term.vague else None


def _filled(scene: Scene, terms: Chain) -> bool:
    """Whether a list speaks of every place."""
    sizes = [_size(term) for term in terms]
    return None not in sizes and sum(filter(None, sizes)) == len(scene.group) > 1


def _all_of(scene: Scene, terms: Any, ordered: str = "", commas: bool = False) -> Readings:
    if isinstance(terms[-1], Rest):
        terms = _with_rest(scene, terms[:-1], terms[-1])
    if len(terms) > 1 and _filled(scene, terms) and (_same_places(scene, *terms) or ordered == "kept"):
        return _whole_roll(scene, terms, ordered, commas)
    if ordered == "kept" or (len(scene.group) == 1 and sum(map(is_phrase, terms)) > 2):
        return []
    return [event for event in _side_by_side(scene, terms) if not (ordered and has_places(event))]


def _side_by_side(scene: Scene, terms: Chain) -> Readings:
    """Terms that must all be true, and that leave some places free."""
    wanted = [term for term in terms if isinstance(term, Wanted)]
    if any(map(_is_group, terms)) and any(isinstance(term, Grouped) for term in terms):  # “Three kings and a pair”
        raise DiceError("Name the whole pattern, as in “a full house, and exactly three of them are 6s”.")
    sense.need_size(scene, said=1 in (len(terms), len(scene.group)) or len(wanted) < len(terms))
    phrases = [term for term in wanted if (term.count, term.group) == (SOME, ())]
    if len(phrases) < 2 or not _same_places(scene, *phrases) or len(scene.group) == 1:
        return sense.joinings("and", [readings_of(scene, term, alone=len(wanted) < 2) for term in terms])
    others = [readings_of(scene, term, alone=False) for term in terms if term not in phrases]
    return sense.joinings("and", [*others, _one_each(scene, Counter(term.sort for term in phrases))])


def _is_group(term: Any) -> bool:
    """Whether it is like “three kings” or “a pair of sixes”."""
    if isinstance(term, Wanted):
        return (_size(term) or 0) > 1 and not term.verb
    return isinstance(term, ev.Is) and isinstance(term.quantity, ev.Showing)


def remaining(scene: Scene, place: int, sort: ev.Condition) -> list[Rest]:
    """In a book's “two are red and the third is blue”, the third may be the one left over, whenever it was drawn."""
    return [Rest(sort, 1)] * (scene.printed and place == len(scene.group))


def _with_rest(scene: Scene, terms: Chain, rest: Rest) -> Chain:
    sizes = [_size(term) for term in terms]
    left = len(scene.group) - sum(filter(None, sizes))
    if not terms or None in sizes or left < 1 or rest.many not in (None, left) or (scene.guessed and not rest.many):
        return (rest,)
    return (*terms, Wanted(Bare(left), rest.sort))


def _overlap(scene: Scene, sorts: Any) -> bool:
    fits = [sense.able(scene, sort, scene.group)[1] for sort in sorts]
    return any(sum(fit.allows(face) for fit in fits) > 1 for face in scene.faces())


def _enough(scene: Scene, needs: Counter[ev.Condition], most: int) -> ev.Event:
    """Each sort can have places of its own, if every `most` or fewer of the sorts have enough between them."""
    whole(len(needs) * (most > 1), "The number of overlapping sorts in a list", 0, MOST_OVERLAPPING)
    subsets = [some for size in range(1, most + 1) for some in combinations(needs, size)]
    numbers = [(sense.showing(scene, any_of(*some)), sum(needs[sort] for sort in some)) for some in subsets]
    return sense.join("and", [ev.Is(number, ev.Bound("≥", least)) for number, least in numbers])


def _one_each(scene: Scene, needs: Counter[ev.Condition]) -> Readings:
    """In “a 6 and an even number”, one die might serve twice, or each might need its own."""
    return [_enough(scene, needs, len(needs))] * _overlap(scene, needs) + [_enough(scene, needs, 1)]


def _whole_roll(scene: Scene, terms: Chain, ordered: str, commas: bool) -> Readings:
    """A list that takes up every place, in that order or in any."""
    turns = [term.sort for term in terms for _ in range(_size(term) or 0)]
    if ordered == "kept":
        return [order.in_turn(scene, *turns)]
    readings = _in_any_order(scene, terms, turns)
    one_by_one = scene.in_turn and all(term.vague for term in terms)
    if not ordered and len(set(turns)) > 1 and (commas or one_by_one):
        return [order.in_turn(scene, *turns), *readings]
    return readings


def _in_any_order(scene: Scene, terms: Chain, turns: list[ev.Condition]) -> Readings:
    if not _overlap(scene, Counter(turns)):
        absent = [readings_of(scene, term)[0] for term in terms if not _size(term)]
        return [sense.join("and", [order.in_any_order(scene, *turns), *absent])]
    if all(term.vague or isinstance(term.count, Bare) for term in terms):
        shared = not scene.printed or any(term.verb for term in terms)
        return _one_each(scene, Counter(turns))[: 1 + shared]
    return sense.joinings("and", [readings_of(scene, term, alone=False) for term in terms])


def negation(scene: Scene, term: Any) -> list[Any]:
    if isinstance(term, Grouped):
        return without_groups(scene, term)
    events = readings_of(scene, term)
    if isinstance(term, Wanted) and term.vague:
        return [Unwanted(_opposite(event)) for event in events]
    return [ev.Not(event) for event in events]


def absent(scene: Scene, term: Any) -> list[Any]:
    """“A 3 does not appear”, or “a double is not thrown”. Nothing is absent from an order of everything."""
    if isinstance(scene.experiment, ex.Arrangement) and scene.experiment.n == scene.experiment.bag.sides:
        return []
    if is_phrase(term):
        term = replace(term, count=SOME, verb=True)
    particular = isinstance(term, Wanted) and isinstance(term.count, Bare)  # as in “one woman is never included”
    return [] if isinstance(term, Stated) or particular else negation(scene, term)


def _opposite(event: ev.Event) -> ev.Event:
    some = isinstance(event, ev.Is) and event.condition == sense.AT_LEAST_ONE and isinstance(event.quantity, ev.Showing)
    return replace(event, condition=NONE) if some and isinstance(event, ev.Is) else ev.Not(event)


def neither(scene: Scene, *terms: Any) -> Readings:
    phrases = all(isinstance(term, Wanted) and term.vague and not term.group for term in terms)
    if phrases and _same_places(scene, *terms):
        sort = any_of(*(term.sort for term in terms))
        return [_opposite(event) for event in events_for(scene, Wanted(SOME, sort, verb=scene.shows(sort)))]
    return [ev.Not(event) for event in _any_of(scene, terms)]


def exclusive(scene: Scene, one: Any, other: Any) -> Readings:
    pairs = product(*(readings_of(scene, term, alone=False) for term in (one, other)))
    return [ev.Is(ev.HowMany(pair), ev.OneOf((1,))) for pair in pairs]


def unnamed(scene: Scene, sort: ev.Condition) -> Readings:
    """A question such as “more than 4”, which does not say of what."""
    if len(sense.able(scene, sort, scene.group)[0]) == 1 or scene.guessed:
        return []
    if isinstance(sort, ev.Where) and not chance(getattr(scene.experiment, "each", scene.experiment), sort.event):
        raise DiceError("That cannot happen in one round. To count over all of them, give all the dice as one throw.")
    if scene.scored or (scene.printed and as_total(scene, sort) and not any(map(sort.allows, scene.faces()))):
        return as_total(scene, sort)
    some = events_for(scene, Wanted(SOME, sort, verb=True))
    every = sense.attempted(lambda: counts.every_one(scene, sort)[0])
    return [*order.as_digits(scene, sort), *as_total(scene, sort), *some, *every]


def unnamed_round(scene: Scene, sort: ev.Condition) -> Readings:
    """“Sevens” with two dice are totals, and “sixes” may be either."""
    on_a_die = any(map(sort.allows, scene.faces())) and events_for(scene, Wanted(SOME, sort, verb=True))
    return [*as_total(scene, sort), *(on_a_die or [])]


def subject_given(subject: Any, **more: Any) -> ev.Query:
    whole(more.get("trials", 1), "The number of trials", 1)
    return ev.Query(subject, **more)


def query(scene: Scene, query: ev.Query, wanted: ev.Query | None = None, given: ev.Event | None = None) -> ev.Query:
    if given and query.given:
        raise DiceError("A question can have only one “given”. Join the conditions with “and”.")
    query = replace(query, given=given or query.given)
    return query if wanted is None else asking(scene, wanted, query)


def asking(scene: Scene, wanted: ev.Query, query: ev.Query) -> ev.Query:
    """The query with what its opening words want of it."""
    is_event = isinstance(query.subject, ev.Event)
    if is_event and isinstance(wanted.subject, ev.Quantity):
        raise DiceError(
            f"Only a quantity has a {wanted.asks}, as in “the {wanted.asks} of the total”. For the average of the "
            "dice in one throw, use the total: two dice average 4 when “the total is 8”."
        )
    if not is_event and isinstance(wanted.subject, ev.Event) and (scene.printed or wanted.asks != ev.PROBABILITY):
        raise DiceError("Say what must happen, as in “the total is 7”.")
    asks = "" if wanted.asks in (ev.PROBABILITY, ev.DISTRIBUTION) else wanted.asks
    return replace(query, asks=asks, against=wanted.against)
