import re
import subprocess
import sys
from html import unescape
from itertools import product
from pathlib import Path

import ipywidgets
import pytest

import dicelib as dl
from dicelib import views
from dicelib.views import markup, notation


def text(html):
    return " ".join(unescape(re.sub("<[^>]+>", "", html)).split())


def controls(widget):
    yield widget
    for child in getattr(widget, "children", ()):
        yield from controls(child)


def work_every_control(panel, stops=25):
    """Move each control through its positions, and press each button."""
    for control in list(controls(panel)):
        if isinstance(control, ipywidgets.IntSlider):
            start = control.value
            for control.value in [*range(control.min, control.max, control.max // stops + 1), control.max, start]:
                yield
        elif isinstance(control, ipywidgets.Dropdown):
            for control.index in range(len(control.options)):
                yield
        elif isinstance(control, ipywidgets.Checkbox):
            control.value = not control.value
            yield
        elif isinstance(control, ipywidgets.Button) and not control.disabled:
            control.click()
            yield


PANELS = [
    "DerivationExplorer",
    "Simulator",
    "SampleSpace",
    "PascalTriangle",
    "TreeDiagram",
    "ShipDiagram",
    "ShipTurn",
    "HouseEdge",
    "HoldExplorer",
    "FairScores",
    "LoadedDie",
]


@pytest.mark.parametrize("name", PANELS)
def test_every_control_works(name):
    panel = getattr(views, name)()
    pages = {panel.body.value}
    for _ in work_every_control(panel):
        assert not panel.problem.value
        pages.add(panel.body.value)
    assert len(pages) > 1
    pictures = [tag for page in pages for tag in re.findall('<img[^>]+>|<[^>]+role="img"[^>]*>', page)]
    assert pictures
    assert [tag for tag in pictures if not re.search('(alt|aria-label)="[^"]+"', tag)] == []


@pytest.mark.parametrize(("dice", "faces"), list(product([1, 2, 7, 12], [2, 6, 20])))
def test_the_corners_of_the_sliders(dice, faces):
    explorer = views.DerivationExplorer(dice, faces, symbols=True)
    for explorer.pattern.index in range(len(explorer.pattern.options)):
        explorer.all.click()
        assert re.search("They agree|too many to check", explorer.body.value)
    simulator = views.Simulator(dice, faces, throws=10, test=True)
    for simulator.quantity.index, simulator.view.index, simulator.log_scale.value in product(
        (0, 1, 2), (0, 1), (False, True)
    ):
        assert not simulator.problem.value and simulator.body.value.count('role="img"') == 1


def test_stepping():
    explorer = views.DerivationExplorer(5, 6, "two pair")
    assert "C(4:1)" not in explorer.body.value and explorer.back.disabled
    explorer.next.click()
    assert "C(4:1)" in explorer.body.value
    explorer.all.click()
    assert "1,800/7,776 = 25/108 ≈ 23.15%, or about 1 in 4.32" in text(explorer.body.value)
    explorer.faces.value = 2
    assert "impossible" in explorer.body.value


def test_roll_more_adds_and_reset_starts_again_with_no_new_widgets():
    simulator = views.Simulator(throws=100)
    made = len(ipywidgets.widgets.widget._instances)
    simulator.more.click()
    assert simulator.chart.alt.startswith("200 throws")
    simulator.reset.click()
    assert simulator.chart.alt.startswith("100 throws")
    assert len(ipywidgets.widgets.widget._instances) == made


def work_every_widget():
    """Make and work each widget, with those that its buttons open."""
    own = views.OwnDice()
    own.source.value = "a list of throws"
    own.text.value = "1\n2\n3\n4\n5\n6\n" * 10
    own.test.click()
    assert "dl-chart" in own.body.value
    ask = views.Ask("2d6", "the total is 7")
    next(each for each in controls(ask) if getattr(each, "description", "") == "Simulate").click()
    assert any("dl-chart" in each.value for each in controls(ask) if isinstance(each, ipywidgets.HTML))
    made = [own, ask, views.Stepper({"Two pair": dl.Dice(5).derive("two pair")}), dl.plot(dl.Dice(2).sums())]
    names = [name for name in views.__all__ if name[0].isupper() and name not in ("Stepper", "Throws", "Assignment")]
    made.append(views.Throws(dl.ask("2d6", "the total")))
    for panel in [*made, *(getattr(views, name)() for name in names)]:
        for _ in work_every_control(panel, stops=2):
            assert not any("dl-fault" in str(getattr(each, "value", "")) for each in controls(panel)), panel


@pytest.mark.slow
def test_live_widgets_need_no_heavy_library():
    blocked = "import sys; sys.modules.update(dict.fromkeys(['matplotlib', 'pandas', 'scipy', 'PIL']))"
    script = f"{blocked}; from widgets import test_views; test_views.work_every_widget()"
    done = subprocess.run([sys.executable, "-c", script], cwd=Path(__file__).parents[1], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def test_a_fault_in_a_widget_is_logged_and_not_shown(caplog):
    panel = views.PascalTriangle()
    panel.act(lambda: 1 / 0)
    assert "Sorry" in panel.problem.value and "ZeroDivision" not in panel.problem.value
    assert "ZeroDivisionError" in caplog.text
    caplog.clear()


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("C(n,r)", "C(6, 2)"),
        ("ncr", "<sup>6</sup>C<sub>2</sub>"),
        ("stacked", " choose "),
        ("C(n:r)", "C(6:2)"),
    ],
)
def test_one_setting_switches_the_notation(name, shown):
    try:
        dl.set_notation(name)
        page = markup.html(dl.Dice(5).derive("two pair"))
        assert shown in page and shown in notation.prose("Use C(6:2).")
        assert ("C(6:2)" in page) == (name == "C(n:r)")
    finally:
        dl.set_notation("C(n:r)")


def test_every_line_of_an_opened_combination_is_equal():
    for n in range(8):
        for r in range(n + 1):
            for line in notation.opened(n, r):
                top, _, bottom = text(line).replace("(using 0! = 1)", "").partition("/")
                assert dl.evaluate(f"({top})/({bottom or 1})") == dl.C(n, r)


def test_labels_stay_text():
    dice = dl.Dice(2, ["<b>x</b>", "$\\frac$"])
    for result in (
        dice.derive("pair"),
        dice.matches("<b>x</b>"),
        dice.distribution(min),
        views.draw(dice.rolls()),
    ):
        assert "<b>x" not in markup.html(result)
    assert "<b>x" not in dl.plot(dice.distribution(min)).body.value


@pytest.mark.slow
@pytest.mark.parametrize("log", [False, True])
def test_huge_results_can_be_shown(log):
    for result in (dl.Dice(1000).sums(), dl.Dice(30, 30).patterns(), dl.Dice(1000, 1000).matches(1)):
        assert dl.plot(result, log=log).chart.png.startswith(b"\x89PNG")
        assert len(markup.html(result)) < 60_000
    assert "10⁻²⁹⁹⁵%" in markup.html(dl.Dice(1000, 1000).derive("all alike"))


@pytest.mark.parametrize("name", [*PANELS, "OwnDice", "Practice", "ProgressView", "YahtzeeGame"])
def test_taking_the_still_picture_leaves_the_widget_as_it_was(name):
    panel = getattr(views, name)()
    before = panel.body.value
    panel._repr_mimebundle_()
    assert before and panel.body.value == before
