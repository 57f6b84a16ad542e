"""What a learner's records add up to, and what to practise next."""

import random
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache

from dicelib.practice.exercise import Exercise, entries, exercise, exercise_names
from dicelib.practice.marking import CORRECT, WRONG
from dicelib.practice.progress import Record

RECENT = 6


@dataclass
class Standing:
    """One learner's work on one exercise, over all its variants."""

    solved: bool = False
    results: list[bool] = field(default_factory=list)  # each marked answer, oldest first
    mistakes: Counter[str] = field(default_factory=Counter)
    helped: int = 0  # hints and solutions taken

    @property
    def wrong(self) -> int:
        """How many answers were wrong."""
        return self.results.count(False)


def standings(records: Iterable[Record]) -> dict[str, Standing]:
    """The standing of each exercise that was tried."""
    found: dict[str, Standing] = {}
    rehearsal = exercise_names(0)  # lesson 0 asks for a wrong answer on purpose
    for record in records:
        if record.get("exercise") in rehearsal and record.get("status") == WRONG:
            continue
        if record["event"] in ("hint", "solution"):
            found.setdefault(record["exercise"], Standing()).helped += 1
        elif record["event"] == "answer" and record["status"] in (CORRECT, WRONG):
            standing = found.setdefault(record["exercise"], Standing())
            standing.results.append(record["status"] == CORRECT)
            standing.solved |= record.get("solved", False)
            if "mistake" in record:
                standing.mistakes[record["mistake"]] += 1
    return found


def learner_name(records: Iterable[Record]) -> str:
    """The name that the learner gave last."""
    return next((record["name"] for record in reversed(list(records)) if "name" in record), "")


def weakness(standing: Standing | None) -> float:
    """How much an exercise needs practice: 1 if untried, up to 8 if it keeps going wrong."""
    if standing is None:
        return 1
    recent = standing.results[-RECENT:]
    return (1 + recent.count(False) + (not standing.solved)) / (1 + recent.count(True))


@cache
def varied() -> tuple[str, ...]:
    """The exercises that have variants, and so can be practised without end."""
    return tuple(name for name in entries() if exercise(name).given)


def next_exercise(records: Sequence[Record], lesson: int | None, chance: random.Random, avoid: str = "") -> Exercise:
    """A fresh variant from one lesson, or from the lessons begun so far, favouring weak skills."""
    bank, known = entries(), standings(records)
    begun = {bank[name].lesson for name in known if name in bank} - {0} or {1, 2, 3}
    lessons = begun if lesson is None else {lesson}
    names = [name for name in varied() if bank[name].lesson in lessons]
    names = [name for name in names if name != avoid] or names
    (name,) = chance.choices(names, [weakness(known.get(name)) for name in names])
    return exercise(name, chance.randrange(1, 10**9))
