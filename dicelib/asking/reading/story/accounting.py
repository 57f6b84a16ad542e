"""Accounting for the words of a story that are in no phrase."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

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
    news: list[Phrase] = field(default_factory=list)  # the phrases so far, less those that add nothing

    def note(self, phrase: Phrase) -> None:
        starts = phrase.facts and not (self.news or phrase.has("of-people"))  # “Her room” may be only a setting.
        if starts or set(phrase.names) - {"mention", "owning"}:
            self.news.append(phrase)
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
    sentence, covered = part.sentence, places_of(used) - _kinds_passed_over(used, progress)
    left = [at for at in set(part.places) - covered if _starts_rule(sentence, at, used)]
    formal = {phrase.start for phrase in used if not phrase.facts}  # “On the floor” leaves “lands” to be explained.
    for at in part.places:
        ends = set(sentence.ends(at, *listed_in("idiom-classes"))) - {at + 1}
        covered.update(*(range(at, end) for end in ends if end - 1 not in formal))
    for clause in _clauses(part, covered):
        news = [phrase for phrase in used if phrase in progress.news and phrase.start in clause.places]
        left += _unread(clause, news, covered, progress, _is_about_it(part, progress))
    return [] if _says_it_is_fair(part, left) else sorted(set(left))


def _kinds_passed_over(used: Sequence[Phrase], progress: Progress) -> set[int]:
    """“A quiz team” says nothing of who is in it, but among boys and girls, “an all-girl team” does."""
    unused = progress.kinds - {word for entry in drawn_in(used) for word in entry.name}
    teams = [phrase for phrase in used if phrase.states("take") and not phrase.stock]
    return {at for at in places_of(teams) if singular(teams[0].sentence.words[at].text) in unused}


def _says_it_is_fair(part: Stretch, left: list[int]) -> bool:
    fair = part.has("says-equal-chances") and not part.sentence.whole.has("not")
    return fair and all(part.sentence.has(at, "fairness") for at in left)


def _clauses(part: Stretch, covered: set[int]) -> list[Stretch]:
    """Some words, cut at each link that is in no phrase. An opening such as “at the fair” goes with what follows."""
    cuts = [at for at in part.places[1:] if at not in covered and part.sentence.has(at, "clause-link", ",")]
    cuts = cuts[1:] if part.opens("place-or-purpose") else cuts
    return [Stretch(part.sentence, *ends) for ends in pairwise([part.start, *cuts, part.stop])]


def _unread(clause: Stretch, news: list[Phrase], covered: set[int], progress: Progress, about_it: bool) -> set[int]:
    """A clause that adds nothing to the story must be known to be idle, as shuffling is, however plain its words."""
    sentence, free = clause.sentence, set(clause.places) - covered
    restricts = progress.counting and clause.start > 0 and clause.opens("restricts")  # “if the teacher sits”
    strict = restricts or (about_it and not (news or clause.has("idle")))
    scenery = set(_scenery(clause, news, covered)) if about_it else free
    content = {end - 1 for at in free if strict for end, _ in sentence.chart.match("content", at)}
    return {at for at in free if at in content or _matters(sentence, at, scenery, progress)}


def _matters(sentence: Sentence, at: int, scenery: set[int], progress: Progress) -> bool:
    text = sentence.words[at].text
    in_a_count = progress.counting and sentence.has(at, "first", "make-up")
    if sentence.is_weighty(at) or singular(text) in progress.kinds or in_a_count:
        return True
    known = at + 1 in sentence.ends(at, "harmless", "NAME", *listed_in("closed-classes"))
    return text.isalpha() and not (known or singular(text) in progress.nouns or at in scenery)


def _starts_rule(sentence: Sentence, at: int, used: Sequence[Phrase]) -> bool:
    """Whether a name starts a rule about that person, as in “Sam must be chosen” and “Ann sits first”."""
    if not (sentence.has(at, "NAME") and sentence.chart.match("said-of-person", at + 1)):
        return False
    later = [phrase for phrase in used if phrase.start > at]
    return not drawn_in(later) and not any(phrase.states("mention", *DETAILS) for phrase in later)


def _is_about_it(part: Stretch, progress: Progress) -> bool:
    """Whether some words may be about the experiment. Once the telling of it has begun, any may."""
    of_people = progress.counting and listed_in("person") & (progress.nouns | progress.kinds)
    named = any(singular(word.text) in progress.nouns for word in part.words) or (of_people and part.has("the", "NAME"))
    return bool(progress.news or named or part.has("label-noun", "side", "throw-noun"))


def _scenery(clause: Stretch, news: Sequence[Phrase], covered: set[int]) -> Iterator[int]:
    """The words that only name who acts, or where or why, as in “a waiter”, “at the fair” and “to judge a quiz”."""
    sentence, inside, acted = clause.sentence, False, False
    leaning = {phrase.start - 1 for phrase in news if phrase.opens("DEVICE", "pack")}  # “a magic die”
    stated = {name for phrase in news for name in phrase.names}
    shapeless = stated & {"rearranged", "shape"} == {"rearranged"}  # In “arranged on a hoop”, the place is the shape.
    openers = ["before-noun"] * bool(news and not shapeless) + ["to"] * ("take" in stated)
    for at in clause.places:
        if inside and at not in leaning and not sentence.words[at].text.endswith("ly"):
            yield at
        acted |= at in covered or sentence.has(at, "idle", "with", "takes")
        holding = ["of"] * sentence.has(at - 1, "CONTAINER", "SELECTION")  # “a box of chocolates”
        if at in covered:
            inside = False
        elif sentence.has(at, "a", "the"):
            inside |= not acted
        elif sentence.has(at, "function"):
            inside = sentence.has(at, *openers, *holding)
