"""A teacher's commands, as they end up in a browser: a served course folder, worksheets, and JupyterLab."""

import re
from functools import partial

import pytest
import site_pupils
from driving import free_port, server
from playwright.sync_api import expect
from practice.test_assignments import QUESTIONS
from site_pupils import homework_course, request, serving_site

from diceclass.cli import main
from dicelib.classroom.report import read_report
from dicelib.practice.exercise import exercise_names

from .serving import answer, computer, give_code, sign_up
from .site_fixtures import wake

LESSON = "/03-homework.html"


def exercise(page):
    return page.locator(".dl-exercise-outcomes")


def test_a_link_ends_at_its_lesson_and_two_pupils_reach_the_report(browser, tmp_path):
    course, names = homework_course(tmp_path / "course"), ["<b>Al</b> $x$ ../x", "नेहा"]
    with (
        serving_site(course, "--token", "sesame") as (port, _),
        computer(browser) as al,
        computer(browser, 390) as neha,
    ):
        al.goto(f"http://127.0.0.1:{port}{LESSON}")
        for token, reply in (("wrong", "That token is not right"), (" sesame ", "First time here?")):
            al.get_by_label("token").fill(token)
            al.keyboard.press("Enter")
            expect(al.locator("body")).to_contain_text(reply)
        neha.goto(f"http://127.0.0.1:{port}{LESSON}?token=sesame")
        for page, name, typed, reply in zip((al, neha), names, ("8^4", "4^8"), ("Solved.", "swapped"), strict=True):
            sign_up(page, name)
            wake(page)
            answer(page, "outcomes", typed)
            expect(exercise(page)).to_contain_text(reply)
            expect(page.locator("#work-who")).to_contain_text(name)
            expect(page.locator("#work-state")).to_have_text("Saved with your teacher")
    work = {pupil.name: pupil.work["outcomes"] for pupil in read_report(course).pupils}
    assert [(work[name].solved, work[name].wrong) for name in names] == [(True, 0), (False, 1)]


def slips_printed(page, button):
    """The names that are on paper while the print dialogue is open."""
    page.evaluate("() => { window.printed = false; window.print = () => (window.printed = true); }")
    button.click()
    page.emulate_media(media="print")
    names = page.locator(".slip:visible h2").all_inner_texts() if page.evaluate("printed") else []
    page.emulate_media(media="screen")
    return names


def test_with_a_class_list_a_code_opens_a_lesson_and_the_teacher_needs_none(browser, tmp_path):
    course = homework_course(tmp_path / "course")
    (tmp_path / "class.txt").write_text("Ann Lee\nBo Wu\n")
    with (
        serving_site(course, "--pupils", "class.txt") as (port, _),
        computer(browser) as teacher,
        computer(browser, 390) as ann,
    ):
        address, printed = f"http://127.0.0.1:{port}", (tmp_path / "log").read_text()
        ann.goto(address + LESSON)
        give_code(ann, "000-000")
        expect(ann.get_by_role("alert")).to_contain_text("That code is not right")
        give_code(ann, re.search(r"(\S+)  Ann Lee", printed)[1])
        teacher.goto(re.search(r"http\S+secret=\w+", printed)[0])
        expect(teacher.locator("#live")).to_contain_text("1 of 2 here")
        teacher.goto(f"{address}/teacher/slips")
        teacher.get_by_label("Show the slips").check()
        assert slips_printed(teacher, teacher.get_by_role("button", name="Print this one").last) == ["Bo Wu"]
        assert slips_printed(teacher, teacher.get_by_role("button", name="Print", exact=True)) == ["Ann Lee", "Bo Wu"]
        teacher.goto(address + LESSON)
        for page in (ann, teacher):
            wake(page)
            answer(page, "outcomes", "8^4")
            expect(exercise(page)).to_contain_text("Solved.")
        expect(ann.locator("#work-state")).to_have_text("Saved with your teacher")
        with teacher.expect_navigation():
            teacher.get_by_role("button", name="Clear answers").click()
        wake(teacher)
        expect(exercise(teacher).locator("input")).to_have_value("")
    assert {pupil.name: len(pupil.work) for pupil in read_report(course).pupils} == {"Ann Lee": 1, "Bo Wu": 0}


def test_the_teacher_previews_a_test_and_releases_it_with_a_button(browser, tmp_path):
    course = homework_course(tmp_path / "course")
    (course / "questions/mine.toml").write_text(QUESTIONS, encoding="utf-8")
    with serving_site(course) as (port, _), computer(browser, 390) as teacher:
        as_pupil = partial(request, port, Cookie=site_pupils.sign_up(port, "Ann"))
        assert as_pupil("/assignment-unit.html")[0] == 404
        assert as_pupil("/teacher/assignments?preview=unit")[0] == 403
        assert as_pupil("/teacher/assignments", "name=unit&action=release")[0] == 403
        teacher.goto(re.search(r"http\S+secret=\w+", (tmp_path / "log").read_text())[0])
        teacher.get_by_role("link", name="Tests").click()
        unit = teacher.locator("section", has_text="· unit ·")
        unit.get_by_role("link", name="Preview").click()
        expect(teacher.locator(".solution").first).to_be_visible()
        teacher.go_back()
        teacher.on("dialog", lambda dialog: dialog.accept())
        for button, state, status in (("Release", "Released", 200), ("Hold back", "Held back", 404)):
            unit.get_by_role("button", name=button).click()
            expect(unit).to_contain_text(state)
            assert as_pupil("/assignment-unit.html")[0] == status


@pytest.mark.parametrize(("lesson", "paper"), [(3, "A4"), *((lesson, "Letter") for lesson in range(1, 19))])
def test_each_sheet_prints_on_two_pages_of_its_own(browser, tmp_path, paper, lesson):
    page = browser.new_page()
    (names := tmp_path / "class.txt").write_text("Name\nAl\nBo\nCy\n")
    assert main(["worksheet", "--lesson", str(lesson), "--pupils", str(names), "--out", str(tmp_path)]) == 0
    page.goto((tmp_path / "worksheets.html").as_uri())
    assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper, prefer_css_page_size=False))) == 6
    page.close()


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_two_pupils_never_share_a_leaf_and_a_key_is_short(browser, tmp_path, paper):
    def pages(name, two_sided=True):
        page.goto((tmp_path / name).as_uri())
        if not two_sided:
            page.get_by_label("Two-sided").uncheck()
        return len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper)))

    with browser.new_page() as page:
        for count in (1, 9):
            chosen = ",".join(exercise_names(3)[-count:])
            assert main(["worksheet", "--exercise", chosen, "--copies", "3", "--out", str(tmp_path)]) == 0
            each = pages("worksheets.html", two_sided=False) // 3
            assert pages("worksheets.html") == 3 * (each + each % 2) and (each == 1) == (count == 1)
        assert pages("key.html") == 1


def test_dicelib_lab_opens_the_first_lesson(browser, tmp_path):
    port = free_port()
    options = ["--no-browser", "--allow-root", f"--port={port}", "--IdentityProvider.token=test"]
    options += ["--LabApp.news_url=None", "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"]
    options += ["--ServerApp.jpserver_extensions=jupyter_lsp=False"]
    homes = {name: str(tmp_path / name) for name in ("JUPYTERLAB_WORKSPACES_DIR", "JUPYTER_DATA_DIR")}
    with server(["-m", "dicelib", "lab", "my course", *options], port, tmp_path / "log", **homes):
        page = browser.new_page()
        page.goto(f"http://127.0.0.1:{port}/?token=test")
        expect(page.get_by_text("Here is a bet.").last).to_be_visible()
        page.close()
    assert (tmp_path / "my course/00-start-here.ipynb").exists()
