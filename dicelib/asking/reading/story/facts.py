"""What a phrase can state, and the story that the facts build up. What that has not said is None."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, fields
from functools import cache
from typing import Any, NamedTuple

from dicelib.asking.events import Finish, Number
from dicelib.asking.reading.scene import Group, noun_senses, singular, spellings
from dicelib.asking.reading.words import Word
from dicelib.asking.vocabulary import Sense, english

BAG = "bag"
THE, MORE, NTH, THE_OTHER = "the", "more", "nth", "the other"  # which things are meant, if not just so many
Words = Sequence[Word]


class Fact(NamedTuple):
    """Most names are fields of a Holder or of the Story. Teller.take_in knows the others."""

    name: str
    value: Any = True


Facts = tuple[Fact, ...]


class Mention(NamedTuple):
    """Some dice, coins or spinners, or a bag: new ones, or ones that were met before."""

    kind: str = ""
    which: str = ""
    many: int = 0  # or the place, for the NTH
    label: str = ""
    noun: str = ""
    who: str = ""
    target: bool = False  # things are moved into it

    @property
    def counted(self) -> int:
        """How many there are in “two dice”. “The two dice” and “the second die” count nothing."""
        return 0 if self.which else self.many


class Entry(NamedTuple):
    """So many of a kind, or such a share. With no number, it is all the rest."""

    many: Number | None
    words: tuple[Any, ...]
    part: bool = False  # it is some of a total, as in “3 of them are red”
    likeness: str = ""
    usual: str = ""  # a word such as “regular”, which says nothing unless there are other kinds

    @property
    def name(self) -> tuple[Any, ...]:
        """Its words, in the singular."""
        return tuple(singular(word) if isinstance(word, str) else word for word in self.words)


class Take(NamedTuple):
    """Things are drawn. If the entries name kinds, what was drawn is known."""

    many: int
    which: str = ""
    entries: tuple[Entry, ...] = ()
    who: str = ""
    of_them: bool = False  # which may mean the things that were taken out before


class Clause(NamedTuple):
    """Words that are to be read as a subject once the experiment is known, and what goes with them."""

    words: Words
    value: Any = None


@cache
def listed_in(*classes: str) -> set[str]:
    """The words of some classes in story_words.toml."""
    return {word.strip() for name in classes for word in english("story_words")[name].split(",")}


def cues_in(words: Words) -> dict[str, list[str]]:
    """The cues of story_cues.toml that some words have, each with what it found."""
    said = " ".join(word.text for word in words)
    found = {name: re.findall(rf"(?<!\w)(?:{cue})(?!\w)", said) for name, cue in english("story_cues").items()}
    return {name: some for name, some in found.items() if some}


def senses_for(phrases: Iterable[str], symbol: str, value: Any = None) -> list[Sense]:
    """Some ways to say one thing in the subject."""
    return [Sense(tuple(phrase.split()), symbol, value) for phrase in phrases]


def nouns_for(nouns: Iterable[str], places: Group) -> list[Sense]:
    """Some nouns for the same places, in the singular and the plural."""
    return [sense for noun in nouns for words in spellings(noun) for sense in noun_senses(words, places)]


@dataclass(eq=False)
class Holder:
    """Some like dice, coins or spinners, or one bag."""

    kind: str
    many: int | None = 1
    label: str = ""  # “red”, or “A”
    noun: str = ""
    owner: str = ""
    sides: int | None = None
    size: int | None = None
    labels: tuple[Any, ...] | None = None  # on its faces, or on the things in it
    each: int | None = None  # how many have each label
    kinds: int | None = None
    stock: tuple[tuple[Entry, ...], ...] = ()  # each list of what it holds
    added: tuple[tuple[Entry, ...], ...] = ()
    pack: bool | None = None
    packs: int | None = None
    jokers: int | None = None
    described: bool | None = None  # it is a pack that has only what the story lists
    unusual: bool | None = None  # it is called special, or its `each` or its `kinds` is not true of the usual pack
    thrown: bool | None = None
    times: int | None = None
    biased: bool | None = None
    chances: tuple[tuple[Any, Number | None], ...] = ()
    others_equal: Number | None = None  # True, or the chance of each
    ratio: tuple[Any, Number, Any] | None = None  # one face is so many times as likely as another
    proportional: bool | None = None

    @property
    def filled(self) -> bool:
        """Whether anything has been said of what it holds."""
        return bool(self.stock or self.labels or self.pack or self.chances)

    @property
    def entries(self) -> list[Entry]:
        """All of its lists in one."""
        return [entry for entries in self.stock for entry in entries]

    @property
    def count(self) -> int:
        """How many there are, at least."""
        return self.many or 1


# The facts that are about the things last mentioned
DETAILS = {each.name for each in fields(Holder)} | {"again", "coins", "everyone", "only", "part_names"}


@dataclass
class Taking:
    """One act of drawing: from which bag, and into which."""

    take: Take
    sentence: object
    source: Holder | None = None
    then: bool = False
    target: Holder | None = None
    unseen: bool = False


@dataclass
class Story:
    """The fields from `rounds` on are set by the facts of those names."""

    cues: dict[str, list[str]] = field(default_factory=dict)
    holders: list[Holder] = field(default_factory=list)
    takings: list[Taking] = field(default_factory=list)
    clauses: dict[str, list[Clause]] = field(default_factory=lambda: defaultdict(list))
    waiting: list[Fact] = field(default_factory=list)  # details that no thing has been found for
    rounds: int | None = None  # how many times all of it is done
    most: int | None = None  # rounds of a wait
    repeatedly: bool | None = None
    in_turn: bool | None = None
    decimal: bool | None = None  # a chance was written so
    game: str | None = None
    throws: int | None = None  # of a turn
    holds: bool | None = None
    score: str | None = None
    kept: tuple[int, bool] | None = None
    modifier: Number | None = None
    picked: str | None = None  # how a bag is chosen
    from_each: bool | None = None
    unseen: bool | None = None
    put_back: bool | None = None
    ordered: bool | None = None
    makes: bool | None = None  # those chosen make something, such as a flag, in which their order may matter
    arranged: bool | None = None
    rearranged: bool | None = None  # by a verb, so that no digit can come twice
    shape: str | None = None
    turned_over: bool | None = None  # a circle is the same as its mirror image
    whole_number: bool | None = None  # which cannot start with 0
    thing: str | None = None  # what is drawn, if it is the letters of a word or the digits of a number
    string: str | None = None  # the same, if they are to make a word or a number
    alike: str | None = None
    boxes: int | None = None
    box: str | None = None
    boxes_alike: str | None = None
    stake: Number | None = None
    otherwise: Any = None  # the prize when there is no other
    other_winner: str | None = None
    finish: Finish | None = None

    def states(self, *names: str) -> bool:
        """Whether one of these facts was stated."""
        return any(self.clauses.get(name) or getattr(self, name, None) is not None for name in names)

    def of_kind(self, kind: str) -> list[Holder]:
        return [holder for holder in self.holders if holder.kind == kind]

    @property
    def bags(self) -> list[Holder]:
        """The bags that have something in them."""
        return [bag for bag in self.of_kind(BAG) if bag.filled]

    @property
    def devices(self) -> list[Holder]:
        """The dice, coins and spinners."""
        return [holder for holder in self.holders if holder.kind != BAG]

    @property
    def times(self) -> int | None:
        """How many times the whole throw is made, if it is all thrown equally often."""
        times = {holder.times for holder in self.devices}
        return self.rounds or (times.pop() if len(times) == 1 else None)


SETTINGS = {each.name for each in fields(Story) if each.default is None}
