"""One pupil's line in a report: where they stand in each exercise, and how they got there."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date, datetime

from dicelib.practice.assignments import Attempt
from dicelib.practice.learners import tidy
from dicelib.practice.marks import Marks, Score, Standing
from dicelib.practice.progress import Record
from dicelib.practice.questions.marking import WRONG
from dicelib.practice.variants import Assignment
from dicelib.practice.work import records_of, solved_seeds

FIRST_TIME, AFTER_RETRIES, AFTER_HINTS, NOT_YET = OUTCOMES = (
    "right first time",
    "right after retries",
    "right after hints",
    "not yet right",
)


@dataclass(frozen=True)
class Pupil:
    """One pupil's standing in each exercise that they tried."""

    name: str
    marks: Marks
    outcomes: dict[str, str] = field(default_factory=dict)  # one of OUTCOMES for each exercise in `work`
    score: Score | None = None  # in the assignment, if the report is on one

    @property
    def work(self) -> dict[str, Standing]:
        """Their standing in each exercise that they tried."""
        return self.marks.work

    def summary(self) -> list[str | int]:
        """Name, solved, tried, wrong answers, and commonest mistake."""
        work, commonest = self.work.values(), self.marks.mistakes.most_common(1)
        solved, wrong = sum(s.solved for s in work), sum(s.wrong for s in work)
        return [self.name, solved, len(work), wrong, tidy(commonest[0][0]) if commonest else ""]


def read_pupil(name: str, records: list[Record], assignment: Assignment | None, since: date | None) -> Pupil:
    """What a pupil's records add up to. An assignment is marked whole, whenever it was begun."""
    score = Marks(records).score(assignment) if assignment else None
    if assignment:
        records = [record for record in records if record.get("assignment") == assignment.name]
        if assignment.test:
            records = _test_answers(Attempt(assignment, records), records)
    recent = [record for record in records if since is None or _day(record) >= since]
    marks = Marks(recent)
    work = marks.work
    # A wrong answer to the very same question spoils "first time", however long ago it was.
    variants = {(record.get("exercise"), record.get("seed")) for record in recent}
    history = [record for record in records if (record.get("exercise"), record.get("seed")) in variants]
    for each, standing in work.items():
        if since and not solved_seeds(each, history):  # its solution was seen before that day
            standing.solved = False
    outcomes = {each: _outcome(each, history) if work[each].solved else NOT_YET for each in work}
    return Pupil(name, marks, outcomes, score)


def _day(record: Record) -> date:
    """The day of a record by this computer's clock. One with no time counts as long ago."""
    try:
        return datetime.fromisoformat(record.get("time", "")).astimezone().date()
    except (ValueError, OverflowError, OSError):
        return date.min


def _test_answers(marked: Attempt, records: Sequence[Record]) -> list[Record]:
    """A test's answers, and those that count again with their verdicts, even if it is not finished."""
    answers = [record for record in records if record["event"] == "test-answer"]
    answer: Record
    for work in filter(None, marked.works):
        latest = [record for record in records if record.get("exercise") == work.exercise.name][-1]
        for index, part in enumerate(work.parts):
            if part.verdict is not None:
                answer = {key: latest[key] for key in ("exercise", "seed", "time", "assignment") if key in latest}
                answer |= {"event": "answer", "part": index, "typed": part.typed, "status": part.verdict.status}
                if part.verdict.mistake:
                    answer["mistake"] = part.verdict.mistake
                answers.append(answer)
    return answers


def _outcome(name: str, records: Sequence[Record]) -> str:
    """How a solved exercise was first solved. Seeing another variant's solution counts as a hint."""
    own = records_of(name, records)
    wrong = [move for move in Marks(own).moves if move.get("status") == WRONG]
    helps = [place for place, record in enumerate(own) if record["event"] in ("hint", "solution")]
    slips = [place for place, record in enumerate(own) if record in wrong]
    if helps and not solved_seeds(name, own[: helps[0]]):
        return AFTER_HINTS
    if slips and not solved_seeds(name, own[: slips[0]]):
        return AFTER_RETRIES
    return FIRST_TIME
