"""Ever shorter accounts of a learner's work. Each is a list of records that earns just the same marks."""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from decimal import Context
from fractions import Fraction
from functools import lru_cache
from itertools import chain, takewhile

from diceclass.site.browser.scorm.unit import Unit
from dicelib.practice.exercise import exercise
from dicelib.practice.progress import Record
from dicelib.practice.questions.question import Prompted, Question
from dicelib.practice.work import Part, Work, solved_seeds
from dicelib.text.errors import DiceError

# The most characters that an answer may keep, at each stage.
_WHOLE, _LONG, _SHORT, _BARE = 1000, 60, 24, 4


def ever_shorter(unit: Unit, records: Sequence[Record]) -> Iterator[list[Record]]:
    """All the records, and then fewer and fewer, with the least important going first."""
    yield list(records)
    in_time = list(takewhile(lambda record: not (unit.is_test and record["event"] == "hand-in"), records))
    work = {name: of_exercise(name, in_time) for name in unit.exercises}
    handed_in = [record for record in records if record["event"] == "hand-in"][:1]
    unmarked = _unmarked(unit, records)

    def together() -> list[Record]:
        return [*chain(*work.values()), *handed_in, *unmarked]

    for longest in (_WHOLE, _LONG, _SHORT, _BARE):
        while longest == _SHORT and unmarked:
            unmarked = unmarked[1 + len(unmarked) // 4 :]
            yield together()
        for name in sorted(work, key=lambda name: -len(str(work[name]))):
            work[name] = _shortened(json.dumps(work[name]), longest, unit.is_assignment, unit.is_test)
            yield together()
    yield [record for record in together() if record["event"] != "hint"]


def of_exercise(name: str, records: Sequence[Record]) -> list[Record]:
    """The records of one exercise."""
    return [record for record in records if record.get("exercise") == name]


def _unmarked(unit: Unit, records: Sequence[Record]) -> list[Record]:
    """The work that earns nothing, such as real throws, but for any that was taken back."""
    taken_back = {record.get("entry") for record in records}
    others = (record for record in records if record.get("exercise") not in unit.exercises)
    return [record for record in others if record["event"] != "hand-in" and record["id"] not in taken_back]


@lru_cache(maxsize=1024)
def _shortened(text: str, longest: int, is_assignment: bool, is_test: bool) -> list[Record]:
    """One exercise's records, given as JSON so that an exercise which has not changed is not marked again."""
    records = [{key: value for key, value in record.items() if key != "mistake"} for record in json.loads(text)]
    if not records:
        return []
    if is_test:
        return _test_answers(records, longest)
    kept = _standing(records, longest)
    return kept if is_assignment else _with_tick(kept, records)


def _test_answers(records: Sequence[Record], longest: int) -> list[Record]:
    """One exercise of a test, as the first answer to each part."""
    first: dict[int, Record] = {}
    for record in records:
        if record["event"] == "test-answer":
            first.setdefault(record["part"], record)
    answers = _final_answers([first[part] | {"event": "answer"} for part in sorted(first)], longest, spent=True)
    return [answer | {"event": "test-answer"} for answer in answers]


def _standing(records: Sequence[Record], longest: int) -> list[Record]:
    """One exercise as it stands: the work on the variant in hand."""
    # A page may show an exercise twice, so each place where it starts has a variant in hand.
    moves = {record["origin"]: record for record in records if record["event"] == "another"}
    left = {seed for record in records if record["event"] == "another" for seed in (record["origin"], record["seed"])}
    in_hand = {record["seed"] for record in records} - left | {move["seed"] for move in moves.values()}
    if longest == _BARE:
        in_hand = {records[-1]["seed"]}
    kept = [move for move in moves.values() if move["seed"] in in_hand]
    for seed in in_hand:
        kept += _variant([record for record in records if record["seed"] == seed], longest)
    place = {record["id"]: number for number, record in enumerate(records)}
    return sorted(kept, key=lambda record: place[record["id"]])


def _with_tick(kept: list[Record], records: Sequence[Record]) -> list[Record]:
    """What is kept of an exercise, with one record more if it was solved in a variant that is now out of sight."""
    name = records[0]["exercise"]
    if not (solved := solved_seeds(name, records)) or solved_seeds(name, kept):
        return kept
    answer = next(record for record in records if record["event"] == "answer" and record["seed"] == min(solved))
    return [answer | {"typed": "", "solved": True}, *(record for record in kept if record["id"] != answer["id"])]


def _variant(records: Sequence[Record], longest: int) -> list[Record]:
    """One variant since it was last started: its hints, its answers before the solution, and those after."""
    start = max((number for number, record in enumerate(records) if record.get("afresh")), default=0)
    records = records[start:]
    unaided = list(takewhile(lambda record: record["event"] != "solution", records))
    aided = records[len(unaided) :]
    hints = [record for record in records if record["event"] == "hint"]
    unmarked = _latest_answers(aided, longest) if longest > _BARE else []
    return [*hints, *_final_answers(unaided, longest), *aided[:1], *unmarked]


def _latest_answers(records: Sequence[Record], longest: int) -> list[Record]:
    """The last answer to each part, if it is short enough."""
    latest = {record["part"]: record for record in records if record["event"] == "answer"}
    return [answer for answer in latest.values() if len(answer["typed"]) <= longest]


def _final_answers(records: Sequence[Record], longest: int, spent: bool = False) -> list[Record]:
    """One answer to each part, which earns what all of them did. With `spent`, even a wrong one must be kept."""
    answers = [record for record in records if record["event"] == "answer"]
    if not answers:
        return []
    try:
        variant = exercise(answers[0]["exercise"], answers[0]["seed"])
    except DiceError:  # a lone question in a notebook, which only its widget can mark
        return _latest_answers(answers, longest)
    kept: list[Record] = []
    for index, part in enumerate(Work(variant, answers).parts):
        given = [answer for answer in answers if (answer["part"], answer["typed"]) == (index, part.typed)]
        for typed in _wordings(variant.questions[index], part, longest, spent) if given else ():
            answer = given[-1] if typed == part.typed else given[-1] | {"typed": typed, "shortened": True}
            now = Work(variant, [*kept, answer]).parts[index]
            if bool(now.verdict) == bool(part.verdict) and (now.done or not part.done):
                kept.append(answer)
                break
    return kept


def _wordings(question: Prompted, part: Part, longest: int, spent: bool) -> Iterator[str]:
    """Ways to give an answer, the most faithful first. Its value comes early, since that hides whether it is right."""
    own = [part.typed, " ".join(part.typed.split())]
    if isinstance(question, Question) and part.verdict is not None and part.verdict.reading:
        own += _figures(part.verdict.reading.value)
    yield from (typed for typed in own if len(typed) <= longest)
    if part.verdict:
        yield from (question.model_answer, part.typed)
    elif spent:
        yield from ("0", "1", "2", part.typed)


def _figures(value: Fraction) -> list[str]:
    """A number exactly, and to twelve significant figures."""
    rounded = [f"{Context(prec=12).divide(value.numerator, value.denominator):g}"]
    with suppress(ValueError):  # it has more digits than Python will write
        return [str(value), *rounded]
    return rounded
