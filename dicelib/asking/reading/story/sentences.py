"""Cutting a text into sentences, and finding the phrases in them that state facts."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import pairwise
from operator import concat
from typing import Any

from dicelib.asking.reading import openings, short_forms
from dicelib.asking.reading.matching import Chart, Edges, Grammar, edges_of
from dicelib.asking.reading.refusals import Span
from dicelib.asking.reading.story import phrases
from dicelib.asking.reading.story.facts import Entry, Facts, Words, cues_in, listed_in
from dicelib.asking.reading.words import Word
from dicelib.asking.vocabulary import Lexicon, indexed, lexicon, senses_in
from dicelib.text.errors import DiceError

MOST_WORDS = 200
_WORD_COST, _WEIGHTY_COST = 1000, 1000**2  # of leaving a word out, where using a phrase costs 1


@cache
def _grammar() -> Grammar:
    return Grammar(["openings", "story"], [openings, short_forms, phrases], Fraction=Fraction, concat=concat)


@cache
def _shared_words() -> Lexicon:
    """What the story takes from the subject's vocabulary."""
    shared = {"PLACE", "TIMES", "STATISTIC", "MEASURE", "OPERATION"}
    return indexed([sense for sense in senses_in("words") if sense.symbol in shared])


def _roles_by_look(word: Word, before: str) -> Iterator[tuple[str, Any]]:
    """What a word can be by the way that it is typed."""
    if word.kind == "NUMBER" and isinstance(word.value, int) and word.value > 0:
        yield "COUNT", word.value
    if re.fullmatch(r"[A-Z]\d?", word.typed):
        yield "LETTER", word.typed
    if re.fullmatch("[a-z]", word.typed):
        yield "SMALL-LETTER", word.typed.upper()
    if re.fullmatch("[A-H]|[IVX]{1,3}|[PQXYZ]|[1-9]", word.typed) and before:
        yield "LABEL", word.text
    if _is_spelt(word) and word.typed.isupper():
        yield "CAPITALS", word.text
    if _is_spelt(word) and (word.typed[0].isupper() or before in ('"', "'")):
        yield "SPELT", word.text


def _is_spelt(word: Word) -> bool:
    return word.text.isalpha() and len(word.text) > 1 and not word.kind


def _roles_by_class(word: Word, classes: set[str]) -> Iterator[tuple[str, Any]]:
    """A word in no closed class is OPEN: it may name or describe a thing, or with a capital be someone's NAME."""
    closed = classes & listed_in("closed-classes") and "card-word" not in classes
    if _is_spelt(word) and ("noun-too" in classes or not (closed or word.text.endswith("ly"))):
        yield from (("OPEN", word.text), ("THING", "alike"))
        if ending := re.search("(?<=...)(ed|ing)$", word.text):
            yield f"{ending[0].upper()}-FORM", None
        if word.typed.istitle() and "harmless" not in classes:
            yield "NAME", word.text
    if "container" in classes:
        yield "THING", "boxes_alike"


def _edges(words: Words) -> list[Edges]:
    edges, cues = edges_of(words, lexicon("story_words"), _shared_words()), cues_in(words)
    for at, (word, here) in enumerate(zip(words, edges, strict=False)):
        classes = {symbol for symbol, ends in here.items() if at + 1 in dict(ends)}
        for name in listed_in("with-their-word") & here.keys():
            here[name.removesuffix("-word").upper()] += [(end, words[end - 1].text) for end, _ in here[name]]
        roles = [*_roles_by_look(word, words[at - 1].text if at else ""), *_roles_by_class(word, classes)]
        for symbol, value in roles + [(f"says-{cue}", None) for cue in cues]:
            here[symbol].append((at + 1, value))
    return edges


class Sentence:
    """One sentence of a story. A symbol is a word as it is spelt, a class of words, or a role."""

    def __init__(self, words: Words) -> None:
        if len(words) > MOST_WORDS:
            raise DiceError(f"A sentence can have at most {MOST_WORDS} words and marks. Make it shorter.")
        self.words, self.edges = words, _edges(words)
        self.chart = Chart(_grammar(), self.edges, words)
        self.whole = Stretch(self, 0, len(words))

    def has(self, at: int, *symbols: str) -> bool:
        """Whether one of these symbols starts at this word."""
        return not self.edges[at].keys().isdisjoint(symbols)

    def ends(self, at: int, *symbols: str) -> list[int]:
        """Where these symbols can end, if they start at this word."""
        return [end for symbol in symbols for end, _ in self.edges[at].get(symbol, ())]

    def matches(self, rule: str, at: int, stop: int) -> list["Phrase"]:
        """The phrases of a rule that start at a word, longest first."""
        found = [Phrase(self, at, end, facts or ()) for end, facts in self.chart.match(rule, at) if at < end <= stop]
        return sorted(found, key=lambda phrase: -phrase.stop)

    def is_weighty(self, at: int) -> bool:
        """Whether a word could change the mathematics."""
        ordinal = any(place > 1 for _, place in self.edges[at].get("PLACE", ()))
        return bool(self.words[at].kind) or ordinal or self.has(at, *listed_in("weighty-classes"))

    def is_instruction(self) -> bool:
        """Whether it only says what form the answer is to take, or gives an example."""
        wordy = [at for at, word in enumerate(self.words) if word.text.isalpha() and not word.kind]
        if any(self.has(at, "example") for at in [0, *wordy[:2]]) and not self.whole.has("?"):
            return True
        marks = len(wordy) == 1 and self.has(wordy[0], "mark", "marks")
        told = bool(wordy) and self.has(wordy[0], "instruction")
        return marks or (told and all(self.has(at, "form-word") for at in wordy[1:]))


@dataclass(eq=False)
class Stretch:
    """Some words that stand together in a sentence."""

    sentence: Sentence
    start: int
    stop: int

    @property
    def places(self) -> range:
        return range(self.start, self.stop)

    @property
    def words(self) -> Words:
        return self.sentence.words[self.start : self.stop]

    @property
    def span(self) -> Span:
        """Where it is in the text."""
        return self.sentence.words[self.start].span[0], self.sentence.words[self.stop - 1].span[1]

    @property
    def before(self) -> "Stretch":
        """The sentence up to here."""
        return Stretch(self.sentence, 0, self.start)

    def has(self, *symbols: str, back: int = 0) -> bool:
        """Whether one of these symbols is in it, or in so many words before it."""
        return any(self.sentence.has(at, *symbols) for at in range(max(self.start - back, 0), self.stop))

    def opens(self, *symbols: str) -> bool:
        """Whether it starts with one of these symbols."""
        return self.sentence.has(self.start, *symbols)

    def follows(self, *symbols: str) -> bool:
        """Whether one of these symbols ends where it starts."""
        return any(self.start in self.sentence.ends(at, *symbols) for at in self.before.places[-3:])

    def phrases(self, rule: str = "fact") -> list["Phrase"]:
        """The phrases that leave fewest words unexplained, and of those, the ones that take in the most words."""
        sentence = self.sentence
        best: dict[int, tuple[int, list[Phrase]]] = {self.stop: (0, [])}
        for at in reversed(self.places):
            idioms = [end for end in sentence.ends(at, "harmless") if at + 1 < end <= self.stop]
            costs = {at + 1: _WORD_COST + _WEIGHTY_COST * sentence.is_weighty(at)}
            costs |= {end: _WORD_COST * (end - at) for end in idioms}
            options = [(cost + best[end][0], best[end][1]) for end, cost in costs.items()]
            for phrase in sentence.matches(rule, at, self.stop):
                if not (phrase.names[:1] == ["take"] and phrase.follows("from", "among")):  # That is what there is.
                    options.append((1 + best[phrase.stop][0], [phrase, *best[phrase.stop][1]]))
            best[at] = min(options, key=lambda option: option[0])
        return best[self.start][1]


@dataclass(eq=False)
class Phrase(Stretch):
    """Some words of a sentence, and what they state."""

    facts: Facts

    @property
    def names(self) -> list[str]:
        """The names of its facts."""
        return [fact.name for fact in self.facts]

    @property
    def stock(self) -> tuple[Entry, ...]:
        """What it says that there is."""
        return next(iter(self.values("stock")), ())

    def states(self, *names: str) -> bool:
        """Whether it has a fact with one of these names."""
        return any(fact.name in names for fact in self.facts)

    def values(self, *names: str) -> list[Any]:
        """The values of its facts with these names."""
        return [fact.value for fact in self.facts if fact.name in names]


def sentences(words: Words) -> list[Sentence]:
    """The words, cut after each full stop or question mark, less any bracket or quotation mark that closes there."""
    found: list[list[Word]] = []
    for word in words:
        ended = not found or found[-1][-1].text in ".?!"
        if not ended:
            found[-1].append(word)
        elif word.text not in '.?!)"':
            found.append([word])
    return list(map(Sentence, found))


def with_whole_names(words: Words) -> Words:
    """The words, with S1 made into one. So is a pair with capitals that starts with a title, or comes again."""
    names = [word.typed if word.typed.istitle() and word.text not in lexicon("story_words") else "" for word in words]
    pairs, joined = Counter(pair for pair in pairwise(names) if min(map(len, pair)) > 1), list(words[:1])
    for word in words[1:]:
        last = joined[-1]
        numbered = last.span[1] == word.span[0] and re.fullmatch(r"[A-Z]\d", last.typed + word.typed)
        if numbered or pairs[last.typed, word.typed] >= (1 if last.typed.endswith(".") else 2):
            text = last.text + word.text
            joined[-1] = Word(text, (last.span[0], word.span[1]), text.title())
        else:
            joined.append(word)
    return joined
