"""The scene of a story with several bags: one is picked, things are moved between them, or each is drawn from."""

from collections.abc import Sequence
from dataclasses import replace

from dicelib.asking import events as ev
from dicelib.asking import experiments as ex
from dicelib.asking.reading.scene import Scene
from dicelib.asking.reading.story.drawing import Drawing
from dicelib.asking.reading.story.facts import NTH, SETTINGS, Holder, Story, Taking, senses_for
from dicelib.asking.reading.story.throws import throw_scene
from dicelib.asking.reading.subject.sense import join
from dicelib.asking.reading.subjects import Question, only_event, outcome
from dicelib.text.errors import DiceError
from dicelib.text.words import ordinal


class Drawn:
    """One of the bags, with the draw from it and the names that the question may call it by."""

    def __init__(self, story: Story, bag: Holder, takings: Sequence[Taking]) -> None:
        self.drawing = drawing = Drawing(story, bag, takings)
        number, noun, label = story.bags.index(bag) + 1, bag.noun, bag.label
        self.title = f"{noun or 'bag'} {label.upper() or number}"
        if drawing.gone or drawing.by_chances or not drawing.many:
            raise DiceError(f"Say how many are drawn from {self.title}.")
        put_back = bool(story.put_back) and drawing.many > 1
        self.draw = ex.Draw(ex.bag(drawing.stock), drawing.many, put_back, noun=drawing.noun)
        self.names = [f"{noun} {name}" for name in (label, number) if name] + [f"{ordinal(number)} {noun}"]
        self.names += [label] * label.isalpha() + [f"{bag.owner} 's {noun}"] * bool(bag.owner)
        self.names += [noun] * (bool(noun) and [other.noun for other in story.bags].count(noun) == 1)


def bags_scene(story: Story, counting: bool) -> Scene:
    """The scene, where no throw chooses the bag."""
    if story.states("rounds", "arranged", "boxes") or counting:
        raise DiceError("That is more than can be read of a story with several bags.")
    if any(taking.target for taking in story.takings):
        return _transfer(story, *story.takings)
    if not story.picked:
        return _from_several(story)
    if story.picked == "coin" and len(story.bags) != 2:
        raise DiceError("A coin can choose between only two bags.")
    bags = [Drawn(story, bag, story.takings) for bag in story.bags]
    return _after_choice(ex.picked({bag.title: bag.draw for bag in bags}), bags)


def chosen_by_throw(story: Story) -> Scene:
    """“If it is heads, a ball is drawn from bag A, and otherwise from bag B.” Each throw must choose one bag."""
    if not story.devices or story.states("until", *SETTINGS - {"put_back", "decimal", "picked"}):
        raise DiceError("Say what is thrown to choose the bag.")
    thrown, branches = throw_scene(story), story.clauses["branch"]
    events = [only_event(words, thrown) for words, _ in branches if words]
    events += [ev.Not(join("or", events))] if events and not branches[-1].words else []
    just_one = Question(thrown.experiment, ev.Query(ev.Is(ev.HowMany(tuple(events)), ev.OneOf((1,)))))
    chosen = [branch.value for branch in branches]
    if not len(set(chosen) & set(story.bags)) == len(chosen) == len(events) or outcome(just_one) != 1:
        raise DiceError("Say which one bag is used after each throw.")
    bags = _drawn_alike(story, chosen)
    then = tuple((event, bag.draw) for event, bag in zip(events, bags, strict=True))
    return _after_choice(ex.Stages(thrown.experiment, then, bags[0].draw.noun), bags)


def _drawn_alike(story: Story, bags: Sequence[Holder]) -> list[Drawn]:
    if len({taking.take[:2] for taking in story.takings}) != 1 or len(story.takings) > len(bags):
        raise DiceError("Say how many are drawn. It must be the same for each bag.")
    return [Drawn(story, bag, [replace(taking, then=False) for taking in story.takings]) for bag in bags]


def _after_choice(stages: ex.Stages, bags: Sequence[Drawn]) -> Scene:
    senses = bags[0].drawing.senses(tuple(range(stages.first.size + 1, stages.size + 1)))
    for bag, (event, _) in zip(bags, stages.then, strict=True):
        senses += senses_for(bag.names, "SOURCE", event)
    return Scene(stages, True, tuple(senses))


def _transfer(story: Story, moving: Taking, *later: Taking) -> Scene:
    target = moving.target
    source = moving.source or next((bag for bag in story.bags if bag is not target), None)
    if not (later and source and target) or len(story.bags) != 2 or {source, target} != set(story.bags):
        raise DiceError("Say which bag they are moved from and to, and what is drawn afterwards.")
    if any(taking.target or taking.source not in (None, target) for taking in later):
        raise DiceError("Only one move from one bag to another can be followed, with a draw from the second.")
    first, second = Drawn(story, source, [moving]), Drawn(story, target, list(map(_by_itself, later)))
    places = tuple(range(1, first.draw.n + second.draw.n + 1))
    moved, drawn = places[: first.draw.n], places[first.draw.n :]
    senses = first.drawing.senses(places) + senses_for(["transferred", "moved", *first.names], "NAMED", moved)
    senses += senses_for(second.names, "NAMED", drawn)
    return Scene(ex.transfer(first.draw, second.draw), True, tuple(senses), focus=drawn)


def _by_itself(taking: Taking) -> Taking:
    """After a move, “a second ball” is the first from its own bag."""
    first = replace(taking, take=taking.take._replace(many=1, which=""), then=False)
    return first if taking.take.which == NTH else taking


def _from_several(story: Story) -> Scene:
    each = story.states("from_each")
    if not story.takings or not (each or all(taking.source in story.bags for taking in story.takings)):
        raise DiceError("Say which bag each is drawn from.")
    bags = [Drawn(story, bag, takings) for bag in story.bags if (takings := _takings_from(story, bag))]
    parts = tuple(replace(bag.draw, noun=bags[0].draw.noun) for bag in bags)
    several = ex.Several(parts, parts[0].noun, tuple(bag.title for bag in bags))
    senses = bags[0].drawing.senses(tuple(range(1, several.size + 1)))
    for at, bag in enumerate(bags):
        senses += senses_for([*bag.names, *(() if each else bag.drawing.actors)], "NAMED", several.places(at).places)
    return Scene(several if parts[1:] else parts[0], True, tuple(senses))


def _takings_from(story: Story, bag: Holder) -> list[Taking]:
    return [replace(each, then=False) for each in story.takings if each.source is bag or story.states("from_each")]
