"""Reading a subject: find every meaning that its words have in a scene, and keep those that differ."""

import re
from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

from dicelib.asking import events as ev
from dicelib.asking import experiments as ex
from dicelib.asking.answer import Answer
from dicelib.asking.reading import openings
from dicelib.asking.reading.matching import Chart, Edges, Grammar, edges_of
from dicelib.asking.reading.refusals import Span, UnclearQuestion
from dicelib.asking.reading.scene import Scene, card_words, singular
from dicelib.asking.reading.subject import conditions, counts, joining, order, patterns, places, quantities, sense
from dicelib.asking.reading.words import Word
from dicelib.asking.vocabulary import COIN_FACES, english, lexicon, senses_in
from dicelib.asking.wording import say, say_experiment
from dicelib.text.errors import DiceError
from dicelib.text.words import listing, quoted

MOST_CHOICES = 6
EXAMPLES = "“the total is at least 9”, “at least one 6” or “all different”"
Skips = Sequence[tuple[int, int]]  # stretches of words that the story has used, and that the subject may pass over


class Question(NamedTuple):
    """What is done, and what is asked about it."""

    experiment: ex.Experiment
    query: ev.Query

    @property
    def text(self) -> str:
        """The whole question, in words that read back."""
        return f"With {say_experiment(self.experiment)}: {say(self.query, self.experiment)}"


class UnknownWords(UnclearQuestion):
    """Some words mean nothing here."""


@cache
def grammar() -> Grammar:
    """The rules for a subject."""
    modules = [ev, conditions, counts, joining, openings, order, patterns, places, quantities, sense]
    return Grammar(["openings", "subject"], modules, lexicon("words"))


@cache
def known_words() -> set[str]:
    """Every word that a subject can have, whatever the scene."""
    return grammar().words | {word for each in senses_in("words") for word in each.words}


def _quoted_faces(words: Sequence[Word], edges: list[Edges], faces: tuple[Any, ...]) -> None:
    marks = [at for at, word in enumerate(words) if word.text == '"']
    for start, end in zip(marks[::2], marks[1::2], strict=False):
        typed = "".join(word.typed for word in words[start + 1 : end])
        for face in faces:
            if isinstance(face, str) and "".join(face.split()) == typed:
                edges[start]["FACE"].append((end + 1, ev.OneOf((face,))))
                for inside in edges[start + 1 : end]:
                    inside.clear()


def _names_several(edges: list[Edges], at: int) -> bool:
    """Whether a sort in the plural starts here, as “kings”, “red kings” and “red balls” do."""
    return any("FACES" in edges[at] or edges[end].keys() & {"FACES", "MANY"} for end, _ in edges[at].get("FACE", ()))


def _heed_references(word: Word, at: int, edges: list[Edges], scene: Scene) -> None:
    """Some words that would say nothing, or mean “a”, refer to what the story has told."""
    here = edges[at]
    if edges[at + 1].keys() & english("nouns")["matters-before"].get(word.text, ()):
        del here["filler"]
    if word.text == "the" and isinstance(scene.experiment, ex.Draw) and _names_several(edges, at + 1):
        del here["filler"]  # “The red balls” are all that are in the bag, and not just some that are drawn.
    if word.text in ("again", "still", "now") and not (scene.known or scene.gone or scene.past):
        here["filler"].remove((at + 1, None))  # Nothing is known to have come before, so it says something.
    if word.text == "only" and "the" in edges[at - 1]:  # “The only six” is not exactly six, nor nothing but sixes.
        here["sole"] = here.pop("only")
        del here["exactly"]
    if word.text == "another" and scene.known:  # It is not the one that is known.
        here.pop("a")
        here["next"] += [(at + 1, None)] * (scene.known == len(scene.places) - 1)
    if any(group != scene.places for _, group in here.get("NAMED", ())) and word.typed != "i":
        here.pop("filler", None)  # “You”, where someone else throws too


def _heed_letters(word: Word, at: int, here: Edges, scene: Scene) -> None:
    if word.typed in ("a", "i"):  # As names, they are capitals.
        for symbol in ("FACE", "EVENT", "QUANTITY", "NAMED"):
            here[symbol] = [(end, value) for end, value in here[symbol] if end > at + 1]
    if re.fullmatch("[A-Z]s", word.typed):  # The As of BANANA
        senses = scene.lexicon.get(word.text[0], ())
        here["FACE"] += [(at + 1, each.value) for each in senses if each[:2] == ((word.text[0],), "FACE")]
    if re.fullmatch("[ht]{2,}", word.text) and "heads" in scene.faces():
        here["TOSSES"].append((at + 1, tuple(ev.OneOf((COIN_FACES[letter == "t"],)) for letter in word.text)))


def _heed_digits(word: Word, here: Edges, scene: Scene) -> None:
    """Among numbers such as 25, a “digit” is not a whole number, and to “end in 5” is not to be 5."""
    of_digits = re.match(r"digit" if len(scene.places) > 1 else r"digit|contain|includ|begin|start|end", word.text)
    if of_digits and any(ev.is_number(face) and face > 9 for face in scene.all_faces):
        for symbol in here.keys() - {"digit", "is", "ANY", "WORD"}:
            del here[symbol]


def _chart(words: Sequence[Word], scene: Scene, skips: Skips) -> tuple[Chart, list[Edges]]:
    edges = edges_of(words, lexicon("words"), scene.lexicon)
    for at, word in enumerate(words):
        _heed_references(word, at, edges, scene)
        _heed_letters(word, at, edges[at], scene)
        _heed_digits(word, edges[at], scene)
    _quoted_faces(words, edges, scene.all_faces)
    for start, end in skips:
        edges[start]["filler"].append((end, None))
    if isinstance(scene.experiment, ex.Repeat | ex.Wait) and scene.experiment.each.size > 1:
        # “Every time” and “at least once” count the rounds, so they mean nothing within one.
        within = [word._replace(text="") if word.text in ("time", "once") else word for word in words]
        one_round, _ = _chart(within, Scene(scene.experiment.each, scene.printed, scene.senses), skips)
        for at in range(len(words)):  # Whatever can happen in one round is a sort of round.
            edges[at]["ROUND"] += [(end, ev.Where(event)) for end, event in one_round.match("round", at)]
    return Chart(grammar(), edges, scene), edges


def meanings(rule: str, words: Sequence[Word], scene: Scene, skips: Skips = ()) -> list[Any]:
    """Everything that a rule can make of the words: at least one thing."""
    chart, edges = _chart(words, scene, skips)
    if found := chart.whole(rule):
        return found
    explained = {at for start, here in enumerate(edges) for at in _explained(start, here)}
    unknown = [word for at, word in enumerate(words) if at not in explained and word.text not in known_words()]
    if unknown:
        names = listing([quoted(word.typed) for word in unknown[:4]])
        trouble = f"The word {names} is not known." if len(unknown) == 1 else f"The words {names} are not known."
        if scene.nouns[0] == "card" and all(singular(word.text) in card_words() for word in unknown):
            trouble = f"The story does not say which of these cards are {names}. Say how many there are of each kind."
        raise UnknownWords(trouble, spans=[word.span for word in unknown])
    raise _stopped(chart, words)


def _explained(start: int, here: Edges) -> range:
    plain = {"WORD", "ANY", *(symbol for symbol in here if symbol.islower() or not symbol.isalpha())} - {"filler"}
    return range(start, max((end for symbol in here.keys() - plain for end, _ in here[symbol]), default=start))


def _span_of(words: Sequence[Word]) -> list[Span]:
    return [(words[0].span[0], words[-1].span[1])] if words else []


def _stopped(chart: Chart, words: Sequence[Word]) -> UnclearQuestion:
    """Why there is no meaning: the refusal that took in the most words, or the first word that could not follow."""
    furthest = chart.furthest
    reasons = [(at, end, reason) for at, end, reason in chart.refusals if end >= furthest - 1]
    if reasons:
        at, end, reason = max(reasons, key=lambda refusal: refusal[1] - refusal[0])
        return UnclearQuestion(str(reason), spans=_span_of(words[at:end]))
    while furthest < len(words) and words[furthest].text in ("the", "?", "."):
        furthest += 1
    if furthest >= len(words):
        return UnclearQuestion(f"That is not a whole question. Try one like {EXAMPLES}.", spans=_span_of(words))
    before = " ".join(word.typed for word in words[max(furthest - 6, 0) : furthest])
    where = f"after {quoted(before)}" if before else "at the start"
    return UnclearQuestion(f"{quoted(words[furthest].typed)} was not understood {where}.", spans=[words[furthest].span])


def outcome(question: Question) -> Any:
    """What the question comes to, so that two readings can be compared."""
    answer = Answer(*question)
    if question.query.asks == ev.COUNT:
        return answer.value
    if answer.is_event:
        return answer.probability
    return frozenset((value, answer.distribution.probability(value)) for value in answer.distribution)


def settled(readings: Sequence[Question], printed: bool) -> list[Question]:
    """The readings that differ in value, each in its shortest form. A book does not mean one that is impossible."""
    readings = list(dict.fromkeys(readings))
    if len(readings) == 1:
        return readings
    by_value: dict[Any, list[Question]] = {}
    for reading in readings[: 4 * MOST_CHOICES]:
        try:
            by_value.setdefault(outcome(reading), []).append(reading)
        except DiceError:
            by_value[reading] = [reading]
    possible = [value for value in by_value if value != 0] if printed else []
    return [min(by_value[value], key=lambda each: len(repr(each.query))) for value in possible or by_value]


def only_event(words: Sequence[Word], scene: Scene) -> ev.Event:
    """The one event that some words mean."""
    queries = [ev.Query(event) for event in meanings("lone-event", words, scene)]
    trial = scene.experiment
    if isinstance(trial, ex.Wait) and len(queries) > 1:  # Which of two endings is meant shows within a few rounds.
        trial = ex.Repeat(trial.each, 4)
    events = [question.query.subject for question in settled([Question(trial, each) for each in queries], True)]
    if len(events) > 1:
        wordings = listing([f"“{say(event, scene.experiment)}”" for event in events[:MOST_CHOICES]], "or")
        raise UnclearQuestion(f"Say which you mean: {wordings}.", spans=_span_of(words))
    assert isinstance(events[0], ev.Event)
    return events[0]
