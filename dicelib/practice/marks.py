"""What counts. The page, the contents, Live, the report and SCORM all show what `Marks` makes of the records."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

from dicelib.practice.assignments import Attempt
from dicelib.practice.exercise import entries
from dicelib.practice.progress import Record
from dicelib.practice.questions.marking import CORRECT, WRONG
from dicelib.practice.variants import Assignment
from dicelib.practice.work import solved_seeds
from dicelib.text.words import counted


@dataclass
class Standing:
    """One learner's work on one exercise, over all its variants."""

    solved: bool
    wrong: int  # how many answers were
    mistakes: Counter[str]


@dataclass(frozen=True)
class Score:
    """Where a learner stands in a lesson or an assignment."""

    earned: int
    out_of: int
    finished: bool  # nothing more can be earned
    begun: bool = True
    withheld: bool = False  # it is a test that is still being sat
    words: str = field(default="", compare=False)  # for the learner to see
    each: tuple[int | None, ...] = field(default=(), compare=False)  # by exercise, with None for one not begun

    @property
    def marks(self) -> int | None:
        """What is earned, once there is a result to give."""
        return self.earned if self.begun and not self.withheld else None

    @property
    def percent(self) -> float | None:
        """The marks out of 100."""
        return None if self.marks is None else round(100 * self.marks / self.out_of, 2)


class Marks:
    """What one learner's records add up to, given oldest first."""

    def __init__(self, records: Iterable[Record]) -> None:
        self.records, self._entries = list(records), entries()
        self._guesses = {name for name, entry in self._entries.items() if entry.guess}

    @cached_property
    def moves(self) -> list[Record]:
        """The answers, hints and solutions that count. A test's are there once it is finished.

        A prediction counts only in an assignment, and a wrong answer that was asked for counts nowhere. An answer
        that is rounded too far may be given again, except in a test, where it is wrong.
        """
        moves = []
        tests = {record["assignment"] for record in self.records if record["event"] in ("test-answer", "hand-in")}
        for record in self.records:
            if record["event"] not in ("answer", "hint", "solution"):
                continue
            entry, status = self._entries.get(record["exercise"]), record.get("status")
            if status not in (None, CORRECT) and record.get("assignment") in tests:
                status, record = WRONG, record | {"status": WRONG}
            excused = entry and (entry.guess or (entry.rehearsal and status == WRONG)) and "assignment" not in record
            if status in (None, CORRECT, WRONG) and not excused:
                moves.append(record)
        return moves

    @cached_property
    def work(self) -> dict[str, Standing]:
        """The standing of each exercise that was tried."""
        tried, own, found = defaultdict(list), defaultdict(list), {}
        for move in self.moves:
            tried[move["exercise"]].append(move)
        for record in self.records:
            own[record.get("exercise")].append(record)
        for name, moves in tried.items():
            wrong = sum(move.get("status") == WRONG for move in moves)
            mistakes = Counter(move["mistake"] for move in moves if "mistake" in move)
            found[name] = Standing(bool(solved_seeds(name, own[name])), wrong, mistakes)
        return found

    @property
    def solved(self) -> set[str]:
        """The exercises that are solved."""
        return {name for name, standing in self.work.items() if standing.solved}

    @property
    def predictions(self) -> dict[str, bool]:
        """Whether each prediction that was made has been got right. They earn nothing, and cost nothing."""
        made = self._guesses & {record["exercise"] for record in self.records if record["event"] == "answer"}
        return {name: bool(solved_seeds(name, self.records)) for name in made}

    @property
    def mistakes(self) -> Counter[str]:
        """How often each recognised mistake was made."""
        return sum((standing.mistakes for standing in self.work.values()), Counter[str]())

    def score(self, task: Assignment | Iterable[str]) -> Score:
        """An assignment's marks, or one mark for each of these exercises that is solved, predictions apart."""
        if isinstance(task, Assignment):
            return self._in_assignment(task)
        names = set(task) - self._guesses
        solved, begun = len(names & self.solved), bool(names and self.records)
        return Score(solved, len(names), solved == len(names), begun, words=f"{solved} of {len(names)} solved")

    def _in_assignment(self, task: Assignment) -> Score:
        so_far = Attempt(task, self.records)
        each = tuple(None if work is None else work.marks for work in so_far.works)
        earned, begun = sum(filter(None, each)), so_far.seed is not None or so_far.handed_in
        finished = so_far.handed_in if task.test else all(w and (w.solved or w.revealed) for w in so_far.works)
        withheld, words = task.test and not finished, f"{earned} of {counted(so_far.out_of, 'mark')}"
        if withheld:
            words = f"{len(each) - each.count(None)} of {len(each)} answered"
        return Score(earned, so_far.out_of, finished, begun, withheld, words, each)
