"""Conditions, quantities, events and whole questions in words.

english/wording.toml has a template for each class. Here are the lists, and the cases that have better words.
"""

import re
from typing import Any

from dicelib.asking import events as ev
from dicelib.asking import experiments as ex
from dicelib.asking.experiments.cards import PICTURE
from dicelib.asking.vocabulary import KNOWN, english
from dicelib.asking.wording.places import Done, dice_by_place, dice_noun, noun_showing, say_place, say_places
from dicelib.maths.patterns.names import Pattern, dashed, pattern_name
from dicelib.text.words import a_or_an, listing, ordinal, plural, word

_WORDING = english("wording")
_RELATIONS = _WORDING["relations"]
_ADJECTIVES = {ev.Multiple(2): "even", ev.COMPOSITE: "composite"}


def say(thing: ev.Query | ev.Event | ev.Quantity, done: Done) -> str:
    """Words that can follow “the probability that”, or that name a quantity.

    >>> from dicelib.maths.pool import Pool
    >>> say(ev.Is(ev.Showing(ev.OneOf((5, 6))), ev.OneOf((2,))), Pool(*[range(1, 7)] * 5))
    'exactly two dice show 5 or 6'
    """
    experiment = ex.as_experiment(done)
    if isinstance(thing, ev.Query):
        return _say_query(thing, experiment)
    return _say_event(thing, experiment) if isinstance(thing, ev.Event) else _say_quantity(thing, experiment)


def _from_template(thing: ev.Part | ev.Condition, done: Any = None) -> str:
    template = _WORDING["classes"][type(thing).__name__]
    return re.sub(r"\{(\w*):?(\w*)\}", lambda gap: _say_field(getattr(thing, gap[1], None), gap[2], done), template)


def _say_field(value: Any, form: str, done: ex.Experiment) -> str:
    match form:
        case "":
            return say(value, done) if isinstance(value, ev.Event | ev.Quantity) else say_face(value)
        case "die" | "dice":
            return dice_noun(done, 1 if form == "die" else 2)
        case "shows" | "show":
            return _show(value, 1 if form == "shows" else 2, done)
        case "things":
            return plural(noun_showing(value, done))
        case "place":
            return say_place(value, done)
        case "word" | "ordinal":
            return word(value) if form == "word" else ordinal(value)
    return _WORDING[form][str(value)]


def _say_query(query: ev.Query, done: ex.Experiment) -> str:
    words = say(query.subject, done)
    if query.asks == ev.COUNT:
        words = "the number of ways" + ("" if query.subject == ev.Always() else f" in which {words}")
    elif query.asks == ev.ODDS:
        words = f"the odds {'against the event ' * query.against}that {words}"
    elif query.asks == ev.MEAN and isinstance(query.subject, ev.Event):
        words = f"the expected number of times that {words}"
    elif query.asks in (ev.MEAN, ev.VARIANCE, ev.STANDARD_DEVIATION):
        words = f"the {query.asks} of {words}"
    if query.given:
        words += f", given that {_say_event(query.given, done)}"
    if query.trials != 1:
        words += f", over {query.trials:,} trials"
    if query.finish:
        top, bottom = ("" if times == 1 else times for times in query.finish)
        words += f", as m/n: find {top}m + {bottom}n".replace("+ -1n", "− n").replace("+ -", "− ")
    return words


def say_face(face: Any) -> str:
    """A face or a number. A word that could be taken for part of the question is put in quotation marks."""
    if not isinstance(face, str):
        return str(face).replace("-", "−")
    return face if re.fullmatch("[A-Za-z]+", face) and face.lower() not in KNOWN else f"“{face}”"


def _say_kind(face: Any, many: int) -> str:
    """“Red”, but “a woman” or “women”."""
    if not isinstance(face, ev.Item) or "plural" not in face.traits or say_face(face) != face:
        return say_face(face)
    return face.traits["plural"] if many != 1 else f"{'an' if face[0] in 'aeiou' else 'a'} {face}"


def _say_card(trait: str, value: Any, many: int) -> str:
    if trait == "colour":
        return value
    name = str(value).removesuffix("s")
    return f"{name}s" if many != 1 else a_or_an(name)


def say_condition(condition: ev.Condition, many: int = 1, done: Done | None = None) -> str:
    """Words that can follow “is”, or with `many`, “are”."""
    if condition in _ADJECTIVES:
        return _ADJECTIVES[condition]
    match condition:
        case ev.OneOf(values):
            return listing([_say_kind(value, many) for value in values], "or") or "impossible"
        case ev.Has() if condition == PICTURE:
            return "a picture card" if many == 1 else "picture cards"
        case ev.Has("rank" | "suit" | "colour" as trait, ev.OneOf(values)):
            return listing([_say_card(trait, value, many) for value in values], "or")
        case ev.Has(_, inner):
            return say_condition(inner, many)
        case ev.AllOf((ev.Has("rank", ev.OneOf((rank,))), ev.Has("suit", ev.OneOf((suit,))))):
            return f"the {rank} of {suit}"
        case ev.AllOf(parts) | ev.AnyOf(parts):
            joiner = " and " if isinstance(condition, ev.AllOf) else " or "
            return joiner.join(_say_inner_condition(part, many, done) for part in parts)
        case ev.NotA(inner):
            return f"not {_say_inner_condition(inner, many, done)}"
        case ev.Where(event):
            each = done.each if isinstance(done, ex.Repeat | ex.Wait) else None
            return f"such that {_say_part(event, each)}" if each else "a success"
    return _from_template(condition)


def _say_inner_condition(condition: ev.Condition, many: int, done: Done | None) -> str:
    words = say_condition(condition, many, done)
    return f"({words})" if re.search("^not | or | and ", words) else words


def face_of_round(condition: ev.Condition, done: ex.Experiment) -> ev.Condition:
    """A round of one die is just its face."""
    match condition, done:
        case ev.Where(ev.Is(ev.OneDie() | ev.Total(), inner)), ex.Repeat(each) | ex.Wait(each) if each.size == 1:
            return inner
    return condition


def _show(condition: ev.Condition, many: int, done: ex.Experiment) -> str:
    """“shows 6”, “show 6”, “is even” or “are red”."""
    condition = face_of_round(condition, done)
    if isinstance(condition, ev.OneOf) and len(_faces(done)) > 1 and set(condition.values) >= _faces(done):
        return f"{'is' if many == 1 else 'are'} anything at all"  # “3 heads or tails” would be 3 of one or the other.
    shown = isinstance(condition, ev.OneOf | ev.Bound | ev.Between | ev.Multiple | ev.Factor | ev.Square)
    if condition in _ADJECTIVES or not shown or not _has_faces(done):
        return f"{'is' if many == 1 else 'are'} {say_condition(condition, many, done)}"
    return f"{'shows' if many == 1 else 'show'} {say_condition(condition)}"


def _has_faces(done: ex.Experiment) -> bool:
    """A die shows red, but a ball is red."""
    thrown = dice_noun(done) in ("die", "coin", "spin", "throw")
    return thrown or not any(isinstance(face, str) for face in dice_by_place(done)[-1].faces)


def _say_quantity(quantity: ev.Quantity, done: ex.Experiment) -> str:
    if isinstance(done, ex.Throw) and done.score != ev.Total() and quantity in (done.score, ev.Total()):
        return "the total" if quantity == done.score else "the total of all the dice"
    match quantity:
        case ev.Length() if isinstance(done, ex.Turn):
            return "the number of throws taken"
        case ev.Neighbours(sorts):
            pair = " and ".join(_say_inner_condition(sort, 1, done) for sort in sorts) if sorts else "alike"
            return f"the number of pairs of neighbours that are {pair}"
        case ev.Arithmetic(left, operation, right):
            return _WORDING["operations"][operation].format(_say_term(left, done), _say_term(right, done))
        case ev.HowMany(events):
            return f"the number that are true of {listing([f'({_say_event(event, done)})' for event in events])}"
        case ev.Prize(cases, otherwise, stake):
            prizes = [f"{_say_term(won, done)} if {_say_part(event, done)}" for event, won in cases]
            paid = f", for a stake of {say_face(stake)}" if stake else ""
            return f"the gain from {'; '.join(prizes)}; otherwise {_say_term(otherwise, done)}{paid}"
        case ev.Measured(view, part):
            return _say_viewed(view, part, done)
    return _from_template(quantity, done)


def _say_term(quantity: ev.Quantity, done: ex.Experiment) -> str:
    words = _say_quantity(quantity, done)
    return f"({words})" if isinstance(quantity, ev.Arithmetic | ev.Showing | ev.Measured | ev.Prize) else words


def _say_viewed(view: ev.View, part: ev.Event | ev.Quantity, done: ex.Experiment) -> str:
    match view, part:
        case ev.Places(places), ev.Total() | ev.Product() | ev.Highest() | ev.Lowest() | ev.Difference():
            return f"{_from_template(part)} of {say_places(places, done)}"
        case ev.Places(places), ev.HasPattern(pattern) if len(pattern) in (1, len(places)):
            return f"{say_places(places, done)} are {'the same' if len(pattern) == 1 else 'different'}"
        case ev.Places(places), _:
            return f"({say(part, done)}) among {say_places(places, done)}"
        case ev.Trait(name), ev.DifferentFaces():
            return f"the number of different {plural(name)}"
        case ev.Trait(name), ev.HasPattern(pattern) if len(pattern) in (1, done.size):
            traits = f"the same {name}" if len(pattern) == 1 else f"different {plural(name)}"
            return f"all the {dice_noun(done, 2)} have {traits}"
    assert isinstance(view, ev.Trait)
    return f"({say(part, done)}) by {view.name}"


def _say_count(count: ev.Condition, among: int, noun: str) -> tuple[str, int] | None:
    """“At least one die”, and the number that its verb follows, if the count can be put that way."""
    match count:
        case ev.OneOf((0,)):
            return f"no {noun}", 1
        case ev.OneOf((int(many),)) if many == among > 1:
            return f"{'both' if many == 2 else 'all the'} {plural(noun, 2)}", 2
        case ev.OneOf((int(many),)) if many > 0:
            return f"exactly {word(many)} {plural(noun, many)}", many
        case ev.Bound(relation, int(many)) if many >= 0:
            words = "fewer than" if relation == "<" else _RELATIONS[relation]
            return f"{words} {word(many)} {plural(noun, many)}", many
    return None


def _say_is(event: ev.Is, done: ex.Experiment) -> str:
    noun = dice_noun(done)
    match event:
        case ev.Is(ev.Showing(faces), count) if counted := _say_count(count, done.size, noun_showing(faces, done)):
            if isinstance(where := face_of_round(faces, done), ev.Where) and isinstance(done, ex.Repeat | ex.Wait):
                inner = _say_part(where.event, done.each)
                return f"({inner}) in {counted[0]}" if isinstance(where.event, ev.Not) else f"{inner} in {counted[0]}"
            return f"{counted[0]} {_show(faces, counted[1], done)}"
        case ev.Is(ev.Measured(ev.Places(places), ev.Showing(faces)), count) if counted := _say_count(count, 0, noun):
            return f"{counted[0]} among {say_places(places, done)} {_show(faces, counted[1], done)}"
        case ev.Is(ev.OneDie(place), condition):
            return f"{say_place(place, done)} {_show(condition, 1, done)}"
        case ev.Is(ev.DifferentFaces(), ev.OneOf((many,))) if many == len(_faces(done)):
            return "every face appears" if _has_faces(done) else "there is at least one of each kind"
        case ev.Is(ev.LargestGroup(), ev.Bound("≥", int(many))) if many > 1:
            return f"at least {word(many)} {dice_noun(done, 2)} are alike"
        case ev.Is(ev.LongestRun(), ev.Bound("≥", int(many))) if many > 0:
            return f"there is a run of at least {many}"
        case ev.Is(ex.Aboard(), ev.Bound("≥", int(many))) if 1 <= many <= 3:
            return f"you have {_say_field(many, 'aboard', done)}"
        case ev.Is(ev.HowMany((one, other)), ev.OneOf((1,))):
            return f"({_say_event(one, done)}) or ({_say_event(other, done)}) but not both"
    return f"{_say_quantity(event.quantity, done)} is {say_condition(event.condition)}"


def _faces(done: ex.Experiment) -> set[Any]:
    return {face for die in set(dice_by_place(done)) for face in die.faces}


def _say_pattern(pattern: Pattern, done: ex.Experiment) -> str:
    dice = f"{'the two' if done.size == 2 else 'all the'} {dice_noun(done, 2)}"
    if max(pattern) == 1:
        return f"{dice} are different"
    if len(pattern) == 1:
        return f"{dice} are the same"
    exactly = "exactly " if pattern[1] == 1 else ""
    sizes = f" ({dashed(pattern)})" if len(pattern) <= 12 else ""
    return f"the pattern is {exactly}{pattern_name(pattern)}{sizes}"


def _say_part(event: ev.Event, done: ex.Experiment) -> str:
    words = _say_event(event, done)
    return f"({words})" if isinstance(event, ev.And | ev.Or) or words.endswith("but not both") else words


def _say_event(event: ev.Event, done: ex.Experiment) -> str:
    match event:
        case ev.Is():
            return _say_is(event, done)
        case ev.Compared(left, relation, right):
            other = _say_quantity(right, done)
            return f"{_say_quantity(left, done)} is {_RELATIONS[relation]} {f'({other})' if ' or ' in other else other}"
        case ev.HasPattern(pattern):
            return _say_pattern(pattern, done)
        case ev.InSuccession(conditions):
            turns = [_say_inner_condition(face_of_round(condition, done), 1, done) for condition in conditions]
            return f"somewhere there is {' then '.join(turns)}"
        case ex.PokerHand(name):
            return f"the hand is {name if re.search('pair|kind|high', name) else f'a {name}'}"
        case ev.Holds(view, part):
            return _say_viewed(view, part, done)
        case ev.Not(ev.Is(quantity, condition)) if not isinstance(quantity, ev.Showing | ev.HowMany | ev.Measured):
            several = isinstance(condition, ev.AllOf | ev.AnyOf | ev.NotA)
            words = _say_inner_condition(condition, 1, done) if several else say_condition(condition, 1, done)
            return f"{_say_quantity(quantity, done)} is not {words}"
        case ev.And(parts) | ev.Or(parts):
            return (" and " if isinstance(event, ev.And) else " or ").join(_say_part(part, done) for part in parts)
    return _from_template(event, done)
