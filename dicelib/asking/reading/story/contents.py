"""What a bag holds, or what is on a die's sides, by the story's account of it."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import chain
from typing import Any

from dicelib.asking import events as ev
from dicelib.asking import experiments as ex
from dicelib.asking.reading.scene import OTHER, card_words
from dicelib.asking.reading.story.facts import BAG, Entry, Holder, listed_in
from dicelib.asking.vocabulary import english
from dicelib.maths.dice import MOST
from dicelib.maths.pool import Die
from dicelib.text.errors import DiceError, whole
from dicelib.text.words import counted, listing

USUAL_SIDES = (4, 6, 8, 10, 12, 20)  # a list of another length may not be all of a die's faces
_PIPS = set(range(2, 11))
Name = tuple[Any, ...]


@dataclass
class Contents:
    """What is in a bag, and what one of its things is called."""

    stock: Counter[Any]
    noun: str = ""
    words: set[str] = field(default_factory=set)  # that describe all of its things, such as “jelly” and “bean”
    likeness: str = ""
    size: int | None = None  # if the story gives a total


def contents(holder: Holder) -> Contents:
    """What a bag holds, or what is on a die's sides."""
    if pack := _usual_pack(holder):
        return Contents(Counter(dict(pack.items())), "card", size=pack.sides)
    if holder.jokers or holder.packs not in (None, 1):
        raise DiceError("Jokers, and several packs, go only with the usual cards.")
    entries = _entries(holder.stock)
    total = next((entry for entry in entries if _is_total(entry, entries, holder)), None)
    kinds = [entry for entry in entries if not total or entry[:2] != total[:2]]
    noun = total.name if total else _shared_noun(kinds)
    shared, size = (*noun, *_shared_noun(kinds)), _size(holder, total, entries)
    stock = _with_labels(holder, _by_kinds(kinds, size, shared)) if kinds else _by_labels(holder, size)
    for entry in chain(*map(_with_nouns, holder.added)):
        stock[_face(entry, noun)] += whole(entry.many, "The number added")
    if holder.kinds not in (None, len(stock)):
        raise DiceError(f"The story speaks of {holder.kinds} kinds, and describes {len(stock)}.")
    likeness = next(filter(None, (entry.likeness for entry in entries)), "")
    return Contents(stock, " ".join(noun) or "card" * bool(holder.pack), set(shared), likeness, size)


def _is_colour(word: Any) -> bool:
    """Whether it is a colour, perhaps joined to a shade such as “dark”."""
    return any(str(word).removeprefix(shade) in listed_in("colour-word") for shade in ("", *listed_in("shade")))


def _is_exclusive(word: Any) -> bool:
    """Whether it is a colour, a number or a letter, of which a thing has only one."""
    return _is_colour(word) or not isinstance(word, str) or len(word) == 1


def _lacks_noun(entry: Entry) -> bool:
    """Whether an entry only describes, as “3 red”, “2 faulty” and “4 are new” do."""
    uncounted = entry.many != 1 and entry.words == entry.name and entry.words[0] not in listed_in("own-plural")
    return entry.part or (len(entry.words) == 1 and (_is_colour(entry.words[0]) or uncounted))


def _entries(lists: Sequence[Sequence[Entry]]) -> list[Entry]:
    nouns = [{entry.name[-1] for entry in some if not _lacks_noun(entry)} for some in lists]
    if len({bool(some & listed_in("person")) for some in nouns if some - listed_in("general")}) > 1:
        raise DiceError("The story counts both people and things. Leave out whatever is not drawn from.")
    return list(dict.fromkeys(entry for some in lists for entry in _with_nouns(some)))


def _with_nouns(entries: Sequence[Entry]) -> list[Entry]:
    """In “3 red and 2 blue balls” the red are balls too, and in “3 red balls and 2 blue ones” the blue are."""
    noun: Name = ()
    filled = []
    for entry in reversed(entries):
        words = [entries[0].words[-1] if word == "ones" else word for word in entry.words]
        usual = [entry.usual] if entry.usual and len(words) == 1 and not _sums_up(entry, entries) else []
        entry = entry._replace(words=(*usual, *words))
        if len(entry.words) > 1 and not entry.part:
            noun = entry.words[1:] if _is_colour(entry.words[0]) else entry.words[-1:]
        lacks = len(entry.words) == 1 and entry.words == entry.name and not entry.part and entry.words != noun
        filled.append(entry._replace(words=entry.words + noun) if lacks else entry)
    return filled[::-1]


def _sums_up(entry: Entry, entries: Sequence[Entry]) -> bool:
    """Whether an entry may be the total of its own list. In “8 pens and 5 red pens” it is not."""
    others = [other for other in entries if other[:2] != entry[:2]]
    adds_up = len(others) > 1 and sum(other.many or 0 for other in others) == entry.many
    described = all(map(_lacks_noun, others)) and not (entry.usual and len(others) == 1)
    return adds_up or described or any(other.part for other in others)


def _is_total(entry: Entry, entries: list[Entry], holder: Holder) -> bool:
    """Whether it counts everything, as “10 balls” does beside “3 red balls” or “3 are red”."""
    others = [other for other in entries if other.name != entry.name]
    rest = sum(other.many for other in others if isinstance(other.many, int))
    if holder.kind != BAG or _is_only_a_kind(entry, holder) or rest > (entry.many or 0):
        return False
    general = set(entry.name) <= listed_in("general") and ((entry,) in holder.stock or rest == entry.many)
    return general or all(_lacks_noun(other) or _is_kind_of(other.name, set(entry.name)) for other in others)


def _is_only_a_kind(entry: Entry, holder: Holder) -> bool:
    beside_others = any(entry in some and not _sums_up(entry, some) for some in holder.stock)
    return beside_others or _lacks_noun(entry) or entry.usual in entry.words or any(map(_is_colour, entry.words))


def _is_kind_of(name: Name, noun: set[Any]) -> bool:
    return name[-1] in noun and name[0] not in noun and (len(noun) == 1 or _is_colour(name[0]) or set(name) > noun)


def _size(holder: Holder, total: Entry | None, entries: list[Entry]) -> int | None:
    """How many things or sides there are altogether. A die with “the rest” has six."""
    sizes = {size for size in (holder.size, holder.sides, total and total.many) if size}
    if len(sizes) > 1 or (holder.sides and holder.kind == BAG):
        raise DiceError("The story gives two different numbers for how many there are.")
    if sizes:
        return whole(sizes.pop(), "How many there are", 1)
    return 6 if holder.kind == "die" and any(entry.many is None for entry in entries[1:]) else None


def _shared_noun(entries: list[Entry]) -> Name:
    """The words that all the kinds end with."""
    names = [entry.name for entry in entries if len(entry.words) > 1]
    if not names or any(len(each.words) == 1 and not (each.part or _is_colour(each.words[0])) for each in entries):
        return ()
    shared = tuple(word for word in names[0][1:] if all(word in name[1:] for name in names))
    return shared if all(name[len(name) - len(shared) :] == shared for name in names) else ()


def _face(entry: Entry, shared: Name) -> Any:
    words = [word for word in entry.name if word not in shared] or list(entry.name)
    if not isinstance(words[0], str) or len(words[0]) == 1:
        return words[0]
    name, is_noun = " ".join(words), entry.words[-1] != entry.name[-1] == words[-1]
    return ev.Item(name, plural=" ".join([*words[:-1], entry.words[-1]])) if is_noun else name


def _by_kinds(entries: list[Entry], size: int | None, shared: Name) -> Counter[Any]:
    """How many there are of each kind. Shares with no total give the smallest bag that has them."""
    stock = _amounts(entries, size, shared)
    if size:
        stock = _with_rest(stock, size)
    elif any(isinstance(many, Fraction) for many in stock.values()):
        stock = dict(ex.weighted({face: Fraction(many) for face, many in _with_rest(stock, 1).items()}).items())
    elif None in stock.values() or any(entry.part and not _is_exclusive(entry.words[0]) for entry in entries):
        raise DiceError("Say how many there are altogether.")
    return +Counter({face: whole(n if n % 1 else int(n), f"The number of {face}") for face, n in stock.items()})


def _amounts(entries: list[Entry], size: int | None, shared: Name) -> dict[Any, Any]:
    stock: dict[Any, Any] = {}
    for entry in entries:
        many = entry.many * size if isinstance(entry.many, Fraction) and size else entry.many
        if not entry.part and any(set(entry.name) < set(other.name) for other in entries):
            raise DiceError("Say how many there are of each kind, and how many are drawn.")
        if stock.setdefault(_face(entry, shared), many) != many:
            raise DiceError(f"The story gives two different numbers of {_face(entry, shared)}.")
    return stock


def _with_rest(stock: dict[Any, Any], total: int) -> dict[Any, Any]:
    """What the kinds leave of the total goes to “the rest”, or else to things that are not described."""
    known, rest = sum(filter(None, stock.values())), [face for face in stock if stock[face] is None]
    if known > total or len(rest) > 1:
        raise DiceError(f"The parts come to {known}, which does not fit a total of {total}.")
    if known < total and not rest and len(stock) > 1 and not all(map(_is_exclusive, stock)):
        both = listing(list(map(str, stock))[:2])
        raise DiceError(f"Say whether one thing can be both {both}, and what the rest are.")
    return stock | {rest[0] if rest else OTHER: total - known} if rest or known < total else stock


def _with_labels(holder: Holder, stock: Counter[Any]) -> Counter[Any]:
    """With “red, blue and green: 3 are red and 2 are blue”, the rest are green."""
    if not holder.each and set(holder.labels or stock) == set(stock):
        return stock
    missing = [label for label in holder.labels or () if label not in stock]
    if holder.each or len(missing) != 1 or OTHER not in stock:
        raise DiceError("These things are told apart in two ways at once, which is more than can be read.")
    return Counter({missing[0] if face == OTHER else face: many for face, many in stock.items()})


def _by_labels(holder: Holder, size: int | None) -> Counter[Any]:
    if holder.labels is None:
        return _unlabelled(holder, size)
    stock = Counter(holder.labels * (holder.each or 1))
    in_order = list(holder.labels) == sorted(holder.labels, key=lambda face: (len(str(face)), str(face)))
    if not size and holder.kind != BAG and stock.total() in (holder.times, holder.many) and not in_order:
        raise DiceError("Say how many sides it has. Put what was thrown as a condition, with “given that”.")
    if size != stock.total() and (size or (holder.kind == "die" and stock.total() not in USUAL_SIDES)):
        sides = counted(size or 6, "thing" if holder.kind == BAG else "side")
        raise DiceError(f"There are {sides}, and {counted(stock.total(), 'label')}. Say how many have each.")
    return stock


def _unlabelled(holder: Holder, size: int | None) -> Counter[Any]:
    if holder.each:
        raise DiceError("Say what the different kinds are.")
    if holder.kind == BAG and not holder.chances:
        return +Counter({OTHER: size or 0})
    if holder.kind == BAG or (holder.kind == "spin" and not size):
        return Counter(dict.fromkeys(dict(holder.chances), 1))
    usual = english("nouns")["faces"].get(holder.kind)
    if usual and size not in (None, len(usual)):
        raise DiceError(f"A {holder.kind} does not have {size} sides.")
    return Counter(usual or range(1, whole(size or 6, "The number of sides", 1, MOST) + 1))


def _how_many(pack: Die, names: Sequence[Any]) -> int:
    """How many of its cards have all of these ranks, suits and colours. It has none of any other name."""
    words = card_words()
    tests = [words.get(str(name).lower()) or ev.Has("rank", ev.OneOf((name,))) for name in names if name != "card"]
    return sum(copies for card, copies in pack.items() if all(test.allows(card) for test in tests))


def _usual_pack(holder: Holder) -> Die | None:
    """The usual pack, if the story has cards and all that it says of them is true of that."""
    if holder.pack or Entry(52, ("cards",)) in holder.entries:
        pack = ex.pack(holder.packs or 1, holder.jokers or 0)
        if holder.kind == BAG and _has_usual_counts(holder, pack) and _has_usual_labels(holder) and not holder.added:
            return pack
    of_cards = holder.unusual or any(set(entry.name) & listed_in("card-word") for entry in holder.entries)
    told_in_part = holder.pack and not any((holder.size, holder.labels, holder.entries[1:]))
    if of_cards and (holder.size == 52 or told_in_part):
        raise DiceError("That is not the usual pack of 52 cards. Say what is taken out of it, or describe all of it.")
    return None


def _has_usual_counts(holder: Holder, pack: Die) -> bool:
    for entry in holder.entries:
        many = _how_many(pack, entry.name)
        if not many or entry.many not in (many, Fraction(many, pack.sides), None):
            return False
    if holder.described and 52 not in (holder.size, sum(entry.many or 0 for entry in holder.entries)):
        return False
    return holder.size in (None, pack.sides, 52) and not holder.unusual


def _has_usual_labels(holder: Holder) -> bool:
    """Its labels may be the two colours or all the ranks, or the numbers from 2 to 10 if it is known to have 52."""
    labels, ranks = set(holder.labels or ()), {*_PIPS, *"AJQK"}
    return labels in (set(), {"red", "black"}, ranks) or (labels == _PIPS and holder.size == 52)


def may_be_short(cues: dict[str, list[str]]) -> bool:
    """Whether the text lists some cards of a pack, and leaves open whether those are all that it has."""
    totals = [sum(map(int, re.findall(r"\d+", listed))) for listed in cues.get("listed-cards", ())]
    return "usual-pack" not in cues and any(total != ex.PACK.sides for total in totals)
