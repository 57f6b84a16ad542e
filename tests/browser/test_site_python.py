"""Python in the browser: it agrees with native Python, starts on a careless host, and says why when it cannot."""

import gzip
import html
import json
import re
import subprocess
import sys
import threading

import pytest
from driving import ROOT
from playwright.sync_api import Error, expect

from diceclass.site.browser.cells import Page

from .site_fixtures import StaticHost, hosted, wake

START = """async () => {
  const { runtime } = JSON.parse(document.getElementById("dicelib-page").textContent);
  const { startPython } = await import(new URL("python.js", document.querySelector("script[src]").src));
  window.shares = [];
  window.python = await startPython(runtime, (share) => shares.push(share));
}"""
SET_UP = """
import dicelib as dl
from dicelib.games import langur_burja, ship_captain_crew as ship, yahtzee
"""
SEEDED = {
    "tallied throws": "dict(dl.Dice(6).simulate(50_000, seed=1).patterns())",
    "many dice": "dict(dl.Dice(30, 20).simulate(2_000, seed=2).sums())",
    "a pool": "vars(dl.ask('d4 + 2d{1,2,3,4,5,6:3}', 'the total is at least 12').simulate(5_000, seed=3))",
    "a large count": "dl.ask('40d20', 'the total of the highest 3 is at least 58').probability",
    "games": "dict(ship.simulate(5_000, seed=4)), dict(yahtzee.simulate_turns('yahtzee', 500, seed=5))",
    "a data file": "dict(dl.read_rolls('data/simulated-throws.csv').sums())",
    "variants": """
published = [name for name in dl.exercise_names() if not name.startswith("example-")]
made = [dl.exercise(name, seed) for name in published for seed in (0, 7)]
[(one.name, one.given, [question.model_answer for question in one.questions]) for one in made]
""",
    "coaching": """
from dicelib.games.yahtzee.play import Game
from dicelib.maths.simulation.throwing import generator
game = Game(yahtzee.solve(), generator(6))
while not game.over:
    game.roll([0, 1])
    game.score(min(game.card.options(game.dice)))
yahtzee.solve(), game.card.total, [(one.roll, one.best, round(one.cost, 2)) for one in game.advice]
""",
}


def start(page, address):
    """The contents page starts no Python of its own."""
    page.goto(address)
    page.evaluate(START)


def run(page, source):
    return page.evaluate("source => python.call('run', 0, source)", source)


@pytest.fixture
def page(browser):
    with browser.new_context() as context:
        yield context.new_page()


@pytest.fixture(scope="module")
def started(browser, site_address):
    with browser.new_context() as context:
        page = context.new_page()
        start(page, site_address)
        yield page


@pytest.mark.parametrize("name", SEEDED)
def test_seeded_results_equal_those_of_native_python(started, name, monkeypatch):
    monkeypatch.chdir(ROOT / "notebooks")
    native = Page().run(0, SET_UP + SEEDED[name])
    assert len(re.findall(r"\d", html.unescape(native))) > 10
    assert run(started, SET_UP + SEEDED[name]) == native


def test_a_fault_in_one_call_leaves_python_running(started):
    with pytest.raises(Error, match="The number of dice must be"):
        run(started, "import dicelib; dicelib.Dice(-1)")
    with pytest.raises(Error, match="ZeroDivisionError"):
        run(started, "1 / 0")
    assert run(started, "6 * 7") == "<pre>42</pre>"


def test_the_course_folder_holds_only_the_lessons_data(started):
    listed = run(started, "import pathlib; print(*sorted(pathlib.Path().rglob('*.*')))")
    assert "data/simulated-throws.csv" in listed
    assert "jsonl" not in listed and "ipynb" not in listed


class CarelessHost(StaticHost):
    """Knows the types of pages, styles and .js alone."""

    def guess_type(self, path):
        return super().guess_type(path) if path.endswith(("/", ".html", ".css", ".js")) else "text/plain"


def test_plain_http_with_wrong_types_works_and_late_packs_wait(page, site):
    """The browser knows loopback as school.test too, which it does not take for a secure context."""
    asked = []

    class Watched(CarelessHost):
        def send_head(self):
            asked.append(self.path.rpartition("/")[2])
            return super().send_head()

    with hosted(site, Watched) as address:
        start(page, address.replace("127.0.0.1", "school.test"))
        assert not page.evaluate("isSecureContext")
        shares = page.evaluate("shares")
        assert shares == sorted(shares) and shares[0] < shares[-1] == 1
        assert "<button" in run(page, "from dicelib import views; views.Simulator(2, 6)")
        assert "<button" in run(page, "views.Ask()")
        assert "<button" in run(page, "views.OwnDice()")
        assert not {"yahtzee.bin", "workbooks.bin", "more-python.bin"} & set(asked)
        assert "254.587729" in run(page, "from dicelib.games import yahtzee; repr(yahtzee.solve())")
        assert "yahtzee.bin" in asked


def lacking(*names):
    class Lacking(StaticHost):
        missing = set(names)

        def send_head(self):
            return self.send_error(404) if self.path.rpartition("/")[2] in self.missing else super().send_head()

    return Lacking


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("wasm.bin", r"A file \(wasm.bin\) could not be downloaded"),
        ("pyodide.asm.js", r"A file \(pyodide.asm.js\) could not be downloaded"),
        ("worker.js", "Python could not be loaded"),
    ],
)
def test_a_missing_file_is_a_plain_reason(page, site, name, reason):
    with hosted(site, lacking(name)) as address, pytest.raises(Error, match=reason):
        start(page, address)


def test_a_browser_without_webassembly_is_told(page, site_address):
    page.add_init_script("delete globalThis.WebAssembly")
    with pytest.raises(Error, match="WebAssembly switched off"):
        start(page, site_address)


def test_webassembly_that_the_browser_cannot_compile_is_a_plain_reason(page, site_address):
    page.context.route("**/wasm.bin", lambda route: route.fulfill(body=gzip.compress(b"of a later kind")))
    with pytest.raises(Error, match="This browser cannot run Python"):
        start(page, site_address)


def test_a_late_pack_can_be_tried_again_and_a_crash_is_reported(page, site):
    host = lacking("numpy.bin")
    with hosted(site, host) as address:
        start(page, address)
        with pytest.raises(Error, match="could not be downloaded. Check your connection"):
            run(page, "import dicelib as dl; len(dl.Dice(2).simulate(5))")
        host.missing.clear()
        assert run(page, "len(dl.Dice(2).simulate(5))") == "<pre>5</pre>"
        for source in ("import os; os.abort()", "1"):
            with pytest.raises(Error, match="Python has stopped"):
                run(page, source)


EXERCISES_ALONE = """
import json, sys
from diceclass.site.browser import calls
for name, cells in json.load(sys.stdin).items():
    for cell, source in cells:
        assert calls.run_without_numpy(cell, source) is not None, f"{name} waits for numpy to run: {source}"
"""


def settings_of(path):
    return json.loads(re.search(r'id="dicelib-page">(.*?)</script>', path.read_text(encoding="utf-8"))[1])


def test_no_exercise_waits_for_numpy_and_the_first_download_is_small(site):
    pages = {path.name: settings_of(path) for path in site.glob("*.html")}
    first = {name: [one for one in page["cells"] if one[0] not in page["canWait"]] for name, page in pages.items()}
    assert len(first["04-langur-burja.html"]) > 5
    program = [sys.executable, "-c", EXERCISES_ALONE]
    subprocess.run(program, input=json.dumps(first), text=True, cwd=ROOT / "notebooks", check=True)

    texts = [*site.glob("*/*/*.js"), *site.glob("*/*/*.css"), site / "04-langur-burja.html"]
    packs = sum(pack["bytes"] for pack in pages["index.html"]["runtime"]["start"].values())
    assert packs + sum(len(gzip.compress(path.read_bytes(), 6)) for path in texts) <= 7_600_000


def slow_numpy():
    """A host that lets no file be cached, and holds numpy back until `released` is set."""

    class Slow(StaticHost):
        released, asked = threading.Event(), []

        def send_head(self):
            if self.path.endswith("numpy.bin"):
                self.asked.append(self.path)
                self.released.wait(120)
            return super().send_head()

        def end_headers(self):
            self.send_header("Cache-Control", "no-store")
            super().end_headers()

    return Slow


def answer_wrongly(page):
    exercise = page.locator(".dl-exercise-langur-three-alike").first
    exercise.locator("input").first.fill("1")
    exercise.locator("input").first.press("Enter")
    expect(exercise).to_contain_text("That is not right")


def test_answers_are_marked_while_a_widget_waits_for_numpy(page, site):
    with hosted(site, host := slow_numpy()) as address:
        page.goto(f"{address}04-langur-burja.html")
        expect(page.locator("#status")).to_contain_text("controls are on their way")
        expect(page.locator("[data-waiting]").first).to_be_visible()
        answer_wrongly(page)
        host.released.set()
        wake(page)
        expect(page.locator(".widget[data-wakes]:not([data-live])")).to_have_count(0)
        assert len(host.asked) == 1


def test_a_widget_wakes_when_the_connection_comes_back(page, site):
    with hosted(site, host := lacking("numpy.bin")) as address:
        page.goto(f"{address}04-langur-burja.html")
        expect(page.locator("#status")).to_contain_text("waiting for a connection")
        answer_wrongly(page)
        host.missing.clear()
        wake(page)


def test_a_button_pressed_before_numpy_has_come_waits_and_says_so(page, site):
    with hosted(site, host := slow_numpy()) as address:
        wake(page, f"{address}ask.html")
        panel = page.locator(".widget[data-live]").first
        before = panel.inner_text()
        panel.get_by_role("button", name="Simulate").click()
        expect(page.locator("#status.held-up")).to_contain_text("It will carry on by itself")
        expect(page.locator("#status")).to_be_visible()
        host.released.set()
        expect(page.locator("#status")).to_be_hidden()
        expect(panel).not_to_have_text(before, use_inner_text=True)


def test_numpy_that_has_come_needs_no_connection(page, site):
    with hosted(site, host := slow_numpy()) as address:
        start(page, address)
        assert not host.asked
        host.released.set()
        page.evaluate("python.fetchNumpy()")
    assert run(page, "import dicelib as dl; len(dl.Dice(2).simulate(5))") == "<pre>5</pre>"


SPY = """
WebAssembly.Instance = new Proxy(WebAssembly.Instance, { construct(target, given) {
  const instance = new target(...given);
  self.usedTrampoline ||= "trampoline_call" in instance.exports;
  return instance;
} });
"""
IPAD = (
    "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/18.3 Safari/605"
)


@pytest.mark.parametrize(("agent", "used"), [(None, True), (IPAD, False)], ids=["Chromium", "iPad"])
def test_webkit_is_kept_off_the_wasm_gc_trampoline(browser, site, site_address, agent, used):
    worker = SPY + next(site.glob("assets/*/worker.js")).read_text(encoding="utf-8")
    with browser.new_context(user_agent=agent) as context:
        context.route("**/worker.js", lambda route: route.fulfill(body=worker, content_type="text/javascript"))
        start(page := context.new_page(), site_address)
        assert run(page, "import dicelib as dl; len(dl.Dice(2).simulate(5))") == "<pre>5</pre>"
        assert page.workers[0].evaluate("self.usedTrampoline") is used


@pytest.mark.parametrize(("lacks", "notices"), [("WebAssembly", 0), ("MathMLElement", 1)])
def test_a_browser_without_mathml_is_told(page, site_address, lacks, notices):
    page.add_init_script(f"delete globalThis.WebAssembly; delete globalThis.{lacks}")
    page.goto(f"{site_address}01-counting-outcomes.html")
    expect(page.get_by_text("too old to show this page's formulas")).to_have_count(notices)
