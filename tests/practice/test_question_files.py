"""The question-file format, its guide and examples, the catalogue of mistakes, and dicelib check."""

import ast
import copy
import datetime
import json
import random
import re
import shutil
import tomllib
from fractions import Fraction as F
from itertools import combinations, permutations, product

import pytest
from driving import ROOT
from scipy import stats

import dicelib as dl
from diceclass.cli import main
from diceclass.course import checking
from diceclass.course.checking import check_questions, write_preview
from diceclass.sheets.papers import chosen_paper
from diceclass.sheets.worksheets import sheets_of, write_sheets
from dicelib.practice.course import course_with, current_course, mistake_advice, mistake_catalogue
from dicelib.practice.exercise import own_exercise
from dicelib.practice.files.form import FORM
from dicelib.practice.files.numbers import Numbers
from dicelib.practice.progress import MemoryStore, Progress
from dicelib.practice.questions.marking import FEEDBACK
from dicelib.practice.work import ExerciseAttempt
from dicelib.views.feedback import solution_html
from dicelib.views.widgets.exercises.exercise import ExercisePanel

GUIDE = (ROOT / "docs/questions.md").read_text(encoding="utf-8")
FIRST, IN_PARTS, WITH_A_FIGURE = re.findall(r"(?s)```toml\n(.*?)```", GUIDE)
EXAMPLES = ROOT / "notebooks/questions/examples.toml"
DESIGNED = """
[[exercise]]
name = "high-total"
title = "A high total"
numbers = { n = [3, 2, 4], t = [10, 8, 9] }    # seed 0 takes the first of each
prompt = "You throw {n} dice. What is the probability of a total of at least {t}?"
dice = "{n}d6"
event = "the total is at least {t}"            # the answer, hints, solution and mistakes follow from these two

[[exercise]]
name = "relay-squad"
title = "A relay squad"
numbers = { n = [9, 10, 12] }
prompt = "In how many ways can a coach choose 4 of {n} runners?"
answer = "C({n}:4)"
kind = "count"
hints = ["Does the order of choosing matter?"]
solution = "There are P({n}:4) ordered lists, and each squad is on 4! of them."
mistakes = [{ name = "order counted", answer = "P({n}:4)", feedback = "That counts each squad once for every order." }]

[[assignment]]
name = "unit-test"
title = "Counting: end of unit"
exercises = ["high-total", "relay-squad", "committee"]    # the course's own exercises too
test = true
"""
HEAD = '[[exercise]]\nname = "mine"\ntitle = "Mine"\n'
ASKS = HEAD + 'numbers = { n = [3, 2, 4] }\nprompt = "How many, with {n}?"\n'
SOUND = '\n[[exercise]]\nname = "sound"\ntitle = "Sound"\nprompt = "How many?"\nanswer = 7\n'


@pytest.fixture(autouse=True)
def nothing_leaks(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def write(tmp_path):
    def write(text, name="mine.toml", encoding="utf-8"):
        path = tmp_path / "course/questions" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode(encoding))
        return path

    return write


def variants(name):
    return {repr(e.given): e for e in (dl.exercise(name, seed) for seed in range(50))}.values()


def chance(things, event):
    things = list(things)
    return F(sum(map(event, things)), len(things))


def rolls(n):
    return product(range(1, 7), repeat=n)


def test_the_designed_example(write):
    assert dl.load_questions(write(DESIGNED)) == ["high-total", "relay-squad"]
    assert dl.exercise("high-total").given == {"n": 3, "t": 10}
    for made in variants("high-total"):
        (question,), (n, t) = made.questions, made.given.values()
        assert question.answer == chance(rolls(n), lambda roll, t=t: sum(roll) >= t) and question.hints
        assert question.check(chance(rolls(n), lambda roll, t=t: sum(roll) > t)).mistakes
    for made in variants("relay-squad"):
        (question,), runners = made.questions, range(made.given["n"])
        assert question.answer == len(list(combinations(runners, 4)))
        assert question.check(len(list(permutations(runners, 4)))).mistake == "order counted"
    test = current_course().assignment("unit-test")
    assert test.test and test.exercises == ("high-total", "relay-squad", "committee")


def test_the_guides_examples_are_sound_beside_the_shipped_ones(write, capsys):
    assert tomllib.loads(FIRST) == tomllib.loads(DESIGNED)
    shutil.copy(EXAMPLES, write(FIRST + IN_PARTS).parent)
    assert main(["check", "course"]) == 0
    said = capsys.readouterr().out
    assert "of 6 exercises, and read 3 assignments." in said and "Note" not in said


def test_the_guides_exercise_in_parts(write):
    dl.load_questions(write(IN_PARTS))
    for made in variants("red-counters"):
        red, blue = made.given.values()
        pairs = list(combinations("r" * red + "b" * blue, 2))
        assert red != blue and made.intro.endswith(f"{blue} blue {'one' if blue == 1 else 'ones'}. You take two.")
        assert [q.answer for q in made.questions[:2]] == [len(pairs), chance(pairs, lambda pair: pair == ("r", "r"))]
        choice = made.questions[2]
        assert choice.options[choice.answer] == ("Red" if red > blue else "Blue")
        assert choice.check("neither").mistake == "results taken as equally likely"
    assert len({made.questions[2].answer for made in variants("red-counters")}) == 3
    attempt = ExerciseAttempt(dl.exercise("red-counters"))  # four red and one blue
    assert (attempt.exercise.marks, attempt.exercise.level) == (4, "stretch")
    assert not attempt.answer(0, "20") and attempt.answer(1, "6/20").followed and attempt.marks == 2


def test_the_guide_has_every_key_and_its_brackets_are_right():
    keys = re.findall(r"`(\w+)`", " ".join(re.findall(r"(?m)^\| (`\w.*?) \|", GUIDE.partition("## Inside")[0])))
    kinds = ("file", "exercise", "assignment", "mistake", "option")
    assert {*keys, "exercise", "assignment", "text", "feedback"} == {key for kind in kinds for key in FORM[kind]}
    listed = tomllib.loads(re.search(r"(?m)^`(numbers = .*)`$", GUIDE)[1])["numbers"]
    numbers = Numbers({name: tuple(v) if isinstance(v, list) else v for name, (v,) in listed.items()}, {})
    rows = re.findall(r"(?m)^\| `(d?\{.*?)` \| (.*?) \|", GUIDE)
    assert len(rows) == 17
    assert [numbers.fill(text.replace("\\|", "|")) for text, _ in rows] == [shown for _, shown in rows]


def test_the_shipped_examples_match_brute_force():
    assert dl.load_questions(EXAMPLES) == ["example-escape", "example-quiz-team", "example-more-likely"]
    for made in variants("example-escape"):
        n, low = made.given.values()
        assert made.questions[0].answer == chance(rolls(n), lambda roll, low=low: max(roll) >= low)
    for made in variants("example-quiz-team"):
        n, k = made.given.values()
        teams = list(combinations(range(n), k))
        hers = sum(0 in team for team in teams)
        assert [q.answer for q in made.questions] == [len(teams), hers, F(hers, len(teams))]
        wrong = [m.value for q in made.questions for m in q.mistakes]
        assert wrong == [len(list(permutations(range(n), k))), len(teams) - hers]
    for made in variants("example-more-likely"):
        (question,) = made.questions
        ways = {total: [sum(roll) for roll in rolls(2)].count(total) for total in made.given.values()}
        right = "They are equally likely" if len(set(ways.values())) == 1 else f"A total of {max(ways, key=ways.get)}"
        assert question.options[question.answer] == right
        assert all(f"{many} make {total}" in question.solution for total, many in ways.items())
    course = current_course()
    assert [a.test for a in course.assignments.values()] == [False, True]
    assert {course.entry(name).lesson for name in course.assignment("example-test").exercises} == {None, *range(1, 8)}


def test_a_stated_rounding(write):
    dl.load_questions(write(HEAD + 'dice = "4d6"\nevent = "all dice show 6"\nrounding = "4 decimal places"'))
    (question,) = dl.exercise("mine").questions
    assert question.prompt.endswith("Give your answer to 4 decimal places.")
    statuses = [question.check(typed).status for typed in ("0.0008", "1/1296", "0.000772", "0.0007", "0.002")]
    assert statuses == ["correct", "correct", "correct", "imprecise", "wrong"]


def test_lessons_and_topics(write):
    dl.load_questions(write('topic = "Cards"\n' + ASKS + "answer = 1\nlesson = 2\n" + SOUND))
    assert dl.exercise_names(2)[-1] == "mine"
    assert [entry.name for entry in current_course().topics()["Cards"]] == ["sound"]


@pytest.mark.parametrize(
    ("value", "answer", "true"),
    [("-2", "{p}^2", 4), ('"1/2"', "{p}^2", F(1, 4)), ('"1/2"', "1/{p}", 2), ("1e-5", "1 - {p}", F(99999, 10**5))],
)
def test_a_value_keeps_its_meaning_in_a_calculation(write, value, answer, true):
    dl.load_questions(write(f'{HEAD}numbers = {{ p = [{value}] }}\nprompt = "Well?"\nanswer = "{answer}"'))
    assert dl.exercise("mine").questions[0].answer == true


def test_a_derived_number_can_come_from_dice(write):
    rules = [f'{w} = {{ dice = "2d6", {w} = "{q}" }}' for w, q in (("count", "no 6"), ("probability", "doubles"))]
    rules += [f'{w} = {{ dice = "2d6", {w} = "the total" }}' for w in ("mean", "variance")]
    prompt = 'prompt = "{count} {probability} {mean} {variance}"'
    dl.load_questions(write(f"{HEAD}derived = {{ {', '.join(rules)} }}\n{prompt}\nanswer = 1"))
    assert dl.exercise("mine").questions[0].prompt == "25 1/6 7 35/6"


def test_adding_a_mistake_changes_no_variant(write):
    drawn = []
    for more in ("", 'mistakes = [{ name = "doubled", answer = "2*{n}", feedback = "No." }]'):  # equal when n = 2
        dl.load_questions(write(ASKS + 'answer = "{n}^2"\n' + more))
        drawn.append([dl.exercise("mine", seed).given for seed in range(30)])
    assert drawn[0] == drawn[1] and {"n": 2} in drawn[1]


def test_rewording_orphans_no_work(write):
    progress = Progress("Al", MemoryStore())
    dl.load_questions(write(ASKS + 'answer = "{n}^2"'))
    ExerciseAttempt(dl.exercise("mine"), progress).answer(0, "9")
    ExerciseAttempt(own_exercise(dl.Question("How many?", 5, name="five")), progress).answer(0, "5")
    dl.load_questions(write(ASKS.replace("How many", "How MANY") + 'answer = "{n}^2"'))
    assert "MANY" in dl.exercise("mine").questions[0].prompt and ExerciseAttempt(dl.exercise("mine"), progress).solved
    assert ExerciseAttempt(own_exercise(dl.Question("Count them.", 5, name="five")), progress).solved


def test_loading_again_replaces_what_was_loaded(write, tmp_path):
    path = write(ASKS + "answer = 1")
    assert dl.load_questions(path) == dl.load_questions(path) == dl.load_questions("course") == ["mine"]
    (tmp_path / "later.toml").write_text(ASKS + "answer = 2")
    assert dl.load_questions("later.toml") == ["mine"] and dl.exercise("mine").questions[0].answer == 2
    assert dl.load_questions(path) == ["mine"] and dl.exercise("mine").questions[0].answer == 1


def test_an_assignment_may_list_what_was_loaded_before(write, tmp_path):
    dl.load_questions(write(SOUND, "02-combinations.toml"))
    (tmp_path / "set.toml").write_text('[[assignment]]\nname = "a"\ntitle = "A"\nexercises = ["Sound", "line up"]')
    assert dl.load_questions("set.toml") == []
    assert current_course().assignment("a").exercises == ("sound", "line-up")
    assert dl.load_questions("course") == ["sound"]  # and not our own file of that name


def test_a_bad_file_costs_only_itself(write):
    write("[[[", "a.toml")
    write(ASKS + 'answer = "{m}"' + SOUND + "[[excercise]]")
    with pytest.raises(dl.DiceError, match=r"(?s)a\.toml: .*'excercise'.*mine\.toml, mine: .*'m'"):
        dl.load_questions("course")
    assert dl.exercise("sound").questions[0].answer == 7 and dl.exercise("committee").questions


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", ["mine.toml", "Mine.TOML.txt"])
def test_files_saved_by_notepad(write, encoding, name):
    write((HEAD + 'prompt = "De Méré’s “bet”: £2 × 3?"\nanswer = "2 × 3"\n').replace("\n", "\r\n"), name, encoding)
    dl.load_questions("course")
    assert dl.exercise("mine").questions[0].prompt == "De Méré’s “bet”: £2 × 3?"


OPTIONS = 'options = [{ text = "A", right = "n > 2" }, { text = "B" }]\n'
FAULTS = [
    (ASKS + 'anwser = "{n}"', "mine: There is no key called 'anwser' here. Did you mean 'answer'?"),
    (HEAD.replace("mine", "committee") + 'prompt = "?"\nanswer = 1', "committee: That name is taken, in 02-"),
    (ASKS + 'answer = "{m} + 1"', "mine: There is no number called 'm'."),
    (ASKS + "answer = “3”", "Line 6 has curly quotes"),
    (ASKS + 'answer = "3”', "Line 6 has curly quotes"),
    (HEAD + 'prompt = "A "fair" die"', "Line 4 has straight quotes inside text"),
    (HEAD + "prompt = How many?", "Line 4 has text with no quotation marks"),
    (ASKS + 'answer = "{n}/3"\nkind = "probability"', "cannot be above 1 or below 0. This is with n = 4."),
    (ASKS.replace("How many", "What is the probability") + 'answer = "{n}/3"', "4/3, is above 1."),
    (
        ASKS + 'answer = "{n}^2"\nmistakes = [{ name = "doubled", answer = "2*{n}", feedback = "No." }]',
        "mine: The mistake 'doubled' equals the answer. Give the mistake a `when`, or leave out such numbers with "
        "`conditions`. This is with n = 2.",
    ),
    ('[[assignment]]\nname = "a"\ntitle = "A"\nexercises = ["comittee"]', "a: There is no exercise called 'comittee'."),
    (ASKS + 'answer = 1\nconditions = ["n ≠ 3"]', "mine: Its conditions rule out the first value"),
    (ASKS + 'answer = 1\nconditions = ["n > 9"]', "mine: Its conditions rule out all"),
    (ASKS + 'answer = "C(n:2)"', "Write {n}, with its curly brackets"),
    (ASKS + 'answer = "2{n}"', "Two numbers would run together"),
    (ASKS + 'answer = "1/{n - 2}"', "This is with n = 2."),
    (ASKS + 'answer = 1\nsolution = "It is {n."', "A curly bracket has no partner"),
    (ASKS + 'answer = 1\nsolution = "{n/2 | words}"', "The style 'words' does not suit"),
    (ASKS + 'answer = 1\ndice = "2d6"', "has no use for dice"),
    (ASKS + 'answer = 1\nkind = "chance"', "kind must be count, probability or number"),
    (ASKS + 'dice = "2d6"\nevent = "the total"\nkind = "count"', "That event gives a number, not a count."),
    (IN_PARTS.replace("marks = 2", 'follow = "1/{part1}"'), "The follow of part 2 does not give its answer"),
    (IN_PARTS.replace("marks = 2", 'follow = "1/{part2}"'), "part 2: There is no number called 'part2'"),
    ("```toml\n" + SOUND, "Line 1 has the ```"),
    (ASKS + OPTIONS, "but 0 are. This is with n = 2."),
    (HEAD + '[[exercise.part]]\nprompt = "?"\nanswer = 1\nlevel = "stretch"', "Move it above"),
    (HEAD + 'derived = { a = "b", b = "a" }\nprompt = "{a}"\nanswer = 1', "worked out from itself"),
    (HEAD + 'prompt = "?"\npattern = "full house"\ndice = "5"\nanswer = "f^2"', "Its own answer is not marked right."),
    (ASKS + "answer = \"__import__('os').mkdir('ran')\"", "I cannot work out"),
]  # fmt: skip


@pytest.mark.parametrize(("text", "cause"), FAULTS, ids=[cause[:30] for _, cause in FAULTS])
def test_check_names_the_file_the_exercise_and_the_cause(write, capsys, tmp_path, text, cause):
    write(text)
    write(SOUND, "other.toml")
    assert main(["check", "course"]) == 1
    (fault,) = [line for line in capsys.readouterr().out.splitlines() if line.startswith("Fault: ")]
    assert fault.startswith("Fault: mine.toml") and cause in fault
    assert 'id="sound"' in (tmp_path / "preview.html").read_text(encoding="utf-8") and not (tmp_path / "ran").exists()


@pytest.mark.parametrize(("when", "condition"), [(', when = "n ≠ 2"', ""), ("", 'conditions = ["n != 2"]')])
def test_the_advice_mends_a_mistake_that_equals_the_answer(write, when, condition):
    mistakes = f'mistakes = [{{ name = "doubled", answer = "2*{{n}}", feedback = "No."{when} }}]\n'
    assert not check_questions(write(ASKS + 'answer = "{n}^2"\n' + mistakes + condition)).faults


def test_notes_are_not_faults(write, capsys):
    mistake = 'mistakes = [{ name = "Arrangement left out", answer = "1/7", feedback = "No." }]'
    write(ASKS + 'dice = "{n}d6"\nevent = "the total is 18"\nrounding = "1 decimal place"\n' + mistake)
    assert main(["check", "course"]) == 0
    said = capsys.readouterr().out
    assert "the course's 'arrangements left out'" in said and "cannot happen. This is with n = 2." in said
    assert "the answer is 0, so 0 earns the mark. This is with n = 3." in said


def test_every_variant_is_tried_or_else_a_seeded_sample(write):
    text = HEAD + 'numbers = { a = { from = 1, to = TOP }, b = { from = 1, to = "a" } }\nprompt = "?"\nanswer = 1'
    (trial,) = check_questions(write(text.replace("TOP", "20"))).trials
    assert (trial.tried, trial.complete) == (210, True)
    findings = check_questions(write(text.replace("TOP", "5000")))
    assert "mine: a sample of 200 variants" in findings.summary and not findings.faults


def test_checking_one_file_or_a_few_exercises(write, capsys):
    write(ASKS + "anser = 1" + SOUND)
    path = write('[[assignment]]\nname = "a"\ntitle = "A"\nexercises = ["sound"]', "set.toml")
    assert main(["check", str(path)]) == main(["check", "course", "--exercise", "sound"]) == 0
    assert main(["check", "course", "--exercise", "sound,mine"]) == main(["check", "nowhere"]) == 1
    assert main(["check", "course", "--exercise", "sond"]) == 1 and "Did you mean 'sound'" in capsys.readouterr().err
    assert main(["check", str(ROOT / "notebooks/exercises"), "--exercise", "podium,line-up"]) == 0
    assert "of 2 exercises" in capsys.readouterr().out
    assert main(["check", str(ROOT / "notebooks/exercises/00-start-here.toml")]) == 0


def test_the_preview_never_replaces_someone_elses_file(write, tmp_path, capsys):
    write(DESIGNED)
    preview = tmp_path / "preview.html"
    assert main(["check", "course"]) == main(["check", "course"]) == 0
    page = preview.read_text(encoding="utf-8")
    assert all(words in page for words in ("order of choosing", "ordered lists", "once for every order", "126", "210"))
    preview.write_text(page + "My notes", encoding="utf-8")
    assert main(["check", "course"]) == 1 and preview.read_text(encoding="utf-8").endswith("My notes")
    assert main(["check", "course", "--out", "course/questions/mine.toml"]) == 1
    assert dl.load_questions("course") == ["high-total", "relay-squad"]


def widget_text(widget):
    inside = "".join(map(widget_text, getattr(widget, "children", ())))
    return inside + (widget.value if type(widget).__name__ == "HTML" else "")


def test_text_stays_text(write, tmp_path):
    text = """
        [[exercise]]
        name = "mine"
        title = "TAG"
        topic = "TAG"
        intro = "TAG {thing}"
        numbers = { thing = ["TAG"] }
        [[exercise.part]]
        prompt = "TAG"
        answer = 5
        hints = ["TAG"]
        solution = "TAG"
        mistakes = [{ name = "TAG", answer = 6, feedback = "TAG", rolls = ["TAG"] }]
        [[exercise.part]]
        prompt = "TAG"
        options = [{ text = "TAG", right = true, feedback = "TAG" }, { text = "TAG!", mistake = "TAG" }]
        [[exercise.part]]
        dice = "2d6"
        event = "doubles"
        solution = "TAG"
        [[exercise.part]]
        prompt = "TAG"
        pattern = "one pair"
        answer = "TAG"
        [[assignment]]
        name = "a"
        title = "TAG"
        intro = "TAG"
        exercises = ["mine"]
    """
    path = write(text.replace("TAG", "<blink>"))
    dl.load_questions(path)
    write_preview(check_questions(path), tmp_path / "preview.html")
    sheets, _ = sheets_of(chosen_paper(course_with(path), ["mine"]), ["Al"])
    files = write_sheets(sheets, tmp_path, full_scheme=True)
    progress = Progress("Al", MemoryStore())
    attempt = ExerciseAttempt(dl.exercise("mine"), progress)
    attempt.answer(0, "6"), attempt.hint(0), attempt.reveal()
    pages = [file.read_text(encoding="utf-8") for file in (tmp_path / "preview.html", *files)]
    for page in (*pages, widget_text(ExercisePanel(dl.exercise("mine"), progress))):
        assert "<blink" not in page and page.count("&lt;blink&gt;") >= 5


ODD = [
    *("", " ", "{", "}", "{}", "{n", "{{n}}", "{n|}", "{n | roll}", "{n | pattern}", "{n.1}", "{part9}", "{9^9^9}"),
    *("{2^20000}", "{3000!}", "9999!", "1/0", "{mod(n, 0)}", "{min()}", "{floor(1, 2)}", "{sqrt(2)}", "{sqrt(-1)}"),
    *("n", "n > 1", "n = ", "{n | percent}", "{n | decimal}", "{n | list}", "{n | commas}", "{n | ordinal}", "²", "\0"),
    *("{" + "abs(" * 90 + "n" + ")" * 90 + "}", "(" * 400, "x" * 4000, "2d6", "the total", "no 6", "full house"),
    *("count", "probability", "99 s.f.", "0 d.p.", "codes like", "orders of a word", "fair payouts"),
    *(0, 1, -1, 10**29, 10**40, 0.5, 1e-320, 1e300, float("nan"), float("inf"), True, datetime.date(2020, 1, 1)),
    *([], [[]], [0], ["a"], [True], [[1, [2]]], [[0, -1]], [{}], [{"n": 3}], [{"a": 1}], {}, {"n": [[], "a", {}]}),
    *({"from": 1, "to": 10**20}, {"from": "n", "to": []}, {"dice": "d6", "mean": "no 6"}, {"n": "n"}),
    *({"dice": "d6", "count": "the total"}, {"word": [5], "example": ["x"], "f": [1]}),
]


def as_toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key} = {as_toml(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(as_toml, value)) + "]"
    return json.dumps(value) if isinstance(value, str | bool) else str(value)


def places(value):
    for key in list(value) if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from places(value[key])


def damaged(rng):
    """A sound file with a value changed, a key added or taken away, or some bytes changed."""
    formula = HEAD + 'numbers = { n = [5] }\nprompt = "?"\npattern = "full house"\ndice = "{n}"\nanswer = "10f(f-1)"'
    built = HEAD + 'numbers = { word = ["ABBA"], example = ["7337"], f = [6] }\nbuilder = "codes like"'
    text = rng.choice([DESIGNED.replace(", 2, 4]", "]"), IN_PARTS.replace("to = 6", "to = 1"), formula, built])
    if rng.random() < 0.2:
        data = bytearray(text.encode())
        for _ in range(3):
            data[rng.randrange(len(data))] = rng.randrange(256)
        return bytes(data)
    contents = tomllib.loads(text)
    for _ in range(rng.choice([1, 1, 2])):
        holder, key = rng.choice(list(places(contents)) or [(contents, "exercise")])
        if isinstance(holder, dict) and rng.random() < 0.3:
            del holder[key]
            key = rng.choice([*FORM["exercise"], *FORM["mistake"]])
        alike = [odd for odd in ODD if isinstance(odd, str)] if rng.random() < 0.5 else ODD
        holder[key] = copy.deepcopy(rng.choice(alike))
    return "\n".join(f"{key} = {as_toml(value)}" for key, value in contents.items()).encode()


@pytest.mark.sweep
@pytest.mark.parametrize("seed", range(2))
def test_whatever_a_file_holds_the_rest_of_the_course_works(write, tmp_path, seed):
    rng, faulty = random.Random(seed), 0
    write(SOUND, "other.toml")
    for number in range(100):
        path = write("", f"{number}.toml")
        path.write_bytes(damaged(rng))
        findings = check_questions(path.parent)
        write_preview(findings, tmp_path / "preview.html")
        assert course_with(path.parent).entry("sound").variant(0).questions[0].answer == 7
        faulty += bool(findings.faults)
        path.unlink()
    assert 50 < faulty < 100


@pytest.mark.parametrize(
    "text",
    [
        "a = " + "[" * 5000,
        "a." * 100_000 + "a = 1",
        "lesson = 0x" + "f" * 9000,
        "[[exercise]]\nname = 0x" + "f" * 9000,
        ASKS + 'answer = "{' + "abs(" * 90 + "n" + ")" * 90 + '}"',
        ASKS + 'answer = "{a0}"\n[exercise.derived]\na30 = 9\n' + "".join(f'a{i} = "a{i + 1}^9"\n' for i in range(30)),
        ASKS + 'answer = "{a0}"\n[exercise.derived]\n' + "".join(f'a{i} = "a{i + 1}"\n' for i in range(400)),
        "#" * 3_000_000,
        "{\\rtf1",
    ],
    ids=range(9),
)
def test_outsize_files_are_refused(write, text):
    assert check_questions(write(text)).faults


def test_a_slow_exercise_is_left_and_said_to_be_sampled(write, monkeypatch):
    clock = iter(range(0, 1000, 8))
    monkeypatch.setattr(checking, "monotonic", lambda: next(clock))
    assert "mine: a sample of 2 variants" in check_questions(write(ASKS + "answer = 1")).summary


def test_the_catalogue_is_sorted_with_one_name_to_a_line():
    lines = (ROOT / "notebooks/mistakes.toml").read_text(encoding="utf-8").splitlines()
    names = list(mistake_catalogue())
    assert names == sorted(names, key=str.casefold)
    assert len(names) == sum(bool(line) and not line.startswith("#") for line in lines)
    assert all(mistake_advice(name).endswith(".") for name in names) and mistake_advice("my own") == ""


def test_the_catalogue_has_every_mistake_in_the_bank():
    course = course_with(EXAMPLES)
    assert not course.faults
    named = {name for entry in course.entries.values() for name in checking.mistake_names(entry.table)}
    assert len(named) > 30 and not named - set(mistake_catalogue())


def test_the_catalogue_has_every_slip_made_in_python():
    named = {key.partition(":")[0] for key in FEEDBACK["mistakes"]}
    sources = (path.read_text(encoding="utf-8") for path in (ROOT / "dicelib").rglob("*.py"))
    for source in filter(re.compile(r"(Mistake|Slip)\(").search, sources):
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("Mistake", "Slip") and node.args:
                named |= {node.args[0].value} if isinstance(node.args[0], ast.Constant) else set()
    events = [f"the total is {test} 5" for test in ("at least", "at most", "more than", "less than", "between 3 and")]
    events += ["exactly one 4", "the highest is 3", "doubles or the total is 4", "doubles or the total is 5"]
    events += ["at least one 4 and the total is even", "the first die > the second die", "one pair"]
    for event in events:  # these names are put together as they are needed
        named |= {mistake.name for mistake in dl.event_question("2d4", event).mistakes}
    named |= {mistake.name for mistake in dl.pattern_question(dl.Dice(5), "full house").mistakes}
    assert len(named) > 40 and not named - set(mistake_catalogue())


def test_a_file_as_people_type_it_gives_the_clean_files_exercise(write):
    def made(text):
        write(text)
        dl.load_questions("course")
        variants = [dl.exercise("red-counters", seed) for seed in range(5)]
        return [(v.given, v.level, [(q.prompt, q.kind, q.answer, q.marks) for q in v.questions]) for v in variants]

    typed = re.sub(r"(?m)^\w+ =|\[\[exercise.part\]\]|from =|to =|text =", lambda key: key[0].upper(), IN_PARTS)
    typed = re.sub(r'"(count|stretch|3 decimal places|red-counters)"', lambda word: word[0].title(), typed)
    typed = typed.replace("MARKS = 2", 'MARKS = "2"\nHints = "Count the pairs."').replace(" = ", "\u00a0=\u202f")
    assert '"2"' in typed and made(typed.replace("LEVEL", "Core = False\nLEVEL")) == made(IN_PARTS)


def test_text_is_never_tidied_and_numbers_may_be_in_quotation_marks(write):
    prompt = "TRUE\u00a0or [Exercise]: {n | words} {n | die/dice}?"
    write(HEAD + f'lesson = "3"\nguess = "Yes"\nnumbers = {{ n = ["1"] }}\nprompt = "{prompt}"\nanswer = 1')
    dl.load_questions("course")
    assert dl.exercise("mine").questions[0].prompt == "TRUE\u00a0or [Exercise]: one die?"
    assert dl.exercise("mine").guess and "mine" in dl.exercise_names(3)


def test_a_markdown_table_is_drawn_as_a_table(write, tmp_path):
    table = "Sales:\n| Colour | Sold |\n|:--|--:|\n| <b>red | {n} |\n| blue |\n\nGo on."
    write(ASKS + f'intro = """\n{table}"""\nanswer = 1')
    dl.load_questions("course")
    assert main(["worksheet", "--course", "course", "--exercise", "mine", "--copies", "1", "--out", "sheets"]) == 0
    sheet = (tmp_path / "sheets/worksheets.html").read_text(encoding="utf-8")
    for page in (widget_text(ExercisePanel(dl.exercise("mine"))), sheet):
        cells = re.findall(r"<t[hd] [^>]*>(.*?)</t[hd]>", page.partition("Sales:")[2].partition("Go on.")[0])
        assert cells[:3] + cells[4:] == ["Colour", "Sold", "&lt;b&gt;red", "blue", ""] and cells[3] in "234"


def test_binomial_and_normal_functions_agree_with_a_listing_and_with_scipy():
    numbers = Numbers({"p": "1/3"}, {})
    hits = [roll.count(0) for roll in product(range(3), repeat=5)]
    for k in range(-1, 7):
        assert numbers.value(f"binomcdf(5, p, {k}) * 3^5") == sum(each <= k for each in hits)
        assert numbers.value(f"binompdf(5, p, {k}) * 3^5") == hits.count(k)
    assert float(numbers.value("binomcdf(1000, 1/6, 150)")) == pytest.approx(stats.binom.cdf(150, 1000, 1 / 6))
    assert float(numbers.value("1 - normcdf(60, 50, sqrt(30))")) == pytest.approx(stats.norm.sf(60, 50, 30**0.5))
    assert float(numbers.value("invnorm(0.05, 10, 2)")) == pytest.approx(stats.norm.ppf(0.05, 10, 2))
    for bad in ("binomcdf(5000, p, 1)", "binomcdf(5, 2, 1)", "normcdf(1, 0, 0)", "invnorm(1)", "normcdf(9^350)"):
        with pytest.raises(dl.DiceError):
            numbers.value(bad)


def test_a_normal_chance_is_shown_and_marked_as_a_decimal(write):
    write(HEAD + 'prompt = "Find it."\nkind = "probability"\nanswer = "1 - {normcdf(1.25)}"')
    dl.load_questions("course")
    (question,) = dl.exercise("mine").questions
    assert solution_html(question).endswith("</b> about 0.1056") and question.check("0.106")
    assert question.check(question.model_answer) and not question.check("0.8944")
