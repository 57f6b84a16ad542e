"""The meanings of the rules in english/story.toml. An empty list says that the words cannot be meant in that way."""

from fractions import Fraction
from itertools import chain, starmap
from string import ascii_uppercase
from typing import Any, NamedTuple

from dicelib.asking.events import Number
from dicelib.asking.experiments.cards import SUITS
from dicelib.asking.reading.scene import singular
from dicelib.asking.reading.story.facts import BAG, MORE, Clause, Entry, Fact, Facts, Mention, Take, Words, listed_in
from dicelib.asking.reading.words import split_words
from dicelib.maths.dice import MOST
from dicelib.text.errors import whole

Faces = tuple[Any, ...]
Outcome = tuple[Any, Facts]  # a face, and any mention of what shows it


class InDecimals(Fraction):
    """A chance that was written as a decimal or a percentage."""


class AsRolled(NamedTuple):
    """A prize that depends on the roll, as “that many dollars” does."""

    clause: Words
    sign: int = 1


def facts(*parts: Facts, then: Facts = (), who: str = "", **named: Any) -> Facts:
    """The parts' facts, and one for each capture with a name. `who` does the throwing and drawing in them."""
    stated = (*chain(*parts), *starmap(Fact, named.items()), *then)
    return tuple(_done_by(who, fact) for fact in stated) if who else stated


def _done_by(who: str, fact: Fact) -> Fact:
    is_act = fact.name == "take" or (fact.name == "mention" and fact.value.kind != BAG)
    return Fact(fact.name, fact.value._replace(who=who)) if is_act else fact


def _record(name: str, kind: Any, stated: Facts) -> Facts:
    """The facts that are fields of a Mention or a Take make one, and the others follow it."""
    fields = {field: value for field, value in reversed(stated) if field in kind._fields}
    return Fact(name, kind(**fields)), *(fact for fact in stated if fact.name not in fields)


def mention(*parts: Facts, **named: Any) -> Facts:
    return _record("mention", Mention, facts(*parts, **named))


def take(*parts: Facts, sort: Entry | None = None, noun: str = "", **named: Any) -> Facts:
    entries = (sort,) if sort else (Entry(None, (noun,)),) if noun else ()
    return _record("take", Take, facts(*parts, entries=entries, **named))


def read_later(role: str, clause: Words = (), value: Any = None) -> Facts:
    return (Fact(role, Clause(clause, value)),)


def each_does(*people: str, act: Facts) -> Facts:
    return facts(*(facts(act, who=who) for who in people))


def all_different(*names: str) -> list[tuple[str, ...]]:
    return [names] if len(set(names)) == len(names) else []


# Faces


def listed(faces: Faces, many: Number | None = None) -> list[Facts]:
    mixed = len({isinstance(face, str) and len(face) > 1 for face in faces}) > 1
    return [] if mixed or many not in (None, len(faces)) else [facts(labels=faces)]


def span(first: Number, last: Number, step: Number = 1) -> list[Faces]:
    steps = Fraction(last - first, whole(step, "The step", 1))
    fits = isinstance(first, int) and steps.denominator == 1 and 0 < steps < MOST
    return [tuple(range(int(first), int(last) + 1, int(step)))] if fits else []


def dashed(ends: tuple[int, ...]) -> list[Faces]:
    return span(*ends) if len(ends) == 2 else []


def continued(*start: Number, last: Number, final: Number | None = None) -> list[Faces]:
    spans = span(start[0], final or last, start[1] - start[0] if len(start) > 1 else 1)
    return [numbers for numbers in spans if numbers[: len(start)] == start and last in numbers[-2:]]


def braces(typed: str) -> list[Faces]:
    inside = [word for word in split_words(typed) if word.text != ","]
    values: list[Any] = [word.value if word.kind == "NUMBER" else word.typed for word in inside if word.text != "..."]
    dots = next((at for at, word in enumerate(inside) if word.text == "..."), None)
    if dots is None:
        return [tuple(values)] * (len(values) > 1)
    fits = all(isinstance(value, int) for value in values) and 0 < dots < len(values)
    return continued(*values[:dots], last=values[dots], final=values[-1]) if fits else []


def letter_span(first: str, last: str) -> list[Faces]:
    return [tuple(map(chr, codes)) for codes in span(ord(first[0]), ord(last[0]))]


def spelling(word: str | int = ascii_uppercase, many: Number | None = None) -> list[Facts]:
    """The letters of a word, or the digits of a number."""
    thing, labels = ("letter", tuple(word.upper())) if isinstance(word, str) else ("digit", tuple(map(int, str(word))))
    return [facts(labels=labels, thing=thing)] * (many in (None, len(labels)))


def scored(measure: str) -> list[Facts]:
    return [] if measure in ("median", "digits") else [facts(score=measure)]


# Chances and prizes


def chance(value: Number = 1, out_of: Number = 1) -> list[Fraction]:
    return [Fraction(value, out_of)] if 0 < value < out_of else []


def each_chance(chance: Fraction) -> Facts:
    return read_later("outcomes", value=1 / chance)


def outcome(*mentions: Facts, face: Any) -> Outcome:
    return face, facts(*mentions)


def chances(*more: Facts, of: Outcome, chance: Fraction | None = None) -> Facts:
    """With no chance, the outcome has all that is left."""
    face, mentions = of
    decimal = facts(decimal=True) if isinstance(chance, InDecimals) else ()
    return facts(mentions, decimal, chances=(face, chance), then=facts(*more))


def listed_chances(*values: Fraction, faces: Faces, things: Facts = (), each: Fraction | None = None) -> list[Facts]:
    values = (each,) * len(faces) if each else values
    stated = [chances(of=(face, ()), chance=value) for face, value in zip(faces, values, strict=False)]
    return [facts(things, *stated)] * (len(faces) == len(values))


def likelier(of: Outcome, factor: Number, than: Outcome = (None, ())) -> Facts:
    return facts(of[1], than[1], ratio=(of[0], factor, than[0]))


def lost(amount: Number | AsRolled) -> Number | AsRolled:
    return amount._replace(sign=-1) if isinstance(amount, AsRolled) else -amount


# What is in a bag, and what is taken out


def description(*kinds: str, noun: str = "", likeness: str = "", usual: str = "") -> list[Entry]:
    """Nothing follows the noun, which shows by being plural."""
    kinds += (noun,) * bool(noun)
    ended = any(singular(word) != word for word in kinds[:-1])
    return [] if ended or len(kinds) > 4 else [Entry(None, kinds, likeness=likeness, usual=usual)]


def entry(kind: Entry, many: Number) -> list[Entry]:
    """Neither “1 balls” nor “3 ball” counts anything."""
    plural = kind.name[-1] != kind.words[-1] and kind.words[-1] not in SUITS
    lone = len(kind.words) == 1 and kind.words[0] in listed_in("general")
    return [] if (plural if many == 1 else lone) else [kind._replace(many=many, part=not isinstance(many, int))]


def share(kind: Entry | None = None, many: Number | None = None, face: Any = None) -> Entry:
    return (kind or Entry(None, (face,)))._replace(many=many, part=True)


def share_of(many: Number, things: Facts, kind: Entry) -> Facts:
    return facts(things, stock=(share(kind, many),))


def stock(*entries: Entry) -> list[Facts]:
    """“A ball” by itself says nothing of what there is."""
    lone = len(entries) == 1 and entries[0].many == 1 and not entries[0].part
    has_kind = {*entries[0].words} & listed_in("colour-word", "card-word")
    return [] if lone and not has_kind else [facts(stock=entries)]


def seen(*entries: Entry) -> list[Facts]:
    counts = [entry.many for entry in entries if isinstance(entry.many, int) and not entry.part]
    return [facts(take=Take(sum(counts), entries=entries))] * (len(counts) == len(entries))


def made_of(selection: Facts, composition: Facts) -> list[Facts]:
    return [selection + composition] * (selection[0].value.many == composition[0].value.many)


def taken_again(taken: Facts) -> Facts:
    first = taken[0].value
    return facts(take=first._replace(which=first.which or MORE))


def offices(names: tuple[str, ...]) -> Facts:
    return take(many=len(names), ordered=True)


def all_removed(clause: Words) -> list[Facts]:
    plural = any(singular(word.text) != word.text or word.kind == "PLURAL" for word in clause)
    has_kind = any(word.kind or word.text in listed_in("colour-word", "card-word") | {"face"} for word in clause)
    counted = clause[0].kind == "NUMBER" or clause[0].text in ("a", "an", "if")
    return [read_later("removed", clause)] * (plural and has_kind and not counted)


def likeness(things: str, how: str, likewise: str = "", unlike: str = "") -> Facts:
    """The nouns come as the names of their facts: `alike` for things, and `boxes_alike` for containers."""
    stated = (things, how), (likewise, how), (unlike, "alike" if how == "unalike" else "unalike")
    return tuple(Fact(name, value) for name, value in stated if name)
