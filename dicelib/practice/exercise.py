"""Exercises by name, from the current course."""

import re
from collections.abc import Iterable, Sequence
from itertools import islice

from dicelib.practice.course import current_course
from dicelib.practice.files.entry import Entry
from dicelib.practice.questions.question import Prompted
from dicelib.practice.variants import Exercise, stable_number
from dicelib.text.errors import whole

_REMEMBERED = 10  # how many recent variants a fresh one avoids
_DRAWS = 40  # how many seeds are tried in search of one


def entries() -> dict[str, Entry]:
    """Every exercise, in the order of the course."""
    return current_course().entries


def exercise_names(lesson: int | None = None) -> list[str]:
    """The names of all the exercises, or of one lesson's."""
    course = current_course()
    wanted = None if lesson is None else whole(lesson, "The lesson", 0, max(course.lessons))
    return [name for name, entry in course.entries.items() if wanted is None or wanted == entry.lesson]


def exercise(name: str, seed: int | None = None) -> Exercise:
    """The exercise with this name. Each seed gives one variant, the same everywhere.

    >>> exercise("outcomes").questions[0].prompt
    'You throw 4 dice with 8 faces. How many outcomes are there?'
    """
    return current_course().entry(name).variant(whole(0 if seed is None else seed, "The seed", 0, 2**63 - 1))


def fresh_variant(name: str, seeds: Iterable[int], seen: Sequence[int]) -> Exercise:
    """The first of these variants with numbers unlike the lesson's and those lately `seen` (oldest first).

    Where an exercise has too few variants for that, it is the one seen longest ago.
    """
    entry, newest_first = current_course().entry(name), list(dict.fromkeys(reversed(seen)))[:_REMEMBERED]
    stale = [entry.pick(seed).given for seed in [*newest_first[:1], 0, *newest_first[1:]]]
    age = {}
    for seed in islice(seeds, _DRAWS):
        given = entry.pick(seed).given
        if given not in stale:
            return entry.variant(seed)
        age[seed] = stale.index(given)
    return entry.variant(max(age, key=age.__getitem__))


def own_exercise(question: Prompted) -> Exercise:
    """A lone question as an exercise. Its work is saved under its name or, if it has none, under its words."""
    words = re.findall(r"\w+", question.prompt.lower())[:6]
    unnamed = "-".join(["own", *words, f"{stable_number(question.prompt):x}"[:4]])
    return Exercise(f"own-{question.name}" if question.name else unnamed, 0, "Question", "", (question,))
