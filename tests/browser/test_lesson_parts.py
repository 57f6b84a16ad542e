"""Sittings, the glossary and "In Python", on the website and in JupyterLab."""

import re

from playwright.sync_api import expect

from .site_fixtures import wake

LESSONS = ["00", "01"]
LESSON = "01-counting-outcomes"
SECOND = "The multiplication rule"


def open_a_term(page, press):
    term, meaning = page.locator('.dl-term[data-term="outcome"]:visible').first, page.locator(".dl-meaning")
    press(term)
    expect(meaning).to_contain_text("One die has six outcomes")
    term.press("Escape")
    expect(meaning).to_have_count(0)
    term.press("Enter")
    expect(meaning).to_be_visible()
    term.press("Space")
    expect(meaning).to_have_count(0)


def solve_first_sitting(page):
    for name, answer in (("one-die-at-least", "3/8"), ("two-dice-total", "5/64")):
        exercise = page.locator(f".dl-exercise-{name}")
        exercise.get_by_role("textbox").fill(answer)
        exercise.get_by_role("textbox").press("Enter")
        expect(exercise).to_contain_text("Solved")
    flaw = page.locator(".dl-exercise-flaw-equal-totals")
    flaw.get_by_role("button", name=re.compile(r"^A\b")).click()
    expect(flaw).to_contain_text("Solved")


def test_on_the_website(browser, site_address):
    with browser.new_context(viewport={"width": 390, "height": 844}, has_touch=True) as context:
        page = context.new_page()
        page.goto(f"{site_address}{LESSON}.html")
        open_a_term(page, lambda term: term.tap())
        expect(page.locator(".listing").first).to_contain_text("print(totals.count(10)")
        expect(page.locator(".listing pre:not(.code)").first).to_contain_text("27 total 10")
        assert "itertools" not in page.locator("#dicelib-page").text_content()
        wake(page)
        solve_first_sitting(page)
        expect(page.get_by_text("This is a good place to stop.").first).to_be_visible()
        page.get_by_role("link", name="Contents").click()
        expect(page.locator(".sitting.solved")).to_contain_text(["One die, then two"])
        page.get_by_role("link", name=f"Carry on: {SECOND}").click()
        expect(page.get_by_role("heading", name=SECOND)).to_be_in_viewport()
        page.get_by_role("link", name="Glossary").click()
        expect(page.get_by_role("heading", name="Venn diagram")).to_be_visible()


def test_in_jupyterlab(open_notebook):
    lesson = open_notebook("01")
    open_a_term(lesson.page, lambda term: term.click())  # it has not been run, so it is not trusted
    solve_first_sitting(lesson.run_all().page)
    page = open_notebook("00").run_all().page
    contents = page.locator(".dl-sittings")
    expect(contents).to_contain_text("1. Counting outcomes ✓ ○ ○")
    contents.get_by_role("link", name=SECOND).click()
    expect(page.locator(".jp-MarkdownOutput h2", has_text=SECOND)).to_be_in_viewport()
    expect(contents).to_have_count(1)  # JupyterLab was not loaded again
