"""The projector's page of votes on a prediction. Nothing on it holds a name, or anything as a pupil typed it."""

from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from fractions import Fraction
from functools import cache
from operator import attrgetter
from urllib.parse import urlencode

from diceclass.server.room import LONG_AGO, PERIOD, Class
from diceclass.server.teacher.live_status import commonest_mistake, seats
from diceclass.server.teacher.page import TeacherPage
from dicelib.practice.course import Course
from dicelib.practice.files.entry import Entry
from dicelib.practice.questions.marking import UNREADABLE
from dicelib.practice.questions.other_kinds import Choice
from dicelib.practice.questions.question import Prompted, Question
from dicelib.practice.variants import Exercise
from dicelib.text.errors import DiceError
from dicelib.text.words import decimal, decimal_is_exact, number

MOST_BARS = 6  # for typed answers
ANSWER_STAYS = timedelta(minutes=15)  # so that a page left open, or reopened, does not show it to the next class


class Projector(TeacherPage):
    """All that the teacher has chosen is in the address, so each screen keeps its own."""

    def get(self) -> None:
        pupils = self.served.room.pupils()
        guesses = predictions(self.course)
        room = pupils, self.course, self.now
        chosen = name if (name := self.get_query_argument("question", "")) in guesses else ""
        answered, seed = self._answer_on_show()
        latest = latest_prediction(*room)
        entry = guesses.get(answered or chosen or latest)
        poll = None
        with suppress(DiceError):  # its message may hold the answer
            poll = Poll(pupils, entry, seed) if entry else None
        shown = {"chosen": chosen, "answered": answered, "latest": latest, "entry": entry, "poll": poll}
        self.page("projector.html", predictions=guesses, seats=seats(*room), mistake=commonest_mistake(*room), **shown)

    def post(self) -> None:
        """Show the answer to the very question that was on the screen, or hide it."""
        query: dict[str, object] = {"question": self.get_query_argument("question", "")}
        if answer := self.get_body_argument("answer", ""):
            until = int((self.now + ANSWER_STAYS).timestamp())
            query |= {"answer": answer, "seed": self.get_body_argument("seed", "0"), "until": until}
        self.redirect(f"{self.request.path}?{urlencode(query)}", status=303)

    def _answer_on_show(self) -> tuple[str, int | None]:
        """The prediction whose answer is on show, if there is one, and its seed."""
        name, seed, until = (self.get_query_argument(field, "") for field in ("answer", "seed", "until"))
        with suppress(ValueError):
            if name in predictions(self.course) and self.now.timestamp() < int(until):
                return name, int(seed)
        return "", None


def predictions(course: Course) -> dict[str, Entry]:
    """The exercises that ask for a guess, in the order of the course."""
    return {name: entry for name, entry in course.entries.items() if entry.guess}


@dataclass
class Ballot:
    """One pupil's first readable answer to each part of an exercise, in the variant that they answered first."""

    seed: int
    typed: dict[int, str] = field(default_factory=dict)
    time: datetime = LONG_AGO  # of the last of them


def _ballots(pupils: Class) -> dict[str, list[Ballot]]:
    """The ballots on each exercise. A second try is not a vote."""
    ballots: dict[str, dict[str, Ballot]] = defaultdict(dict)
    for name, own in pupils.items():
        for time, record in own.moves:
            if record["event"] == "answer" and record["status"] != UNREADABLE:
                ballot = ballots[record["exercise"]].setdefault(name, Ballot(record["seed"]))
                if record["seed"] == ballot.seed and record["part"] not in ballot.typed:
                    ballot.typed[record["part"]] = record["typed"]
                    ballot.time = time
    return {exercise: list(cast.values()) for exercise, cast in ballots.items()}


def latest_prediction(pupils: Class, course: Course, now: datetime) -> str:
    """The prediction that had the last vote in this period, if any."""
    ballots = _ballots(pupils)
    votes = [(ballot.time, name) for name in predictions(course) for ballot in ballots.get(name, [])]
    time, name = max(votes, default=(LONG_AGO, ""))
    return name if now - time < PERIOD else ""


class Poll:
    """The votes on the version of a prediction that has this seed. Without one, it is the version that most had."""

    def __init__(self, pupils: Class, entry: Entry, seed: int | None = None) -> None:
        ballots = _ballots(pupils).get(entry.name, [])
        variant = cache(entry.variant)
        versions = defaultdict(list)
        for ballot in sorted(ballots, key=attrgetter("seed")):
            with suppress(DiceError):  # a teacher's question may fail for some of its numbers
                versions[_wording(variant(ballot.seed))].append(ballot)
        if seed is None:
            seed = max(versions.values(), key=len)[0].seed if versions else 0
        self.exercise = variant(seed)
        counted = versions[_wording(self.exercise)]
        self.voted = len(counted)
        self.other_versions = len(ballots) - len(counted)  # pupils who voted on it with other numbers
        self.parts = []
        for part, question in enumerate(self.exercise.questions):
            cast = [ballot for ballot in counted if part in ballot.typed]
            answers = [(variant(ballot.seed).questions[part], ballot.typed[part]) for ballot in cast]
            self.parts.append(_count(question, answers))


def _wording(variant: Exercise) -> tuple[object, ...]:
    """What two variants share if they ask the same thing, though their options may be in another order."""
    options = (frozenset(q.options.values()) for q in variant.questions if isinstance(q, Choice))
    return (variant.intro, variant.figures, *(q.prompt for q in variant.questions), *options)


@dataclass(frozen=True)
class Bar:
    """The votes for one answer."""

    label: str
    votes: int
    right: bool = False
    letter: str = ""


@dataclass(frozen=True)
class Votes:
    """The votes on one part."""

    bars: list[Bar]
    votes: int
    right: int


def _count(shown: Prompted, answers: list[tuple[Prompted, str]]) -> Votes:
    """Count answers, each given with the question as its pupil had it."""
    if isinstance(shown, Choice):
        # By the words on the button that was pressed, since pupils have the options in different orders.
        chosen = Counter(q.options.get(typed.strip().upper()) for q, typed in answers if isinstance(q, Choice))
        bars = [Bar(option, chosen[option], letter == shown.answer, letter) for letter, option in shown.options.items()]
        return Votes(bars, sum(bar.votes for bar in bars), chosen[shown.options[shown.answer]])
    verdicts = [verdict for asked, typed in answers if (verdict := asked.check(typed)).status != UNREADABLE]
    by_value: dict[Fraction, list[bool]] = defaultdict(list)
    for verdict in verdicts:
        if isinstance(shown, Question) and verdict.reading:  # a formula or a list of payouts has no one value
            by_value[verdict.reading.value].append(bool(verdict))
    return Votes(_value_bars(by_value), len(verdicts), sum(map(bool, verdicts)))


def _value_bars(by_value: dict[Fraction, list[bool]]) -> list[Bar]:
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
