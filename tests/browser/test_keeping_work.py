"""A learner cannot damage a notebook from a widget, and finds it whole on coming back."""

import json
import re

from driving import NOTEBOOK
from playwright.sync_api import expect

PROBE = """
from dicelib.views.panel import Panel, menu, show, text_box

class Probe(Panel):
    def __init__(self):
        super().__init__("Probe")
        self.heard = []
        first, second = text_box("First"), text_box("Second")
        self.on_enter(first, lambda: (self.heard.append(first.value), self.focus(second)))
        self.on_enter(second, lambda: setattr(second, "disabled", True))
        hide = self.button("Hide", lambda: show(hide, False))
        remove = self.button("Remove", lambda: remove.close())
        self.body.add_class("dl-live")
        note = self.button("Note", lambda: self.heard.append("note"))
        self.lay_out(first, second, hide, remove, note, menu("Menu", ["a", "b"]))

    def draw(self):
        return f"Heard: {self.heard}"

Probe()
"""
GAMES = [
    "from dicelib.views.widgets.games.ship import ShipTurn\nShipTurn(seed=2)",
    "from dicelib.views.widgets.games.yahtzee import YahtzeeGame\nYahtzeeGame(seed=1)",
]
SLOW = """
import json
import re
import os, time
from dicelib.text.progress_bar import progress
os.environ.pop("TQDM_DISABLE")
for _ in progress(range(15), 15, "Slow work"):
    time.sleep(0.2)
"""


def ready(notebook, selector):
    panel = notebook.page.locator(selector)
    expect(panel.locator(".dl-link").first).to_be_attached()
    return panel


def test_keys_pressed_in_a_widget_leave_the_notebook_alone(own_notebook):
    notebook = own_notebook(PROBE, "1", "2").run_all()
    page, panel, before = notebook.page, ready(notebook, ".dl-probe"), notebook.sources()

    def type_carelessly():
        page.keyboard.type("6 x 5ddmab")
        for key in ("ArrowDown", "Shift+Enter"):
            page.keyboard.press(key)
        assert notebook.sources() == before
        assert page.evaluate(f"{NOTEBOOK}.content.activeCellIndex") == 0

    panel.locator(".dl-note").click()
    type_carelessly()
    panel.get_by_text("Heard:").click()
    type_carelessly()
    for leaving in (".dl-hide", ".dl-remove"):
        panel.locator(leaving).click()
        expect(panel).to_be_focused()
        type_carelessly()
    panel.locator(".dl-second input").press("Enter")
    expect(panel).to_be_focused()
    type_carelessly()
    panel.locator("select").press("ArrowDown")
    expect(panel.locator("select")).to_have_value("b")
    expect(panel.locator("select")).to_be_focused()

    with page.expect_request(lambda request: request.method == "PUT" and "/api/contents/" in request.url, timeout=9000):
        page.keyboard.press("Control+s")
    page.locator(".jp-InputPrompt").last.click()
    page.keyboard.press("x")
    page.wait_for_function(f"{NOTEBOOK}.model.cells.length === 2")


def test_enter_sends_the_text_and_leaving_does_not(own_notebook):
    notebook = own_notebook(PROBE).run_all()
    page, panel = notebook.page, ready(notebook, ".dl-probe")
    first = panel.locator(".dl-first input")
    first.fill("left")
    panel.locator(".dl-note").click()
    expect(panel).to_contain_text("['note']")
    first.press("Enter")
    expect(panel.locator(".dl-second input")).to_be_focused()
    first.fill("")
    page.keyboard.type("1/6\n")
    expect(panel.locator("[aria-live=polite]").last).to_have_text("Heard: ['note', 'left', '1/6']")
    expect(panel.locator(".dl-second input")).to_be_focused()


def test_a_double_click_rolls_once(own_notebook):
    notebook = own_notebook(*GAMES).run_all()
    turn, game = ready(notebook, ".dl-ship-turn"), ready(notebook, ".dl-yahtzee-game")
    turn.locator(".dl-roll").dblclick()
    game.locator(".dl-throw-the-others").dblclick()
    game.locator(".dl-die").first.click()
    notebook.page.evaluate(f"{NOTEBOOK}.sessionContext.session.kernel.requestExecute({{code: ''}}).done.then(() => 0)")
    expect(game).to_contain_text("1 throw left")
    expect(turn.locator("tbody tr")).to_have_count(1)
    game.locator(".dl-chance").click()
    expect(game.locator(".dl-chance")).to_be_disabled()
    expect(game.locator(".dl-chance")).to_have_css("opacity", "1")
    expect(game).to_be_focused()


def test_a_saved_widget_is_live_while_its_kernel_lasts_and_then_a_picture(own_notebook):
    notebook = own_notebook("import dicelib as dl\ndl.exercise('yahtzee-two-pair')", GAMES[0]).run_all()
    page = notebook.page
    box = ready(notebook, ".dl-panel >> nth=0").locator("input").first
    box.fill("987654")
    box.press("Enter")
    notebook.save()
    assert "987654" not in own_notebook.path.read_text(encoding="utf-8")

    page.reload()
    notebook.wait_until_idle()
    page.locator(".dl-roll").click()
    page.locator(".dl-roll").click()
    expect(page.locator(".dl-ship-turn tbody tr")).to_have_count(2)

    again = own_notebook()
    expect(again.page.get_by_text("For the controls, choose Run")).to_have_count(2)
    assert again.faults() == []
    again.run_all()
    expect(again.page.locator(".dl-ship-turn")).to_be_visible()
    again.restart()
    expect(again.page.get_by_text("For the controls, choose Run")).to_have_count(2)


def test_a_widget_that_a_reload_fails_to_load_is_loaded_again_and_saves_from_its_box(own_notebook):
    notebook = own_notebook("import dicelib as dl\ndl.exercise('outcomes')").run_all()
    notebook.save()
    page, failures = notebook.page, []
    (output,) = json.loads(own_notebook.path.read_bytes())["cells"][0]["outputs"]
    model = output["data"]["application/vnd.jupyter.widget-view+json"]["model_id"].encode()

    def lose_the_widget(socket):
        """Until JupyterLab has complained, the kernel's list of its widgets lacks this one."""

        def pass_on(message):
            is_lost = isinstance(message, bytes) and b"update_states" in message and not failures
            socket.send(message.replace(model, model[::-1]) if is_lost else message)

        socket.connect_to_server().on_message(pass_on)

    page.on("console", lambda message: "model not found" in message.text and failures.append(message))
    page.route_web_socket(re.compile("/channels"), lose_the_widget)
    page.reload()
    box = page.locator(".dl-exercise-outcomes input")
    box.fill("8^4")
    box.press("Enter")
    expect(page.locator(".dl-exercise-outcomes")).to_contain_text("Solved.")
    assert failures and notebook.faults() == []

    page.get_by_role("button", name="Try another").click()
    expect(box).to_have_value("")
    with page.expect_request(lambda request: request.method == "PUT" and "/api/contents/" in request.url):
        box.press("Control+s")
    notebook.close()
    page.close()  # its sockets are still being watched


def test_a_progress_bar_leaves_nothing_behind(own_notebook):
    notebook = own_notebook(SLOW)
    notebook.page.evaluate("() => { jupyterapp.commands.execute('notebook:run-all-cells') }")
    output = notebook.page.locator(".jp-OutputArea")
    expect(output).to_contain_text("Slow work")
    notebook.wait_until_idle()
    notebook.save()
    expect(output).to_have_text("")
    assert "widget-view" not in own_notebook.path.read_text(encoding="utf-8")
