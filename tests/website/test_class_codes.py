"""A code opens a pupil's work, and only the teacher's secret opens the teacher's pages."""

import html
import json
import re
from http.cookiejar import CookieJar
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

import pytest
import segno
from site_pupils import file_name, record, serving_site, stored

from diceclass.cli import main
from diceclass.server import codes
from diceclass.server.access import Refusal
from diceclass.server.codes import Codes
from diceclass.server.room import Room
from dicelib.classroom.folders import site_progress
from dicelib.classroom.register import strangers
from dicelib.practice.learners import same_person
from dicelib.practice.progress import FileStore
from website.test_site_server import build

PUPILS = ["Ann Lee", "Zoë O’Brien", "Ω <i>Cy</i> Li"]
TEACHERS = ["/teacher", "/teacher/projector", "/teacher/dice", "/teacher/join", "/teacher/slips", "/teacher/pupils"]


class Visitor:
    """Keeps cookies and follows redirects, as a browser does."""

    def __init__(self, port):
        self.address, self.jar = f"http://127.0.0.1:{port}", CookieJar()
        self._opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(self.jar))

    def open(self, path, body=None, **headers):
        try:
            reply = self._opener.open(Request(self.address + path, body, headers), timeout=60)
        except HTTPError as error:
            reply = error
        with reply:
            self.at = reply.url
            return reply.status, reply.read().decode()

    def submit(self, path, **fields):
        xsrf = re.search(r'name="_xsrf" value="([^"]*)"', self.open(path)[1])[1]
        return self.open(path, urlencode({"_xsrf": xsrf, **fields}).encode())

    def post(self, site, name, *records):
        message = {"class": (site_progress(site) / ".class").read_text(), "pupil": same_person(name), "stamp": ""}
        message["records"] = records
        return self.open("/records", json.dumps(message).encode(), **{"Content-Type": "application/json"})


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    site = build(tmp_path_factory.mktemp("listed") / "site")
    (site.parent / "class.csv").write_text("\n".join(["Name", *PUPILS]), encoding="utf-8")
    with serving_site(site, "--pupils", "class.csv") as (port, _):
        printed = (site.parent / "log").read_text(encoding="utf-8")
        codes = {name: code for code, name in re.findall(r"^    (\w{3}-\w{3})  (.*)$", printed, re.MULTILINE)}
        yield port, site, codes, re.search(r"/teacher\?secret=\w+", printed)[0]


def test_a_name_alone_opens_nothing(served):
    port, site, codes, _ = served
    assert list(codes) == PUPILS
    ann, other = Visitor(port), Visitor(port)
    assert ann.submit("/name", code=f" {codes['Ann Lee'].lower().replace('-', ' ')}")[0] == 200
    assert ann.post(site, "Ann Lee", record("a", "my secret"))[0] == 200

    assert other.open("/")[0] == other.open("/assets/1f/a.mjs")[0] == other.post(site, "Ann Lee")[0] == 403
    assert other.submit("/name", name="Ann Lee")[0] == 400
    assert other.submit("/name", code=codes["Zoë O’Brien"])[0] == 200
    status, reply = other.post(site, "Ann Lee", record("b"))
    assert status == 403 and "my secret" not in reply
    assert other.post(site, "Zoë O’Brien", record("c"))[0] == 200
    assert stored(site) == {("Ann Lee", "a"): 1, ("Zoë O’Brien", "c"): 1}


def test_only_the_secret_opens_the_teachers_pages(served):
    port, _, codes, link = served
    pupil, teacher = Visitor(port), Visitor(port)
    pupil.submit("/name", code=codes["Ann Lee"])
    for path in [*TEACHERS, "/teacher?secret=", "/teacher?secret=%C3%A9"]:
        status, page = pupil.open(path)
        assert status == 403 and "Zoë" not in page, path
    assert teacher.open(link)[0] == 200 and teacher.at.endswith("/teacher")
    for path in [*TEACHERS, "/"]:
        status, page = teacher.open(path)
        assert status == 200 and link.partition("=")[2] not in page and "<i>Cy" not in page, path


def test_a_slip_carries_its_code_and_a_new_code_shuts_out_the_old(served):
    port, _, codes, link = served
    name, teacher, pupil = PUPILS[2], Visitor(port), Visitor(port)
    teacher.open(link)
    slip = next(each for each in teacher.open("/teacher/slips")[1].split("<section") if html.escape(name) in each)
    scanned = f"/name?code={codes[name]}"
    square = re.search(r'stroke="#000" d="[^"]*"', segno.make_qr(pupil.address + scanned, error="m").svg_inline())[0]
    assert codes[name] in slip and square in slip and f'value="{codes[name]}"' in pupil.open(scanned)[1]
    assert pupil.submit("/name", code=codes[name])[0] == 200
    assert teacher.open("/teacher/slips", urlencode({"code": codes[name]}).encode())[0] == 403  # from another site
    once, twice = (
        re.findall(r'class="code">(.*)<', teacher.submit("/teacher/slips", code=codes[name])[1]) for _ in range(2)
    )
    assert once == twice and once[:2] == list(codes.values())[:2] and once[2] != codes[name]
    assert pupil.open("/")[0] == pupil.submit("/name", code=codes[name])[0] == 403
    assert pupil.submit("/name", code=once[2])[0] == 200


def test_guessing_is_slowed_without_holding_up_the_next_desk(tmp_path):
    now = 0
    pupils = Codes(tmp_path, lambda: now)
    pupils.renew(["ann"])

    def status(code, browser, address="school"):
        with pytest.raises(Refusal) as wrong:
            pupils.owner(code, address, browser)
        return wrong.value.status

    assert {status("000000", "mine") for _ in range(codes.MOST_FROM_BROWSER)} == {403}
    now = codes.WINDOW - 1
    assert status(pupils.code("ann"), "mine") == 429
    assert pupils.owner(pupils.code("ann"), "school", "the next desk") == "ann"
    assert {status("000000", str(n)) for n in range(codes.MOST_FROM_ADDRESS - codes.MOST_FROM_BROWSER)} == {403}
    assert status("000000", "yet another") == 429 and status("000000", "mine", "home") == 403
    now = codes.WINDOW
    assert pupils.owner(pupils.code("ann"), "school", "mine") == "ann"


def test_with_no_list_a_name_gets_a_code_and_opens_no_one_elses_work(tmp_path):
    site = build(tmp_path / "site")
    with serving_site(site) as (port, _):
        ann, namesake, phone = Visitor(port), Visitor(port), Visitor(port)
        assert ann.open("/")[0] == 403 and ann.submit("/name", name=" \u200b")[0] == 400
        code = re.search(r'class="code">(.*)<', ann.submit("/name", name="Ann Lee")[1])[1]
        assert ann.post(site, "Ann Lee", record("a", "my secret"))[0] == 200
        assert namesake.submit("/name", name="ANN LEE")[0] == 409 and namesake.post(site, "Ann Lee")[0] == 403
        assert "ANN LEE (2)" in namesake.submit("/name", name="ANN LEE", namesake="ANN LEE")[1]
        assert namesake.post(site, "Ann Lee")[0] == 403
        assert "my secret" not in namesake.post(site, "Ann Lee (2)", record("b"))[1]
        assert phone.submit("/name", code=code, stay="on")[0] == 200 and "my secret" in phone.post(site, "Ann Lee")[1]
        lasting = [next(bool(c.expires) for c in each.jar if c.name == "dicelib-proof") for each in (ann, phone)]
    assert lasting == [False, True] and stored(site) == {("Ann Lee", "a"): 1, ("ANN LEE (2)", "b"): 1}


def test_namesakes_and_stray_options_are_refused(tmp_path, capsys):
    site = str(build(tmp_path / "site"))
    (tmp_path / "class.txt").write_text("Ann Lee\nBo Li\nann lee\n")
    assert main(["serve", site, "--pupils", str(tmp_path / "class.txt")]) == 1
    assert "has ann lee more than once" in capsys.readouterr().err
    assert main(["serve", site, "--column", "2"]) == 1
    assert "Give the list with --pupils" in capsys.readouterr().err


@pytest.mark.parametrize(
    "typed, hint",
    [("Ann Lee", " Is it Lee, Ann?"), ("Bo", " Is it Bo Li or Bo Wu?"), ("Lee Anne", " Is it Lee, Ann?"), ("Zed", "")],
)
def test_a_likeness_to_a_listed_name_is_put_as_a_question(typed, hint):
    notes = strangers(["Lee, Ann", "Bo Li", "Bo Wu"], [typed])
    assert notes == [f"There is work by {typed}, who is not on the class list.{hint}"]


def test_the_room_has_everyone_once(tmp_path):
    room, file = Room(tmp_path), FileStore(tmp_path / file_name("Ann Lee"))
    room.see("Ann Lee", "03-patterns")
    file.append([record("a", name="ANN LEE")])
    assert {name: len(own.records) for name, own in room.pupils().items()} == {"Ann Lee": 1}
    file.append([record("b", name="ann lee")])
    FileStore(tmp_path / "handed in.jsonl").append([record("b", name="Ann Lee"), record("c", name="Ann Lee")])
    assert sorted(each["id"] for each in room.pupils()["Ann Lee"].records) == ["a", "b", "c"]
    assert list(room.pupils()) == ["Ann Lee"] and room.pupils()["Ann Lee"].visit.page == "03-patterns"
