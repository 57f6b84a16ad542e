"""One part of an exercise, as a file states it, made into a question."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from dicelib.maths.derivation import Derivation
from dicelib.practice.files.form import Table, sort_of
from dicelib.practice.files.numbers import Numbers, worked_out
from dicelib.practice.questions.marking import CORRECT, WRONG, Mistake, Rounding, Verdict
from dicelib.practice.questions.other_kinds import LETTERS, Choice, FairPayouts, Formula
from dicelib.practice.questions.question import Prompted, Question
from dicelib.text.errors import DiceError, whole
from dicelib.text.words import number

Shuffle = Callable[[int], list[int]]


def make_part(part: Table, given: Numbers, earlier: Sequence[Prompted], shuffle: Shuffle) -> Prompted:
    """The question of its sort, with what the file adds. The earlier answers are the numbers part1, part2 and so on."""
    numbers = _with_parts(given, [question.answer for question in earlier])
    question = _question(part, numbers, shuffle)
    question.marks = part.get("marks", 1)
    question.hints = tuple(map(numbers.fill, part.get("hints", ()))) or question.hints
    solution = numbers.fill(part.get("solution", ""))
    if isinstance(work := question.solution, Derivation):
        question.solution = replace(work, note=f"{solution} {work.note}".strip())
    elif solution:
        question.solution = solution
    if isinstance(question, Question):
        question.listed = tuple(_mistake(each, numbers) for each in _applying(part.get("mistakes", ()), numbers))
        if "rounding" in part:
            question.round_to(Rounding.from_words(part["rounding"]))
        if re.search(r"\bpart\d", rule := str(part.get("follow", part.get("answer")))):
            question.follow = lambda *their_answers: _with_parts(given, their_answers).result(rule)
    return question


def _with_parts(numbers: Numbers, answers: Sequence[Any]) -> Numbers:
    return numbers.plus({f"part{place}": answer for place, answer in enumerate(answers, 1)})


def _question(part: Table, numbers: Numbers, shuffle: Shuffle) -> Prompted:
    prompt = numbers.fill(part.get("prompt", ""))
    match sort_of(part):
        case "options":
            return _choice(prompt, part, numbers, shuffle)
        case "payouts":
            faces = whole(numbers.value(str(part["payouts"])), "For payouts, the number of faces", 3, 100)
            return FairPayouts(prompt, faces)
        case "pattern":
            dice = whole(numbers.value(part["dice"]), "With a pattern, dice", 1, 100) if "dice" in part else None
            return Formula(prompt, numbers.fill(part["pattern"]), dice, numbers.fill(str(part["answer"])))
        case "event":
            return _from_event(prompt, numbers.fill(part["dice"]), numbers.fill(part["event"]), part.get("kind"))
    return _from_answer(prompt, part, numbers)


def _from_answer(prompt: str, part: Table, numbers: Numbers) -> Question:
    answer = numbers.calculation(part["answer"])
    value = worked_out(answer)
    if part.get("kind") == "probability" and not 0 <= value <= 1:
        raise DiceError(f"The answer is {number(value)}, but a probability cannot be above 1 or below 0.")
    outcomes = numbers.result(part["outcomes"]) if "outcomes" in part else None
    if outcomes is not None and (outcomes.denominator != 1 or outcomes < 1):
        raise DiceError(f"outcomes must be a whole number of 1 or more, not {number(outcomes)}.")
    return Question(prompt, answer, part.get("kind"), outcomes=int(outcomes) if outcomes else None)


def _from_event(prompt: str, dice: str, event: str, kind: str | None) -> Question:
    from dicelib.practice.questions.event_questions import event_question

    question = event_question(dice, event, "count" if kind == "count" else "probability", prompt)
    if kind not in (None, question.kind):
        raise DiceError(f"That event gives a {question.kind}, not a {kind}. Change it, or leave out kind.")
    return question


def _choice(prompt: str, part: Table, numbers: Numbers, shuffle: Shuffle) -> Choice:
    options = [(numbers.fill(each["text"]), _verdict(each, numbers)) for each in _applying(part["options"], numbers)]
    if (right := sum(bool(verdict) for _, verdict in options)) != 1:
        raise DiceError(f"Just one option must be right, with right = true or a condition, but {right} are.")
    if not 2 <= len(dict(options)) == len(options) <= len(LETTERS):
        raise DiceError(f"Give from 2 to {len(LETTERS)} options, all different.")
    order = shuffle(len(options)) if part.get("shuffle", True) else range(len(options))
    return Choice(prompt, dict(options[place] for place in order))


def _verdict(option: Table, numbers: Numbers) -> Verdict:
    if numbers.holds(option.get("right", False)):
        return Verdict(CORRECT, numbers.fill(option.get("feedback", "")))
    reply = numbers.fill(option.get("feedback", "That is not right."))
    return Verdict(WRONG, reply, (Mistake(option["mistake"], None, reply),) if option.get("mistake") else ())


def _mistake(mistake: Table, numbers: Numbers) -> Mistake:
    rolls = (re.findall(r"\w{1,12}", numbers.fill(roll)) for roll in mistake.get("rolls", ()))
    shown = tuple(tuple(int(face) if face.isdecimal() else face for face in roll) for roll in rolls)
    return Mistake(mistake["name"], numbers.result(mistake["answer"]), numbers.fill(mistake["feedback"]), shown)


def _applying(items: Sequence[Table], numbers: Numbers) -> list[Table]:
    return [item for item in items if numbers.holds(item.get("when", True))]
