"""Who a learner is, the topics that are open to them, and what Practice has set them."""

from collections.abc import Iterable, Sequence

from dicelib.practice.course import course_with, current_course
from dicelib.practice.files.entry import Entry
from dicelib.practice.progress import Record
from dicelib.practice.variants import stable_number
from dicelib.practice.work import solved_seeds


def learner_name(records: Iterable[Record]) -> str:
    """The name that the learner gave last."""
    return next((record["name"] for record in reversed(list(records)) if "name" in record), "")


def topic_number(entry: Entry) -> int:
    """What stands for an exercise's topic in a record: its lesson, or a large number if it has none."""
    return stable_number("topic", entry.topic) if entry.lesson is None else entry.lesson


def open_topics(records: Sequence[Record]) -> dict[str, list[Entry]]:
    """The course's topics, without the tour. A teacher's question that is in a test waits until that is handed in."""
    course, ours = current_course(), course_with().entries
    handed_in = {record["assignment"] for record in records if record["event"] == "hand-in"}
    tests = [each for each in course.assignments.values() if each.test and each.name not in handed_in]
    waiting = {name for test in tests for name in test.exercises if name not in ours}
    topics = {
        heading: [entry for entry in listed if entry.lesson != 0 and entry.name not in waiting]
        for heading, listed in course.topics().items()
    }
    return {heading: listed for heading, listed in topics.items() if listed}


def set_by_practice(records: Iterable[Record]) -> list[Record]:
    """The record of each question that the Practice page has set, oldest first."""
    return [record for record in records if record["event"] == "another" and "topic" in record]


def _practised(records: Sequence[Record]) -> set[tuple[str, int]]:
    """Each exercise and seed that Practice set, or that Try another led to there."""
    starts = {(record["exercise"], record["seed"]) for record in set_by_practice(records)}
    moves = (record for record in records if record["event"] == "another")
    return {(move["exercise"], move["seed"]) for move in moves if (move["exercise"], move["origin"]) in starts}


def met_in_lessons(records: Sequence[Record]) -> set[str]:
    """The exercises that were answered in a lesson, and not only in Practice or an assignment."""
    answered = {(r["exercise"], r["seed"]) for r in records if r["event"] == "answer" and "assignment" not in r}
    return {name for name, _ in answered - _practised(records)}


def practice_score(records: Sequence[Record]) -> tuple[int, int]:
    """How many practice questions are done (solved, or the solution seen), and how many of those are solved."""
    asked = _practised(records)
    solved = {(name, seed) for name in {name for name, _ in asked} for seed in solved_seeds(name, records)}
    shown = {(record["exercise"], record["seed"]) for record in records if record["event"] == "solution"}
    return len(asked & (solved | shown)), len(asked & solved)
