"""SCORM packages in Chromium, against scorm-again. Each new browser context stands for another device."""

import random
import re
import time
import zipfile

import pytest
from nbformat import v4, write
from playwright.sync_api import expect
from practice.test_assignments import QUESTIONS

from diceclass.cli import main
from dicelib.classroom.report import read_report
from dicelib.practice.assignments import assignment_seed
from dicelib.practice.course import course_with
from dicelib.practice.exercise import exercise

from .lms import RUNTIME, running_lms
from .serving import computer
from .site_fixtures import SUB_PATH, wake

pytestmark = pytest.mark.skipif(not RUNTIME.exists(), reason="This needs scorm-again. Run: npm install")
SENT, SAVED, UNSENT = "Sent to your teacher", "Saved with your teacher", "Not saved with your teacher yet"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("scorm")
    (folder / "course/questions").mkdir(parents=True)
    (folder / "course/questions/mine.toml").write_text(QUESTIONS)
    cells = ["import dicelib as dl", *(f"dl.exercise({name!r})" for name in ("outcomes", "lock-codes", "podium"))]
    write(v4.new_notebook(cells=list(map(v4.new_code_cell, cells))), folder / "course/01-short.ipynb")
    for name, flags in {"lesson": ["--lesson", "1"], "test": ["--assignment", "unit"]}.items():
        out = folder / f"{name}.zip"
        assert main(["site", str(folder / "course"), "--scorm", *flags, "--out", str(out)]) == 0
        assert out.stat().st_size < 20 * 10**6
        with zipfile.ZipFile(out) as package:
            package.extractall(folder / name)
    return folder


@pytest.fixture
def lms(folder):
    with running_lms(folder) as running:
        yield running


def launch(page, address, choice=None):
    page.goto(address)
    sco = page.frame("sco")
    if choice:
        sco.get_by_role("button", name=choice).click()
    wake(sco)
    return sco


def answer(sco, name, typed):
    box = sco.locator(f".dl-exercise-{name} input").first
    box.fill(typed)
    box.press("Enter")


def right(name, seed=0):
    return exercise(name, seed).questions[0].model_answer


def test_a_long_lesson_through_failures_and_on_to_another_device(browser, lms, folder, tmp_path):
    def held():
        return lms.attempts["lesson", "1"]

    with computer(browser) as page:
        sco = launch(page, lms.launch("lesson", "1"))
        state = sco.locator("#work-state")
        expect(sco.locator("#work-who bdi")).to_have_text("Ada Lovelace")
        assert (held()["lesson_status"], held()["raw"]) == ("incomplete", "")

        lms.failing = True  # before the LMS has heard of any work, and until the pupil has left
        answer(sco, "outcomes", right("outcomes"))
        expect(sco.locator("#work-trouble")).to_contain_text("has not saved your latest work")
        with page.expect_download() as download:
            sco.get_by_role("button", name="Hand in").click()
        download.value.save_as(tmp_path / "ada.jsonl")
        assert read_report(tmp_path).who().rows[0][:2] == ["Ada Lovelace", 1]
        assert lms.refused and held()["suspend_data"] == ""
        sco = launch(page, lms.launch("lesson", "1"), "Carry on")
        state = sco.locator("#work-state")
        expect(state).to_have_text(UNSENT)
        lms.failing = False
        expect(state).to_have_text(f"{SENT} · 1 of 3")
        assert held().items() >= {"raw": "33.33", "min": "0", "max": "100"}.items()
        assert held()["suspend_data"]

        sco.locator(".dl-exercise-outcomes").get_by_role("button", name="Try another").click()
        sco.locator(".dl-exercise-outcomes").get_by_role("button", name="Hint").click()
        chance, deadline = random.Random(0), time.monotonic() + 240
        for _ in range(6):  # 5,000 bytes of pure noise, which no compression can fit
            before = held()["suspend_data"]
            answer(sco, "lock-codes", "".join(chr(0x4E00 + chance.randrange(2**14)) for _ in range(480)))
            while held()["suspend_data"] == before:
                assert time.monotonic() < deadline
                page.wait_for_timeout(50)
        expect(state).to_have_text(f"{SENT} · 1 of 3")
        page.evaluate(
            """() => {
              const set = API.LMSSetValue;
              API.LMSSetValue = (key, value) => (refusing && /raw/.test(key) ? "false" : set.call(API, key, value));
              window.refusing = true;
            }"""
        )
        answer(sco, "lock-codes", right("lock-codes"))
        expect(state).to_have_text(UNSENT)
        page.evaluate("window.refusing = false")
        expect(state).to_have_text(f"{SENT} · 2 of 3")
        in_hand = sco.locator(".dl-exercise-outcomes").inner_text()
        page.evaluate("document.querySelector('iframe').remove()")
        assert page.evaluate("API.isTerminated()")
        assert held()["exit"] == "suspend" and held()["session_time"] > "00:00:00"

    with computer(browser, width=390) as page:
        sco = launch(page, lms.launch("lesson", "1"))
        expect(sco.locator("#work-state")).to_have_text(f"{SAVED} · 2 of 3")
        assert sco.locator(".dl-exercise-outcomes").inner_text().split() == in_hand.split()
        assert "Hint." in in_hand and "You have solved the lesson's version" in in_hand
        expect(sco.locator(".dl-exercise-lock-codes")).to_contain_text("Solved.")
        assert (held()["lesson_status"], held()["raw"]) == ("incomplete", "66.67")


def test_a_test_keeps_its_marks_back_and_each_learner_and_attempt_apart(browser, lms, folder):
    sides = course_with(folder / "course/questions").entry("spins").pick(assignment_seed("unit", "Ada Lovelace"))
    typed = "{f} x {f}".format(**sides.given)

    def first_box(sco):
        return sco.locator(".dl-exercise-spins input").first

    with computer(browser) as page:
        sco = launch(page, lms.launch("test", "1"))
        answer(sco, "spins", typed)
        expect(sco.locator(".dl-exercise-spins")).to_contain_text("Saved.")
        expect(sco.locator("#work-state")).to_have_text(SENT)
        assert lms.attempts["test", "1"]["suspend_data"] and lms.attempts["test", "1"]["raw"] == ""

        expect(first_box(launch(page, lms.launch("test", "2")))).to_have_value("")

        sco = launch(page, lms.launch("test", "1", mode="review"))
        expect(first_box(sco)).to_have_value(typed)
        expect(sco.get_by_role("button", name="Finish the test")).to_be_disabled()

        with computer(browser) as other:
            other.goto(lms.launch("test", "1", window="pop-up"))
            with other.expect_popup() as opened:
                other.get_by_role("button", name="Launch").click()
            window = opened.value
            expect(first_box(window)).to_have_value(typed, timeout=240_000)
            window.get_by_role("button", name="Finish the test").click()
            window.get_by_role("button", name="Yes, finish").click()
            expect(window.locator("#work-state")).to_have_text(f"{SENT} · 2 of 4")
        core = lms.attempts["test", "1"]
        assert (core["lesson_status"], core["raw"]) == ("completed", "50")

        lms.attempts["test", "1"]["suspend_data"] = lms.attempts["test", "1"]["suspend_data"][:-20]
        sco = launch(page, lms.launch("test", "1"))
        expect(sco.locator("#work-note")).to_have_text(re.compile("cannot be read.*50% stands"))
        expect(first_box(sco)).to_have_value(typed)
        assert lms.attempts["test", "1"]["raw"] == "50"

        page.evaluate("void (API.LMSCommit = () => true)")  # so that leaving cannot bring the old attempt back
        del lms.attempts["test", "1"]
        expect(first_box(launch(page, lms.launch("test", "1")))).to_have_value("")


def test_work_done_offline_reaches_an_lms_that_called_every_save_a_success(browser, lms):
    with computer(browser) as page:
        sco = launch(page, lms.launch("lesson", "1"))
        lms.offline = True
        answer(sco, "outcomes", right("outcomes"))
        expect(sco.locator("#work-state")).to_have_text(UNSENT)
        assert page.evaluate("API.LMSCommit('')") == "true" and lms.attempts["lesson", "1"]["raw"] == ""
        lms.offline = False
        expect(sco.locator("#work-state")).to_have_text(f"{SENT} · 1 of 3")
        assert lms.attempts["lesson", "1"]["raw"] == "33.33" and lms.attempts["lesson", "1"]["suspend_data"]

        page.evaluate("void (API.LMSCommit = () => true)")
        del lms.attempts["lesson", "1"]  # as if every save had been lost, with no sign of it
        sco = launch(page, lms.launch("lesson", "1"), "Carry on")
        expect(sco.locator("#work-state")).to_have_text(f"{SENT} · 1 of 3")
        assert lms.attempts["lesson", "1"]["raw"] == "33.33"

        page.evaluate("void (API.LMSCommit = () => true)")
        del lms.attempts["lesson", "1"]
        sco = launch(page, lms.launch("lesson", "1"), "start afresh")
        expect(sco.locator(".dl-exercise-outcomes input").first).to_have_value("")


def test_with_no_lms_it_says_so_and_still_works(browser, lms):
    with computer(browser) as page:
        page.goto(f"{lms.address}{SUB_PATH}/lesson/index.html")
        expect(page.locator("#work-note")).to_contain_text("No learning platform (LMS) was found")
        wake(page)
        answer(page, "outcomes", right("outcomes"))
        expect(page.locator(".dl-exercise-outcomes")).to_contain_text("Solved.")
        expect(page.get_by_role("button", name="Hand in")).to_be_visible()
