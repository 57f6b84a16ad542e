"""What to practise next: what was just missed, then what is due again, then something new at the learner's level."""

import random
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import cached_property
from itertools import count, takewhile

from fsrs import Card, Rating, Scheduler

from dicelib.practice.course import course_with
from dicelib.practice.exercise import Exercise, fresh_variant
from dicelib.practice.files.entry import Entry
from dicelib.practice.files.form import LEVELS
from dicelib.practice.history import open_topics, topic_number
from dicelib.practice.marks import Marks
from dicelib.practice.progress import Record, time_of
from dicelib.practice.questions.marking import WRONG
from dicelib.practice.routes import routes
from dicelib.practice.work import records_of, solved_seeds
from dicelib.text.errors import DiceError

STEP = 3  # exercises right in a topic, less those missed, for each level
GAP = 2  # other questions before one comes back
MOST_RUNNING = 3  # after so many misses running, an exercise rests until it is due
SHARE_DUE = 2 / 3  # of the other questions, while any is due, so that there is still something new
STRONG, WEAK = "strong", "needs work"
_EARLY = timedelta(hours=12)  # so that what is missed one evening is due the next morning
_SPACING = Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)


@dataclass
class Go:
    """One variant, met anywhere. Its rating is None if it was left with nothing wrong."""

    place: int  # among all the learner's goes
    time: datetime
    rating: Rating | None = None


class Schedule:
    """A learner's goes at each exercise, and what follows from them. All of it is worked out from their records."""

    def __init__(self, records: Sequence[Record], now: datetime | None = None) -> None:
        self.records, self.marks, self.now = records, Marks(records), now or datetime.now(UTC)

    @cached_property
    def goes(self) -> dict[str, list[Go]]:
        """The goes at each exercise, oldest first."""
        variants: dict[tuple[str, int], list[Record]] = defaultdict(list)
        counted = {move["id"]: move for move in self.marks.moves}
        for record in self.records:
            if record["id"] in counted or record["event"] == "another":
                variants[record["exercise"], record["seed"]].append(counted.get(record["id"], record))
        goes = defaultdict(list)
        for place, ((name, _), moves) in enumerate(variants.items()):
            goes[name].append(Go(place, time_of(moves[-1]) or self.now, _rating(name, moves)))
        return dict(goes)

    def ratings(self, name: str) -> list[Rating]:
        """How each finished go at an exercise went."""
        return [go.rating for go in self.goes.get(name, ()) if go.rating]

    def is_missed(self, name: str) -> bool:
        """Whether the last finished go had a wrong answer, or needed the solution."""
        return self.ratings(name)[-1:] == [Rating.Again]

    def level(self, topic: Sequence[Entry]) -> int:
        """The highest level earned in a topic. A small topic rises when all its easier exercises last went right."""
        right = [entry for entry in topic if self.ratings(entry.name) and not self.is_missed(entry.name)]
        lead = len(right) - sum(self.is_missed(entry.name) for entry in topic)
        left = (LEVELS.index(entry.level) for entry in topic if entry not in right)
        return max(lead // STEP, min(left, default=len(LEVELS)))

    def strength(self, topic: Sequence[Entry]) -> str:
        """Weak if over a third of those tried last went wrong, and strong once the next level is earned."""
        tried = [entry.name for entry in topic if self.ratings(entry.name)]
        if 3 * sum(map(self.is_missed, tried)) > len(tried):
            return WEAK
        return "not begun" if not tried else STRONG if self.level(topic) else "begun"

    def due(self, name: str) -> datetime:
        """When the exercise should be seen again."""
        card = Card(card_id=0, due=self.now)
        for time, rating in sorted((go.time, go.rating) for go in self.goes[name] if go.rating):
            card, _ = _SPACING.review_card(card, rating, time)
        return card.due - _EARLY

    def topics(self, choice: int) -> dict[str, list[Entry]]:
        """What can be set on a route, on one topic or, given 0, on any. A teacher's question needs no variants."""
        fixed = {name for name, entry in course_with().entries.items() if not entry.table.get("numbers")}
        every = open_topics(self.records)
        if route := routes().get(choice):
            every = route.part_of(every)
        elif choice:
            every = {title: topic for title, topic in every.items() if topic_number(topic[0]) == choice}
        settable = {title: [e for e in topic if e.name not in fixed and not e.guess] for title, topic in every.items()}
        return {title: topic for title, topic in settable.items() if topic}

    def _reached(self, choice: int) -> list[list[Entry]]:
        """The topics begun, or else the first. A route also goes on as far as the first that is not yet strong."""
        topics = list(self.topics(choice).values())
        strong = len(list(takewhile(lambda topic: self.strength(topic) == STRONG, topics)))
        begun = [topic for topic in topics if any(entry.name in self.goes for entry in topic)]
        return [topic for topic in topics if topic in begun or (choice and topic in topics[: strong + 1])] or topics[:1]

    def in_order_of_need(self, choice: int, rng: random.Random) -> list[str]:
        """The exercises that may be set now, the best first."""
        topics = self._reached(choice)
        rng.shuffle(topics)
        last = defaultdict(lambda: -1, {name: goes[-1].place for name, goes in self.goes.items()})
        just_seen = sorted(self.goes, key=last.__getitem__)[-GAP:]
        level = {entry.name: LEVELS.index(entry.level) for topic in topics for entry in topic}
        earned = {e.name: top for topic, top in zip(topics, map(self.level, topics), strict=True) for e in topic}
        missed = sorted(filter(self._comes_straight_back, level), key=lambda name: -last[name])
        due = [name for name in level if self.ratings(name) and self.due(name) <= self.now]
        due.sort(key=lambda name: (not self.is_missed(name), Rating.Again not in self.ratings(name), self.due(name)))
        rest = sorted(level, key=lambda name: (level[name] > earned[name], last[name], -min(level[name], earned[name])))
        ranked = dict.fromkeys([*missed, *(due if rng.random() < SHARE_DUE else ()), *rest])
        return sorted(ranked, key=lambda name: just_seen.index(name) if name in just_seen else -1)

    def _comes_straight_back(self, name: str) -> bool:
        running = takewhile(lambda go: go.rating in (None, Rating.Again), reversed(self.goes.get(name, [])))
        return self.is_missed(name) and len(list(running)) < MOST_RUNNING

    def repeated_mistakes(self) -> dict[str, str]:
        """Each mistake made in several questions, the commonest first, and the exercise where it was made last."""
        made = [move for move in self.marks.moves if "mistake" in move]
        questions = Counter(mistake for mistake, *_ in {(m["mistake"], m["exercise"], m["seed"]) for m in made})
        latest = {move["mistake"]: move["exercise"] for move in made}
        repeated = sorted((mistake for mistake in latest if questions[mistake] > 1), key=lambda m: -questions[m])
        return {mistake: latest[mistake] for mistake in repeated}


def _rating(name: str, moves: list[Record]) -> Rating | None:
    before_solving = takewhile(lambda move: not move.get("solved"), moves)
    if any(move.get("status") == WRONG or move["event"] == "solution" for move in before_solving):
        return Rating.Again
    if not solved_seeds(name, moves):
        return None
    return Rating.Hard if any(move["event"] == "hint" for move in moves) else Rating.Good


def next_exercise(
    schedule: Schedule, choice: int, rng: random.Random, passed_over: Callable[[DiceError], object] = lambda error: None
) -> Exercise:
    """A fresh variant of the exercise that is needed most. `choice` is the number of a route or a topic, or 0."""
    for name in schedule.in_order_of_need(choice, rng):
        seen = [record["seed"] for record in records_of(name, schedule.records)]
        try:
            return fresh_variant(name, count(rng.randrange(1, 10**9)), seen)
        except DiceError as error:
            passed_over(error)
    raise DiceError("No question on this topic can be set. Choose another topic, and tell your teacher.")
