"""The work on an exercise: each move is a record, and the records alone decide what counts as solved."""

import json
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from itertools import count
from typing import Any

from dicelib.practice.course import Course, current_course
from dicelib.practice.exercise import Exercise, exercise, fresh_variant
from dicelib.practice.files.entry import Entry
from dicelib.practice.progress import MemoryStore, Progress, Record
from dicelib.practice.questions.marking import CORRECT, WRONG, Verdict
from dicelib.text.errors import DiceError
from dicelib.text.expressions.spelling import MOST_CHARACTERS

variant_to_mark = lru_cache(maxsize=256)(Entry.variant)  # the same work is marked again after every move


@dataclass
class Part:
    """Where one part of an exercise stands."""

    typed: str = ""
    verdict: Verdict | None = None
    hints: int = 0
    value: Any = None  # the last answer that was marked, for follow-through

    @property
    def done(self) -> bool:
        """Whether it holds the true answer."""
        return self.verdict is not None and bool(self.verdict) and not self.verdict.followed


class Work:
    """The answers, marks and hints of one variant, found by going through its records in order."""

    def __init__(self, variant: Exercise, records: Iterable[Record] = ()) -> None:
        self.exercise = variant
        self._replay(records)

    @property
    def marks(self) -> int:
        """The marks for each part that is correct, or follows correctly from an earlier slip."""
        return sum(q.marks for q, part in zip(self.exercise.questions, self.parts, strict=True) if part.verdict)

    @property
    def solved(self) -> bool:
        """Whether every part holds the true answer."""
        return all(part.done for part in self.parts)

    def _clear(self) -> None:
        self.parts = [Part() for _ in self.exercise.questions]
        self.attempts, self.revealed = 0, False
        self.helped = False  # the solution was seen before the exercise was solved

    def _replay(self, records: Iterable[Record]) -> None:
        self._clear()
        self.earned = False  # it has been solved without the solution, which nothing later undoes
        for record in records:
            if record["seed"] == self.exercise.seed and record.get("part", 0) < len(self.parts):
                self._apply(record)

    def _apply(self, record: Record) -> None:
        if record["event"] == "answer":
            self._mark(record["part"], record["typed"])
            self.earned |= record.get("solved", False)
        elif record["event"] == "hint":
            self.parts[record["part"]].hints += 1
        elif record["event"] == "solution":
            self.revealed, self.helped = True, self.helped or not self.solved
        elif record.get("afresh"):
            self._clear()

    def _check(self, index: int, typed: str) -> Verdict:
        questions = self.exercise.questions
        before = zip(questions, self.parts[:index], strict=False)
        return questions[index].check(typed, [q.answer if p.value is None else p.value for q, p in before])

    def _mark(self, index: int, typed: str) -> None:
        """Take an answer, unless the part is done. The parts after it may follow from it, so mark them again."""
        part = self.parts[index]
        if part.done:
            return
        repeated = typed == part.typed
        self._fill(index, typed)
        if not repeated and part.verdict is not None and part.verdict.status in (CORRECT, WRONG):
            self.attempts += 1
        for later in range(index + 1, len(self.parts)):
            if self.parts[later].typed and not self.parts[later].done:
                self._fill(later, self.parts[later].typed)
        self.earned |= self.solved and not self.helped

    def _fill(self, index: int, typed: str) -> None:
        part, verdict = self.parts[index], self._check(index, typed)
        part.typed, part.verdict = typed, verdict
        if verdict.status in (CORRECT, WRONG):
            part.value = verdict.reading.value if verdict.reading and not part.done else None


class ExerciseAttempt(Work):
    """An exercise being worked. With a Progress, it starts where it was left and saves each move.

    Before a move it takes in whatever another page has saved, so that every page tells the same story.
    """

    def __init__(self, start: Exercise, progress: Progress | None = None, assignment: str | None = None) -> None:
        self.assignment = assignment
        self.progress, self._origin = progress or Progress(store=MemoryStore()), start.seed
        self._records = records_of(start.name, self.progress.records())
        moves = [r["seed"] for r in self._records if r["event"] == "another" and r["origin"] == start.seed]
        super().__init__(exercise(start.name, moves[-1]) if moves and start.given else start, self._records)

    def catch_up(self) -> None:
        """Take in whatever another page has saved."""
        records = records_of(self.exercise.name, self.progress.records())
        if records != self._records:
            self._records = records
            self._replay(records)

    def _save(self, event: str, **details: Any) -> Record:
        place = {"exercise": self.exercise.name, "seed": self.exercise.seed, "assignment": self.assignment}
        record = self.progress.add(event, **place, **details)
        self._records.append(record)
        return record

    def solved_seeds(self) -> set[int]:
        """Every variant of this exercise that the learner has solved."""
        return solved_seeds(self.exercise.name, self._records)

    def answer(self, index: int, typed: str) -> Verdict:
        """Mark one part, unless it is done. Unreadable and imprecise answers, and repeats, cost no attempt."""
        self.catch_up()
        part, typed = self.parts[index], typed[: MOST_CHARACTERS + 1]
        verdict = self._check(index, typed)
        if part.done or (typed == part.typed and part.verdict is not None):
            return verdict
        self._mark(index, typed)
        if typed.strip():
            solved = self.solved and not self.helped
            self._save("answer", part=index, typed=typed, status=verdict.status, mistake=verdict.mistake, solved=solved)
        return verdict

    def has_hint(self, index: int) -> bool:
        """Whether a part is without a mark, and has a hint still to give."""
        part = self.parts[index]
        return not part.verdict and part.hints < len(self.exercise.questions[index].hints)

    def next_hint(self) -> int | None:
        """The first part that has a hint to give."""
        return next(filter(self.has_hint, range(len(self.parts))), None)

    def hint(self, index: int | None = None) -> None:
        """Give one more hint, for this part or else for the first that has one."""
        self.catch_up()
        index = self.next_hint() if index is None else index
        if index is not None and self.has_hint(index):
            self._apply(self._save("hint", part=index))

    def reveal(self) -> None:
        """Show the worked solution."""
        self.catch_up()
        self._apply(self._save("solution"))

    def try_another(self) -> None:
        """Move on to a variant with other numbers. An exercise with no variants starts afresh."""
        self.catch_up()
        name, seed = self.exercise.name, self.exercise.seed
        if self.exercise.given:
            self.exercise = fresh_variant(name, count(seed + 1), [*(r["seed"] for r in self._records), seed])
            self._save("another", origin=self._origin)
        else:
            self._save("another", origin=self._origin, afresh=True)
        self._replay(self._records)


def records_of(name: str, records: Iterable[Record]) -> list[Record]:
    """The records of one exercise, in all its variants. A test's answers are left out until they are marked."""
    moves = ("answer", "hint", "solution", "another")
    return [record for record in records if record["event"] in moves and record["exercise"] == name]


def solved_seeds(name: str, records: Sequence[Record]) -> set[int]:
    """The variants of an exercise that count as solved: those whose Work is `earned`."""
    own = records_of(name, records)
    answers = [record for record in own if record["event"] == "answer"]
    solved = {record["seed"] for record in answers if record.get("solved")}  # these need no marking again
    for seed in {record["seed"] for record in answers} - solved:
        if _is_earned(current_course(), name, seed, json.dumps([record for record in own if record["seed"] == seed])):
            solved.add(seed)
    return solved


@lru_cache(maxsize=4096)
def _is_earned(course: Course, name: str, seed: int, records: str) -> bool:
    """This marks every answer again, so it is done only when the records or the course change."""
    with suppress(DiceError):  # its file may have been spoilt since
        return name in course.entries and Work(variant_to_mark(course.entry(name), seed), json.loads(records)).earned
    return False
