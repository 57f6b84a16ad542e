"""Reading a question, whether it is a short form or a whole printed one."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from difflib import get_close_matches
from functools import lru_cache
from itertools import accumulate

from dicelib.asking import events as ev
from dicelib.asking import experiments as ex
from dicelib.asking.answer import Answer
from dicelib.asking.reading.parts import parts
from dicelib.asking.reading.refusals import UnclearQuestion, Understood
from dicelib.asking.reading.scene import Scene
from dicelib.asking.reading.short_forms import short_form
from dicelib.asking.reading.story.printed import read_printed, told_experiment
from dicelib.asking.reading.story.scenes import NoExperiment
from dicelib.asking.reading.story.sentences import MOST_WORDS, sentences
from dicelib.asking.reading.subjects import (
    EXAMPLES,
    MOST_CHOICES,
    Question,
    UnknownWords,
    known_words,
    meanings,
    settled,
)
from dicelib.asking.reading.words import Word, split_words
from dicelib.asking.vocabulary import plain
from dicelib.asking.wording import say
from dicelib.maths.dice import Dice
from dicelib.maths.pool import Pool
from dicelib.text.errors import DiceError
from dicelib.text.words import quoted

MOST_LETTERS = 4000
MOST_SETUP_LETTERS = 20_000  # so that a die of 1,000 faces can be listed
MOST_DEPTH = 12  # of brackets; and the number of times that “not” may be used
_SETUPS = "Write it like 3d6, 4 coins, d{2,2,4,4,9,9}, 2 from {red:3, blue:5}, 5 cards or d6 until a 6."
Setup = str | Dice | Pool | ex.Experiment


def ask(text: Setup, question: str | None = None) -> Answer:
    """The exact answer to a whole question, or to a question about these dice. docs/ask.md lists what can be asked.

    >>> answer = ask("3d6", "the total is 10")
    >>> answer.probability, answer.derivation.expression
    (Fraction(1, 8), 'C(9:2) − C(3:1) × C(3:2)')
    """
    if question is None:
        return Answer(*read(text))
    experiment = read_experiment(text)
    return Answer(experiment, read_query(question, experiment))


def read_experiment(setup: object) -> ex.Experiment:
    """The experiment that some text, a Dice or a Pool stands for."""
    if isinstance(setup, Dice | Pool | ex.Experiment):
        return setup if isinstance(setup, ex.Experiment) else ex.Throw(Pool(setup))
    if not isinstance(setup, str) or not setup.strip():
        raise DiceError(f"{quoted(setup)} does not say which dice to throw. {_SETUPS}")
    if len(setup) > MOST_SETUP_LETTERS:
        raise DiceError(f"Describe the dice in at most {MOST_SETUP_LETTERS:,} characters.")
    return _read_setup(setup)


@lru_cache(maxsize=256)
def _read_setup(text: str) -> ex.Experiment:
    words = split_words(text)
    if len(words) > MOST_LETTERS // 4:
        raise DiceError(f"Describe the dice in at most {MOST_LETTERS // 4:,} words.")
    if experiment := short_form(words):
        return experiment
    try:
        return told_experiment(words)
    except DiceError as error:
        raise DiceError(f"{quoted(text)} could not be read as dice. {_SETUPS}") from error


def read_dice(dice: object) -> Pool:
    """The pool that some text, a Dice or a Pool stands for, where nothing but a plain throw will do.

    >>> [die.sides for die in read_dice("a d4 and two dice").dice]
    [4, 6, 6]
    """
    experiment = read_experiment(dice)
    if not isinstance(experiment, ex.Throw) or experiment.score != ev.Total():
        raise DiceError(f"This needs one throw of plain dice, such as 3d6 or 4 coins, and not {quoted(dice)}.")
    return experiment.pool


def _words(text: object) -> list[Word]:
    if not isinstance(text, str):
        raise DiceError(f"Put the question in words, such as {EXAMPLES}, not {quoted(text)}.")
    if len(text) > MOST_LETTERS:
        raise DiceError(f"A question can have at most {MOST_LETTERS:,} characters. Make it shorter.")
    words = split_words(text)
    if not any(word.kind or word.text.isalpha() for word in words):
        raise DiceError(f"Type a question, such as {EXAMPLES}.")
    texts = [word.text for word in words]
    depth = max(accumulate({"(": 1, ")": -1}.get(text, 0) for text in texts))
    if max(depth, texts.count("not")) > MOST_DEPTH:
        raise DiceError(f"A question can have at most {MOST_DEPTH} levels of brackets or “not”. Make it simpler.")
    return words


def _short_readings(words: Sequence[Word], experiment: ex.Experiment) -> list[Question]:
    texts = [word.text for word in words]
    if len(words) > MOST_WORDS:
        raise DiceError(f"A question can have at most {MOST_WORDS} words. Make it shorter.")
    if texts.count("(") != texts.count(")"):
        raise UnclearQuestion("The brackets do not match. Give each ( its ).")
    if texts.count("given") > 1:
        second = [word.span for word in words if word.text == "given"][1:]
        raise UnclearQuestion("A question can have only one “given”. Join the conditions with “and”.", spans=second)
    return settled([Question(experiment, query) for query in meanings("question", words, Scene(experiment))], False)


def _readings_about(words: Sequence[Word], experiment: ex.Experiment) -> list[Question]:
    """A short form, or else a whole question that tells of this same experiment."""
    try:
        return _short_readings(words, experiment)
    except UnclearQuestion as refusal:
        asked = [word for sentence in sentences(words) if not sentence.is_instruction() for word in sentence.words]
        if 0 < len(asked) < len(words):
            return _readings_about(asked, experiment)
        try:
            readings = read_printed(words)
        except DiceError:
            raise refusal from None
        if any(reading.experiment != experiment for reading in readings):
            raise
        return readings


def _respelt(text: str, error: UnknownWords, reader: Callable[[str], list[Question]]) -> UnclearQuestion:
    """The refusal, with the questions that one slip of spelling may hide."""
    start, end = error.spans[0]
    typed, known = plain(text[start:end]), sorted(word for word in known_words() if word.isalpha() and word.islower())
    near = [word for word in known if sorted(word) == sorted(typed)] + get_close_matches(typed, known, 3, 0.8)
    choices: dict[Question, str] = {}
    for spelling in dict.fromkeys(near) if len(error.spans) == 1 else ():
        with suppress(DiceError):
            if len(readings := reader(mended := text[:start] + spelling + text[end:])) == 1:
                choices.setdefault(readings[0], mended)
    guess = get_close_matches(typed, near, 1, 0.85)
    hint = f" Did you mean “{guess[0]}”?" if guess and not choices else ""
    respelt = UnclearQuestion(error.trouble + hint, list(choices.values()), error.spans)
    respelt.understood = error.understood
    return respelt


def _one(text: str, reader: Callable[[str], list[Question]], wording: Callable[[Question], str]) -> Question:
    """The one reading of a text, or a question back."""
    try:
        readings = reader(text)
    except UnknownWords as error:
        raise _respelt(text, error, reader) from None
    if len(readings) == 1:
        return readings[0]
    choices = [wording(reading) for reading in readings[:MOST_CHOICES]]
    unclear, first = UnclearQuestion("That can be read in more than one way.", choices), readings[0]
    unclear.understood = Understood(first.experiment, first.query.given, first.query)
    raise unclear


def read_query(text: str, dice: Pool | ex.Experiment) -> ev.Query:
    """The one thing that the text asks about this experiment.

    >>> dice = Pool(range(1, 7), range(1, 7))
    >>> say(read_query("What is the chance of a six, if the sum is 8?", dice), dice)
    'at least one die shows 6, given that the total is 8'
    """
    experiment = ex.as_experiment(dice)
    return _one(text, lambda text: _readings_about(_words(text), experiment), lambda q: say(q.query, experiment)).query


def _whole_readings(text: str, experiment: ex.Experiment | None) -> list[Question]:
    words = _words(text)
    texts = [word.text for word in words]
    if texts[0] == "with" and ":" in texts and (stated := short_form(words[1 : texts.index(":")])):
        try:
            return _short_readings(words[texts.index(":") + 1 :], stated)
        except UnclearQuestion as unclear:
            unclear.understood = Understood(stated)
            raise
    try:
        return read_printed(words)
    except NoExperiment:
        if experiment is None:
            raise
    return _readings_about(words, experiment)


def read(text: object, experiment: Pool | ex.Experiment | None = None) -> Question:
    """A whole question. The `experiment` is used if the text has none.

    >>> read("A coin is tossed three times. What is the probability of two heads?").text
    'With 3 coins: exactly two coins show heads'
    """
    _words(text)
    assert isinstance(text, str)
    if len(several := parts(text)) > 1:
        raise UnclearQuestion("That has several parts. Ask them one at a time.", [part.text for part in several])
    default = ex.as_experiment(experiment) if experiment else None
    return _one(text, lambda text: _whole_readings(text, default), lambda question: question.text)
