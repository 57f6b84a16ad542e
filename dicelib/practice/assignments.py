"""A learner's attempt at homework or a test: their numbers, and the marks that their records earn."""

from collections.abc import Iterable, Sequence
from itertools import takewhile

from dicelib.practice.course import current_course
from dicelib.practice.exercise import exercise
from dicelib.practice.learners import same_person
from dicelib.practice.progress import Progress, Record
from dicelib.practice.questions.marking import UNREADABLE
from dicelib.practice.variants import Assignment, stable_number
from dicelib.practice.work import ExerciseAttempt, Work, variant_to_mark
from dicelib.text.errors import DiceError
from dicelib.text.expressions.spelling import MOST_CHARACTERS

Place = tuple[int, int]  # an exercise and one of its parts, each from 0


def assignment_seed(assignment_name: str, learner: str) -> int:
    """The seed of every exercise in this learner's copy of an assignment, however they type their name."""
    return stable_number("assignment", assignment_name, same_person(learner))


class Attempt:
    """Where one learner stands in an assignment, given their records. The numbers are those that they began with.

    In a test, only the first answer to each part counts, and only before handing in.
    In homework, an answer given after seeing the solution earns nothing.
    """

    def __init__(self, assignment: Assignment, records: Iterable[Record]) -> None:
        own = [record for record in records if record.get("assignment") == assignment.name]
        in_time = list(takewhile(lambda record: record["event"] != "hand-in", own))
        self.handed_in = len(in_time) < len(own)
        self.seed: int | None = next((r["seed"] for r in own if "exercise" in r and "seed" in r), None)
        variants = [variant_to_mark(current_course().entry(name), self.seed or 0) for name in assignment.exercises]
        self.out_of = sum(variant.marks for variant in variants)
        self.works: list[Work | None] = []  # for each exercise, or None if it is not begun
        moves, those_that_count = (in_time, _first_answers) if assignment.test else (own, _unaided)
        for variant in variants:
            made = [move for move in moves if (move.get("exercise"), move.get("seed")) == (variant.name, self.seed)]
            self.works.append(Work(variant, counted) if (counted := those_that_count(made)) else None)

    @property
    def answers(self) -> dict[Place, str]:
        """What was typed for each part that has an answer."""
        begun = [(number, work.parts) for number, work in enumerate(self.works) if work]
        return {(number, i): part.typed for number, parts in begun for i, part in enumerate(parts) if part.typed}


def _first_answers(records: Sequence[Record]) -> list[Record]:
    """The first answer to each part, in the order of the parts."""
    first: dict[int, Record] = {}
    for record in records:
        if record["event"] in ("answer", "test-answer") and record.get("status") != UNREADABLE:
            first.setdefault(record["part"], record | {"event": "answer"})
    return [first[part] for part in sorted(first)]


def _unaided(records: Sequence[Record]) -> list[Record]:
    """The records as far as the first sight of the solution."""
    before = list(takewhile(lambda record: record["event"] != "solution", records))
    return list(records[: len(before) + 1])


class Exam:
    """One learner's copy of a test. Answers are saved unmarked, so that nothing can show a verdict too soon.

    Each move reads the records again, as another page may have added some.
    """

    def __init__(self, assignment: Assignment, seed: int, progress: Progress) -> None:
        self.assignment, self.progress = assignment, progress
        self.exercises = [exercise(name, seed) for name in assignment.exercises]

    def attempt(self) -> Attempt:
        """Where the learner stands now."""
        return Attempt(self.assignment, self.progress.records())

    def answer(self, place: Place, typed: str) -> None:
        """Save the one attempt at a part. An answer that cannot be read is a DiceError, and costs nothing."""
        so_far, variant, typed = self.attempt(), self.exercises[place[0]], typed[: MOST_CHARACTERS + 1]
        if so_far.handed_in or place in so_far.answers:
            return
        verdict = variant.questions[place[1]].check(typed)
        if verdict.status == UNREADABLE:
            raise DiceError(verdict.message)
        details = {"exercise": variant.name, "seed": variant.seed, "part": place[1], "typed": typed}
        self.progress.add("test-answer", assignment=self.assignment.name, **details)

    def hand_in(self) -> None:
        """End the test. Only now is each answer also recorded with its verdict, as in any other exercise."""
        so_far = self.attempt()
        if so_far.handed_in:
            return
        self.progress.add("hand-in", assignment=self.assignment.name)
        for (number, part), typed in so_far.answers.items():
            ExerciseAttempt(self.exercises[number], self.progress, self.assignment.name).answer(part, typed)
