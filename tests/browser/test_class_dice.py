"""A pupil on a class list joins by their slip, and their real throws go from a phone to the teacher's page."""

import shutil

from playwright.sync_api import expect
from site_pupils import serving_site, stored

import dicelib as dl
from dicelib.classroom.folders import site_progress

from .serving import computer, give_code
from .site_fixtures import FIRST_CELLS, wake
from .test_site_work import LESSON, sign_out

LESSONS, CELLS = ["00", "01"], FIRST_CELLS


def test_throws_on_a_phone_reach_the_teacher(browser, site, tmp_path):
    served = shutil.copytree(site, tmp_path / "site")
    (tmp_path / "class.txt").write_text("Ann Lee\nBo Wu\n")
    with (
        serving_site(served, "--pupils", "class.txt") as (port, _),
        computer(browser, 390) as phone,
        computer(browser) as teacher,
    ):
        secret = (site_progress(served) / ".teacher").read_text().strip()
        teacher.goto(f"http://127.0.0.1:{port}/teacher/slips?secret={secret}")
        expect(teacher.locator(".code").first).to_be_hidden()
        teacher.get_by_label("Show the slips").check()
        ann, bo = teacher.locator(".code").all_inner_texts()
        teacher.get_by_role("link", name="Class's dice").click()
        phone.goto(f"http://127.0.0.1:{port}/{LESSON}")
        give_code(phone, ann)
        dice = wake(phone).locator(".dl-real-dice")
        dice.get_by_role("button", name="4", exact=True).dblclick()
        box = dice.locator("input")
        box.fill("66 66 67")
        box.press("Enter")
        expect(dice).to_contain_text("In throw 3, the second die cannot show 7")
        expect(box).to_have_value("66 66 67")
        box.fill("66 66 66")
        box.press("Enter")
        box.press("Enter")
        box.press("2")
        expect(dice).to_contain_text("4 throws. The mean is 11.")
        expect(box).to_have_value("2")
        assert phone.evaluate("document.documentElement.scrollWidth") <= 390

        expect(teacher.locator(".summary")).to_contain_text("From 1 pupil: 4 throws. The mean is 11.")
        assert "Ann" not in teacher.inner_text("body")
        teacher.get_by_text("Entries, with pupils' names").click()
        teacher.get_by_role("button", name="Leave out", exact=True).last.click()
        expect(teacher.locator(".summary")).to_contain_text("1 throw. The mean is 8.")
        with teacher.expect_download() as download:
            teacher.get_by_role("link", name="Save every throw").click()
        download.value.save_as(tmp_path / "throws.csv")
        assert dict(dl.read_rolls(tmp_path / "throws.csv").distribution(tuple)) == {(4, 4): 1}

        phone.reload()
        wake(phone)
        expect(dice).to_contain_text("4 throws. The mean is 11.")
        sign_out(phone)
        give_code(phone, bo)
        expect(phone.locator("#work-who")).to_contain_text("Bo Wu")
        expect(phone.locator("#work-state")).to_have_text("Saved with your teacher")
        assert {name for name, _ in stored(served)} == {"Ann Lee"}
