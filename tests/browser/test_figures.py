"""Filling in the gaps of a figure, on the website at a phone's width and in JupyterLab."""

import re
from urllib.parse import unquote

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook
from playwright.sync_api import expect

from diceclass.site.build import build_site
from dicelib.views.figures import GAP_HEIGHT, GAP_WIDTH

from .site_fixtures import hosted, wake

LESSONS, CELLS = ["12"], ["fill-the-tree"]
WITH_A_PICTURE = """
[[exercise]]
name = "spin"
title = "A spin"
picture = "spinner.svg"
picture_text = "A spinner"
prompt = "How many sectors has it?"
answer = 3
"""


def fill_in_the_tree(page):
    exercise = page.locator(".dl-exercise-fill-the-tree")
    exercise.scroll_into_view_if_needed()
    picture, gaps = exercise.locator(".dl-gaps img"), exercise.locator(".dl-gap")
    expect(gaps).to_have_count(4)
    svg, frame = unquote(picture.get_attribute("src")), picture.bounding_box()
    scale = frame["width"] / int(re.search(r"viewBox='0 0 (\d+)", svg)[1])
    for x, y, letter in re.findall(r"x='(\d+)' y='(\d+)'[^>]*stroke='#444'/><text[^>]*>(\(.\))", svg):
        box = exercise.get_by_placeholder(letter).bounding_box()
        middle = box["x"] + box["width"] / 2 - frame["x"], box["y"] + box["height"] / 2 - frame["y"]
        assert middle == pytest.approx(((int(x) + GAP_WIDTH / 2) * scale, (int(y) + GAP_HEIGHT / 2) * scale), abs=3)
    assert letter

    exercise.get_by_label("(a) white").click()
    for typed in ("3/10", "6/9", "3/10", "9/100"):
        page.keyboard.type(typed)
        page.keyboard.press("Tab")
    page.keyboard.press("Enter")  # on Check
    expect(exercise).to_contain_text("3 of 4 marks")
    expect(exercise).to_contain_text("the drawer has changed")
    expect(exercise).to_contain_text("Right method")
    expect(exercise.locator(".dl-wrong")).to_have_count(1)
    exercise.get_by_placeholder("(c)").fill("2/9")
    page.keyboard.press("Enter")
    expect(exercise.get_by_placeholder("(d)")).to_be_focused()
    exercise.get_by_placeholder("(d)").fill("1/15")
    page.keyboard.press("Enter")
    expect(exercise).to_contain_text("Solved.")


def test_on_a_phone(browser, site_address):
    with browser.new_context(viewport={"width": 390, "height": 844}) as context:
        page = context.new_page()
        wake(page, f"{site_address}12-given-that.html")
        fill_in_the_tree(page)
        page.reload()
        expect(wake(page).locator(".dl-exercise-fill-the-tree .dl-right")).to_have_count(4)


def test_in_jupyterlab(run_cells):
    notebook = run_cells("12", "fill-the-tree")
    fill_in_the_tree(notebook.page)
    assert not notebook.faults()


def test_a_teachers_picture_is_shown_on_the_website(browser, tmp_path):
    course = tmp_path / "course"
    (course / "questions").mkdir(parents=True)
    cell = new_code_cell("import dicelib as dl\ndl.exercise('spin')")
    nbformat.write(new_notebook(cells=[cell]), course / "50-mine.ipynb")
    (course / "spinner.svg").write_text("<svg xmlns='http://www.w3.org/2000/svg' width='99' height='99'/>")
    (course / "questions/mine.toml").write_text(WITH_A_PICTURE, encoding="utf-16")
    build_site(course, tmp_path / "site")
    with hosted(tmp_path / "site") as address, browser.new_context() as context:
        page = context.new_page()
        wake(page, f"{address}50-mine.html")
        page.get_by_label("Answer", exact=True).fill("3")
        page.keyboard.press("Enter")
        expect(page.locator(".dl-exercise-spin")).to_contain_text("Solved.")
        expect(page.get_by_alt_text("A spinner")).to_have_js_property("naturalWidth", 99)
