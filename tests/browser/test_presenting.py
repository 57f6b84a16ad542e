"""A page of the website, presented a section at a time."""

import re

import pytest
from playwright.sync_api import expect
from site_pupils import serving_site
from website.test_site_server import build

from .serving import give_code, sign_in
from .site_fixtures import hosted, wake
from .test_site import AXE
from .test_site_work import NO_STORAGE

LESSONS = ["00", "03"]
LESSON = "03-yahtzee-patterns.html"
# Steps to the end by keyboard. Returns what was never wholly on the screen, and what was too wide for it.
WALK = """() => {
  const unseen = new Set(document.querySelectorAll("main :is(h1, h2, h3, p, tr, button, math, .dl-chart)"));
  for (const part of unseen) if (part.closest("details, .sitting-end") || !part.checkVisibility()) unseen.delete(part);
  const [total, wide] = [unseen.size, new Set()];
  document.getElementById("present-start").click();
  const floor = document.getElementById("present-bar").getBoundingClientRect().top;
  for (let presses = 0; presses < 200; presses++) {
    for (const part of unseen) {
      const { top, bottom } = part.getBoundingClientRect();
      if (part.checkVisibility({ opacityProperty: true }) && top >= -1 && bottom <= floor + 5) unseen.delete(part);
    }
    for (const box of document.querySelectorAll("html, main :is(.scrolls, .math.block, [style*='overflow-x'])")) {
      if (box.checkVisibility() && box.scrollWidth > box.clientWidth + 1) wide.add(box);
    }
    if (document.getElementById("present-next").ariaDisabled === "true") break;
    document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight", bubbles: true }));
  }
  const words = (parts) => [...parts].map((part) => part.textContent.slice(0, 80));
  return { total, unseen: words(unseen), wide: words(wide) };
}"""


@pytest.fixture
def page(browser):
    with browser.new_context(viewport={"width": 1280, "height": 720}) as context:
        page, errors = context.new_page(), []
        page.on("pageerror", lambda error: errors.append(error))
        yield page
        assert errors == []


def read_without_python(page, address):
    page.route("**/runtime/**", lambda route: route.abort())
    page.goto(address)
    page.wait_for_selector("body[data-state=failed]")


def press_until(page, key, target):
    for _ in range(60):
        if target.is_visible() and target.evaluate("(part) => !part.closest('.waiting')"):
            return
        page.keyboard.press(key)
    pytest.fail(f"{key} never reached {target}")


def place(page):
    return page.url, page.text_content("#present-said"), round(page.evaluate("scrollY"))


def test_a_teacher_presents_a_lesson(page, site_address):
    wake(page, site_address + LESSON)
    page.get_by_role("button", name="Give your name").click()
    sign_in(page, "Ada")
    expect(page.locator("#work-who")).to_contain_text("Ada")
    page.get_by_role("button", name="Present").click()
    expect(page.get_by_role("heading", level=1)).to_be_focused()
    assert "Ada" not in page.inner_text("body")

    prediction = page.locator(".dl-exercise-predict-yahtzee")
    press_until(page, "ArrowRight", prediction)
    expect(page.locator("#present-said")).to_have_text(re.compile(r"Section 2 of \d+: Faces first"))
    expect(page.get_by_text("We sort every roll")).to_be_hidden()
    prediction.get_by_role("button", name="A", exact=True).click()
    reply = prediction.locator(".dl-live:not(:empty)").first
    expect(reply).to_be_visible()
    expect(reply).to_be_in_viewport(ratio=1)

    box = page.locator(".dl-exercise-yahtzee-full-house input")
    press_until(page, "PageDown", box)
    box.fill("30")
    before = page.text_content("#present-said")
    page.keyboard.press("ArrowLeft")
    page.keyboard.type("0")
    expect(box).to_have_value("300")
    page.keyboard.press("Escape")  # gives the arrows back, and goes on presenting
    assert page.text_content("#present-said") == before
    press_until(page, "ArrowDown", page.get_by_role("heading", name="Groups of the same size"))
    page.go_back()
    expect(box).to_be_visible()
    expect(box).to_have_value("300")

    slider = page.locator(".widget .w-slider", has_text="Faces").locator("input")
    press_until(page, "PageDown", slider)
    slider.press("ArrowRight")
    expect(page.locator(".widget").last).to_contain_text("5 dice with 7 faces")
    press_until(page, "PageDown", page.get_by_role("heading", name="Summary"))
    expect(slider).to_have_value("7")

    if AXE.exists():
        page.evaluate(AXE.read_text(encoding="utf-8"))
        for theme in ("light", "dark"):
            page.emulate_media(color_scheme=theme)
            expect(page.locator("html")).to_have_attribute("data-theme", theme)
            assert page.evaluate("axe.run({ resultTypes: ['violations'] })")["violations"] == []

    page.keyboard.press("Escape")
    expect(page.get_by_role("heading", name="Summary")).to_be_in_viewport()
    expect(page.get_by_role("heading", name="Summary")).to_be_focused()
    expect(page.locator("#work-who")).to_be_visible()
    assert page.url == f"{site_address}{LESSON}#Summary"


@pytest.mark.parametrize(("width", "height"), [(1024, 768), (1280, 720), (1920, 1080)])
def test_the_arrow_keys_reach_everything_and_nothing_is_clipped(page, site_address, width, height):
    page.set_viewport_size({"width": width, "height": height})
    read_without_python(page, site_address + LESSON)
    chart = page.locator("main .dl-chart text").first
    small = chart.bounding_box()["height"]
    found = page.evaluate(WALK)
    assert found.pop("total") > 50
    assert found == {"unseen": [], "wide": []}
    press_until(page, "ArrowLeft", chart)
    assert chart.bounding_box()["height"] > 1.15 * small


def test_the_address_holds_the_place_and_paper_gets_the_whole_page(page, site_address):
    read_without_python(page, site_address + LESSON)
    page.emulate_media(media="print")
    printed = page.inner_text("body"), page.locator("main").bounding_box()["height"]
    page.emulate_media(media="screen")

    page.goto(f"{site_address}index.html?present#no-such-%place")
    page.get_by_label("Section").select_option(index=1)
    expect(page.locator("#present-said")).to_contain_text("Section 2 of")
    page.go_back()
    expect(page.locator("#present-said")).to_contain_text("Section 1 of")
    press_until(page, "PageDown", page.get_by_role("link", name="3. Yahtzee patterns"))
    page.get_by_role("link", name="3. Yahtzee patterns").click()
    expect(page.locator("#status")).to_contain_text("could not start")
    expect(page.locator("#status")).to_be_in_viewport()
    page.get_by_role("button", name="Next").click()
    press_until(page, "ArrowRight", page.get_by_role("button", name="More"))
    page.get_by_role("button", name="More").click()
    there = place(page)
    assert there[2] > 0
    page.reload()
    page.wait_for_selector("body[data-state=failed]")
    assert place(page) == there

    page.emulate_media(media="print")
    assert (page.inner_text("body"), page.locator("main").bounding_box()["height"]) == printed


def test_an_assignment_asks_for_a_name_and_trouble_with_saving_is_shown(page, site_address):
    page.add_init_script(NO_STORAGE)
    wake(page, f"{site_address}assignment-example-homework.html?present")
    expect(page.locator("#work-trouble")).to_be_in_viewport()
    page.get_by_role("button", name="Give your name").click()
    sign_in(page, "Ada")
    expect(page.locator("main").get_by_role("button", name="Check").first).to_be_visible()
    assert "Ada" not in page.inner_text("body")


def test_a_shared_link_keeps_its_place_through_the_token_and_the_code(page, tmp_path):
    (tmp_path / "class.csv").write_text("Ann Lee")
    served = build(tmp_path / "site", {LESSON: b"<h1>The lesson</h1>"})
    with serving_site(served, "--token", "sesame", "--pupils", "class.csv") as (port, _):
        link = f"http://127.0.0.1:{port}/{LESSON}?present#Straights"
        page.goto(link)
        for token in ("wrong", "sesame"):
            page.get_by_label("token").fill(token)
            with page.expect_navigation():
                page.keyboard.press("Enter")
        for code in ("wrong", re.search(r"(\S+)  Ann Lee", (tmp_path / "log").read_text())[1]):
            with page.expect_navigation():
                give_code(page, code)
        expect(page.get_by_role("heading")).to_have_text("The lesson")
        assert page.url == link


def test_the_first_grid_fits_a_projector_with_its_sliders(browser, site_of):
    with hosted(site_of("00", "01")) as address, browser.new_page(viewport={"width": 1280, "height": 720}) as page:
        wake(page, f"{address}01-counting-outcomes.html?present")
        grid = page.locator(".dl-sample-space").first
        for _ in range(40):
            if not grid.is_visible():
                page.keyboard.press("PageDown")
        for faces in ("6", "12"):
            grid.get_by_label("Faces").fill(faces)
            expect(grid).to_contain_text(f"{int(faces) ** 2} outcomes")
            assert grid.bounding_box()["height"] < page.locator("#present-bar").bounding_box()["y"] - 16
