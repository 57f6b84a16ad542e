"""A checked question from anything that can be asked in words."""

from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import partial

from dicelib.asking import events as ev
from dicelib.asking import experiments as ex
from dicelib.asking.answer import Answer
from dicelib.asking.deriving.statistics import in_own_words
from dicelib.asking.reading import ask
from dicelib.asking.wording import say
from dicelib.asking.wording.setups import verb_for
from dicelib.maths.derivation import Derivation
from dicelib.maths.dice import Dice
from dicelib.maths.pool import Pool
from dicelib.practice.questions.event_mistakes import likely_mistakes
from dicelib.practice.questions.marking import FEEDBACK, Mistake
from dicelib.practice.questions.question import Question
from dicelib.practice.questions.reading import read
from dicelib.text.errors import DiceError, one_of

MOST_HINTS, MOST_OF_A_NAME = 4, 4


def event_question(dice: str | Dice | Pool, question: str, kind: str = "probability", prompt: str = "") -> Question:
    """Whatever the words ask, as a question. With kind='count' it is an event's ways. A quantity's is about its mean.

    >>> event_question("4d6", "at least one 6").check("2/3").mistake
    'overlapping chances added'
    """
    answer, kind = ask(dice, question), one_of(kind, ("probability", "count"), "kind of event question")
    if kind == "count" and answer.is_event:
        if answer.query.given:
            raise DiceError("With “given”, ask for the probability. For a count, join the two events with “and”.")
        answer = answer.asking(ev.COUNT)
    return question_for(answer, prompt)


def question_for(answer: Answer, prompt: str = "") -> Question:
    """The question that has this answer, with hints, a solution and likely mistakes."""
    answer = answer.asking(ev.MEAN) if answer.asks == ev.DISTRIBUTION else answer
    work, plain = answer.derivation, answer.query.finish is None
    kind = answer.asks if plain and answer.asks in (ev.PROBABILITY, ev.COUNT) else "number"
    question = Question(
        prompt or _prompt(answer),
        work.steps[-1].expression if isinstance(answer.value, float) else answer.value,
        kind,
        hints=_hints(answer.experiment, work),
        solution=work,
        outcomes=answer.outcomes if kind != "number" and isinstance(answer.experiment, ex.Throw) else None,
    )
    if plain:
        question.find_mistakes = partial(_worth_naming, answer)
    return question


def _prompt(answer: Answer) -> str:
    query, experiment = answer.query, answer.experiment
    start, subject = f"You {verb_for(experiment)} {answer.setup}.", say(query.subject, experiment)
    if query.given:
        start += f" You are told that {say(query.given, experiment)}."
    if answer.is_event and answer.asks not in (ev.PROBABILITY, ev.COUNT, ev.ODDS):
        subject = f"the number of times that {subject}"
    over = f", over {query.trials:,} trials in all" * (query.trials > 1)
    side = "against" if query.against else "in favour of"
    asked = FEEDBACK["prompts"][answer.asks].format(subject=subject, side=side, over=over)
    if answer.asks == ev.COUNT and isinstance(experiment, ex.Throw):
        asked = in_own_words(experiment, "In how many of the rolls") + f" is it true that {subject}?"
    if query.subject == ev.Always():
        asked = "In how many ways can that be done?"
    return f"{start} Find {answer.reading}." if query.finish else f"{start} {asked}"


def _worth_naming(answer: Answer) -> list[Mistake]:
    """Each likely mistake once. A bare 0 has too many causes to name one, and a right answer is no mistake."""
    found: dict[tuple[str, Fraction], Mistake] = {}
    with suppress(DiceError):  # a question can do without a mistake that is too hard to count
        for mistake in likely_mistakes(answer):
            namesakes = sum(name == mistake.name for name, _ in found)
            if mistake.value not in (answer.value, 0) and namesakes < MOST_OF_A_NAME:
                found.setdefault((mistake.name, mistake.value), replace(mistake, value=read(mistake.value).value))
    return [mistake for mistake in found.values() if answer.asks != ev.COUNT or mistake.value.denominator == 1]


def _hints(experiment: ex.Experiment, work: Derivation) -> list[str]:
    """The idea of the method, then the questions of its first steps."""
    idea = FEEDBACK["hints"].get(work.method, FEEDBACK["hints"]["any other"])
    return [in_own_words(experiment, idea), *(step.question for step in work.steps[: MOST_HINTS - 1])]
