"""Any derivation as practice: the wrong results that its slips lead to, and a question for each step."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from fractions import Fraction
from typing import Any

from dicelib.maths.derivation import AFRESH, COUNT, EXPECTATION, Derivation, Slip, Step
from dicelib.maths.dice import Dice
from dicelib.maths.patterns.names import pattern_name, read_pattern
from dicelib.practice.questions.marking import FEEDBACK, Mistake, known_mistake
from dicelib.practice.questions.question import KIND_REACHED, Question
from dicelib.text.errors import DiceError
from dicelib.text.expressions.spelling import MOST_CHARACTERS
from dicelib.text.words import ordinal

Place = tuple[int, ...]  # a step's position, then its position in that step's detail, and so on
_VERBS = {"×": "multiply by", "÷": "divide by", "+": "add", "−": "take away"}


def derivation_mistakes(work: Derivation) -> list[Mistake]:
    """What the result comes to with each slip alone, and with the slips of one name all together.

    >>> slip = Slip("a face too many", "4^2", "Only three faces are even.")
    >>> steps = (Step("All the rolls?", "6^2"), Step("Both even?", "3^2", operation="−", slips=(slip,)))
    >>> [mistake.value for mistake in derivation_mistakes(Derivation("An odd product", steps))]
    [20]
    """
    mistakes = _slipped(work, list(_placed_slips(work)))
    factors = [step for step in work.steps if step.value != 1]  # with only one, there is nothing to multiply
    if work.reaches == COUNT and work.result and _is_product(work) and len(factors) > 1:
        mistakes.append(known_mistake("added where one multiplies: counts", sum(step.value for step in work.steps)))
    return mistakes


def _is_product(work: Derivation) -> bool:
    return {step.operation for step in work.steps[1:]} == {"×"}


def _placed_slips(work: Derivation, within: Place = ()) -> Iterator[tuple[Place, Slip]]:
    for i, step in enumerate(work.steps):
        for slip in step.slips:
            yield (*within, i), slip
        if isinstance(step.detail, Derivation):
            yield from _placed_slips(step.detail, (*within, i))


def _slipped(work: Derivation, slips: list[tuple[Place, Slip]]) -> list[Mistake]:
    """The mistakes that these slips make, each value once under each name."""
    habits: dict[tuple[str, int], list[tuple[Place, Slip]]] = {}
    for place, slip in slips:
        habits.setdefault((slip.name, slip.version), []).append((place, slip))
    mistakes: dict[tuple[str, Any], Mistake] = {}
    for namesakes in habits.values():
        attempts = [[(place, slip)] for place, slip in namesakes if slip.alone]
        for attempt in [*attempts, namesakes]:
            try:
                value = _result_with(work, dict(attempt))
            except (ZeroDivisionError, DiceError):  # the slip leads to no number, so nobody will type one
                continue
            _, first = attempt[0]
            mistakes.setdefault((first.name, value), Mistake(first.name, value, first.message, first.rolls))
    return list(mistakes.values())


def _result_with(work: Derivation, slips: Mapping[Place, Slip], within: Place = ()) -> Any:
    values = []
    for i, step in enumerate(work.steps):
        place = (*within, i)
        if place in slips:
            values.append(slips[place].value)
        elif isinstance(step.detail, Derivation):
            values.append(_result_with(step.detail, slips, place))
        else:
            values.append(step.value)
    return work.running_with(values)[-1]


def as_chances(mistakes: Iterable[Mistake], outcomes: int) -> list[Mistake]:
    """Wrong counts, turned into wrong probabilities."""
    return [replace(mistake, value=Fraction(mistake.value, outcomes)) for mistake in mistakes]


def step_questions(work: Derivation, chance: bool = True) -> list[Question]:
    """A derivation as parts: one for each step, then its result, then the probability if that is a count of rolls.

    A step that only multiplies or divides by 1 is not asked.
    """
    asked = [i for i in range(len(work.steps)) if not _changes_nothing(work, i)] or [0]
    mistakes = derivation_mistakes(work)
    parts = [_step_part(work, work.steps[i]) for i in asked]
    if len(work.steps) > 1 and work.steps[-1].operation != AFRESH:
        parts.append(_result_part(work, asked, mistakes))
    if chance and work.reaches == COUNT and work.outcomes:
        parts.append(_chance_part(work.result, work.outcomes, mistakes))
    return parts


def _changes_nothing(work: Derivation, i: int) -> bool:
    if i == 0:
        return work.steps[0].value == 1 and len(work.steps) > 1 and work.steps[1].operation == "×"
    return work.steps[i].value == 1 and work.steps[i].operation in "×÷"


def _answer(expression: str, value: Any) -> Any:
    """The calculation, which a solution can show, unless it is too long to be read as an answer."""
    return expression if len(expression) <= MOST_CHARACTERS else value


def _step_part(work: Derivation, step: Step) -> Question:
    by_itself = Derivation("", (step,))
    slips = [(place, slip) for place, slip in _placed_slips(by_itself) if slip.alone or len(place) > 1]
    mistakes = [mistake for mistake in _slipped(by_itself, slips) if mistake.value != step.value]
    return Question(
        step.prompt or f"{step.question} ({FEEDBACK['wanted_of_a_step'][step.operation]})",
        _answer(step.expression, step.value),
        "number" if work.reaches == EXPECTATION else None,
        hints=step.hint or step.why or (),
        mistakes=mistakes,
        solution=step.detail if isinstance(step.detail, Derivation) else step.why,
    )


def _result_part(work: Derivation, asked: list[int], mistakes: list[Mistake]) -> Question:
    def follow(*answers: Any) -> Any:
        given = dict(zip(asked, answers, strict=True))
        return work.running_with([given.get(i, step.value) for i, step in enumerate(work.steps)])[-1]

    # A step that starts afresh has used the parts before it already.
    first = max(place for place, i in enumerate(asked) if not place or work.steps[i].operation == AFRESH)
    steps = [work.steps[i] for i in asked[first:]]
    in_numbers = Derivation("", tuple(_as_a_number(step) for step in steps))
    hint = "Does each part add to what you have, take from it, multiply it or divide it?"
    if _is_product(work):
        hint, solution = "Each choice goes with every one of the others.", "Multiply the parts."
    elif {work.steps[i].operation for i in asked[1:]} == {"+"}:
        solution = "Add the parts."
    else:
        moves = [f"{_VERBS[step.operation]} the next" for step in steps[1:]]
        solution = f"{', then '.join([f'Start from the {ordinal(first + 1)} part', *moves])}."
    reached = "pattern" if work.method == "patterns" and work.reaches == COUNT else work.result_name or work.reaches
    return Question(
        FEEDBACK["last_prompts"].get(reached, FEEDBACK["last_prompts"]["any other"]),
        _answer(in_numbers.expression, work.result),
        KIND_REACHED[work.reaches],
        hints=hint,
        solution=solution,
        mistakes=mistakes,
        outcomes=work.outcomes,
        follow=follow,
    )


def _as_a_number(step: Step) -> Step:
    """The step with its value for its expression, if that is a short whole number."""
    if step.value.denominator == 1 and 0 <= step.value < 10**24:
        return replace(step, expression=str(step.value))
    return step


def _chance_part(count: int, outcomes: int, mistakes: Iterable[Mistake]) -> Question:
    return Question(
        "And what is its probability?",
        _answer(f"{count}/{outcomes}", Fraction(count, outcomes)),
        "probability",
        hints="How many equally likely rolls are there in all?",
        solution="Divide the count by all the rolls.",
        mistakes=as_chances(mistakes, outcomes),
        outcomes=outcomes,
        follow=lambda *values: Fraction(values[-1], outcomes),
    )


def pattern_question(dice: Dice, pattern: str | Iterable[int], kind: str = "count", prompt: str = "") -> Question:
    """A pattern's count, or with kind='probability' its chance, as a question that knows its mistakes.

    >>> pattern_question(Dice(5), "two pair").check(3600).mistake
    'equal groups put in order'
    """
    if not isinstance(dice, Dice):
        raise DiceError("Give the dice first, as in pattern_question(Dice(5), 'two pair').")
    sizes = read_pattern(pattern, dice.n)
    work, name = dice.derive(sizes), pattern_name(sizes)
    mistakes = derivation_mistakes(work)
    if kind == "probability":
        mistakes = as_chances(mistakes, dice.outcomes)
    ask = "What is the probability of" if kind == "probability" else "How many of the rolls show"
    hints = ["Choose the faces for the groups first. Then arrange the dice."]
    hints += [step.question for step in work.steps]
    prompt = prompt or f"You throw {dice}. {ask} {name}, with no other matches?"
    return Question(prompt, work, kind, hints=hints, mistakes=mistakes)
