"""One pupil's line in a report: where they stand in each exercise, and how they got there."""

from collections.abc import Iterator
from datetime import date, datetime

from dicelib.practice.assignments import Attempt
from dicelib.practice.learners import tidy
from dicelib.practice.marks import Marks
from dicelib.practice.progress import Record
from dicelib.practice.questions.marking import WRONG
from dicelib.practice.variants import Assignment
from dicelib.practice.work import records_of, solved_seeds

OUTCOMES = ("right first time", "right after retries", "right after hints", "not yet right")
FIRST_TIME, AFTER_RETRIES, AFTER_HINTS, NOT_YET = OUTCOMES


class Pupil:
    """What a pupil's records add up to. An assignment is marked whole, whenever it was begun."""

    def __init__(self, name: str, records: list[Record], assignment: Assignment | None, since: date | None) -> None:
        self.name = name
        self.score = Marks(records).score(assignment) if assignment else None
        if assignment:
            own = [record for record in records if record.get("assignment") == assignment.name]
            records = list(_marked_test(assignment, own)) if assignment.test else own
        self.marks = Marks(record for record in records if since is None or _day(record) >= since)
        self.work = self.marks.work  # their standing in each exercise that they tried
        # What was done in the very same question matters, however long ago it was.
        variants = set(map(_variant, self.marks.records))
        history = [record for record in records if _variant(record) in variants]
        self.outcomes = {}  # one of OUTCOMES for each exercise in `work`
        for each, standing in self.work.items():
            standing.solved &= bool(solved_seeds(each, history))
            self.outcomes[each] = _how_solved(each, history) if standing.solved else NOT_YET

    def summary(self) -> list[str | int]:
        """Name, solved, tried, wrong answers, and commonest mistake."""
        work = self.work.values()
        commonest = self.marks.mistakes.most_common(1)
        solved = sum(s.solved for s in work)
        wrong = sum(s.wrong for s in work)
        return [self.name, solved, len(work), wrong, tidy(commonest[0][0]) if commonest else ""]

    def assignment_marks(self) -> list[str | int]:
        """The marks, the total, whether it was handed in, and the marks for each exercise that was begun.

        A test is handed in by finishing it. Homework is handed in if any of it has reached the teacher.
        """
        if not (score := self.score):
            return []
        each: list[str | int] = ["" if marks is None else marks for marks in score.each]
        return [score.earned if score.begun else "", score.out_of, "no" if score.marks is None else "yes", *each]


def _variant(record: Record) -> tuple[str | None, int | None]:
    return record.get("exercise"), record.get("seed")


def _day(record: Record) -> date:
    """The day of a record by this computer's clock. One with no time counts as long ago."""
    try:
        return datetime.fromisoformat(record.get("time", "")).astimezone().date()
    except (ValueError, OverflowError, OSError):
        return date.min


def _marked_test(test: Assignment, records: list[Record]) -> Iterator[Record]:
    """A test's answers, and those that count again with their verdicts, even if it is not finished."""
    yield from (record for record in records if record["event"] == "test-answer")
    for work in filter(None, Attempt(test, records).works):
        latest = [record for record in records if record.get("exercise") == work.exercise.name][-1]
        place = {key: latest[key] for key in ("exercise", "seed", "time", "assignment") if key in latest}
        for index, part in enumerate(work.parts):
            if part.verdict is not None:
                answer = place | {"event": "answer", "part": index, "typed": part.typed, "status": part.verdict.status}
                yield answer | {"mistake": part.verdict.mistake} if part.verdict.mistake else answer


def _how_solved(name: str, records: list[Record]) -> str:
    """How an exercise was first solved. Seeing another variant's solution counts as a hint."""
    own = records_of(name, records)
    helps = [record for record in own if record["event"] in ("hint", "solution")]
    slips = [move for move in Marks(own).moves if move.get("status") == WRONG and move in own]
    for outcome, moves in ((AFTER_HINTS, helps), (AFTER_RETRIES, slips)):
        if moves and not solved_seeds(name, own[: own.index(moves[0])]):
            return outcome
    return FIRST_TIME
