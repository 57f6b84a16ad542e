"""The projector's page of votes on a prediction. Nothing on it holds a name, or anything as a pupil typed it."""

from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from fractions import Fraction
from functools import cache
from urllib.parse import urlencode

from diceclass.server.room import PERIOD, Activity, Class, Move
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
        pupils, guesses = self.served.room.pupils(), predictions(self.course)
        room = pupils, self.course, self.now
        chosen = name if (name := self.get_query_argument("question", "")) in guesses else ""
        (answered, seed), latest = self._answer_on_show(), latest_prediction(*room)
        entry, poll = guesses.get(answered or chosen or latest), None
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


def _votes(own: Activity) -> dict[str, dict[int, Move]]:
    """For each exercise, a pupil's first readable answer to each part, in the variant that they answered first."""
    votes: dict[str, dict[int, Move]] = defaultdict(dict)
    seeds: dict[str, int] = {}
    for time, record in own.moves:
        is_readable = record["event"] == "answer" and record["status"] != UNREADABLE
        if is_readable and seeds.setdefault(record["exercise"], record["seed"]) == record["seed"]:
            votes[record["exercise"]].setdefault(record["part"], (time, record))
    return votes


def latest_prediction(pupils: Class, course: Course, now: datetime) -> str:
    """The prediction that had the last vote in this period, if any. A second try is not a vote."""
    cast = (votes[name] for votes in map(_votes, pupils.values()) for name in predictions(course))
    recent = [(time, vote["exercise"]) for parts in cast for time, vote in parts.values() if now - time < PERIOD]
    return max(recent)[1] if recent else ""


class Poll:
    """The votes on the version of a prediction that has this seed. Without one, it is the version that most had."""

    def __init__(self, pupils: Class, entry: Entry, seed: int | None = None) -> None:
        cast = filter(None, (_votes(own)[entry.name] for own in pupils.values()))
        ballots = sorted(([vote for _, vote in parts.values()] for parts in cast), key=lambda votes: votes[0]["seed"])
        variant, versions = cache(entry.variant), defaultdict(list)
        for ballot in ballots:
            with suppress(DiceError):  # a teacher's question may fail for some of its numbers
                versions[_wording(variant(ballot[0]["seed"]))].append(ballot)
        if seed is None:
            seed = max(versions.values(), key=len)[0][0]["seed"] if versions else 0
        self.exercise = variant(seed)
        counted = versions[_wording(self.exercise)]
        self.voted, self.other_versions = len(counted), len(ballots) - len(counted)
        self.parts = []
        for part, question in enumerate(self.exercise.questions):
            votes = [vote for ballot in counted for vote in ballot if vote["part"] == part]
            self.parts.append(_count(question, [(variant(v["seed"]).questions[part], v["typed"]) for v in votes]))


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


def _count(shown: Prompted, answers: list[tuple[Prompted, str]]) -> tuple[list[Bar], list[bool]]:
    """One part's bars, and whether each vote was right. An answer comes with the question as its pupil had it."""
    if isinstance(shown, Choice):
        # By the words on the button that was pressed, since pupils have the options in different orders.
        chosen = Counter(q.options.get(typed.strip().upper()) for q, typed in answers if isinstance(q, Choice))
        bars = [Bar(option, chosen[option], letter == shown.answer, letter) for letter, option in shown.options.items()]
        return bars, [bar.right for bar in bars for _ in range(bar.votes)]
    verdicts = [verdict for asked, typed in answers if (verdict := asked.check(typed)).status != UNREADABLE]
    by_value: dict[Fraction, list[bool]] = defaultdict(list)
    for verdict in verdicts:
        if isinstance(shown, Question) and verdict.reading:  # a formula or a list of payouts has no one value
            by_value[verdict.reading.value].append(bool(verdict))
    return _value_bars(by_value), list(map(bool, verdicts))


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
