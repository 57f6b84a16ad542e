"""Pupils come back to the work that release 1.1 kept for them, in the browser, the class server and an LMS."""

import re
import shutil

import pytest
from driving import free_port, server
from playwright.sync_api import expect
from samples import sample, stored_class, stored_course

from diceclass.cli import main

from .lms import RUNTIME, running_lms
from .serving import computer, give_code, sign_in
from .site_fixtures import FIRST_CELLS, wake

LESSONS, CELLS = ["00", "01"], FIRST_CELLS
LESSON = "01-counting-outcomes.html"


def remember(page, address, items):
    """Put these in the browser's storage, without opening a page of the site."""
    page.route(f"{address}blank", lambda route: route.fulfill(body="", content_type="text/html"))
    page.goto(f"{address}blank")
    page.evaluate("(items) => Object.entries(items).forEach((item) => localStorage.setItem(...item))", items)


def expect_anns_work(page):
    wake(page)
    expect(page.locator(".dl-exercise-outcomes")).to_contain_text("Solved.")
    expect(page.locator(".dl-exercise-outcomes input")).to_have_value("8^4")
    expect(page.locator(".dl-exercise-lock-codes")).to_contain_text("Hint.")
    expect(page.locator(".dl-real-dice")).to_contain_text("3 throws. The mean is 6.")


def expect_zoes_work(page):
    wake(page)
    expect(page.locator(".dl-exercise-lock-codes")).to_contain_text("Solved.")
    expect(page.locator(".dl-real-dice")).to_contain_text("6 throws. The mean is 10.")
    expect(page.locator(".dl-exercise-outcomes input")).to_have_value("")


def test_work_with_no_name_and_the_theme(browser, site_address):
    with computer(browser) as page:
        remember(page, site_address, sample("browser/static-unnamed.json"))
        page.goto(site_address + LESSON)
        expect_zoes_work(page)
        expect(page.locator("html")).to_have_attribute("data-theme", "dark")


def test_two_pupils_on_one_computer(browser, site_address):
    with computer(browser) as page:
        remember(page, site_address, sample("browser/static-named.json"))
        page.goto(site_address)
        expect(page.locator("#work-who")).to_contain_text("Zoë O’Brien")
        expect(page.locator(".sitting.begun", has_text="The multiplication rule")).to_have_count(1)
        page.click("#work-who")
        with page.expect_navigation():
            page.get_by_role("button", name="Sign out", exact=True).click()
        page.get_by_role("button", name="Give your name").click()
        sign_in(page, "Ann Lee")
        expect(page.locator("#work-who")).to_contain_text("Ann Lee")
        page.goto(site_address + LESSON)
        expect_anns_work(page)


@pytest.mark.parametrize("name", ["site-open", "site-listed", "voila-listed"])
def test_a_served_class_with_an_answer_that_was_never_sent(browser, site, name, tmp_path):
    port, has_browser_copy = free_port(), name.startswith("site")
    arguments = ["-m", "dicelib", "serve", *stored_class(name, tmp_path, site), "--port", str(port)]
    with server(arguments, port, tmp_path / "log"), computer(browser) as page:
        address = f"http://127.0.0.1:{port}/"
        if has_browser_copy:
            remember(page, address, sample(f"browser/{name}.json"))
        page.goto(address)
        printed = re.search(r"(\S+)  Zoë O’Brien", (tmp_path / "log").read_text(encoding="utf-8"))[1]
        give_code(page, sample(f"{name}/shown.json").get("codes", {}).get("Zoë O’Brien", printed))
        page.get_by_role("link", name="Counting outcomes").first.click()
        expect_zoes_work(page)
        if has_browser_copy:
            expect(page.locator("#work-state")).to_have_text("Saved with your teacher")
            assert sum(path.read_text().count('"5/64"') for path in tmp_path.glob("site-progress/*.jsonl")) == 1


@pytest.mark.skipif(not RUNTIME.exists(), reason="This needs scorm-again. Run: npm install")
def test_a_suspended_lesson_in_a_new_package(browser, tmp_path):
    held, package = sample("scorm.json")["lesson"], tmp_path / "lesson.zip"
    assert (
        main(["site", str(stored_course(tmp_path / "course")), "--scorm", "--lesson", "1", "--out", str(package)]) == 0
    )
    shutil.unpack_archive(package, tmp_path / "lesson")
    with running_lms(tmp_path) as lms, computer(browser) as page:
        cmi, core = held["cmi"], held["cmi"]["core"]
        lms.attempts["lesson", "1"] = core | {"suspend_data": cmi["suspend_data"], "raw": core["score"]["raw"]}
        page.goto(lms.launch("lesson", "1"))
        expect_anns_work(page.frame("sco"))
        expect(page.frame("sco").locator("#work-state")).to_have_text(held["shown"])
