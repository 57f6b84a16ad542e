"""Endless practice, and a view of the learner's progress."""

import random

import ipywidgets as widgets

from dicelib.practice.exercise import Exercise, entries, exercise
from dicelib.practice.history import learner_name, open_topics, practice_score, set_by_practice, topic_number
from dicelib.practice.progress import default_progress
from dicelib.practice.routes import routes
from dicelib.practice.schedule import STRONG, WEAK, Schedule, next_exercise
from dicelib.practice.sittings import sitting_that_teaches
from dicelib.text.errors import DiceError
from dicelib.text.words import counted
from dicelib.views.markup import BLUE, GREY, ORANGE, callout, divs, grid
from dicelib.views.notation import prose
from dicelib.views.panel import Panel, menu, refill, row, show, text_box
from dicelib.views.widgets.exercises.exercise import ExercisePanel
from dicelib.views.widgets.exercises.sittings import sitting_link


class Practice(Panel):
    """Fresh questions on a route, on one topic, or on the lessons begun."""

    def __init__(self, seed: int | None = None) -> None:
        super().__init__("Practice")
        self._rng, self._progress = random.Random(seed), default_progress()
        self._faults: list[DiceError] = []  # of the questions that were passed over
        topics = [(title, topic_number(listed[0])) for title, listed in open_topics(self._progress.records()).items()]
        on_routes = [(f"Route: {route.title}", number) for number, route in routes().items()]
        self.topic = menu("Topic", [("What I need most", 0), *on_routes, *topics])
        self.next = self.button("Next question", self._next, main=True, once=True)
        self._holder = widgets.VBox()
        self.current: ExercisePanel | None = None
        self._resume()
        self.watch(self.topic, then=self._next)
        self.lay_out(row(self.topic), self._holder, below=[row(self.next)])

    def _resume(self) -> None:
        """Bring back the topic and the question that were last in hand."""
        asked = [record for record in set_by_practice(self._progress.records()) if record["exercise"] in entries()]
        if asked:
            last = asked[-1]
            if last["topic"] in dict(self.topic.options).values():
                self.topic.value = last["topic"]
            try:
                self._put_up(exercise(last["exercise"], last["seed"]))
            except DiceError as error:
                self._faults.append(error)

    def _next(self) -> None:
        self._faults.clear()
        chosen = next_exercise(Schedule(self._progress.records()), self.topic.value, self._rng, self._faults.append)
        self._progress.add(
            "another", exercise=chosen.name, seed=chosen.seed, origin=chosen.seed, topic=self.topic.value
        )
        self.focus(self._put_up(chosen).boxes.get(0, self._holder))  # which brings it into view

    def _put_up(self, chosen: Exercise) -> ExercisePanel:
        self.current = ExercisePanel(chosen, self._progress)
        self.current.onward = self.next
        self.current.redraw()
        self.current.after_drawing = self.act  # to keep the count up to date
        refill(self._holder, [self.current])
        return self.current

    def draw(self) -> str:
        words = (f"I passed over a question with a fault. Tell your teacher: {fault}" for fault in self._faults)
        said = "".join(callout(prose(word), GREY) for word in words)
        if self.current is None:
            return said + self.still()
        schedule = Schedule(self._progress.records())
        in_hand = {part.verdict.mistake for part in self.current.attempt.parts if part.verdict is not None}
        repeated = [_sent_back(*pair) for pair in schedule.repeated_mistakes().items() if pair[0] in in_hand]
        return said + "".join(repeated) + self._score(schedule)

    def _score(self, schedule: Schedule) -> str:
        done, solved = practice_score(schedule.records)
        lines = [f"Practice so far: {counted(done, 'question')} done, {solved} solved."] if done else []
        strengths = {title: schedule.strength(topic) for title, topic in schedule.topics(self.topic.value).items()}
        for strength in (STRONG, WEAK):
            if titles := [title for title in strengths if strengths[title] == strength]:
                lines.append(f"<b>{strength.capitalize()}:</b> {prose('; '.join(titles))}.")
        return divs(*lines)

    def still(self) -> str:
        return callout("Choose a route or a topic, or press <b>Next question</b> for what you need most.")


class ProgressView(Panel):
    """What has been solved in each lesson of the route last chosen in Practice, and what needs more work."""

    def __init__(self) -> None:
        super().__init__("Progress")
        self._progress = default_progress()
        self.learner = text_box("Your name", "for your teacher", learner_name(self._progress.records()))
        self.learner.add_class("dl-learner")  # the website hides it, since its bar asks the name
        show(self.learner, not self._progress.learner)
        self.watch(self.learner, then=self._rename)
        self.lay_out(row(self.button("Refresh", None), self.learner))

    def _rename(self) -> None:
        if not self._progress.learner:
            self._progress.add("name", name=self.learner.value.strip()[:80])

    def draw(self) -> str:
        schedule = Schedule(self._progress.records())
        notes = [_sent_back(*pair) for pair in list(schedule.repeated_mistakes().items())[:3]]
        commonest = "; ".join(f"{prose(name)} ({times})" for name, times in schedule.marks.mistakes.most_common(3))
        remarks = [commonest and f"<b>Your commonest mistakes:</b> {commonest}.", prose(self._progress.problem)]
        return _table(schedule) + "".join(callout(remark, GREY) for remark in remarks if remark) + "".join(notes)

    def still(self) -> str:
        return _table(Schedule([]))


def _sent_back(mistake: str, made_in: str) -> str:
    sitting = sitting_that_teaches(mistake, made_in)
    advice = f" This sitting teaches it: {sitting_link(sitting)}." if sitting else ""
    return callout(f"<b>You have made this mistake more than once:</b> {prose(mistake)}.{advice}", ORANGE)


def _table(schedule: Schedule) -> str:
    title, topics, rows = "Your progress", open_topics(schedule.records), []
    chosen = [record["topic"] for record in set_by_practice(schedule.records)]
    if route := next((routes().get(n) for n in reversed(chosen) if n == 0 or n in routes()), None):
        title, topics = f"Your progress: {route.title}", route.part_of(topics)
    for heading, listed in topics.items():
        score = schedule.marks.score(entry.name for entry in listed)
        dots = [f'<span style="color:{BLUE}">●</span>'] * score.earned + ["○"] * (score.out_of - score.earned)
        fives = " ".join("".join(dots[start : start + 5]) for start in range(0, len(dots), 5))  # so that a phone wraps
        missed = prose("; ".join(entry.title for entry in listed if schedule.is_missed(entry.name)))
        going = f"<b>{schedule.strength(listed)}</b>" + (missed and f"<div>Try again: {missed}</div>")
        rows.append([prose(heading), f"<div>{score.earned} of {score.out_of}</div>{fives}", going])
    return grid(title, ["Lesson", "Solved", "How it is going"], rows, "lll")
