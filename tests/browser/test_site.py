"""The built website in Chromium, on a phone's screen, from a plain static host."""

import re
from contextlib import ExitStack
from functools import cache

import pytest
from driving import ROOT
from openpyxl import Workbook
from playwright.sync_api import expect

from diceclass.course.contents import lessons_in
from diceclass.site.prose import page_name

from .site_fixtures import PHONE, wake

PAGES = ["index.html", *map(page_name, lessons_in(ROOT / "notebooks"))]
BEST_PLAY, OWN_DICE = "10-best-play.html", "11-your-own-dice.html"
AXE = ROOT / ".ci/node_modules/axe-core/axe.min.js"
ADD_UP_SHIFTS = """window.shifted = 0;
new PerformanceObserver((list) => list.getEntries().forEach((shift) => (shifted += shift.value)))
  .observe({ type: "layout-shift", buffered: true })"""
SMALL_TARGETS = """[...document.querySelectorAll("button, select, textarea, .w-field, summary, .turn a, .tasks a")]
  .filter((target) => target.checkVisibility() && target.getBoundingClientRect().height < 40)
  .map((target) => target.outerHTML.slice(0, 200))"""
CUT_OFF = """[...document.querySelectorAll("main :is(button, input, select, textarea, svg, math)")]
  .filter((part) => part.checkVisibility() && !part.closest("table") && part.getBoundingClientRect().right > innerWidth)
  .map((part) => part.outerHTML.slice(0, 200))"""


@pytest.fixture(scope="module")
def woken(browser, site_address):
    """Gives a page by its name, with a list of its requests and its errors. It is woken only once."""

    @cache
    def page_named(name):
        page = contexts.enter_context(browser.new_context(viewport=PHONE)).new_page()
        page.requested, page.errors = [], []
        page.context.on("request", lambda sent: page.requested.append(sent.url))
        page.on("pageerror", lambda error: page.errors.append(error))
        page.on("console", lambda message: message.type == "error" and page.errors.append(message.text))
        page.add_init_script(ADD_UP_SHIFTS)
        return wake(page, site_address + name)

    with ExitStack() as contexts:
        yield page_named


@pytest.fixture(scope="module", params=PAGES)
def awake(request, woken):
    """Each page in turn. Two stay open, for the tests that go on to work their controls."""
    yield (page := woken(request.param))
    if request.param not in (BEST_PLAY, OWN_DICE):
        page.context.close()


def test_every_widget_wakes_and_the_page_keeps_still(awake):
    assert awake.locator("[data-live]").count() > 0 or awake.url.endswith("index.html")
    assert awake.locator("[data-wakes]:not([data-live]), .dl-fault").count() == 0
    assert awake.errors == []
    assert awake.evaluate("shifted") < 0.05


def test_no_other_host_is_asked_for_anything(awake, site_address):
    assert awake.requested
    assert [url for url in awake.requested if not url.startswith((site_address, "blob:", "data:"))] == []


def test_nothing_speaks_of_jupyter(awake):
    """Apart from the one sentence that says where the "In Python" code can be run."""
    text = awake.text_content("main").replace("open this lesson in JupyterLab", "", 1)
    assert not re.findall(r"(?i)run all|notebook|jupyter|jsonl|\\frac|\\times", text)


def test_a_phone_cuts_nothing_off_and_targets_suit_a_thumb(awake):
    awake.evaluate("document.querySelectorAll('details').forEach((fold) => (fold.open = true))")
    assert awake.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    assert awake.evaluate(CUT_OFF) == []
    assert awake.evaluate(SMALL_TARGETS) == []


@pytest.mark.skipif(not AXE.exists(), reason="This needs axe-core. Run: npm install")
def test_axe_finds_nothing_serious_in_light_or_dark(awake):
    awake.evaluate(AXE.read_text(encoding="utf-8"))
    for theme, rules in (("light", {}), ("dark", {"runOnly": ["color-contrast", "link-in-text-block"]})):
        awake.emulate_media(color_scheme=theme)
        expect(awake.locator("html")).to_have_attribute("data-theme", theme)
        found = awake.evaluate("(rules) => axe.run({ ...rules, resultTypes: ['violations'] })", rules)["violations"]
        serious = [fault for fault in found if fault["impact"] in ("serious", "critical")]
        assert [(theme, fault["id"], fault["nodes"][0]["html"]) for fault in serious] == []


def test_sliders_menus_tick_boxes_and_dice_that_toggle(woken):
    phone = woken(BEST_PLAY)
    holds = phone.locator(".dl-panel", has=phone.get_by_label("Aim for"))
    moves = [
        lambda: holds.get_by_role("slider").press("ArrowRight"),
        lambda: holds.get_by_label("Aim for").select_option(label="full house"),
        lambda: holds.get_by_label("Show every hold").check(),
        lambda: holds.locator("[aria-pressed]").first.click(),
    ]
    for move in moves:
        before = holds.locator(".w-html").all_text_contents()
        move()
        expect(holds.locator(".w-html")).not_to_have_text(before)
    game = phone.locator(".dl-panel", has=phone.get_by_role("button", name="New game"))
    game.get_by_role("button", name="chance").click()
    expect(game.get_by_role("button", name="chance")).to_be_disabled()
    assert phone.locator(".dl-fault").count() == 0


def test_lesson_11_reads_typed_throws_an_uploaded_csv_and_a_workbook(woken, tmp_path):
    panel = woken(OWN_DICE).locator(".dl-your-own-dice")
    panel.get_by_label("I have").select_option(label="a list of throws")
    panel.locator("textarea").fill("\n".join("123456" * 11))
    panel.get_by_role("button", name="Test these").click()
    expect(panel).to_contain_text("66 throws")

    panel.get_by_label("I have").select_option(label="a table or a file")
    panel.locator("input[type=file]").set_input_files(ROOT / "notebooks/data/simulated-throws.csv")
    expect(panel).to_contain_text("180 throws")

    book = Workbook()
    for row in [("Face", "Count"), *enumerate([8, 7, 9, 6, 5, 25], 1)]:
        book.active.append(row)
    book.save(tmp_path / "mine.xlsx")
    panel.locator("input[type=file]").set_input_files(tmp_path / "mine.xlsx")
    expect(panel).to_contain_text("Chi-square 28.00")  # (4 + 9 + 1 + 16 + 25 + 225) / 10


def test_a_lesson_reads_with_scripts_off(browser, site_address):
    with browser.new_context(viewport=PHONE, java_script_enabled=False, color_scheme="dark") as context:
        page = context.new_page()
        page.goto(f"{site_address}03-yahtzee-patterns.html")
        for part in (".notice", ".dl-steps", ".exercise", ".output:not(.widget) :is(.dl-chart, [role=img])"):
            expect(page.locator(part).first).to_be_visible()
        assert page.locator("main :is(button, input, select):enabled").count() == 0
        assert page.evaluate("getComputedStyle(document.documentElement).colorScheme") == "dark"
        expect(page.locator("#status")).to_be_hidden()
        page.get_by_text("Show all nine counts").click()
        expect(page.locator("details[open] table")).to_contain_text("7,776")
        page.goto(f"{site_address}02-combinations.html")
        expect(page.locator("math mfrac").first).to_be_visible()


@pytest.mark.parametrize("missing", ["**/page.js", "**/worker.js", "**/wasm.bin"])
def test_a_page_that_cannot_start_says_so_and_stays_readable(phone, site_address, missing):
    phone.context.route(missing, lambda route: route.fulfill(status=404))
    phone.goto(f"{site_address}01-counting-outcomes.html")
    phone.wait_for_selector("body[data-state=failed]")
    expect(phone.locator("#status")).to_contain_text("could not start")
    expect(phone.locator(".exercise").first).to_be_visible()
    phone.locator("#status").get_by_role("button", name="Close").click()
    expect(phone.locator("#status")).to_be_hidden()


def test_a_page_opened_as_a_file_says_what_it_needs(phone, site):
    phone.goto((site / "01-counting-outcomes.html").as_uri())
    expect(phone.locator("#status")).to_contain_text("dicelib serve")


def test_dark_is_remembered_but_paper_stays_white(phone, site_address):
    wake(phone, site_address)
    phone.get_by_role("button", name="Dark").click()
    phone.reload()
    expect(phone.get_by_role("button", name="Dark")).to_have_attribute("aria-pressed", "true")
    expect(phone.locator("html")).to_have_css("color-scheme", "dark")
    phone.emulate_media(media="print")
    expect(phone.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")
    expect(phone.locator("header")).to_be_hidden()
