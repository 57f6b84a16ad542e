"""Reading a whole printed question."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from itertools import product
from typing import Any

from dicelib.asking import events as ev
from dicelib.asking import experiments as ex
from dicelib.asking.reading.refusals import UnclearQuestion, Understood
from dicelib.asking.reading.scene import Scene
from dicelib.asking.reading.story.facts import Holder, Story, Take, Words, listed_in
from dicelib.asking.reading.story.gathering import story_of
from dicelib.asking.reading.story.naming import people_in, with_names
from dicelib.asking.reading.story.regions import Region, regions_of
from dicelib.asking.reading.story.scenes import is_frequency, scenes_of, with_one_more
from dicelib.asking.reading.story.sentences import with_whole_names
from dicelib.asking.reading.story.trials import trial_questions
from dicelib.asking.reading.subject.joining import asking
from dicelib.asking.reading.subject.order import has_places, places_in
from dicelib.asking.reading.subject.sense import attempted, join
from dicelib.asking.reading.subjects import Question, UnknownWords, meanings, outcome, settled
from dicelib.text.errors import DiceError
from dicelib.text.words import listing, quoted

_GIVE_THE_NUMBER = "If you mean every one that there is of a kind, give the number, as in “4 aces”."
_IF_IMPOSSIBLE = {"all": _GIVE_THE_NUMBER, "every": _GIVE_THE_NUMBER, "then": "Say how many times it is done."}


def read_printed(words: Words) -> list[Question]:
    """Every reading of a whole question that differs in value from the others."""
    regions, opening = regions_of(with_whole_names(words))
    if opening and (trials := trial_questions(list(dict.fromkeys(region.sentence for region in regions)), opening)):
        return trials
    printed = Printed(regions, story_of(regions, words), opening.wanted if opening else ev.Query(ev.Always()))
    with printed.understanding():
        return printed.readings()


def told_experiment(words: Words) -> ex.Experiment:
    """The experiment of a story that asks nothing."""
    regions, opening = regions_of(words)
    if opening or any(region.leftovers for region in regions):
        raise DiceError("That has words that are not about the experiment.")
    *_, (scene, *others) = scenes_of(story_of(regions, ()), ev.Query(ev.Always()))
    if others or scene.guessed or scene.gone or scene.given:
        raise DiceError("Say how many are thrown or drawn.")
    return scene.experiment


@dataclass
class Printed:
    """A question in its regions, whose story has been gathered."""

    regions: Sequence[Region]
    story: Story
    wanted: ev.Query  # which asks nothing if the text does not

    @contextmanager
    def understanding(self, experiment: ex.Experiment | None = None, given: ev.Event | None = None) -> Iterator[None]:
        """Any refusal from within says that this much was understood, unless it knows more."""
        try:
            yield
        except DiceError as error:
            unclear = error if isinstance(error, UnclearQuestion) else UnclearQuestion(str(error))
            if not unclear.understood.experiment:
                wanted = replace(self.wanted, trials=self.story.times or 1)
                unclear.understood = Understood(experiment, given, wanted)
            raise unclear from None

    def readings(self) -> list[Question]:
        """The readings in the first scenes that have any. A guess at how many are drawn must make them possible."""
        actors = {taking.take.who for taking in self.story.takings} | {holder.owner for holder in self.story.holders}
        named = people_in([region for region in self.regions if region.role != "story"])
        attempts = scenes_of(self.story, self.wanted, [name for name in named if name not in actors])
        return self._first_read(with_one_more(self.story, attempts, self.regions))

    def _first_read(self, attempts: Iterator[list[Scene]]) -> list[Question]:
        refusal: DiceError | None = None
        impossible: list[Question] = []
        for scenes in attempts:
            try:
                questions = settled([question for scene in scenes for question in self._questions(scene)], True)
            except UnknownWords:
                raise
            except DiceError as error:
                refusal = refusal if refusal and scenes[0].guessed else error
                continue
            if not scenes[0].guessed or any(any(attempted(partial(outcome, each))) for each in questions):
                with self.understanding(questions[0].experiment, questions[0].query.given):
                    return self._checked(questions)
            impossible = impossible or questions
        if impossible and impossible[0].experiment.size == 1:
            return impossible
        raise refusal or DiceError("Say how many are thrown or drawn.")

    def _questions(self, scene: Scene) -> Iterator[Question]:
        demands = [scene.given] if scene.given else []
        with self.understanding(scene.experiment):
            if not self.wanted.asks:
                raise DiceError("Say what is wanted, as in “What is the probability that the total is 7?”")
            scene = with_names(replace(scene, given=None), self.story, self.regions)
            options = [self._condition(region, scene) for region in self.regions if region.is_condition]
        for conditions in product(*options):
            given = join("and", [*conditions, *demands]) if conditions or demands else None
            with self.understanding(scene.experiment, given):
                yield from (Question(scene.experiment, query) for query in self._queries(scene, given))

    def _queries(self, scene: Scene, given: ev.Event | None) -> list[ev.Query]:
        wanted = self.wanted
        if wanted.asks == ev.COUNT:
            if not (given or self.story.arranged) and any(map(_may_be_unavailable, self.story.bags)):
                raise DiceError("Say whether all of these can be chosen, and leave out any that cannot.")
            return [ev.Query(given or ev.Always(), asks=ev.COUNT)]
        if wanted.subject == ev.Length():
            if not isinstance(scene.experiment, ex.Wait):
                raise DiceError("Say when the throwing stops, as in “until a 6 appears”.")
            return [replace(wanted, given=given)]
        if not (trials := self.story.times if is_frequency(wanted) else 1):
            raise DiceError("Say how many times it is done.")
        queries = [
            ev.Query(each, given, trials=trials, finish=self.story.finish) for each in self._subjects(scene, given)
        ]
        return [asking(scene, wanted, query) for query in queries]

    def _subjects(self, scene: Scene, given: ev.Event | None) -> list[ev.Event | ev.Quantity]:
        (region,) = [region for region in self.regions if region.role == "subject"]
        if scene.past:
            scene = replace(scene, known=scene.past, focus=scene.places[-1:])
        else:
            scene = replace(scene, known=max(places_in(given), default=0), given=given)
        found = meanings("printed-subject", region.words, scene, region.skips)
        is_event = isinstance(self.wanted.subject, ev.Event)
        if subjects := [subject for subject in found if isinstance(subject, ev.Event) == is_event]:
            return subjects
        wish = "what must happen, as in “the total is 7”" if is_event else "what is measured, as in “the total”"
        raise DiceError(f"Say {wish}.")

    def _condition(self, region: Region, scene: Scene) -> list[ev.Event]:
        if self.wanted.asks == ev.COUNT:
            return meanings("lone-event", region.words, scene, region.skips)
        self._check_rule(region)
        try:
            return self._known(region, scene)
        except UnclearQuestion as error:
            if region.role == "given" or not region.leftovers:
                raise
            words = [region.sentence.words[at] for at in region.leftovers]
            names, verb = listing([quoted(word.typed) for word in words[:4]]), "do" if words[1:] else "does"
            spans = [word.span for word in words]
            raise UnclearQuestion(f"It is not clear what {names} {verb} in this story.", spans=spans) from error

    def _check_rule(self, region: Region) -> None:
        """Outside the question, “if” with something thrown or drawn is a rule and not a condition."""
        beside = [other for other in self.regions if other.sentence is region.sentence]
        acts = region.runs or (_acts(beside) and region.sentence.words[0].text != "if")
        has_if = any(word.text == "if" for word in region.sentence.words)
        if region.role == "given" and has_if and acts and all(other.role != "subject" for other in beside):
            raise UnclearQuestion("A rule that depends on a result cannot be followed.", spans=[region.span])

    def _known(self, region: Region, scene: Scene) -> list[ev.Event]:
        """If the story goes on to throw or draw again, a condition is only about what came before."""
        at, several = self.regions.index(region), len(scene.places) > 1
        before = _acts(self.regions[:at])
        after = _acts([later for later in self.regions[at:] if later.sentence is not region.sentence])
        match before:
            case [Take(many=1, which="")] if after and not scene.focus:
                scene = replace(scene, focus=(1,))
        events = meanings("lone-event" if region.role == "given" else "statement", region.words, scene, region.skips)
        if after and not (several and (not before or all(map(has_places, events)))):
            raise UnclearQuestion("Say which throws or draws this is about.")
        return events

    def _checked(self, questions: list[Question]) -> list[Question]:
        """A reading that makes the question certain or impossible has probably taken a word in the wrong sense."""
        first = questions[0]
        asked = {word.text for region in self.regions if region.role == "subject" for word in region.words}
        for word, advice in _IF_IMPOSSIBLE.items():
            if word in asked and first.experiment.size > 1 and outcome(first) == 0:
                raise UnclearQuestion(f"Read as “{first.text}”, that cannot happen. {advice}")
        if first.query.given:
            self._check_given(first, {"again", "also", "too"} & asked)
        return questions

    def _check_given(self, question: Question, again: set[str]) -> None:
        if again and outcome(question) == 1:
            raise UnclearQuestion(f"Say which one “{min(again)}” is about, as in “the second throw”.")
        for region in self.regions:
            if region.role == "statement" and region.words and outcome(question) in (0, 1):
                raise UnclearQuestion("Is this a condition? If so, start it with “given that”.", spans=[region.span])


def _acts(regions: Sequence[Region]) -> list[Any]:
    """The throwing and drawing that some parts of the story tell of."""
    phrases = [phrase for region in regions if region.role == "story" for phrase in region.told]
    return [act for phrase in phrases for act in phrase.values("take", "thrown", "times", "again")]


def _may_be_unavailable(bag: Holder) -> bool:
    """Whether “2 are ill” may leave some out. Of things, “3 are faulty” only describes them."""
    people, nouns = listed_in("person"), {bag.noun, *(entry.name[-1] for entry in bag.entries)}
    marks = {entry.name[0] for entry in bag.entries if entry.part or set(entry.name[1:]) & people}
    things = nouns & (listed_in("container", "general") - listed_in("of-people")) and not nouns & people
    return not things and bool(marks - people - listed_in("colour-word"))
