"""The few short journeys that every run of the tests takes. The other files here wait for --all."""

import shutil

from driving import free_port, server
from playwright.sync_api import expect

from dicelib.classroom.report import read_report

from .serving import answer, sign_up
from .site_fixtures import wake

LESSONS = ["00", "01"]


def test_in_jupyterlab_from_a_wrong_answer_to_a_restart(run_cells):
    notebook = run_cells("03", '"yahtzee-full-house"', "DerivationExplorer")
    exercise = notebook.page.locator(".dl-exercise-yahtzee-full-house")
    box = exercise.locator("input")
    box.press_sequentially("C(6,2) x 10")
    box.press("Enter")
    expect(exercise).to_contain_text("Read as: C(6:2) × 10 = 150")
    expect(exercise).to_contain_text("treated as interchangeable")

    box.fill("6 x 5 x")  # half typed: leaving the box must not mark it
    exercise.locator(".dl-hint").click()
    expect(exercise).to_contain_text("Hint. Choose the faces")
    expect(exercise).to_contain_text("treated as interchangeable")
    box.fill("6 x 5 x 10")
    box.press("Enter")
    expect(exercise).to_contain_text("Solved.")

    notebook.restart()
    notebook.command("notebook:clear-all-cell-outputs")
    expect(exercise).to_have_count(0)
    notebook.run_all()
    expect(exercise).to_contain_text("Solved.")
    expect(box).to_have_value("6 x 5 x 10")
    assert notebook.faults() == []


def test_on_the_website_an_exercise_by_keyboard_is_announced_and_earns_a_tick(phone, site_address):
    wake(phone, f"{site_address}00-start-here.html")
    reply = phone.locator(".dl-exercise-warm-up [aria-live=polite]").first
    assert reply.evaluate("(region) => region.checkVisibility()")  # or a screen reader would miss its first change
    phone.get_by_role("textbox", name="Answer").fill("12")
    phone.keyboard.press("Tab")
    phone.keyboard.press("Space")
    expect(reply).not_to_be_empty()
    expect(phone.locator(".sitting-end")).to_contain_text("1 to solve")
    phone.get_by_role("textbox", name="Answer").fill("6 x 6")
    phone.keyboard.press("Enter")
    expect(reply).to_contain_text("Correct")
    expect(phone.locator(".sitting-end")).to_contain_text("1 of 1 solved")
    phone.get_by_role("link", name="Contents").click()
    expect(phone.locator(".lessons > .solved h2")).to_have_text(["Start here"])
    expect(phone.locator("#carry-on")).to_have_attribute("href", "01-counting-outcomes.html")


def test_in_class_an_answer_reaches_the_teacher(phone, site, tmp_path):
    served, port = shutil.copytree(site, tmp_path / "site"), free_port()
    with server(["-m", "dicelib", "serve", str(served), "--port", str(port)], port, tmp_path / "log"):
        phone.goto(f"http://127.0.0.1:{port}/01-counting-outcomes.html")
        sign_up(phone, "Ann Lee")
        wake(phone)
        answer(phone, "outcomes", "8^4")
        expect(phone.locator(".dl-exercise-outcomes")).to_contain_text("Solved.")
        expect(phone.locator("#work-state")).to_have_text("Saved with your teacher")
    assert read_report(served).who().rows[0][:2] == ["Ann Lee", 1]
