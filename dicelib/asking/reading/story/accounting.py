"""Accounting for the words of a story that are in no phrase."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from dicelib.asking.reading.scene import singular
from dicelib.asking.reading.story.facts import DETAILS, Entry, listed_in
from dicelib.asking.reading.story.sentences import Phrase, Sentence, Stretch


@dataclass
class Progress:
    """The story's own words, and how far it has got. That decides whether “2 red balls” were there, or were drawn."""

    kinds: set[str]  # that tell its things apart
    nouns: set[str]  # for any of its things
    counting: bool = False  # the question is “in how many ways”
    stocked: bool = False
    drawn: bool = False
    branched: bool = False  # a throw has chosen the bag

    def note(self, phrase: Phrase) -> None:
        self.stocked |= phrase.states("stock", "pack")
        self.drawn |= phrase.states("take", "thrown")
        self.branched |= phrase.states("branch")


def vocabulary_of(phrases: Sequence[Phrase]) -> tuple[set[str], set[str]]:
    """The words that a story uses for its kinds of thing, and those that it uses for all of them."""
    entries = [entry for phrase in phrases for entry in phrase.stock]
    heads = Counter(entry.name[-1] for entry in entries if not entry.part)
    kinds: set[str] = set()
    shared = {head for head in heads if heads[head] > 1}
    for phrase in phrases:
        for entry in phrase.stock:
            contrasted = len(entry.words) > 1 or len(phrase.stock) > 1
            kinds.update(entry.name if entry.part else entry.name[:contrasted])
            shared.update(entry.name[1:] if len(entry.words) > 2 else ())
    entries += drawn_in(phrases)
    return kinds - shared, {word for entry in entries for word in entry.name} - (kinds - shared)


def drawn_in(phrases: Sequence[Phrase]) -> list[Entry]:
    """What some phrases say is drawn."""
    return [entry for phrase in phrases for take in phrase.values("take") for entry in take.entries]


def places_of(stretches: Sequence[Stretch]) -> set[int]:
    return {at for stretch in stretches for at in stretch.places}


def leftovers(part: Stretch, used: Sequence[Phrase], progress: Progress) -> list[int]:
    """The words that are neither used, nor known to carry no mathematics, nor the names of people or things."""
    sentence, covered = part.sentence, places_of(used)
    rules = [at for at in part.places if at not in covered and _starts_rule(sentence, at, used)]
    for at in part.places:
        covered.update(*(range(at, end) for end in sentence.ends(at, *listed_in("idiom-classes")) if end > at + 1))
    scenery = set(_scenery(part, used, covered, progress) if _is_about_it(part, used, progress) else part.places)
    left = rules + [at for at in part.places if at not in covered and _matters(sentence, at, scenery, progress)]
    fair = part.has("says-equal-chances") and not sentence.whole.has("not")
    return [] if fair and all(sentence.has(at, "fairness") for at in left) else sorted(set(left))


def _matters(sentence: Sentence, at: int, scenery: set[int], progress: Progress) -> bool:
    text = sentence.words[at].text
    if sentence.is_weighty(at) or singular(text) in progress.kinds or (progress.counting and text == "first"):
        return True
    known = at + 1 in sentence.ends(at, "harmless", "NAME", *listed_in("closed-classes"))
    return text.isalpha() and not (known or singular(text) in progress.nouns or at in scenery)


def _starts_rule(sentence: Sentence, at: int, used: Sequence[Phrase]) -> bool:
    """Whether a name starts a rule about that person, as in “Sam must be chosen” and “Ann sits first”."""
    if not (sentence.has(at, "NAME") and sentence.chart.match("said-of-person", at + 1)):
        return False
    later = [phrase for phrase in used if phrase.start > at]
    return not drawn_in(later) and not any(phrase.states("mention", *DETAILS) for phrase in later)


def _is_about_it(part: Stretch, used: Sequence[Phrase], progress: Progress) -> bool:
    """Whether some words may be about the experiment. Once the telling of it has begun, any may."""
    if used or progress.drawn or progress.stocked or part.has("it", "they", "them", "label-noun", "side", "throw-noun"):
        return True
    return any(singular(word.text) in progress.nouns for word in part.words)


def _scenery(part: Stretch, used: Sequence[Phrase], covered: set[int], progress: Progress) -> Iterator[int]:
    """The words that only name some place, person or purpose, as in “at the fair”, “a waiter” and “for a quiz”."""
    sentence, inside = part.sentence, False
    takes = [phrase.stop for phrase in used if phrase.states("take")]
    attached = {_attached(phrase, progress) for phrase in used}
    for at in part.places:
        word = Stretch(sentence, at, at + 1)
        if inside and at not in attached and not sentence.words[at].text.endswith("ly"):
            yield at
        if at in covered or _says_more(word, takes, progress):
            inside = False
        elif word.opens("a", "the", "to", "before-noun", "function"):
            purpose = takes or sentence.words[at].text != "to"  # “chosen to answer a question”
            inside = word.opens("a", "the", "to", "before-noun") and bool(purpose)


def _attached(phrase: Phrase, progress: Progress) -> int | None:
    """The place of any word that leans on a phrase: “a magic die”, or in a count, “a leader and a team of 3”."""
    if progress.counting and phrase.states("take") and phrase.follows("and") and phrase.opens("a", "NUMBER"):
        return phrase.start - 2
    return phrase.start - 1 if phrase.opens("DEVICE", "pack") else None


def _says_more(word: Stretch, takes: list[int], progress: Progress) -> bool:
    """Whether an article brings in more about the things: “is a semicircle”, or “a team with a goalkeeper”.

    In a count, only a place, a purpose or the chooser can follow the choosing: “a leader is named” is one more choice.
    """
    if progress.counting and progress.drawn and word.start >= max(takes, default=0):
        return word.opens("a", "the") and not word.follows("place-or-purpose", "takes", "auxiliary")
    return word.opens("a") and word.follows("are", "is", *["with"] * bool(takes))
