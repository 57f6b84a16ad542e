import copy
import hashlib
import json
import re
from functools import cache

import pytest
from answers import FOLLOW, MISTAKES, ORACLES
from driving import ROOT
from widgets.test_views import text

import dicelib as dl
from dicelib.practice.course import course_with, current_course
from dicelib.practice.exercise import entries, fresh_variant
from dicelib.practice.files.form import written_parts
from dicelib.views.feedback import solution_html

SEEDS = range(40)
QUICK, MOST_VARIANTS = 1, 12
PINNED = json.loads((ROOT / "tests" / "variants.json").read_text())
NAMES = dl.exercise_names()
each_exercise = pytest.mark.parametrize("name", NAMES, ids=lambda name: f"lesson{entries()[name].lesson:02}-{name}")
each_lesson = pytest.mark.parametrize("lesson", range(len(course_with().lessons)), ids="lesson{:02}".format)


exercise_of = cache(dl.exercise)


@cache
def different_seeds(name):
    seeds = {repr(entries()[name].pick(seed).given): seed for seed in reversed(SEEDS)}
    return sorted(seeds.values())[:MOST_VARIANTS]


@pytest.fixture(params=[slice(QUICK), pytest.param(slice(QUICK, None), marks=pytest.mark.slow)], ids=["first", "rest"])
def variants(name, request):
    """An exercise as its lesson sets it and, as a slow test, its other variants."""
    return [exercise_of(name, seed) for seed in different_seeds(name)[request.param]]


@each_exercise
def test_answers_match_brute_force_and_solutions_pass(name, variants):
    for exercise in variants:
        for question, true in zip(exercise.questions, ORACLES[name](**exercise.given), strict=True):
            if question.kind == "choice":
                assert question.options[question.answer].startswith(true)
                assert [key for key in question.options if question.check(key.lower())] == [question.answer]
            elif question.kind == "formula":
                for (n, f), count in true.items():
                    assert dl.evaluate(question.answer.replace("f", str(f)).replace("n", str(n))) == count
            elif question.kind == "payouts":
                assert true(question.answer)
            else:
                assert question.answer == (pytest.approx(true, rel=1e-9) if isinstance(true, float) else true)
                shown = text(solution_html(question)).rpartition("Answer:")[2]
                assert question.check(re.split("=|≈", shown)[-1]), shown
                assert not question.working or question.check(question.working) or question.worked_out
            assert question.check(question.model_answer).status == "correct"
            assert question.hints and question.solution and not question.coinciding


@each_exercise
def test_mistakes_are_recognised_and_give_nothing_away(name, variants):
    for exercise in variants:
        for question in exercise.questions:
            for mistake in question.mistakes:
                verdict = question.check(mistake.value)
                assert verdict.status == "wrong" and mistake.name in [m.name for m in verdict.mistakes]
            if question.kind in ("count", "probability") and len(question.model_answer) > 2:
                said = [
                    exercise.intro,
                    question.prompt,
                    *question.hints,
                    *(m.message for m in question.mistakes),
                ]
                assert not re.search(rf"(?<![\d,/]){question.model_answer}(?![\d/]|,\d)", " ".join(said))


@each_exercise
def test_following_true_answers_gives_the_true_answer(name, variants):
    for exercise in variants:
        for i, question in enumerate(exercise.questions):
            if question.follow:
                assert question.check(question.follow(*(q.answer for q in exercise.questions[:i])))


@pytest.mark.sweep
@pytest.mark.parametrize("name", MISTAKES, ids=lambda name: f"lesson{entries()[name].lesson:02}-{name}")
def test_each_wrong_method_in_the_oracle_gives_the_value_that_is_listed(name):
    """A mistake that is only a formula written down wrongly has no oracle, and is passed over."""
    compared = 0
    for exercise in (exercise_of(name, seed) for seed in different_seeds(name)[:6]):
        oracle = MISTAKES[name](**exercise.given)
        oracle = oracle if isinstance(oracle, list) else [oracle]
        for question, values in zip(exercise.questions, oracle, strict=True):
            for wrong in {mistake.name for mistake in question.mistakes} & set(values):
                listed = {mistake.value for mistake in question.mistakes if mistake.name == wrong}
                assert listed & set(values[wrong]), (exercise.given, wrong)
                compared += 1
    assert compared


@each_exercise
def test_following_a_slip_gives_what_that_slip_leads_to(name):
    exercise = exercise_of(name, 3)
    following = {i: question for i, question in enumerate(exercise.questions) if question.follow}
    assert following.keys() == FOLLOW.get(name, {}).keys()
    for i, question in following.items():
        for slipped in range(i):
            earlier = [round(q.answer) + 2 * (j == slipped) for j, q in enumerate(exercise.questions[:i])]
            assert question.check(FOLLOW[name][i](exercise.given, *earlier), earlier).status == "correct"


@each_exercise
def test_articles_and_plurals_agree_with_their_numbers(name, variants):
    clumsy = re.compile(
        r"\b[Aa] (8\d?|11|18)\b|(?<![\d.,/^(:−] )(?<![\d.,/^(:−])\b1 (rolls|dice|ways|sets|faces|signs|digits)\b"
    )
    for exercise in variants:
        for question in exercise.questions:
            said = [exercise.intro, question.prompt, *question.hints, text(solution_html(question, brief=True))]
            said += [mistake.message for mistake in question.mistakes]
            for letter, option in getattr(question, "options", {}).items():
                said += [option, question.check(letter).message]
            assert not list(filter(clumsy.search, said)), exercise.name


def without_teaching(table):
    """An exercise with only what decides its answers, which is far quicker to build."""
    bare = {key: value for key, value in table.items() if key not in ("hints", "solution", "mistakes", "intro")}
    return bare | ({"part": list(map(without_teaching, bare["part"]))} if "part" in bare else {})


@pytest.mark.sweep
@each_exercise
def test_a_name_and_a_seed_never_change(name):
    """Worksheets and progress files rely on this. Add a line for a new exercise; never edit one."""
    entry, answers, made = copy.copy(entries()[name]), {}, []
    entry.table = without_teaching(entry.table)
    options = max(len(part.get("options", ())) for part in written_parts(entry.table))
    for pick in map(entry.pick, SEEDS):
        if (drawn := repr((pick.given, pick.order(options)))) not in answers:
            answers[drawn] = [question.model_answer for question in entry.made_from(pick).questions]
        made.append((pick.given, answers[drawn]))
    assert made[0][1] == [question.model_answer for question in exercise_of(name, 0).questions]
    assert hashlib.sha256(repr(made).encode()).hexdigest()[:12] == PINNED.get(name)


def test_no_exercise_is_lost_and_no_file_has_a_fault():
    assert set(PINNED) == set(NAMES)
    assert not current_course().faults


@each_lesson
def test_a_lesson_sets_its_exercises_in_order_and_ends_with_challenges(lesson):
    (path,) = (ROOT / "notebooks").glob(f"{lesson:02}-*.ipynb")
    used = re.findall(r'dl\.exercise\(\\"([\w-]+)', path.read_text(encoding="utf-8"))
    assert used == dl.exercise_names(lesson)
    if lesson:
        assert [entries()[name].level for name in used[-2:]] == ["challenge"] * 2


def test_the_bank_is_large_and_varied():
    assert len(NAMES) >= 160 and sum(len(different_seeds(name)) >= 10 for name in NAMES) >= 110


def test_another_variant_differs():
    for name in (name for name, entry in entries().items() if entry.table.get("numbers")):
        assert fresh_variant(name, range(1, 100), []).given != exercise_of(name, 0).given


def test_an_unknown_name_suggests_the_nearest():
    with pytest.raises(dl.DiceError, match="yahtzee-two-pair"):
        dl.exercise("yatzee two pairs")
