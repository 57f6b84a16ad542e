"""Dividing a printed question into its story, its conditions, its opening words and its subject."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import chain

from dicelib.asking import events as ev
from dicelib.asking.reading.refusals import UnclearQuestion
from dicelib.asking.reading.story.accounting import Progress, drawn_in, leftovers, places_of, vocabulary_of
from dicelib.asking.reading.story.facts import BAG, DETAILS, Words, cues_in, listed_in
from dicelib.asking.reading.story.sentences import Phrase, Sentence, Stretch, sentences

Run = list[Phrase]  # a piece of story inside the question


@dataclass(eq=False)
class Opening(Stretch):
    """The words that say what is wanted."""

    wanted: ev.Query

    @property
    def outright(self) -> bool:
        """Whether it asks, as “what is” and “find” do."""
        return self.opens("request-word")


@dataclass(eq=False)
class Region(Stretch):
    """Some words of a sentence: story, or else an event or a quantity with pieces of story among its words."""

    role: str = "story"  # or "subject", "given", "name", "win", or "statement" for a condition with no “if”
    runs: list[Run] = field(default_factory=list)
    hints: list[Phrase] = field(default_factory=list)  # story that is also part of the subject, as “two dice” may be
    leftovers: list[int] = field(default_factory=list)  # the words that kept it from being story
    name: str = ""  # that it defines, or of the winner

    @property
    def told(self) -> list[Phrase]:
        return list(chain(*self.runs))

    @property
    def is_condition(self) -> bool:
        """Whether it is a condition, and not all story as “if she tosses ten coins” is."""
        return self.role in ("given", "statement") and len(places_of([*map(merged, self.runs)])) < len(self.places)

    @property
    def skips(self) -> list[tuple[int, int]]:
        """What the subject may pass over: each run of story, with a comma before it and a bracket or “and” after."""
        skips = []
        for run in self.runs:
            starts = [run[0].start, run[0].start - 1] if run[0].follows(",") else [run[0].start]
            ends = [phrase.stop for phrase in run]
            while more := self.sentence.ends(ends[-1], "ends-aside", ","):
                ends.append(max(more))
            skips += [(start, end) for start in starts for end in ends if self.start <= start and end <= self.stop]
        return [(start - self.start, end - self.start) for start, end in skips]


def merged(run: Run) -> Phrase:
    """Some phrases as one, with the words between them."""
    return Phrase(run[0].sentence, run[0].start, run[-1].stop, tuple(fact for phrase in run for fact in phrase.facts))


def regions_of(words: Words) -> tuple[list[Region], Opening | None]:
    """The text in its regions, and the words that say what is wanted."""
    told = list(_told(words))
    opening = _only_opening([opening for sentence in told for opening in _openings(sentence)])
    counting = bool(opening and opening.wanted.asks == ev.COUNT)
    parts = [opening.before if opening and each is opening.sentence else each.whole for each in told]
    progress = Progress(
        *vocabulary_of([phrase for part in parts for phrase in (part.sentence.whole if counting else part).phrases()]),
        counting,
    )
    regions: list[Region] = []
    for part in parts:
        regions += _story_regions(part, progress)
        if opening and part.sentence is opening.sentence:
            regions += _asked_regions(opening, progress)
    return regions, opening


def _told(words: Words) -> Iterator[Sentence]:
    """The sentences, less instructions and what is only true of the usual pack.

    After a draw, “There are 4 aces” may be about what was drawn, unless it speaks of the pack or fewer were drawn.
    """
    has_pack, drawn = "pack" in cues_in(words), 0
    for sentence in sentences(words):
        fewest = min((word.value for word in sentence.words if word.kind == "NUMBER"), default=1)
        may_describe = has_pack and (drawn < fewest or sentence.whole.has("says-pack-in-general"))
        if not (sentence.is_instruction() or (may_describe and sentence.chart.match("about-pack", 0))):
            yield sentence
            drawn += sum(take.many for phrase in sentence.whole.phrases() for take in phrase.values("take"))


def _openings(sentence: Sentence) -> Iterator[Opening]:
    stop = 0
    for at in sentence.whole.places:
        if at >= stop and not sentence.has(at, "filler") and (found := sentence.chart.match("printed-opening", at)):
            stop, wanted = max(found, key=lambda match: match[0])
            yield Opening(sentence, at, stop, wanted)


def _only_opening(found: Sequence[Opening]) -> Opening | None:
    """With none that asks outright, “the probability of a 6 is” asks, unless the story goes on to say what it is."""
    asked = [opening for opening in found if opening.outright] or [each for each in found if not _is_answered(each)]
    if len(asked) > 1:
        spans = [opening.span for opening in asked]
        raise UnclearQuestion("That is more than one question. Ask them one at a time.", spans=spans)
    for opening in asked:
        requests = [word for word in opening.before.words if word.text in listed_in("request")]
        if requests and not opening.outright:  # “What is the square of the probability”
            span = requests[0].span[0], opening.span[1]
            raise UnclearQuestion("Ask for a probability, a count or a mean by itself.", spans=[span])
    return asked[0] if asked else None


def _is_answered(opening: Opening) -> bool:
    return any(opening.stop - 1 in each.places and each.states(*DETAILS) for each in opening.sentence.whole.phrases())


def _asked_regions(opening: Opening, progress: Progress) -> list[Region]:
    """The subject, and any condition that follows it. A count or a wait has no subject, but goes on with its story."""
    sentence, stop = opening.sentence, opening.sentence.whole.stop
    if progress.counting or opening.wanted.subject == ev.Length():
        return _story_regions(Stretch(sentence, opening.stop, stop), progress, asking=True)
    whole = _clause(sentence, opening.stop, stop, "subject")
    if not opening.outright and [word.text for word in whole.words[-1:]] == ["is"]:  # “The probability of a 6 is”
        whole = _clause(sentence, whole.start, whole.stop - 1, "subject")
    texts = [word.text for word in whole.words]
    if texts[:1] == ["("] and texts[-1] == ")" and texts.count("(") == 1:
        whole = _clause(sentence, whole.start + 1, whole.stop - 1, "subject")
    return _cut_at_condition(whole)


def _cut_at_condition(whole: Region) -> list[Region]:
    """“When” brings in a condition too, unless something is then thrown or drawn."""
    sentence = whole.sentence
    in_story = places_of([run for run in map(merged, whole.runs) if run.names != ["mention"]])
    for at in whole.places[1:]:
        acts = Stretch(sentence, at, whole.stop).has("thrown", "taken", "throws", "takes")
        if at not in in_story and (ends := sentence.ends(at, "given") + sentence.ends(at, "when") * (not acts)):
            return [_clause(sentence, whole.start, at, "subject"), _clause(sentence, max(ends), whole.stop, "given")]
    return [whole]


def _clause(sentence: Sentence, start: int, stop: int, role: str, name: str = "") -> Region:
    """Words that are to be read as a subject, with the pieces of story that stand among them."""
    while start < stop and sentence.has(stop - 1, *".,?!;:", "then", *'"' * (role in ("name", "win"))):
        stop -= 1
    while start < stop and sentence.has(start, *",:"):
        start += 1
    region, at = Region(sentence, start, stop, role, name=name), start
    while at < stop:
        if asides := sentence.matches("aside", at, stop):
            region.runs.append(_run_from(asides[0], stop))
            at = region.runs[-1][-1].stop
        else:
            region.hints += sentence.matches("hint", at, stop)[:1]
            at += 1
    return region


def _run_from(first: Phrase, stop: int) -> Run:
    """A piece of story inside a question, with the phrases that carry it on."""
    sentence, run, at = first.sentence, [first], first.stop
    while at < stop:
        following = sentence.matches("fact", at, stop)
        # In “a hand from a pack has two aces”, it is the hand that has them.
        main_verb = sentence.has(at, "main-verb") and sentence.words[at - 1].text not in ("that", "which", "each")
        if following and _carries_on(following[0], first):
            run, at = [*run, following[0]], following[0].stop
        elif ends := sentence.ends(at, "joins-story", ",") + sentence.ends(at, "has") * (not main_verb):
            at = max(ends)
        else:
            break
    return run


def _carries_on(phrase: Phrase, first: Phrase) -> bool:
    if phrase.states("take") and not first.opens("when"):  # “When from a bag of ..., two balls are drawn”
        return False
    return phrase.follows("has", ":") or all(entry.part for entry in phrase.stock)


def _story_regions(part: Stretch, progress: Progress, asking: bool = False) -> list[Region]:
    """Some words as story. From the first that the story cannot account for, they may be a condition."""
    sentence, used = part.sentence, []
    for phrase in part.phrases():
        if _is_story(phrase, progress, asking):
            used.append(phrase)
            progress.note(phrase)
    if not (left := leftovers(part, used, progress)):
        return [Region(sentence, part.start, part.stop, runs=[used]), *_definitions(used)]
    cut, start = _start_of_condition(Stretch(sentence, part.start, left[0]), used, asking)
    brought_in = Stretch(sentence, part.start, start).has("given", "supposing")
    condition = _clause(sentence, start, part.stop, "given" if brought_in else "statement")
    condition.leftovers = left
    return [Region(sentence, part.start, cut, runs=[[phrase for phrase in used if phrase.stop <= cut]]), condition]


def _is_story(phrase: Phrase, progress: Progress, asking: bool) -> bool:
    """Whether a phrase such as “a red ball” says what there is and what is done, and not what comes of it."""
    supposed = phrase.before.has("supposing")
    if supposed and progress.drawn and phrase.states("labels"):
        return not (phrase.has("shows", back=1) or phrase.has("or"))
    if not phrase.stock or phrase.states("take"):
        drawn = {entry.words[0] for entry in drawn_in([phrase])}
        return not (progress.branched and drawn & (progress.kinds | listed_in("colour-word")))
    if _is_result(phrase, progress):
        return False
    return phrase.before.has("CONTAINER", "pack", "spinner") or not _is_too_late(phrase, progress, supposed, asking)


def _is_result(phrase: Phrase, progress: Progress) -> bool:
    """Whether a list that nothing “has” is what shows, as in “a red ball” and “they are 2 reds and a blue”."""
    if phrase.follows("has", ":"):
        return False
    lone = len(phrase.stock) == 1
    shown = phrase.follows("is", "lands") and not phrase.follows("in", "on")
    after_draw = progress.drawn and not isinstance(phrase.stock[0].many, Fraction)
    return (lone and phrase.opens("a")) or (shown and (lone or after_draw))


def _is_too_late(phrase: Phrase, progress: Progress, supposed: bool, asking: bool) -> bool:
    """Whether a list that is not said to be in anything comes too late to say what there is."""
    part = phrase.stock[0].part
    if not progress.drawn:
        return supposed and part and progress.stocked
    in_general = phrase.before.has("there") and not (asking or phrase.has("says-of-them"))
    return supposed or part or (progress.stocked and not in_general)


def _start_of_condition(before: Stretch, used: Sequence[Phrase], asking: bool) -> tuple[int, int]:
    """Where the story stops and the condition starts, in the words `before` the first that is left over.

    That is at the last mark after the story: at one such as “if” or “given that”, or failing that, at “and” or “with”.
    """
    sentence, inside = before.sentence, {at for phrase in used for at in phrase.places[1:]}
    free = [at for at in before.places if at not in inside]
    marks = [(at, end) for at in free for end in sentence.ends(at, "condition-mark")]
    rules = [at for at, _ in marks if asking and sentence.has(at, "rule-mark")]
    told = _end_of_story(before, used, max(rules, default=before.stop))
    return max(
        (mark for mark in marks if mark[1] >= told),
        key=lambda mark: (not sentence.has(mark[0], "weak-mark"), mark[1], -mark[0]),
        default=(told, told),
    )


def _end_of_story(before: Stretch, used: Sequence[Phrase], rule: int) -> int:
    """After the “if” of a count, which is at `rule`, “sit” and “one of those chosen” belong to the condition."""
    end = before.start
    for phrase in used:
        in_rule = phrase.start > rule and (phrase.states("take", "arranged") or len(phrase.stock) == 1)
        if phrase.stop <= before.stop and not in_rule and not _could_be_subject(phrase):
            end = phrase.stop
    return end


def _could_be_subject(phrase: Phrase) -> bool:
    """“The red die”, “the first card drawn” and “you have rolled a 4” may be where a condition starts."""
    match phrase.facts:
        case [("thrown", _)]:
            return phrase.follows("have-done") and not phrase.opens("been")
        case [("mention", mention)]:
            return mention.kind != BAG and mention.counted < 2
        case [("take", _), *_]:
            verb = phrase.sentence.words[phrase.stop - 2].text
            return phrase.words[0].text in ("the", "one") and verb not in ("is", "are")
    return phrase.states("owning")


def _definitions(phrases: Sequence[Phrase]) -> Iterator[Region]:
    """What follows “let X be” or “Ann wins if” may have pieces of story in it."""
    for phrase in phrases:
        for role, (words, name) in (fact for fact in phrase.facts if fact.name in ("name", "win")):
            start = phrase.sentence.words.index(words[0])
            yield _clause(phrase.sentence, start, start + len(words), role, (name or "").lower())
