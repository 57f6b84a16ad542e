"""A teacher's test, sat on the website."""

import shutil

import pytest
from driving import ROOT
from playwright.sync_api import expect
from practice.test_assignments import QUESTIONS

from diceclass.course import releasing
from diceclass.site.build import build_site
from dicelib.practice.assignments import assignment_seed
from dicelib.practice.course import course_with

from .serving import computer, sign_in
from .site_fixtures import hosted, wake


@pytest.fixture
def folder(tmp_path):
    questions = tmp_path / "course" / "questions"
    questions.mkdir(parents=True)
    (questions / "mine.toml").write_text(QUESTIONS)
    (questions / "bad.toml").write_text("[[exercise")
    shutil.copy(ROOT / "notebooks" / "practice.ipynb", questions.parent)
    return tmp_path


def sit_the_test(page, folder):
    entry = course_with(folder / "course" / "questions").entry("spins")
    sides = entry.pick(assignment_seed("unit", "Ada")).given["f"]
    spins = page.locator(".dl-exercise-spins")
    expect(spins).to_contain_text(f"A spinner has {sides} sides.")
    spins.locator("input").first.fill(f"{sides} x {sides}")
    spins.locator("input").first.press("Enter")
    expect(spins).to_contain_text("Saved.")
    page.reload()
    wake(page)
    expect(spins.locator("input").first).to_have_value(f"{sides} x {sides}")
    expect(spins.locator("input").first).to_be_disabled()
    expect(spins).not_to_contain_text("Correct")
    page.get_by_role("button", name="Finish the test").click()
    expect(page.locator(".dl-test")).to_contain_text("no saved answer to 1(b) or 2.")
    page.get_by_role("button", name="Yes, finish").click()
    expect(page.locator(".dl-test")).to_contain_text("Finished: 2 of 4 marks.")
    expect(spins).to_contain_text("Correct")


def test_a_test_on_the_site(browser, folder):
    releasing.decide(folder / "course", folder / "site", "unit", release=True)
    notes = build_site(folder / "course", folder / "site")
    assert [note for note in notes if note.startswith("assignment")] == []
    assert "spinner" not in (folder / "site" / "assignment-unit.html").read_text(encoding="utf-8")
    with hosted(folder / "site") as address, computer(browser, width=390) as page:
        page.goto(address)
        page.get_by_role("link", name="Unit test").click()
        expect(page.locator("main")).to_contain_text("Press Give your name")
        page.get_by_role("button", name="Give your name").click()
        sign_in(page, "Ada")
        boxes = page.locator(".dl-test input")
        boxes.first.fill("6 x")
        boxes.last.fill("1/")
        page.reload()
        wake(page)
        expect(boxes.first).to_have_value("6 x")
        expect(boxes.last).to_have_value("1/")
        page.get_by_role("button", name="Hand in").click()
        expect(page.locator("#work-title")).to_have_text("2 answers typed, but not saved")
        page.get_by_role("button", name="Go back").click()
        sit_the_test(page, folder)
        for _ in ("worked out", "remembered"):
            page.goto(address)
            expect(page.locator(".solved > [data-assignment=unit]")).to_have_text("Finished: 2 of 4 marks")
