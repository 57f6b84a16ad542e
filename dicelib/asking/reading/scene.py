"""What a subject is read against: the experiment, and the words that the story gave to its parts."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from dicelib.asking import events as ev
from dicelib.asking import experiments as ex
from dicelib.asking.experiments.cards import PICTURE
from dicelib.asking.reading.words import split_words
from dicelib.asking.vocabulary import COIN_FACES, Lexicon, Sense, english, indexed, senses_in
from dicelib.asking.wording.places import dice_by_place, nouns_by_place
from dicelib.text.words import plural

Group = tuple[int, ...]  # some places of the roll, the first being 1
_GENERAL = {"generic-one": "ONE", "generic-many": "MANY", "numeric-one": "ONE", "numeric-many": "MANY"}
OTHER = "other"  # the name of the things that a story counts but does not describe


def singular(noun: str) -> str:
    """One of them.

    >>> [singular(noun) for noun in ("boxes", "women", "candies", "glass", "dice")]
    ['box', 'woman', 'candy', 'glass', 'die']
    """
    if noun in english("nouns")["singular"]:
        return english("nouns")["singular"][noun]
    for ending, instead in (("men$", "man"), ("(?<=..)ies$", "y"), ("(?<=ss|ch|sh|.x)es$", ""), ("(?<=.[^su])s$", "")):
        if re.search(ending, noun):
            return re.sub(ending, instead, noun)
    return noun


def spellings(name: str) -> set[tuple[str, ...]]:
    """A name's words, in the singular and in the plural."""
    *first, last = [word.text for word in split_words(name)] or [name]
    one = singular(last)
    irregular = [many for many, single in english("nouns")["singular"].items() if single == one]
    forms = {last} if len(last) == 1 else {last, one, plural(one), re.sub("man$", "men", one), *irregular}
    return {(*first, form) for form in forms}


def is_card(face: Any) -> bool:
    """Whether a face is a playing card."""
    return isinstance(face, ev.Item) and "rank" in face.traits


@dataclass(frozen=True)
class Scene:
    """An experiment as a question sees it."""

    experiment: ex.Experiment
    printed: bool = False  # the question is a book's, and has a book's conventions
    senses: tuple[Sense, ...] = ()  # names for dice, people, events and things
    focus: Group = ()  # the places that “both” or “the ball” means, if not all of them
    in_turn: bool = False  # the story has one thing happen after another
    guessed: bool = False  # the story does not say how many are drawn, so the subject has to
    gone: int = 0  # how many were drawn, and seen, before the experiment starts
    known: int = 0  # the last place that the condition speaks of
    given: ev.Event | None = None  # the condition
    past: int = 0  # how many were made before the one that is asked about
    waiting: bool = False  # the event ends a wait, so that “two sixes” is reached and never passed
    score: str = ""  # what the story does with the numbers to get a score
    digits: bool = False  # the roll is read as one number

    @cached_property
    def nouns(self) -> tuple[str, ...]:
        """What each place is called."""
        return nouns_by_place(self.experiment)

    @cached_property
    def places(self) -> Group:
        """Every place."""
        return tuple(range(1, len(self.nouns) + 1))

    @cached_property
    def group(self) -> Group:
        """The places that are meant when none is named."""
        first = self.nouns[0]
        if isinstance(self.experiment, ex.Stages) and first not in (self.nouns[-1], "die", "coin", "spin"):
            return self.focus or self.places[self.experiment.first.size :]
        return self.focus or self.places

    def narrowed(self, group: Group) -> Group:
        """Some places, or none if they take in all that are in question, as “the balls” does."""
        return () if set(self.group) <= set(group) else group

    def meant(self, group: Group) -> Group:
        """The places that some words mean."""
        return self.narrowed(group) or self.group

    @cached_property
    def faces_by_noun(self) -> dict[str, tuple[Any, ...]]:
        """What the dice can show, what the coins can, and so on."""
        faces: dict[str, dict[Any, None]] = defaultdict(dict)
        for noun, die in dict.fromkeys(zip(self.nouns, dice_by_place(self.experiment), strict=True)):
            faces[noun] |= dict.fromkeys(die.faces)
        return {noun: tuple(some) for noun, some in faces.items()}

    def nouns_in(self, group: Iterable[int]) -> list[str]:
        """The different things that some places are called."""
        return list(dict.fromkeys(self.nouns[place - 1] for place in group)) if self.mixed else [self.nouns[0]]

    @property
    def mixed(self) -> bool:
        """Whether there are things of more than one kind, such as a coin and a die."""
        return len(self.faces_by_noun) > 1

    def faces(self, group: Group = ()) -> tuple[Any, ...]:
        """What some places can show."""
        nouns = self.nouns_in(group or self.group)
        return tuple(dict.fromkeys(face for noun in nouns for face in self.faces_by_noun[noun]))

    @property
    def all_faces(self) -> tuple[Any, ...]:
        """What any place can show."""
        return self.faces(self.places)

    def shows(self, sort: ev.Condition) -> bool:
        """Whether a sort is no more than a list of faces."""
        return isinstance(sort, ev.OneOf) and set(sort.values) <= set(self.faces())

    @property
    def scored(self) -> bool:
        """Whether it is a throw with a score of its own, as 2d6 + 3 is."""
        return isinstance(self.experiment, ex.Throw) and self.experiment.score != ev.Total()

    def called(self, nouns: Iterable[str]) -> Group:
        """The places that have one of these nouns."""
        nouns = set(nouns)
        return tuple(place for place in self.places if self.nouns[place - 1] in nouns)

    @cached_property
    def numbered(self) -> Group:
        """The places that always show a number."""
        return self.called(
            noun for noun, faces in self.faces_by_noun.items() if faces and all(map(ev.is_number, faces))
        )

    @property
    def cards(self) -> bool:
        """Whether playing cards are drawn, and nothing else."""
        return all(map(is_card, self.faces() or [None]))

    @cached_property
    def lexicon(self) -> Lexicon:
        """The words that mean something in this scene alone."""
        named = _names_of(self.all_faces, self.nouns)
        faces = [Sense(words, "FACE", named[name]) for name in named if name != OTHER for words in spellings(name)]
        taken = {sense.words for sense in faces if self.printed or singular(sense.words[0]) not in self.nouns}
        nouns = [sense for sense in (*self._dice_names(), *self._noun_senses()) if sense.words not in taken]
        named_faces = {sense.words for sense in (*faces, *self.senses) if sense.symbol == "FACE"}  # as “sides” might be
        general = [sense for sense in self._general_nouns() if sense.words not in named_faces]
        plurals = [Sense(words, "FACES", None) for words, *_ in faces if singular(words[-1]) != words[-1]]
        return indexed([*faces, *plurals, *nouns, *self.senses, *general])

    def _general_nouns(self) -> Iterator[Sense]:
        """“The result” is any place, and “the numbers” are those with numbers."""
        usual = self.called(self.nouns_in(self.group))
        for words, symbol, _ in senses_in("words"):
            if symbol in _GENERAL:
                places = self.numbered or usual if symbol.startswith("numeric") else usual
                yield from (Sense(words, "NOUN", places), Sense(words, _GENERAL[symbol], places))

    def _dice_names(self) -> list[Sense]:
        names = self.experiment.names if isinstance(self.experiment, ex.Throw) and not self.printed else ()
        return [Sense(tuple(name.split()[1:-1] or [name]), "NAMED", (place,)) for place, name in enumerate(names, 1)]

    def _noun_senses(self) -> Iterator[Sense]:
        names = [(words, noun) for noun in self.faces_by_noun for words in spellings(noun)]
        names += [(sense.words, sense.value) for sense in senses_in("words") if sense.symbol == "NAME-OF"]
        for words, noun in names:
            stands_in = noun == "die" or (not self.mixed and (noun != "coin" or "heads" in self.faces()))
            stands_in &= bool(self.all_faces) or singular(words[-1]) != words[-1]  # One die is not a round of several.
            if places := self.called([noun]) or self.places * stands_in:
                yield from noun_senses(words, places)
                if words == ("dice",) and len(places) == 1:
                    yield Sense(words, "DEVICE", places)


def _names_of(faces: tuple[Any, ...], nouns: tuple[str, ...]) -> dict[str, ev.Condition]:
    """Every name for one or more of these faces."""
    words = [face for face in faces if isinstance(face, str) and not is_card(face)]
    by_name = _by_family(words) | _by_own_words(words, nouns)
    if "heads" in by_name:
        by_name |= {face[0]: [face] for face in COIN_FACES}
    names: dict[str, ev.Condition] = {name: ev.OneOf(tuple(some)) for name, some in by_name.items() if some}
    if any(map(is_card, faces)):
        return names | card_words()
    return names or {"ace": ev.OneOf((1,))} | {face: ev.OneOf((face,)) for face in COIN_FACES}  # to say there are none


def _by_own_words(faces: list[str], nouns: tuple[str, ...]) -> dict[str, list[str]]:
    """A “large red” is also “large”, and “red”."""
    by_name = defaultdict(list)
    for face in faces:
        by_name[face.lower()].append(face)
    for face in [some[0] for some in by_name.values() if " " in some[0].strip()]:
        for word in face.lower().split():
            if word not in ("a", "the", "of", *nouns) and word.isalpha():
                by_name[word].append(face)
    return by_name


def _by_family(faces: list[str]) -> dict[str, list[str]]:
    """An E is a “vowel”."""
    families = {name: members.split() for name, members in english("nouns")["sorts"].items()}
    return {name: [face for face in faces if face.lower() in members] for name, members in families.items()}


def noun_senses(words: tuple[str, ...], places: Group) -> list[Sense]:
    """A noun for some places, as the grammar wants it: ONE if it is singular, and MANY if it is plural."""
    number = ("ONE", "DEVICE") if singular(words[-1]) == words[-1] else ("MANY",)
    return [Sense(words, symbol, places) for symbol in ("NOUN", *number)]


def card_words() -> dict[str, ev.Condition]:
    """The names of the ranks, suits and colours."""
    words: dict[str, ev.Condition] = {}
    for trait, table in english("nouns")["cards"].items():
        for names, values in table.items():
            condition = ev.Has(trait, ev.OneOf(tuple(values)))
            words |= dict.fromkeys(names.split(", "), PICTURE if condition == PICTURE else condition)
    return words
