"""A pupil's work on the website: kept, kept apart, handed in, loaded elsewhere, and sent to the class server."""

import json
import shutil
import sys
import unicodedata
from collections import defaultdict

from playwright.sync_api import expect
from site_pupils import post, record, serving_site, stored

from dicelib.classroom.folders import site_progress
from dicelib.classroom.report import read_report
from dicelib.practice.learners import same_person

from .serving import computer, give_code, sign_up
from .site_fixtures import hosted, wake

LESSONS = ["00", "01"]
CELLS = ["warm-up", "one-die-at-least", "flaw-equal-totals", "outcomes", "lock-codes", "three-dice-differ"]
LESSON = "01-counting-outcomes.html"
NO_STORAGE = "Object.defineProperty(window, 'localStorage', { get() { throw new DOMException('', 'SecurityError') } })"
AS_SAFARI = """
Object.defineProperty(navigator, "vendor", { value: "Apple Computer, Inc." });
navigator.storage.persist = async () => { window.asked = (window.asked ?? 0) + 1; return false };
"""
FILL_STORAGE = """() => {
  for (let size = 2 ** 22, n = 0; size >= 1; n++) {
    try { localStorage.setItem(n, "x".repeat(size)) } catch { size /= 2 }
  }
}"""


def press(page, words):
    """Press a button of the dialog if it is open, or else of the bar."""
    place = "#work-dialog" if page.locator("#work-dialog").is_visible() else ".work-bar"
    page.locator(place).get_by_role("button", name=words).click()


def give_name(page, name, button="Start"):
    page.get_by_label("Your full name").fill(name)
    press(page, button)


def sign_in(page, name):
    press(page, "Give your name")
    give_name(page, name)


def sign_out(page):
    page.click("#work-who")
    with page.expect_navigation():
        press(page, "Sign out")


def panel(page, exercise):
    return page.locator(f".dl-exercise-{exercise}")


def solve(page, exercise):
    box = panel(page, exercise).locator("input")
    box.fill({"outcomes": "8^4", "lock-codes": "5000", "one-die-at-least": "3/8"}[exercise])
    box.press("Enter")
    expect(panel(page, exercise)).to_contain_text("Solved.")


def hand_in(page, folder, name=None):
    with page.expect_download() as arrival:
        press(page, "Hand in")
        if name:
            give_name(page, name, "Hand in")
    press(page, "OK")
    arrival.value.save_as(file := folder / arrival.value.suggested_filename)
    return file


def load(page, text, title):
    data = text if isinstance(text, bytes) else text.encode()
    page.set_input_files("#work-file", {"name": "<i>work.jsonl", "mimeType": "text/plain", "buffer": data})
    expect(page.locator("#work-title")).to_have_text(title)
    expect(page.locator("#work-dialog")).to_be_visible()


def lines(*records):
    return "".join(json.dumps(each) + "\n" for each in records)


def ids(file):
    return [json.loads(line)["id"] for line in file.read_text(encoding="utf-8").splitlines()]


def solved(folder):
    pupils = read_report(folder).pupils
    return {pupil.name: {name for name, standing in pupil.work.items() if standing.solved} for pupil in pupils}


def test_work_lasts_through_two_tabs_a_reload_a_hand_in_and_another_device(browser, site_address, tmp_path):
    name = "<b>Zoë</b> O’Brien"
    with computer(browser) as page:
        other = wake(page.context.new_page(), site_address + LESSON)
        solve(wake(page, site_address + LESSON), "outcomes")
        solve(other, "lock-codes")
        expect(panel(page, "lock-codes")).to_contain_text("Solved.")
        other.close()
        page.reload()
        expect(panel(wake(page), "outcomes")).to_contain_text("Solved.")
        wake(page, site_address)
        file = hand_in(page, tmp_path, name)
        expect(page.locator("#work-who bdi")).to_have_text(name)
        expect(page.locator(".sitting.begun")).to_have_css("--share", str(2 / 3))
    assert solved(tmp_path) == {name: {"outcomes", "lock-codes"}}
    with computer(browser, 390) as phone:
        solve(wake(phone, site_address + LESSON), "one-die-at-least")
        load(phone, file.read_bytes(), f"This is {name}'s work")
        press(phone, "Load")
        press(phone, "OK")
        expect(panel(phone, "outcomes")).to_contain_text("Solved.")
        load(phone, file.read_text(encoding="utf-8").encode("utf-16"), f"Loaded {name}'s work")
        press(phone, "OK")
        assert len(ids(hand_in(phone, tmp_path))) == 3
    with computer(browser) as borrowed:
        load(wake(borrowed, site_address), file.read_bytes(), f"This is {name}'s work")
        press(borrowed, "Load")
        for sitting, share in enumerate([1 / 2, 2 / 3]):
            expect(borrowed.locator(".sitting.begun").nth(sitting)).to_have_css("--share", str(share))
    assert solved(tmp_path) == {name: {"outcomes", "lock-codes", "one-die-at-least"}}


def test_a_shared_computer_keeps_pupils_apart(browser, site_address):
    with computer(browser) as page:
        sign_in(wake(page, site_address + LESSON), "Ann O'Brien")
        solve(page, "outcomes")
        wake(page, site_address)
        other = wake(page.context.new_page(), site_address)
        expect(other.locator(".sitting.begun")).to_have_count(1)
        sign_out(page)
        sign_in(wake(page), "Bo")
        expect(other.locator("#work-who bdi")).to_have_text("Bo")
        expect(wake(other).locator(".sitting.begun")).to_have_count(0)
        page.go_back()
        expect(page.locator("#work-who bdi")).to_have_text("Bo")
        expect(panel(wake(page), "outcomes").locator("input")).to_have_value("")
        page.close()
        sign_out(other)
        sign_in(wake(other), " ann  o’brien")
        expect(other.locator(".sitting.begun")).to_have_count(1)


def test_two_sites_on_one_host_stay_apart(browser, site, tmp_path):
    for folder in ("one", "two"):
        (tmp_path / folder).symlink_to(site.resolve())
    with hosted(tmp_path) as address, computer(browser) as page:
        sign_in(wake(page, f"{address}one/"), "Ann")
        load(page, lines(record("a", name="Ann")), "Loaded Ann's work")
        sign_in(wake(page, f"{address}two/"), "Ann")
        press(page, "Hand in")
        expect(page.locator("#work-title")).to_have_text("Nothing to hand in yet")
        assert ids(hand_in(wake(page, f"{address}one/index.html"), tmp_path)) == ["a"]


def test_a_wrong_file_is_refused_and_a_friends_is_asked_about(browser, site_address, tmp_path):
    with computer(browser) as page:
        sign_in(wake(page, site_address), "Ann")
        for text, why in [("", "is empty"), (b"\x89PNG\0", "not a file"), (lines(record("a", version=2)), "newer")]:
            load(page, text, "Nothing was loaded")
            expect(page.locator("#work-words")).to_contain_text("<i>work.jsonl")
            expect(page.locator("#work-words")).to_contain_text(why)
            press(page, "OK")
        load(page, lines(record("a", name="ANN")) + '{"version": 1, "id', "Loaded Ann's work")
        expect(page.locator("#work-words")).to_contain_text("1 damaged line")
        press(page, "OK")
        load(page, lines(record("b", name="Bo")), "This is Bo's work")
        page.keyboard.press("Escape")
        assert ids(hand_in(page, tmp_path)) == ["a"]
        load(page, lines(record("b", name="Bo")), "This is Bo's work")
        with page.expect_navigation():
            press(page, "Change to Bo")
        assert ids(hand_in(wake(page), tmp_path)) == ["b"]
    assert sorted(solved(tmp_path)) == ["Ann", "Bo"]


def test_without_storage_the_page_says_so_and_still_hands_in(browser, site_address, tmp_path):
    with computer(browser) as page:
        page.add_init_script(NO_STORAGE)
        solve(wake(page, site_address + LESSON), "outcomes")
        expect(page.locator("#work-trouble")).to_contain_text("does not let the site save")
        hand_in(page, tmp_path, "Ann")
    assert solved(tmp_path) == {"Ann": {"outcomes"}}


def test_full_storage_is_reported_and_used_once_there_is_room(browser, site_address, tmp_path):
    with computer(browser) as page:
        sign_in(wake(page, site_address), "Ann")
        page.evaluate(FILL_STORAGE)
        load(page, lines(record("a", name="Ann")), "Loaded Ann's work")
        press(page, "OK")
        expect(page.locator("#work-trouble")).to_contain_text("storage is full")
        assert ids(hand_in(page, tmp_path)) == ["a"]
        page.evaluate("localStorage.removeItem(0); dispatchEvent(new Event('focus'))")
        expect(page.locator("#work-trouble")).to_be_hidden()
        page.reload()
        assert ids(hand_in(wake(page), tmp_path)) == ["a"]


def test_the_class_server_gets_everything_once_through_an_outage(browser, site, tmp_path):
    served = shutil.copytree(site, tmp_path / "site")
    with computer(browser) as page, computer(browser) as phone:
        with serving_site(served, "--token", "sesame") as (port, _):
            address = f"http://127.0.0.1:{port}/{LESSON}?token=sesame"
            page.goto(address)
            code = sign_up(page, "Ann")
            solve(wake(page), "outcomes")
            expect(page.locator("#work-state")).to_have_text("Saved with your teacher")
            assert len(stored(served)) == 1
        solve(page, "lock-codes")
        expect(page.locator("#work-trouble")).to_contain_text("cannot be reached")
        with serving_site(served, "--token", "sesame", port=port):
            expect(page.locator("#work-state")).to_have_text("Saved with your teacher")
            expect(page.locator("#work-trouble")).to_be_hidden()
            page.goto("about:blank")
            phone.goto(address)
            give_code(phone, code)
            expect(panel(wake(phone), "lock-codes")).to_contain_text("Solved.")
    assert list(stored(served).values()) == [1, 1]
    assert solved(site_progress(served)) == {"Ann": {"outcomes", "lock-codes"}}


def test_signing_out_leaves_no_work_in_any_window_or_behind_back(browser, site, tmp_path):
    served = shutil.copytree(site, tmp_path / "site")
    with serving_site(served) as (port, _), computer(browser) as page:
        page.goto(f"http://127.0.0.1:{port}/{LESSON}")
        code = sign_up(page, "Ann")
        solve(wake(page), "outcomes")
        wake(page, f"http://127.0.0.1:{port}/")
        other = wake(page.context.new_page(), page.url)
        page.context.route("**/records", lambda route: route.abort())
        load(page, lines(*(record(str(n), name="Ann") for n in range(120))), "Loaded Ann's work")
        press(page, "OK")
        sign_out(page)
        expect(other.get_by_label("Type your code")).to_be_visible()
        page.go_back(wait_until="commit")
        expect(page.get_by_label("Type your code")).to_be_visible()
        page.context.unroute("**/records")
        sign_up(other, "Bo")
        expect(wake(other).locator("#work-state")).to_have_text("Saved with your teacher")
        assert other.locator(".begun").count() == 0 and len(stored(served)) == 1
        sign_out(other)
        give_code(other, code)
        expect(other.locator("#work-state")).to_have_text("Saved with your teacher")
        assert len(stored(served)) == 121 and {name for name, _ in stored(served)} == {"Ann"}


def test_the_teacher_renames_joins_and_removes_a_pupil_who_is_working(browser, site, tmp_path):
    served = shutil.copytree(site, tmp_path / "site")

    def change(name, button, fill=lambda row: None):
        row = teacher.locator("details", has=teacher.locator(f"summary bdi:text-is('{name}')"))
        row.locator("summary").click()
        fill(row)
        with teacher.expect_navigation():
            row.get_by_role("button", name=button).click()
        page.evaluate("dispatchEvent(new Event('online'))")  # in place of waiting for its next look

    with serving_site(served) as (port, _), computer(browser) as teacher, computer(browser, 390) as page:
        post(port, served, "Ann Lee", [record("first", solved=True)])
        page.goto(f"http://127.0.0.1:{port}/")
        sign_up(page, "An")
        teacher.on("dialog", lambda dialog: dialog.accept())
        teacher.goto(
            f"http://127.0.0.1:{port}/teacher/pupils?secret={(site_progress(served) / '.teacher').read_text()}"
        )
        change("An", "Rename", lambda row: row.get_by_label("Name").fill("Ann"))
        expect(page.locator("#work-who bdi")).to_have_text("Ann")

        page.route("**/records", lambda route: route.abort())
        load(page, lines(record("unsent", name="Ann", exercise="lock-codes", solved=True)), "Loaded Ann's work")
        change("Ann", "Join", lambda row: row.locator("select").select_option(label="Ann Lee"))
        page.unroute("**/records")
        expect(page.locator("#work-who bdi")).to_have_text("Ann Lee")
        expect(page.locator("#work-state")).to_have_text("Saved with your teacher")
        expect(page.locator(".sitting.begun")).to_have_css("--share", str(2 / 3))
        assert stored(served) == {("Ann Lee", "first"): 1, ("Ann Lee", "unsent"): 1}

        change("Ann Lee", "Remove")
        sign_up(page, "Ann Lee")
        expect(page.locator("#work-state")).to_have_text("Saved with your teacher")
        assert not stored(served) and page.locator(".begun").count() == 0


def test_carry_on_ignores_tests_and_practice_and_answers_can_be_deleted(browser, site_address):
    elsewhere = [
        record("a", exercise="lock-codes", assignment="quiz", solved=True),
        record("b", event="another", seed=7, origin=0, topic=1),
        record("c", seed=7, solved=True),
    ]
    with computer(browser) as page:
        sign_in(wake(page, site_address), "Ann")
        for records, words in [(elsewhere, "Start the course"), ([record("d")], "Carry on")]:
            load(page, lines(*(each | {"name": "Ann"} for each in records)), "Loaded Ann's work")
            press(page, "OK")
            expect(page.locator("#carry-on")).to_contain_text(words)
        page.click("#work-who")
        press(page, "Delete my answers")
        with page.expect_navigation():
            press(page, "Delete them")
        expect(wake(page).locator("#carry-on")).to_have_text("Start the course")
        assert page.locator(".begun").count() == 0


def test_a_browser_that_erases_unvisited_sites_is_asked_not_to_and_the_pupil_to_take_a_copy(browser, site_address):
    with computer(browser, 390) as page:
        page.add_init_script(AS_SAFARI)
        sign_in(wake(page, site_address + LESSON), "Ann")
        box = panel(page, "outcomes").locator("input")
        for typed in "12345":
            box.fill(typed)
            box.press("Enter")
            expect(panel(page, "outcomes").locator(".dl-echo")).to_contain_text(typed)
        expect(page.locator("#work-trouble")).to_contain_text("after a week without a visit")
        assert page.evaluate("asked") == 1
        with page.expect_download():
            page.click("#work-copy")
        expect(page.locator("#work-trouble")).to_be_hidden()
        expect(wake(page, site_address).locator("#work-state")).to_have_text("Your work is saved in this browser")


def test_names_are_the_same_person_here_as_in_python(browser, site, site_address):
    letters = [c for c in map(chr, range(sys.maxunicode + 1)) if unicodedata.category(c) not in ("Cn", "Co", "Cs")]
    samples = [f"a{c}b" for c in letters if unicodedata.category(c) != "Lo"]
    samples += [
        "Weiß",
        "Weiss",
        "WEIẞ",
        "ΟΔΟΣ",
        "οδοσ",
        "Zoe\u0308",
        "Zoë",
        "affb",
        "assb",
        "x" * 80,
        "x" * 81,
        " a  b ",
    ]
    module = site_address + next(site.glob("assets/*/work-names.js")).relative_to(site).as_posix()
    with computer(browser) as page:
        script = "async ([module, all]) => JSON.stringify(JSON.parse(all).map((await import(module)).samePerson))"
        keys = json.loads(wake(page, site_address).evaluate(script, [module, json.dumps(samples)]))

    def people(keys):
        groups = defaultdict(set)
        for sample, key in zip(samples, keys, strict=True):
            groups[key].add(sample)
        return set(map(frozenset, groups.values()))

    assert people(keys) ^ people(map(same_person, samples)) == set()
