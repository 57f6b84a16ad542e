"""The experiments that a story could mean. A condition that the story itself sets is its scene's `given`."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from dicelib.asking import events as ev
from dicelib.asking import experiments as ex
from dicelib.asking.reading.refusals import UnclearQuestion
from dicelib.asking.reading.scene import Scene
from dicelib.asking.reading.short_forms import ONLY_NUMBERS, wait
from dicelib.asking.reading.story.bags import bags_scene, chosen_by_throw
from dicelib.asking.reading.story.draws import AS_A_NUMBER, draw_scenes
from dicelib.asking.reading.story.facts import Story
from dicelib.asking.reading.story.regions import Region
from dicelib.asking.reading.story.throws import game_scenes, throw_scene, throw_scenes
from dicelib.maths.pool import Pool
from dicelib.text.errors import DiceError

Attempts = Iterable[list[Scene]]  # to be tried in turn, until the question can be read in all the scenes of one


class NoExperiment(UnclearQuestion):
    """The text does not say what is thrown or drawn."""


def is_frequency(wanted: ev.Query) -> bool:
    """Whether the question is how often to expect an event. Its experiment is then one round."""
    return wanted.asks == ev.MEAN and isinstance(wanted.subject, ev.Event)


def scenes_of(story: Story, wanted: ev.Query, names: Sequence[str] = ()) -> Attempts:
    """Each way to take the story that is worth trying."""
    _check(story, wanted)
    if story.states("branch"):
        return [[chosen_by_throw(story)]]
    if story.states("game", "holds"):
        return [game_scenes(story)]
    if story.devices:
        return _with_devices(story, wanted)
    if story.states("until", "most"):
        return [[_wait(story)]]
    if is_frequency(wanted):
        story = replace(story, rounds=None, put_back=None)
    return _from_bags(story, names, wanted.asks == ev.COUNT)


def _check(story: Story, wanted: ev.Query) -> None:
    if "continuous" in story.cues:
        raise DiceError("Only separate outcomes can be counted, and not all the points of a line.")
    if story.states("removed") and not story.bags:
        raise DiceError("Say what each face shows after the change.")
    if any(bag.biased and not bag.chances for bag in story.bags):
        raise DiceError("Say how likely each kind is to be drawn.")
    if story.states("game", "holds") and (story.states("until") or story.bags or is_frequency(wanted)):
        raise DiceError("That is more than can be read about a game.")
    if story.states("kept", "modifier") and (story.states("until") or story.bags or not story.devices):
        raise DiceError(ONLY_NUMBERS)


def _from_bags(story: Story, names: Sequence[str] = (), counting: bool = False) -> Attempts:
    if not story.bags:
        raise NoExperiment(
            "Say what is thrown or drawn, as in “Two dice are thrown” or “A bag has 3 red and 5 blue balls”."
        )
    moved = any(taking.target not in (None, taking.source or story.bags[0]) for taking in story.takings)
    return [[bags_scene(story, counting)]] if story.bags[1:] or moved else draw_scenes(story, names, counting)


def _with_devices(story: Story, wanted: ev.Query) -> Attempts:
    if story.string == "digit" and not (story.bags or story.states("until")):
        return [[_as_digits(story)]]
    if story.bags or story.takings:
        return [[_throw_and_draw(story)]]
    if story.states("put_back", "arranged", "boxes", "picked", "from_each", "unseen"):
        raise DiceError("This story mixes throwing with drawing or arranging, in a way that cannot be read.")
    if wanted.asks == ev.COUNT and story.alike == "alike":
        raise DiceError("The ways are counted with the dice told apart. Leave out “identical”.")
    if story.states("until", "most"):
        return [[_wait(story)]]
    return [[throw_scene(story, once=True)]] if is_frequency(wanted) else throw_scenes(story)


def _as_digits(story: Story) -> Scene:
    """Dice that are read, in the order thrown, as the digits of one number."""
    scene, lengths = throw_scene(story), {taking.take.many for taking in story.takings}
    if lengths != {len(scene.numbered)} or set(scene.faces()) - set(range(1, 10)) or story.rearranged:
        raise DiceError("Say how the digits are put together to form a number.")
    return replace(scene, senses=scene.senses + AS_A_NUMBER, digits=True)


def _throw_and_draw(story: Story) -> Scene:
    if not (story.bags and story.takings) or story.states("rounds", "until"):
        raise DiceError("Say what is drawn, and from what.")
    scene, (drawn, *_) = throw_scene(story), next(iter(_from_bags(story)))
    thrown, draw = scene.experiment, drawn.experiment
    if drawn.guessed or drawn.gone or drawn.given or not isinstance(draw, ex.Draw) or isinstance(thrown, ex.Repeat):
        raise DiceError("This story mixes throwing with drawing, in a way that cannot be read.")
    parts = thrown.parts if isinstance(thrown, ex.Several) else (thrown,)
    return replace(scene, experiment=ex.Several((*parts, draw)))


def _wait(story: Story) -> Scene:
    if len(story.clauses["until"]) != 1 or story.times:
        raise DiceError("Say just once when the throwing stops.")
    if story.devices:
        each = throw_scene(story, once=True).experiment
    else:
        each = next(iter(_from_bags(Story(story.cues, story.holders, [], story.clauses, rounds=1))))[0].experiment
        if not isinstance(each, ex.Draw):
            raise DiceError("Say how many there are of each kind, in one bag.")
        each = replace(each, replace=bool(story.put_back))
    return Scene(wait(each, story.clauses["until"][0].words, story.most), True, in_turn=True)


def with_one_more(story: Story, attempts: Attempts, regions: Sequence[Region]) -> Iterator[list[Scene]]:
    """After what has happened, “the next toss” or “the second card” is one more than the story told of."""
    asked = [region.sentence.edges[at] for region in regions if region.role == "subject" for at in region.places]
    places = {place for here in asked for _, place in here.get("PLACE", ())}
    follows = any(here.keys() & {"next", "another"} for here in asked)
    for scenes in attempts:
        yield scenes
        longer = len(scenes) == 1 and _has_happened(story, regions) and _one_longer(story, scenes[0])
        if longer and (follows or places == {longer.experiment.size}):
            yield [longer]


def _has_happened(story: Story, regions: Sequence[Region]) -> bool:
    """Whether some results are known, and are not so many that they are meant to estimate a chance."""
    by_experiment = "estimate" in story.cues or ((story.times or 1) > 10 and "fair" not in story.cues)
    return not by_experiment and any(region.is_condition for region in regions)


def _one_longer(story: Story, scene: Scene) -> Scene | None:
    done, size = scene.experiment, scene.experiment.size
    if scene.gone or scene.focus or (scene.guessed and size > 1):
        return None
    if isinstance(done, ex.Draw) and (size < done.bag.sides or story.put_back):
        done = replace(done, n=size + 1, replace=bool(story.put_back))
    elif isinstance(done, ex.Throw) and [holder.many for holder in story.devices] == [1]:
        done = replace(done, pool=Pool(*done.pool.dice, done.pool.dice[0]), names=())
    else:
        return None
    every = (*scene.places, size + 1)
    senses = tuple(sense._replace(value=every) if sense.value == scene.places else sense for sense in scene.senses)
    return replace(scene, experiment=done, senses=senses, focus=scene.places, guessed=False, past=size, in_turn=True)
