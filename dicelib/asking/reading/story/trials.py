"""A story with nothing thrown or drawn: only a chance of success, and a number of independent tries."""

import re
from collections.abc import Sequence
from itertools import pairwise

from dicelib.asking import events as ev
from dicelib.asking import experiments as ex
from dicelib.asking.reading.scene import Scene, singular
from dicelib.asking.reading.story.accounting import places_of
from dicelib.asking.reading.story.facts import Words, listed_in, nouns_for
from dicelib.asking.reading.story.phrases import InDecimals
from dicelib.asking.reading.story.regions import Opening, merged
from dicelib.asking.reading.story.sentences import Phrase, Sentence, Stretch
from dicelib.asking.reading.subject.joining import asking
from dicelib.asking.reading.subjects import Question, meanings, settled
from dicelib.asking.vocabulary import Sense, english
from dicelib.maths.dice import MOST
from dicelib.maths.pool import Pool
from dicelib.text.errors import whole


def trial_questions(told: Sequence[Sentence], opening: Opening) -> list[Question]:
    """Every reading of the question, or none if it is not such a story."""
    parts = [opening.before if sentence is opening.sentence else sentence.whole for sentence in told]
    if opening.wanted.asks not in (ev.PROBABILITY, ev.ODDS) or not all(map(_is_plain, parts)):
        return []
    asked = Stretch(opening.sentence, opening.stop, opening.sentence.whole.stop)
    asides = asked.phrases("trial-aside")
    phrases = [phrase for part in parts for phrase in part.phrases("trial-fact")] + asides
    if not phrases or not (scene := _scene(merged(phrases), told, asked.words)):
        return []
    skips = [(aside.start - asked.start, aside.stop - asked.start) for aside in asides]
    subjects = meanings("trial-subject", asked.words, scene, skips)
    queries = [asking(scene, opening.wanted, ev.Query(each)) for each in subjects]
    return settled([Question(scene.experiment, query) for query in queries], True)


def _is_plain(part: Stretch) -> bool:
    """Whether nothing is thrown or drawn, and the words outside its phrases only join them."""
    if part.sentence.whole.has("DEVICE", "pack", "colour-word", "COIN-FACE"):
        return False
    rest = set(part.places) - places_of(part.phrases("trial-fact"))
    return all(part.sentence.has(at, "function", "NAME", "plain", "trial-word", *",.;:") for at in rest)


def _scene(story: Phrase, told: Sequence[Sentence], asked: Words) -> Scene | None:
    if len(story.values("chance")) != 1 or len(set(story.values("tries"))) != 1:
        return None
    (success, chance), noun = story.values("chance")[0], singular(story.values("noun")[0])
    if not _is_same_trial(success, noun, told):
        return None
    many = whole(story.values("tries")[0], "The number of tries", 1, MOST)
    die = ex.weighted({"success": chance, "failure": 1 - chance})
    senses = nouns_for([noun], tuple(range(1, many + 1))) + _senses(success, noun, asked)
    throw = ex.Throw(Pool(*[die] * many), "trial", decimal=isinstance(chance, InDecimals))
    return Scene(throw, True, tuple(senses), in_turn=True)


def _is_same_trial(success: Words, noun: str, told: Sequence[Sentence]) -> bool:
    """Whether the chance is of the things that are tried: not of “brown eggs” only, nor of another person or noun."""
    names = {name for sentence in told for here in sentence.edges for _, name in here.get("NAME", ())}
    said = {singular(word.text) for sentence in told if success[0] in sentence.words for word in sentence.words}
    narrowed = any(singular(b.text) == noun and a.text not in listed_in("function") for a, b in pairwise(success))
    return not narrowed and len(names) < 2 and noun in said | listed_in("trial-noun")


def _stem(word: str) -> str:
    """What “hit”, “hits” and “hitting” share."""
    return re.sub(r"(.)\1$", r"\1", re.sub("(?<=...)(ing|ed|e)$|(?<=s)ful$", "", singular(word)))


def _senses(success: Words, noun: str, asked: Words) -> list[Sense]:
    """The question may call a success by the story's own words, and a failure by their opposites."""
    stems = {_stem(word.text) for word in success if word.text not in listed_in("function")} | {"succes", "succe"}
    pairs = [set(map(_stem, pair.split())) for pair in english("nouns")["opposites"]]
    faces = {stem: "failure" for pair in pairs if pair & stems for stem in pair} | dict.fromkeys(stems, "success")
    senses = []
    for text in {word.text for word in asked if singular(word.text) != noun}:
        if _stem(text) in faces:
            senses.append(Sense((text,), "FACE", ev.OneOf((faces[_stem(text)],))))
        if _stem(text) in stems or text in listed_in("doer"):
            senses.append(Sense((text,), "filler"))
    return senses
