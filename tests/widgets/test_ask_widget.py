import json
import re
from fractions import Fraction
from html import unescape
from itertools import combinations, product
from urllib.parse import unquote
from xml.etree import ElementTree

import ipywidgets
import pytest
from driving import ROOT

import dicelib as dl
from dicelib import views
from dicelib.asking.reading import parts, read
from dicelib.views.pictures import LIT
from dicelib.views.widgets.asking.sentences import compose

SIX = range(1, 7)


def page(widget):
    """All the HTML that is on show."""
    if widget.layout.display == "none":
        return ""
    own = widget.value if isinstance(widget, ipywidgets.HTML) else ""
    return own + "".join(page(child) for child in getattr(widget, "children", ()))


def text(html):
    return " ".join(unescape(re.sub("(?s)<style>.*?</style>|<[^>]+>", "", html)).split())


def offered(ask):
    return [name for name, tab in ask.tabs.items() if tab.layout.display != "none"]


def opened(ask, name):
    ask.tabs[name].click()
    assert ask.opened == name and not ask.problem.value
    return ask.pane.children[0]


def squares(html):
    """The look and the label of each square in the drawing, row by row."""
    parts = list(ElementTree.fromstring(unquote(re.search(r'svg\+xml,([^"]+)', html)[1])))
    found = []
    for part in parts:
        if part.get("width") == "41":
            found.append(({LIT: "shaded", "#eef1f4": "plain"}.get(part.get("fill"), "grey"), []))
        elif found:
            found[-1][1].append(part.text)
    return [(look, ",".join(lines)) for look, lines in found]


def cells(notebook, kind):
    saved = json.loads((ROOT / "notebooks" / f"{notebook}.ipynb").read_text(encoding="utf-8"))
    return ["".join(cell["source"]) for cell in saved["cells"] if cell["cell_type"] == kind]


def examples_in(notebook):
    names = {"views": views}
    for cell in cells(notebook, "code"):
        if re.search(r"examples \|?= ", cell):
            exec(cell, names)
    return names["examples"]


@pytest.mark.parametrize(
    ("dice", "first", "second", "question", "event", "given"),
    [
        ("2d6", SIX, SIX, "the total is at least 9", lambda a, b: a + b >= 9, None),
        ("2d6", SIX, SIX, "at least one 6 given the total is 8", lambda a, b: 6 in (a, b), lambda a, b: a + b == 8),
        ("d4 + d8", range(1, 5), range(1, 9), "die 1 > die 2", lambda a, b: a > b, None),
        ("d{1,2:3} + d3", [1, 2, 2, 2], [1, 2, 3], "doubles", lambda a, b: a == b, None),
        ("2 coins", ["heads", "tails"], ["heads", "tails"], "exactly one head", lambda a, b: a != b, None),
        ("2d20", range(1, 21), range(1, 21), "the highest is at least 15", lambda a, b: a > 14 or b > 14, None),
    ],
)
def test_the_shaded_squares_are_the_event(dice, first, second, question, event, given):
    expected = [
        ("grey" if given and not given(a, b) else "shaded" if event(a, b) else "plain", f"{a},{b}")
        for a, b in product(first, second)
    ]
    ask = views.Ask(dice, question)
    html = page(opened(ask, "Grid"))
    assert squares(html) == expected
    looks = [look for look, _ in expected]
    shaded, left = looks.count("shaded"), len(looks) - looks.count("grey")
    assert f"{shaded} of the {left} outcomes" in text(html)
    assert ask.answer.probability == Fraction(shaded, left)


def test_a_quantity_is_written_in_the_squares():
    html = page(opened(views.Ask("2d6", "the difference given the first die is 1"), "Grid"))
    assert squares(html) == [("plain" if a == 1 else "grey", str(abs(a - b))) for a, b in product(SIX, SIX)]
    assert "add up to 15, so the mean is 5/2" in text(html)


@pytest.mark.parametrize(
    ("name", "event"),
    {
        "the total is": lambda a, b: a + b == 4,
        "the total is at least": lambda a, b: a + b >= 4,
        "the first die shows": lambda a, b: a == 4,
        "at least one die shows": lambda a, b: 4 in (a, b),
        "exactly one die shows": lambda a, b: (a == 4) != (b == 4),
        "neither die shows": lambda a, b: 4 not in (a, b),
        "the higher die shows": lambda a, b: max(a, b) == 4,
        "the dice match": lambda a, b: a == b,
    }.items(),
)
def test_the_sample_space_shades_each_of_its_events(name, event):
    shaded = [label for look, label in squares(views.SampleSpace(name, 4, 5).body.value) if look == "shaded"]
    assert shaded == [f"{a},{b}" for a, b in product(range(1, 6), repeat=2) if event(a, b)]


@pytest.mark.parametrize("notebook", ["ask", "11-your-own-dice"])
def test_every_example_works_in_every_pane(notebook):
    examples = examples_in(notebook)
    ask = views.Ask(examples=examples)
    for ask.examples.label, example in examples.items():
        wanted = dl.ask(parts(example)[0].text) if isinstance(example, str) else dl.ask(*example)
        assert (ask.answer.experiment, ask.answer.query) == (wanted.experiment, wanted.query)
        for name in offered(ask):
            pane = opened(ask, name)
            assert text(page(pane)) and not (hasattr(pane, "problem") and pane.problem.value), (example, name)
        steps = opened(ask, "Steps")
        steps.all.click()
        assert steps.next.disabled and not steps.problem.value
    ask.question.value = "With 2d6: no 1"
    assert ask.examples.label == "Choose…"


def test_everything_that_the_page_says_can_be_typed():
    *_, setups, questions, _ = cells("ask", "markdown")
    whole, *setups = re.findall("`([^`]+)`", setups)
    assert views.Ask(whole).answer and min(len(setups), questions.count("`")) >= 10
    for setup in setups:
        assert views.Ask(setup, "anything happens").answer, setup
    for question in re.findall("`([^`]+)`", questions):
        answer = views.Ask("5d6", question).answer
        assert not answer.is_event or 0 < answer.probability < 1, question


def from_the_menus(known, choices):
    """The text that these choices write, and the slots that they leave as they are."""
    untouched = []

    def choose(slot):
        if slot.path not in choices and slot.label not in known and not (known and slot.menu == "then"):
            untouched.append(slot)
        return choices.get(slot.path, slot.first)

    return compose(choose, known), untouched


def every_template(known):
    """A question for each option that can be reached, by the fewest choices."""
    seen, queue = set(), [{}]
    for choices in queue:
        written, untouched = from_the_menus(known, choices)
        yield written
        for slot in untouched:
            for option in slot.options:
                if (slot.menu, option) not in seen and option != "in my own words":
                    seen.add((slot.menu, option))
                    queue.append({**choices, slot.path: option})


@pytest.mark.slow
@pytest.mark.parametrize(
    "setup",
    [
        None, "5d6", "d6", "3 coins", "2 from {red:3, blue:5}", "a card", "5 cards", "the letters of SEESAW",
        "2d6, 4 times", "d6 until a 6", "Ship, Captain & Crew", "Langur Burja",
    ],
)  # fmt: skip
def test_every_template_reads_in_one_way(setup):
    unread = {}
    for written in set(every_template({"Experiment": setup} if setup else {})):
        try:
            read(written)
        except dl.DiceError as error:
            unread[written] = str(error)
    assert unread == {}


def pick(ask, *choices):
    for label, value in choices:
        [*_, control] = (each for each in ask.menus.slots.children if each.description == label)
        control.value = value
    ask.menus.done.click()


def test_a_refused_question_is_finished_in_the_menus():
    ask = views.Ask("A bag holds 3 red and 5 blue balls. Two are drawn. Find the odds that both are zorbish.")
    assert re.search("<mark[^>]*>zorbish</mark>", page(ask)) and "{red:3, blue:5}" in text(ask.body.value)
    pick(ask, ("That", "… or …"), ("Either", "all are…"), ("Or", "all are…"), ("Sort", "blue"))
    pairs = list(combinations("rrrbbbbb", 2))
    alike = sum(a == b for a, b in pairs)
    assert ask.answer.value == Fraction(alike, len(pairs) - alike) and "Ask this" not in page(ask)
    ask.use_menus.click()
    pick(ask, ("Find", "the number of ways"))
    assert ask.answer.value == len(pairs)


@pytest.mark.parametrize(
    "question",
    [
        "the odds against doubles given a 6",
        "the expected number of times that the total is 7, over 60 trials",
        "the number of ways in which the total is 5",
        "the variance of the highest",
        "the product",
    ],
)
def test_the_menus_start_from_the_question_on_show(question):
    ask = views.Ask("2d6", question)
    before = ask.answer
    ask.use_menus.click()
    pick(ask)
    assert ask.answer is not before and ask.answer.query == before.query


@pytest.mark.parametrize(
    ("typed", "start"),
    [
        ("With 5 cards: zorb aces", "With 5 cards from a pack: "),
        ("Three dice are thrown. Find the odds against a zorb.", "With 3 six-sided dice: the odds against"),
        ("Two dice are thrown 90 times. How many times would you expect a zorb?", "over 90 trials"),
        ("A coin is tossed 90 times. How many times would you expect a zorb?", ": the expected number of times"),
    ],
)
def test_the_menus_keep_what_was_understood(typed, start):
    assert start in views.Ask(typed).menus.text


def test_a_mistake_in_the_menus_leaves_them_as_they_were():
    ask = views.Ask("")
    ask.use_menus.click()
    pick(ask, ("Experiment", "draw from a bag"), ("Take", "9"))
    assert "cannot be taken from 8" in text(page(ask))
    pick(ask, ("Take", "1"))
    assert ask.answer.value == Fraction(3, 8)


def test_each_part_is_answered_and_one_can_be_mended():
    typed = "Two dice are thrown. Find the probability of (a) a total of 7, (b) a totl of 2, (c) at least one 6."
    ask = views.Ask(typed)
    a, b, c = ask.part_buttons.children
    assert ask.answer.value == Fraction(6, 36)
    b.click()
    assert ask.answer is None and not offered(ask)
    ask.choices.children[0].children[0].click()
    for button, ways in ((c, 11), (b, 1), (a, 6)):
        button.click()
        assert ask.answer.value == Fraction(ways, 36) and ask.question.value == typed


def test_the_sliders_and_the_text_keep_in_step():
    ask = views.Ask("Three dice are thrown. What is the probability that the total is 10?")
    assert (ask.dice.value, ask.faces.value) == (3, 6)
    opened(ask, "Answer")
    ask.faces.value = 4
    assert ask.question.value == "With 3d4: the total is 10" and "6/64" in text(page(ask))
    for setup in ("d4 + d6", "30d6", "2d{2,3,4}", "2 from 1 to 6", "2d6 + 1"):
        ask.question.value = f"With {setup}: the total is 7"
        assert ask.answer and ask.sliders.layout.display == "none"
    ask.question.value = "With 2d8: the second die is 1"
    ask.dice.value = 1
    assert ask.answer is None and ask.sliders.layout.display is None
    ask.dice.value = 2
    assert ask.answer.value == Fraction(1, 8)


@pytest.mark.parametrize(
    ("question", "name", "exact", "within"),
    [
        ("With d6 until a 6: the mean of the number of throws taken", "mean", 6, 0.6),
        ("With 2d6: the variance of the total", "variance", 35 / 6, 0.8),
        ("With 4 coins: the standard deviation of the number of heads", "standard deviation", 1, 0.1),
        ("With a card: the expected number of times that it is a heart, over 80 trials", "frequency", 20, 4),
        ("With d6: the mean of the gain from 12 if a 6; otherwise 0, for a stake of 3", "expected gain", -1, 0.5),
    ],
)
def test_the_result_and_the_simulation_are_about_what_was_asked(question, name, exact, within):
    ask = views.Ask(question)
    assert name in text(page(opened(ask, "Answer"))).lower().split(":")[0] and "Variance" not in offered(ask)
    report = text(page(opened(ask, "Simulate"))).replace("−", "-")
    seen, counted = map(float, re.search(rf"{name}.* at (\S+)\. Counting gives (\S+?)\.(?!\d)", report).groups())
    assert counted == pytest.approx(exact, abs=0.001) and 0 < abs(seen - exact) < within


def test_a_draw_has_its_tree():
    html = page(opened(views.Ask("2 from {red:3, blue:5}", "both are red"), "Tree"))
    assert "red after red: 2/7" in html


def test_a_new_question_gives_nothing_away_and_derives_nothing():
    ask = views.Ask("4d6", "no 6")
    assert "625/1,296" in text(page(opened(ask, "Answer")))
    ask.question.value = "at least one 6"
    assert "at least one die shows 6" in text(page(ask))
    assert "671" not in page(ask) + ask.still() and "derivation" not in vars(ask.answer)
    assert "Grid" not in offered(ask)


def test_trying_it_is_marked_and_survives_a_look_at_the_steps(monkeypatch, tmp_path):
    monkeypatch.setenv("DICELIB_PROGRESS", str(tmp_path / "progress.jsonl"))
    ask = views.Ask("4d6", "at least one 6")
    exercise = opened(ask, "Try it myself")
    for exercise.boxes[0].value, solved in (("4/6", False), ("1 - (5/6)^4", True)):
        exercise.act(lambda: exercise._check(0))
        assert exercise.attempt.solved == solved
    opened(ask, "Steps")
    assert opened(ask, "Try it myself").attempt.solved
    assert not list(tmp_path.iterdir())


def test_the_steps_come_one_at_a_time_and_then_the_second_route():
    ask = views.Ask("4d6", "at least one 6")
    steps = opened(ask, "Steps")
    assert "671" not in text(page(steps)) and steps.other.layout.display == "none"
    steps.all.click()
    assert "671" in text(page(steps)) and steps.other.layout.display is None
    steps.other.click()
    assert steps.work() is ask.answer.second_route and steps.shown == 1


def test_roll_more_adds_new_throws():
    throws = opened(views.Ask("2d6", "the total is 7"), "Simulate")
    first = throws.tally[True]
    throws.more.click()
    assert throws.tally.total() == 2000 and throws.tally[True] != 2 * first
    assert f"{throws.tally[True]} of 2,000 throws" in text(page(throws)) and 270 < throws.tally[True] < 400


def test_a_quantity_with_thousands_of_values_is_charted_in_a_small_page():
    html = page(opened(views.Ask("4d20", "the product"), "Simulate"))
    assert "dl-chart" in html and len(html) < 50_000 and "Counting gives 12,155" in text(html)  # 10.5^4


def test_a_condition_that_no_throw_met_is_explained():
    throws = opened(views.Ask("12d6", "at least one 6 given all the same"), "Simulate")
    assert throws.problem.value and not throws.tally


@pytest.mark.parametrize(
    "typed", ["the totl is 7", "", "doubles given the total is 13", "With 2d: doubles", "a) " * 2000]
)
def test_an_error_leaves_no_stale_answer(typed):
    ask = views.Ask("2d6", "the total is 7")
    assert "16.67%" in page(opened(ask, "Answer"))
    control = ask.question
    before, control.value = control.value, typed
    assert "16.67%" not in page(ask) and "You want" not in page(ask) and text(page(ask)) and not offered(ask)
    control.value = before
    assert "16.67%" in page(opened(ask, "Answer"))


def test_an_unknown_word_is_pointed_at():
    assert re.search("<mark[^>]*>totl</mark>", page(views.Ask("2d6", "the totl is 7")))


def test_two_readings_become_buttons():
    ask = views.Ask("2d6", "doubles or the total is 7 and the first die is 1")
    readings = [text(page(choice)) for choice in ask.choices.children]
    assert len(readings) == 2 and ask.answer is None
    ask.choices.children[1].children[0].click()
    assert ask.question.value == readings[1] and ask.answer and not ask.choices.children


def test_text_stays_text():
    for dice, question in (("<i>x</i>", "doubles"), ("2d6", "<i>x</i> is 7"), ("2d6", "the totl <i>x</i>")):
        html = page(views.Ask(dice, question))
        assert "<i>" not in html and "&lt;" in html
    dice = '2d{"<i>x</i>",b}'
    for question in ('at least one "<i>x</i>"', "the first die"):
        ask = views.Ask(dice, question)
        for name in offered(ask):
            opened(ask, name)
            assert "<i>x" not in unquote(page(ask)) and "&lt;i&gt;x" in page(ask)
        assert "<i>x" not in views.fold(dl.ask(dice, question)).html


def test_asking_again_and_again_leaves_no_widgets_behind():
    ask = views.Ask("2d6", "doubles")
    made = len(ipywidgets.widgets.widget._instances)
    for name in offered(ask):
        opened(ask, name)
    ask.question.value = "the zorb is 7"
    ask.question.value = "the total is 7"
    assert len(ipywidgets.widgets.widget._instances) == made


@pytest.mark.parametrize("arguments", [{"dice": 2}, {"question": 7}, {"examples": {"Doubles": ["doubles"]}}])
def test_bad_arguments_are_refused(arguments):
    with pytest.raises(dl.DiceError):
        views.Ask(**arguments)


def test_an_answer_shows_folds_and_plots():
    event, quantity = dl.ask("4d6", "at least one 6"), dl.ask("2d6", "the total")
    shown = text(event._repr_mimebundle_()["text/html"])
    assert "at least one die shows 6" in shown and "671/1,296" in shown and "Another way" in shown
    shown = text(views.fold(quantity).html)
    assert "Mean: 7" in shown and "Standard deviation: 2.415" in shown and "Variance: 35/6" in shown
    assert dl.plot(quantity).chart.png == dl.plot(quantity.distribution).chart.png


def test_the_steps_to_a_variance():
    pane = opened(views.Ask("2d6", "the total"), "Variance")
    pane.all.click()
    assert "35/6" in text(pane.body.value) and "Variance" not in offered(views.Ask("2d6", "doubles"))
