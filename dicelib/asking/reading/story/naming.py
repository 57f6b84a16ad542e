"""The words that a story gives its question to use: for people, prizes, successes and the events that it names."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations

from dicelib.asking import events as ev
from dicelib.asking import experiments as ex
from dicelib.asking.reading.scene import Scene
from dicelib.asking.reading.story.facts import Story, listed_in, senses_for
from dicelib.asking.reading.story.phrases import AsRolled
from dicelib.asking.reading.story.regions import Region
from dicelib.asking.reading.story.throws import added
from dicelib.asking.reading.subject.quantities import total_score
from dicelib.asking.reading.subject.sense import join, showing
from dicelib.asking.reading.subjects import Question, meanings, only_event, outcome
from dicelib.asking.vocabulary import Sense, english
from dicelib.text.errors import DiceError

_WORDS = english("nouns")["prizes"]


def people_in(regions: Sequence[Region]) -> list[str]:
    """The names of people. The first word of a story has its capital anyway, so it needs a verb or “and” after it."""
    names = []
    for region in regions:
        sentence = region.sentence
        doubtful = region.role == "story" and not sentence.has(1, *listed_in("after-a-name"))
        for at in region.places:
            if sentence.has(at, "NAME") and not sentence.has(at, "card-word") and not (at == 0 and doubtful):
                names.append(sentence.words[at].text)
    return list(dict.fromkeys(names))


def with_names(scene: Scene, story: Story, regions: Sequence[Region]) -> Scene:
    """The scene, with all of these words."""
    people = people_in(regions)
    scene = _with(scene, senses_for(_only_actor(scene, story, people), "filler"))
    senses = _prizes(scene, story) + _successes(scene, story)
    for region in (region for region in regions if region.role in ("name", "win")):
        for part in meanings("printed-subject", region.words, scene, region.skips):
            if region.role == "name":
                senses += senses_for([region.name], "EVENT" if isinstance(part, ev.Event) else "QUANTITY", part)
            elif isinstance(part, ev.Event):
                senses += _winning(part, {region.name, "", *people} if len(people) == 1 else {region.name}, story)
    return _with(scene, senses)


def _with(scene: Scene, senses: list[Sense]) -> Scene:
    return replace(scene, senses=(*scene.senses, *senses)) if senses else scene


def _only_actor(scene: Scene, story: Story, people: list[str]) -> list[str]:
    """Where one person does it all, their name and “he” or “she” say nothing. Where several do, “they” says nothing."""
    named = {sense.words[0] for sense in scene.senses if sense.symbol == "NAMED"}
    named |= {str(face).lower() for face in scene.faces()}
    doers = {holder.owner for holder in story.devices} | {taking.take.who for taking in story.takings}
    rivals = len(people) > 1 and (doers <= {""} or story.states("name", "win", "prize"))
    names = list(set(people) - named) if len(people) == 1 else []
    if len(doers - {""}) < 2 and not rivals:
        return [*names, "he", "she", "he / she"]
    return [*names, "they"] if named & set(people) else names


def _winning(event: ev.Event, winners: set[str], story: Story) -> list[Sense]:
    won = [f"{who} {verb}" for who in winners for verb in _WORDS["winning"]]
    lost = [f"{who} {verb}" for who in winners for verb in _WORDS["losing"]]
    lost += [f"{story.other_winner} {verb}" for verb in _WORDS["winning"] if story.other_winner]
    return senses_for(won, "EVENT", event) + senses_for(lost, "EVENT", ev.Not(event))


def _successes(scene: Scene, story: Story) -> list[Sense]:
    """The words for a trial that goes well, and for one that does not."""
    pairs: list[tuple[str, ev.Condition, ev.Condition]] = []
    for words, _ in story.clauses["success"]:
        if isinstance(scene.experiment, ex.Repeat):
            event = only_event(words, Scene(scene.experiment.each, True))
            pairs.append(("ROUND", ev.Where(event), ev.Where(ev.Not(event))))
        else:
            pairs += [("FACE", sort, ev.NotA(sort)) for sort in meanings("success", words, scene)]
    senses = [senses_for(_WORDS["success"], symbol, good) for symbol, good, _ in pairs]
    return sum(senses + [senses_for(_WORDS["failure"], symbol, bad) for symbol, _, bad in pairs], [])


def _prizes(scene: Scene, story: Story) -> list[Sense]:
    """The words for what is won, for what is gained after the stake, and for winning."""
    if not story.states("prize", "prize_each"):
        return []
    stake, senses = story.stake or 0, senses_for(_WORDS["filler"], "filler")
    if story.states("prize_each"):
        gross = _for_each(scene, story)
        net = ev.Arithmetic(gross, "−", ev.Constant(stake)) if stake else gross
    else:
        gross = prize = _for_events(scene, story)
        net = replace(prize, stake=stake)
        won = [event for event, amount in prize.cases if isinstance(amount, ev.Constant) and amount.value > stake]
        if len(won) == len(prize.cases) and not story.states("otherwise"):
            senses += senses_for(_WORDS["winning"], "EVENT", join("or", won))
    senses += senses_for(_WORDS["net"] + _WORDS["either"], "QUANTITY", net)
    return senses + senses_for(_WORDS["either"], "QUANTITY", gross)


def _for_each(scene: Scene, story: Story) -> ev.Quantity:
    if story.states("prize", "otherwise"):
        raise DiceError("Give the prizes all for events, or all for each of something.")
    paid = [(meanings("kinds", words, scene)[0], prize) for words, prize in story.clauses["prize_each"]]
    return added([ev.Arithmetic(showing(scene, sort), "×", _amount(scene, prize)) for sort, prize in paid])


def _for_events(scene: Scene, story: Story) -> ev.Prize:
    paid = tuple((only_event(words, scene), _amount(scene, prize)) for words, prize in story.clauses["prize"])
    for (one, _), (other, _) in combinations(paid, 2):
        if outcome(Question(scene.experiment, ev.Query(ev.And((one, other))))):
            raise DiceError("Two of the prizes can be won at once. Say which is paid then.")
    return ev.Prize(paid, _amount(scene, story.otherwise or 0))


def _amount(scene: Scene, prize: ev.Number | AsRolled) -> ev.Quantity:
    if not isinstance(prize, AsRolled):
        return ev.Constant(prize)
    named = _with(scene, senses_for(_WORDS["roll"], "QUANTITY", total_score(scene)))
    quantity, *others = meanings("quantity", prize.clause, named)
    if others:
        raise DiceError("Say what the prize is, as in “you win $3”.")
    return ev.Arithmetic(quantity, "×", ev.Constant(-1)) if prize.sign < 0 else quantity
