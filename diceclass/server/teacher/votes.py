"""A class's votes on a prediction. Nothing here holds a name, or anything as a pupil typed it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from fractions import Fraction

from diceclass.server.teacher.activity import PERIOD, Class, Move
from dicelib.practice.course import Course
from dicelib.practice.files.entry import Entry
from dicelib.practice.progress import Record
from dicelib.practice.questions.marking import UNREADABLE
from dicelib.practice.questions.other_kinds import Choice
from dicelib.practice.questions.question import Prompted, Question
from dicelib.practice.variants import Exercise
from dicelib.text.errors import DiceError
from dicelib.text.words import decimal, decimal_is_exact, number

MOST_BARS = 6  # for typed answers


@dataclass(frozen=True)
class Bar:
    """The votes for one answer."""

    label: str
    votes: int
    right: bool = False
    letter: str = ""


@dataclass(frozen=True)
class Votes:
    """The votes on one part. A formula or a list of payouts has no one value, and so no bars."""

    question: Prompted
    bars: list[Bar]
    votes: int
    right: int


@dataclass(frozen=True)
class Poll:
    """The votes on one version of a prediction."""

    exercise: Exercise
    parts: list[Votes]
    voted: int
    other_versions: int  # pupils who voted on it with other numbers


def predictions(course: Course) -> dict[str, Entry]:
    """The exercises that ask for a guess, in the order of the course."""
    return {name: entry for name, entry in course.entries.items() if entry.guess}


def latest_prediction(pupils: Class, course: Course, now: datetime) -> str | None:
    """The prediction that had the last vote in this period. A second try is not a vote."""
    votes, names = [], predictions(course)
    for own in pupils.values():
        moves = [move for move in own.moves if move.record.get("exercise") in names]
        votes += [vote for name in names for vote in _votes(moves, name)]
    latest = max(votes, key=lambda vote: vote.time, default=None)
    return latest.record["exercise"] if latest and now - latest.time < PERIOD else None


def poll(pupils: Class, entry: Entry, seed: int | None = None) -> Poll:
    """The votes on the version with this seed. Without one, it is the version that most pupils had."""
    ballots = [[vote.record for vote in votes] for own in pupils.values() if (votes := _votes(own.moves, entry.name))]
    variants = _variants(entry, (ballot[0]["seed"] for ballot in ballots))
    versions: dict[tuple[object, ...], list[list[Record]]] = defaultdict(list)
    for ballot in sorted(ballots, key=lambda ballot: ballot[0]["seed"]):
        if variant := variants.get(ballot[0]["seed"]):
            versions[_wording(variant)].append(ballot)
    if seed is None:
        seed = max(versions.values(), key=len)[0][0]["seed"] if versions else 0
    shown = entry.variant(seed)
    counted = versions[_wording(shown)]
    parts = []
    for part, question in enumerate(shown.questions):
        records = [record for ballot in counted for record in ballot if record["part"] == part]
        answers = [(variants[record["seed"]].questions[part], record["typed"]) for record in records]
        parts.append(_part_votes(question, answers))
    return Poll(shown, parts, len(counted), len(ballots) - len(counted))


def _votes(moves: Sequence[Move], name: str) -> list[Move]:
    """One pupil's first readable answer to each part, in the variant that they answered first."""
    own = [move for move in moves if move.record["event"] == "answer" and move.record["exercise"] == name]
    answers = [move for move in own if move.record["status"] != UNREADABLE]
    first: dict[int, Move] = {}
    for answer in answers:
        if answer.record["seed"] == answers[0].record["seed"]:
            first.setdefault(answer.record["part"], answer)
    return list(first.values())


def _variants(entry: Entry, seeds: Iterable[int]) -> dict[int, Exercise]:
    variants = {}
    for seed in set(seeds):
        with suppress(DiceError):  # a teacher's question may fail for some of its numbers
            variants[seed] = entry.variant(seed)
    return variants


def _wording(variant: Exercise) -> tuple[object, ...]:
    """What two variants share if they ask the same thing, though their options may be in another order."""
    options = (frozenset(q.options.values()) for q in variant.questions if isinstance(q, Choice))
    return (variant.intro, variant.figures, *(q.prompt for q in variant.questions), *options)


def _part_votes(shown: Prompted, answers: Sequence[tuple[Prompted, str]]) -> Votes:
    """Count answers, each given with the question as its pupil had it."""
    if isinstance(shown, Choice):
        # By the words on the button that was pressed, since pupils have the options in different orders.
        chosen = Counter(q.options.get(typed.strip().upper()) for q, typed in answers if isinstance(q, Choice))
        bars = [Bar(option, chosen[option], letter == shown.answer, letter) for letter, option in shown.options.items()]
        return Votes(shown, bars, sum(bar.votes for bar in bars), sum(bar.votes for bar in bars if bar.right))
    verdicts = [asked.check(typed) for asked, typed in answers]
    verdicts = [verdict for verdict in verdicts if verdict.status != UNREADABLE]
    by_value: dict[Fraction, list[bool]] = defaultdict(list)
    for verdict in verdicts:
        if isinstance(shown, Question) and verdict.reading:
            by_value[verdict.reading.value].append(bool(verdict))
    return Votes(shown, _value_bars(by_value), len(verdicts), sum(map(bool, verdicts)))


def _value_bars(by_value: Mapping[Fraction, list[bool]]) -> list[Bar]:
    """A bar for each of the commonest values, smallest first, and one for all the rest."""
    commonest = sorted(by_value, key=lambda value: (-len(by_value[value]), value))
    room = MOST_BARS if len(commonest) <= MOST_BARS else MOST_BARS - 1
    bars = [Bar(_label(value), len(by_value[value]), all(by_value[value])) for value in sorted(commonest[:room])]
    if rest := commonest[room:]:
        bars.append(Bar("Other answers", sum(len(by_value[value]) for value in rest)))
    return bars


def _label(value: Fraction) -> str:
    """A value in a form that says nothing of how it was typed."""
    if value.denominator == 1:
        return number(value)
    if decimal_is_exact(value, 6):
        return decimal(value, 6).rstrip("0")
    return f"{number(value)} ≈ {decimal(value, 3)}" if value.denominator < 10**6 else f"about {decimal(value)}"
