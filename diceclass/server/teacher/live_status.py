"""The teacher's live page: who is here, who needs help, and what is going wrong just now."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import datetime, timedelta

from diceclass.server.room import GONE_AFTER, LONG_AGO, PERIOD, Activity, Class
from diceclass.server.teacher.page import TeacherPage
from dicelib.classroom.report import title_of
from dicelib.practice.course import Course, mistake_advice
from dicelib.practice.learners import tidy
from dicelib.practice.marks import Marks
from dicelib.practice.progress import Record
from dicelib.practice.questions.marking import CORRECT
from dicelib.text.words import counted, listing

STUCK, IDLE, WORKING, GONE, ABSENT = STATES = ("stuck", "idle", "working", "gone", "absent")  # most pressing first
STUCK_AFTER = 3  # answers or hints
IDLE_AFTER = timedelta(minutes=8)
JUST_NOW = timedelta(minutes=10)


class Live(TeacherPage):
    def get(self) -> None:
        room = self.served.room.pupils(), self.course, self.now
        rules = {"stuck": STUCK_AFTER, "idle": IDLE_AFTER, "gone": GONE_AFTER, "just_now": JUST_NOW, "period": PERIOD}
        self.page("live.html", seats=seats(*room), mistake=commonest_mistake(*room), rules=rules)


class Seat:
    """How one pupil is getting on."""

    def __init__(self, name: str, own: Activity, course: Course, now: datetime) -> None:
        self.name, self._own, self._course, self._now = name, own, course, now
        self._recent = [record for time, record in own.moves if now - time < PERIOD]
        self.state, self.reason = self._state()
        self.is_here = self.state not in (GONE, ABSENT)

    def _state(self) -> tuple[str, str]:
        last_move = self._own.moves[-1][0] if self._own.moves else LONG_AGO
        unseen = self._now - max(last_move, self._own.visit.time)
        quiet = self._now - max(last_move, self._own.visit.since)
        if unseen >= PERIOD:
            return ABSENT, ""
        if unseen >= GONE_AFTER:
            return GONE, f"for {unseen // timedelta(minutes=1)} min"
        if len(struggle := self._struggle()) >= STUCK_AFTER:
            return STUCK, _describe(struggle)
        return (IDLE, f"for {quiet // timedelta(minutes=1)} min") if quiet >= IDLE_AFTER else (WORKING, "")

    def _struggle(self) -> list[Record]:
        """The answers and hints at the latest question since anything in it was right. A solution counts as a hint."""
        struggle: list[Record] = []
        for record in reversed(self._recent):
            is_elsewhere = record.get("exercise") != self._recent[-1].get("exercise")
            if is_elsewhere or record.get("status") == CORRECT or not _is_in_earnest(record, self._course):
                break
            if record["event"] != "another":
                struggle.insert(0, record)
        return struggle

    @property
    def question(self) -> str:
        """The last that they worked on in this period."""
        if not self._recent:
            return ""
        if "exercise" in (last := self._recent[-1]):
            return title_of(str(last["exercise"]), self._course)
        return "Handed in a test" if last["event"] == "hand-in" else "Real dice"

    @property
    def place(self) -> tuple[str, str]:
        """What their page is called, and how much of it is done. Where it has no exercises, how much lately."""
        course = self._course
        visit = self._own.visit
        marks = Marks(self._own.records)
        page = (visit.page or "contents") if self._now - visit.time < PERIOD else ""
        for assignment in course.assignments.values():
            if page == f"assignment-{assignment.name}":
                return assignment.title, marks.score(assignment).words
        for lesson, title in course.lessons.items():
            if page.startswith(f"{lesson:02}-"):
                names = [name for name, entry in course.entries.items() if entry.lesson == lesson]
                return f"{lesson}. {title}", marks.score(names).words
        return page.replace("-", " ").capitalize(), f"{len(Marks(self._recent).solved)} solved in the last hour"


def seats(pupils: Class, course: Course, now: datetime) -> list[Seat]:
    """Every pupil, with those who need help first."""
    everyone = [Seat(name, own, course, now) for name, own in pupils.items()]
    return sorted(everyone, key=lambda seat: STATES.index(seat.state))


def _is_in_earnest(record: Record, course: Course) -> bool:
    """Whether it is a move in a question that the pupil is meant to get right: not a guess, nor a rehearsal."""
    if record["event"] not in ("answer", "hint", "solution", "another"):
        return False
    entry = course.entries.get(record["exercise"])
    return entry is None or not (entry.guess or entry.rehearsal)


def _describe(struggle: list[Record]) -> str:
    """What they have tried, and the last mistake that was recognised."""
    events = Counter(record["event"] for record in struggle)
    said = [counted(events[event], event) for event in ("answer", "hint") if events[event]]
    if events["solution"]:
        said.append("the solution")
    mistakes = [tidy(record["mistake"]) for record in struggle if "mistake" in record]
    return f"after {listing(said)}" + (f": {mistakes[-1]}" if mistakes else "")


@dataclass(frozen=True)
class CommonMistake:
    """The mistake that most pupils have just made, and the question where most of them made it."""

    name: str
    pupils: int
    question: str
    elsewhere: bool  # it was made in other questions too
    advice: str


def commonest_mistake(pupils: Class, course: Course, now: datetime) -> CommonMistake | None:
    """Each pupil counts once for a mistake, however often they made it. A tie goes to the one made last."""
    recent = [(time, name, record) for name in pupils for time, record in pupils[name].moves if now - time < JUST_NOW]
    made: dict[str, list[tuple[str, str]]] = defaultdict(list)  # by whom, and in which exercise
    for _, name, record in sorted(recent, key=lambda move: move[0], reverse=True):
        if "mistake" in record and _is_in_earnest(record, course):
            made[record["mistake"]].append((name, record["exercise"]))
    if not made:
        return None
    makers = {mistake: len({name for name, _ in pairs}) for mistake, pairs in made.items()}
    mistake = max(makers, key=makers.__getitem__)
    where = Counter(exercise for _, exercise in dict.fromkeys(made[mistake]))
    exercise = max(where, key=where.__getitem__)
    question = title_of(exercise, course) if exercise in course.entries else ""
    return CommonMistake(tidy(mistake), makers[mistake], question, len(where) > 1, mistake_advice(mistake))
