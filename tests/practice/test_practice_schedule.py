"""Simulated learners, who answer what Practice sets through the real marker."""

import random
from datetime import UTC, datetime, timedelta

import pytest

import dicelib as dl
from dicelib import views
from dicelib.practice.course import own_notebooks
from dicelib.practice.exercise import entries
from dicelib.practice.history import met_in_lessons
from dicelib.practice.progress import MemoryStore, Progress, use_progress
from dicelib.practice.questions.other_kinds import Choice
from dicelib.practice.routes import routes
from dicelib.practice.schedule import Schedule, next_exercise
from dicelib.practice.sittings import sitting_that_sets
from dicelib.practice.work import ExerciseAttempt

ROUTES = {route.title: number for number, route in routes().items()}
START = datetime(2027, 3, 1, 18, tzinfo=UTC)


def wrong_answer(question):
    if isinstance(question, Choice):
        return next(letter for letter in question.options if letter != question.answer)
    return next(typed for typed in ("0.7771", "987654", "n + 77") if question.check(typed).status == "wrong")


class Learner:
    def __init__(self, route="GCSE", seed=0):
        self.choice, self.rng, self.now = ROUTES.get(route, 0), random.Random(seed), START
        self.records, self.met = [], []

    def schedule(self):
        return Schedule(self.records, self.now)

    def sit(self, questions, knows=lambda name: True):
        """Answer some questions, two minutes apart, and give their names."""
        for _ in range(questions):
            chosen, progress = next_exercise(self.schedule(), self.choice, self.rng), Progress(store=MemoryStore())
            progress.add("another", exercise=chosen.name, seed=chosen.seed, origin=chosen.seed, topic=self.choice)
            attempt, right = ExerciseAttempt(chosen, progress), knows(chosen.name)
            for part, question in enumerate(chosen.questions if right else chosen.questions[:1]):
                attempt.answer(part, question.model_answer if right else wrong_answer(question))
            assert attempt.solved == right
            self.records += [record | {"time": self.now.isoformat()} for record in progress.records()]
            self.now += timedelta(minutes=2)
            self.met.append(chosen)
        return [chosen.name for chosen in self.met[-questions:]]


@pytest.mark.parametrize("route", [*ROUTES, "none"])
def test_a_beginner_starts_easy_and_rises_only_with_success(route):
    levels = [entries()[name].level for name in Learner(route).sit(10)]
    assert levels[:4] == ["practice"] * 3 + ["stretch"] and levels.index("challenge") >= 6
    lost = Learner(route).sit(16, knows=lambda name: False)
    assert {(entries()[name].level, entries()[name].lesson) for name in lost} == {("practice", 1)}
    assert len(set(lost)) > 3  # they are not kept on the same few


@pytest.mark.parametrize("seed", range(4))
def test_a_miss_comes_back_within_three_questions_with_new_numbers(seed):
    learner, luck, misses = Learner("The games", seed), random.Random(seed), {}

    def knows(name):
        if all(chosen.name != name for chosen in learner.met) and luck.random() < 0.35:
            misses[len(learner.met)] = name
        return len(learner.met) not in misses

    names = learner.sit(20, knows)
    assert min(misses) < 17
    for place in (place for place in misses if place < 17):
        assert names[place + 1 :].index(misses[place]) == 2
        assert learner.met[place + 3].given != learner.met[place].given


def test_a_miss_comes_back_on_later_days_sooner_than_a_success_and_at_growing_gaps():
    learner = Learner()
    (missed,), (known,) = learner.sit(1, knows=lambda name: False), learner.sit(1)
    learner.sit(4)
    learner.now = START + timedelta(hours=15)  # the next morning
    assert learner.schedule().due(missed) <= learner.now < learner.schedule().due(known)
    gaps = []
    for _ in range(3):
        assert missed in learner.sit(6)
        gaps.append(learner.schedule().due(missed) - learner.now)
        learner.now += gaps[-1] + timedelta(hours=12)
    assert timedelta(0) < gaps[0] < gaps[1] < gaps[2]


@pytest.mark.parametrize("title", ROUTES)
def test_a_route_is_followed_in_its_order(title):
    route, known = routes()[ROUTES[title]], entries()
    assert all(known[name].lesson in route.lessons for name in route.leave_out)
    names = Learner(title).sit(30)
    reached = list(dict.fromkeys(known[name].lesson for name in names))
    there = [lesson for lesson in route.lessons if any(entry.lesson == lesson for entry in known.values())]
    assert len(reached) >= 3 and reached == there[: len(reached)] and not set(names) & set(route.leave_out)


def test_a_learner_sees_what_is_strong_and_weak_on_their_route():
    learner, store = Learner("The games"), MemoryStore()
    learner.sit(20, knows=lambda name: entries()[name].lesson == 1)
    store.append(learner.records)
    use_progress(Progress(store=store))
    try:
        practice, table = views.Practice(), views.ProgressView().body.value
    finally:
        use_progress(None)
    assert practice.topic.label == "Route: The games"
    assert "Strong:</b> 1. " in practice.body.value and "Needs work:</b> 2. " in practice.body.value
    assert "The games" in table and "needs work" in table and "10. " in table and "12. " not in table


def test_a_repeated_mistake_sends_the_learner_to_its_sitting(monkeypatch):
    monkeypatch.chdir(own_notebooks())
    progress = Progress(store=MemoryStore())
    use_progress(progress)
    try:
        said = []
        for seed in (0, 5):
            progress.add("another", exercise="outcomes", seed=seed, origin=seed, topic=1)
            practice = views.Practice()
            (swapped,) = (m for m in dl.exercise("outcomes", seed).questions[0].mistakes if "swapped" in m.name)
            practice.current.boxes[0].value = str(swapped.value)
            practice.current.act(lambda panel=practice.current: panel._check(0))
            said.append(practice.body.value)
        said.append(views.ProgressView().body.value)
    finally:
        use_progress(None)
    link = f'href="{sitting_that_sets("outcomes").link}"'
    assert [link in words for words in said] == [False, True, True]


def test_practice_does_not_move_where_to_carry_on():
    learner = Learner()
    learner.sit(3)
    assert len(learner.schedule().marks.solved) == 3 and met_in_lessons(learner.records) == set()


def test_what_was_missed_in_a_lesson_is_practised_first():
    progress = Progress(store=MemoryStore())
    for name, typed in [("committee", "1"), ("podium", "504"), ("outcomes", "4096")]:
        ExerciseAttempt(dl.exercise(name), progress).answer(0, typed)
    assert next_exercise(Schedule(progress.records()), 0, random.Random(0)).name == "committee"
