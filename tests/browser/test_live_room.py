"""A teacher watches a pupil on a phone, whose clock is three hours slow."""

import shutil
from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect
from site_pupils import serving_site

from dicelib.classroom.folders import site_progress

from .serving import answer, computer, sign_up
from .site_fixtures import FIRST_CELLS, wake
from .test_site_work import LESSON, panel

LESSONS, CELLS = ["00", "01"], FIRST_CELLS


def test_the_live_page_and_the_projector_follow_a_pupil(browser, site, tmp_path):
    served = shutil.copytree(site, tmp_path / "site")
    with serving_site(served) as (port, _), computer(browser) as teacher, computer(browser, 390) as phone:
        address = f"http://127.0.0.1:{port}"
        teacher.goto(f"{address}/teacher?secret={(site_progress(served) / '.teacher').read_text()}")
        expect(teacher.locator("#live")).to_contain_text("No one is here yet")
        projector = teacher.context.new_page()
        projector.goto(f"{address}/teacher/projector")

        phone.clock.set_system_time(datetime.now(UTC) - timedelta(hours=3))
        phone.goto(f"{address}/{LESSON}")
        sign_up(phone, "Zanele")
        wake(phone)
        panel(phone, "predict-eleven-twelve").get_by_role("button", name="C", exact=True).click()
        expect(projector.locator("#live")).to_contain_text("1 voted · 1 here")
        expect(projector.locator(".bars .votes")).to_have_text(["0", "0", "1"])
        projector.get_by_role("button", name="Show the answer").click()
        expect(projector.locator(".right")).to_contain_text("A total of 11")

        for typed in ("7", "32", "4^8"):
            answer(phone, "outcomes", typed)
            expect(panel(phone, "outcomes").locator(".dl-echo")).to_contain_text(typed[0])
        expect(teacher.locator(".stuck")).to_contain_text("Zanele")
        expect(teacher.locator(".mistake")).to_contain_text("base and exponent swapped")
        assert "Zanele" not in projector.content()
        answer(phone, "outcomes", "8^4")
        expect(teacher.locator(".working")).to_contain_text("1 of")
