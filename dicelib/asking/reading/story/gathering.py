"""Gathering the story of a printed question from all of its regions."""

from collections.abc import Sequence
from contextlib import suppress

from dicelib.asking.reading.refusals import UnclearQuestion
from dicelib.asking.reading.story.accounting import places_of, vocabulary_of
from dicelib.asking.reading.story.facts import BAG, DETAILS, THE, Entry, Mention, Story, Take, Words, cues_in, listed_in
from dicelib.asking.reading.story.phrases import facts, mention
from dicelib.asking.reading.story.regions import Region, merged
from dicelib.asking.reading.story.sentences import Phrase
from dicelib.asking.reading.story.telling import Place, Teller
from dicelib.text.errors import DiceError


def story_of(regions: Sequence[Region], words: Words) -> Story:
    """The story, with those pieces of it inside the question that agree with it. The others are left to the subject."""
    offered = [(region, region.runs, region.hints) for region in regions if region.role != "story"]
    for region, _, _ in offered:
        region.runs, region.hints = [], []
    teller = _told(regions)
    for region, runs, _ in offered:
        for run in runs:
            if _is_aside(merged(run), region, teller.story):
                teller = _with_run(regions, region, run) or teller
    for region, _, hints in offered:
        region.hints = [hint for hint in hints if _helps(hint, teller.story, regions)][:1]
        teller = _told(regions) if region.hints else teller
    teller.story.cues = cues_in(words)
    _supply(teller)
    return teller.story


def _with_run(regions: Sequence[Region], region: Region, run: list[Phrase]) -> Teller | None:
    """The story with as much of a run as agrees with it."""
    for length in range(len(run), 0, -1):
        region.runs.append(run[:length])
        with suppress(DiceError):
            return _told(regions)
        region.runs.pop()
    return None


def _told(regions: Sequence[Region]) -> Teller:
    teller = Teller(Story())
    for region in regions:
        for phrase in sorted(region.told + region.hints, key=lambda phrase: phrase.start):
            try:
                teller.tell(phrase.facts, _place(phrase, region))
            except DiceError as error:
                raise UnclearQuestion(str(error), spans=[phrase.span]) from None
    return teller


def _place(phrase: Phrase, region: Region) -> Place:
    sentence, previous = phrase.sentence, "".join(word.text for word in phrase.before.words[-1:])
    lead = next((word.text for word in phrase.words[:3] if word.text in ("from", "then", "and", "into")), previous)
    return Place(
        sentence,
        lead="from" if phrase.has("from") and phrase.states("take") and lead != "then" else lead,
        restating=region.role != "story",
        pronoun="" if phrase.states("mention") else _pronoun(phrase, region),
        actor=next((each.who for each in phrase.values("mention")), previous * phrase.follows("NAME", "PERSON")),
        plural=phrase.has("says-several-devices") and not phrase.has("says-each"),
        puts=phrase.has("puts", back=1) and previous != "the",
        strays=any(sentence.has(at, "OPEN") for at in set(region.places) - places_of(region.told)),
        then=phrase.has("then", back=3),
        also=phrase.before.has("as-well"),
    )


def _pronoun(phrase: Phrase, region: Region) -> str:
    """The pronoun that comes soon after the last mention, or after the start of the sentence."""
    mentions = [other.stop for other in region.told if other.stop <= phrase.start and other.states("mention")]
    leading = phrase.sentence.words[max(mentions, default=0) : phrase.start + 1]
    return next((word.text for word in leading[:3] if word.text in listed_in("refers-back")), "")


def _is_aside(run: Phrase, region: Region, story: Story) -> bool:
    """“On the red die” and “from the second bag” belong to the subject, and “when the die is thrown” to the story."""
    match run.facts:
        case [("take", take)]:
            return not story.takings and (region.role == "subject" or not take.entries)
        case _ if run.states("times") and story.states("until"):  # “That it is tossed 3 times” is about the wait.
            return False
        case [("throws", _)]:
            return bool(story.game or (region.has("yahtzee") and not story.devices))
        case [("mention", mentioned), *_] if not run.states(*DETAILS - {"sides", "thrown"}):
            in_bag = run.opens("in") and mentioned.noun in {bag.noun for bag in story.bags}
            if in_bag and story.takings and region.role == "subject":  # What is still there is not what was drawn.
                return False
            return not _picks_out(mentioned, run, story)
    return True


def _picks_out(mentioned: Mention, run: Phrase, story: Story) -> bool:
    """Whether a mention is of only some of the things that the story has."""
    vague = mentioned.which == THE and not mentioned.label
    if mentioned.kind == BAG:
        return len(story.bags) > 1 and not (vague and story.picked)
    if sum(holder.many or 2 for holder in story.devices) < 2:
        return False
    if mentioned.counted:
        return mentioned.counted == 1 and bool(story.of_kind(mentioned.kind))
    return not vague or run.opens("on", "of", "from", "for", "that", "and")


def _helps(hint: Phrase, story: Story, regions: Sequence[Region]) -> bool:
    """Whether “two dice” or “3 balls drawn”, in the subject, says something that the story left out."""
    match hint.facts[0].value, story.devices:
        case Mention(), []:
            return not story.bags
        case Mention(counted=counted), [only]:
            return counted > 1 and not (story.bags or only.thrown or only.times or only.count > 1)
        case Take(), _ if story.takings:
            return bool(story.takings[-1].target)
        case Take(many, "", entries), [] if many > 1 and not story.arranged:
            kinds, _ = vocabulary_of([phrase for region in regions for phrase in region.told])
            kinds |= listed_in("colour-word", "card-word")
            return not any(entry.words[1:] or entry.many or entry.name[0] in kinds for entry in entries)
    return False


def _supply(teller: Teller) -> None:
    """“Heads” means that there is a coin, “rolling” a die, and “a card is drawn” a pack."""
    story, cues = teller.story, teller.story.cues
    if "yahtzee" in cues and not (story.devices or story.game):
        teller.tell(facts(game="yahtzee"), Place())
    if story.game or story.bags:
        return
    if entries := _first_take_as_stock(story):
        del story.takings[0]
        teller.tell(facts(stock=entries), Place())
    if story.bags or (story.devices and not ("cards" in cues and story.takings)):
        return
    if cues.keys() & {"cards", "card-names"}:
        teller.tell(mention(kind=BAG, which=THE, noun="pack", pack=True), Place())
    elif "coin-faces" in cues:
        teller.tell(mention(kind="coin", many=1), Place())
    elif cues.keys() >= {"rolling", "again-and-again"} and not story.holders:
        teller.tell(mention(kind="die", many=1), Place())


def _first_take_as_stock(story: Story) -> tuple[Entry, ...]:
    """With no bag, “a committee has 5 men and 3 women” or “a team has 6 members” says what there is."""
    match takes := [taking.take for taking in story.takings]:
        case [first, *_] if len(first.entries) > 1:
            return first.entries
        case [first, second, *_] if first.many > second.many and not any(take.which for take in takes):
            noun = first.entries[0].words if first.entries else ("items",)
            return () if story.devices or "cards" in story.cues else (Entry(first.many, noun),)
    return ()
