"""The teacher's page of the class's dice, on a server with no site."""

import asyncio
import io
import json
import random
import re
import threading
from collections import Counter
from concurrent.futures import Future
from contextlib import contextmanager
from html import unescape
from http.cookiejar import CookieJar
from itertools import product
from pathlib import Path
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

import pytest
from tornado.httpserver import HTTPServer
from tornado.netutil import bind_sockets
from tornado.web import Application

import dicelib as dl
from diceclass.server.launch import ROUTES
from diceclass.server.room import LONG_AGO, Activity
from diceclass.server.sign_in import ServedClass
from diceclass.server.teacher import class_dice, dice_page
from diceclass.server.teacher.class_dice import _has_far_too_many
from diceclass.server.teacher.dice_page import closing_in
from dicelib.classroom.report import read_report
from dicelib.practice.course import use_course
from dicelib.practice.progress import FileStore, Progress
from dicelib.practice.real_throws import RealExperiment, save_throws

TOTAL = RealExperiment("2d6", "the total")


class Teacher:
    def __init__(self, address):
        self.address = address
        self.browser = build_opener(ProxyHandler({}), HTTPCookieProcessor(CookieJar()))

    def get(self, path="/teacher/dice", form=None):
        with self.browser.open(self.address + path, form and urlencode(form).encode()) as reply:
            return reply.read().decode("utf-8-sig")

    def words(self, path="/teacher/dice"):
        return " ".join(unescape(re.sub("<[^>]+>", "", self.get(path))).split())

    def press(self, button, which, kind="batch"):
        page = self.get()
        keys = re.findall(f'id="{kind}-\\w+" name="{button}" value="([^"]*)"', page)[which]
        self.get(form={button: keys, "_xsrf": re.search('name="_xsrf" value="([^"]*)"', page)[1]})


@contextmanager
def teaching(course):
    """A teacher's browser on a new run of the server."""
    folder, started = course / "progress", Future()
    folder.mkdir(exist_ok=True)
    served = ServedClass(course, folder, [], False, None, None)
    sockets = bind_sockets(0, "127.0.0.1")

    async def run():
        server, stop = HTTPServer(Application(ROUTES, served=served)), Future()
        server.add_sockets(sockets)
        started.set_result(stop)
        await asyncio.wrap_future(stop)
        server.stop()
        use_course(Path())

    thread = threading.Thread(target=lambda: asyncio.run(run()))
    thread.start()
    try:
        teacher = Teacher(f"http://127.0.0.1:{sockets[0].getsockname()[1]}")
        teacher.get(f"/teacher/dice?secret={(folder / '.teacher').read_text().strip()}")
        yield teacher
    finally:
        started.result().set_result(None)
        thread.join()


@pytest.fixture(autouse=True)
def patient(monkeypatch):
    monkeypatch.setattr(dice_page, "PATIENCE", 600)


def pupil(course, name):
    (course / "progress").mkdir(exist_ok=True)
    return Progress(name, FileStore(course / "progress" / f"{class_dice.key_of(name)}.jsonl"))


def throw(course, name, *entries, experiment=TOTAL):
    for typed in entries:
        save_throws(experiment, experiment.reader.read(typed), pupil(course, name))


def test_throws_are_pooled_left_out_put_back_and_saved(tmp_path):
    with teaching(tmp_path) as teacher:
        assert "No throws yet" in teacher.words()
        throw(tmp_path, "Ada", "12", "34", "56 11")
        throw(tmp_path, "<i>Bo", "26", "66 " * 40)
        files = {path: path.read_bytes() for path in (tmp_path / "progress").glob("*.jsonl")}
        assert "From 2 pupils: 45 throws." in teacher.words()
        assert "<i>Bo: 40 throws. Very unlikely with fair dice." in teacher.words()
        assert "Ada: 2 throws. 1 2, 3 4 Leave out" in teacher.words()  # single throws in a row go together
        assert not re.search("Ada|Bo<", re.sub('(?s)<details id="entries">.*</details>', "", teacher.get()))
        teacher.press("leave-out", 1)
    with teaching(tmp_path) as teacher:
        assert "From 2 pupils: 5 throws. The mean is 6.2. Counting gives 7." in teacher.words()
        rolls = dl.read_rolls(io.StringIO(teacher.get("/teacher/dice/throws.csv")))
        assert dict(rolls.distribution(tuple)) == Counter([(1, 2), (3, 4), (5, 6), (1, 1), (2, 6)])
        assert "It happened in 2, or 40%. Counting gives 30.6%." in teacher.words("/teacher/dice?ask=a+six")
        tally = dl.read_tally(io.StringIO(teacher.get("/teacher/dice/tally.csv?ask=a+six")))
        assert dict(tally) == {"yes": 2, "no": 3}
        assert "'totl' is not known" in teacher.words("/teacher/dice?ask=the+totl")
        teacher.press("put-back", 0)
        assert "45 throws" in teacher.words()
    assert {path: path.read_bytes() for path in files} == files
    assert read_report(tmp_path / "progress").notes == []


def test_a_pupil_is_left_out_as_a_whole_with_whatever_they_throw_later(tmp_path):
    with teaching(tmp_path) as teacher:
        throw(tmp_path, "Ada", "12")
        throw(tmp_path, "Bo", "66 66", "55 55")
        teacher.press("leave-out", 1, "pupil")
        throw(tmp_path, "Bo", "44 44")
        assert "From 1 pupil: 1 throw." in teacher.words() and "Bo is left out" in teacher.words()
        teacher.press("put-back", 0, "pupil")
        assert "From 2 pupils: 7 throws." in teacher.words()


@pytest.mark.parametrize("roll", list(product(range(1, 7), repeat=2)))
def test_twelve_of_any_one_roll_are_pointed_out(roll):
    assert _has_far_too_many(TOTAL, [roll] * 12) and not _has_far_too_many(TOTAL, [roll] * 2)


def test_honest_throws_are_seldom_pointed_out():
    rng = random.Random(1)
    batches = ([(rng.randint(1, 6), rng.randint(1, 6)) for _ in range(rng.randint(1, 30))] for _ in range(2000))
    assert sum(_has_far_too_many(TOTAL, batch) for batch in batches) <= 2


def test_the_page_and_its_files_are_the_teachers_alone(tmp_path):
    throw(tmp_path, "Ada", "12")
    with teaching(tmp_path) as teacher:
        stranger = Teacher(teacher.address)
        for visitor, path, form in [
            (stranger, "/teacher/dice", None),
            (stranger, "/teacher/dice/tally.csv", None),
            (teacher, "/teacher/dice", {"leave-out": "0" * 16}),  # no form token
        ]:
            with pytest.raises(HTTPError, match="403"):
                visitor.get(path, form)


def test_a_list_that_cannot_be_saved_says_so(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    throw(tmp_path, "Ada", "12")
    monkeypatch.setattr(dice_page, "write_files", full)
    with teaching(tmp_path) as teacher, pytest.raises(HTTPError) as refusal:
        teacher.press("leave-out", 0)
    assert "No space left on device" in refusal.value.read().decode()


def test_the_page_follows_the_latest_experiment_unless_one_is_chosen(tmp_path):
    throw(tmp_path, "Ada", "12")
    with teaching(tmp_path) as teacher:
        chosen = re.search(r'href="(/teacher/dice\?experiment=\w+)"', teacher.get())[1]
        throw(tmp_path, "Bo", "HT", experiment=RealExperiment("2 coins", "the number of heads"))
        assert "<h1>2 coins" in teacher.get()
        assert "<h1>2 six-sided dice: the total" in teacher.get(chosen)


def test_damaged_and_enormous_records_cost_only_themselves(tmp_path):
    throw(tmp_path, "Ada", "12 34")
    good = {"version": 1, "event": "throws", "name": "Eve", "dice": TOTAL.dice, "question": TOTAL.question}
    changes = [
        *({"rolls": rolls} for rolls in ("7 7", "", "\ud800", "1 " * 100_000, 12)),
        *({"dice": dice} for dice in ("1000d1000", "<script>", "d{1,2}" * 10_000, "\ud800", "d{1," + "9" * 400 + "}")),
        *({"question": question} for question in ("the totl", "(" * 400, "not " * 100 + "doubles")),
        *[{"rolls": "6 6, " * 300}] * 500,
    ]
    lines = [json.dumps(good | {"id": f"\ud800{n}", "rolls": "1 2"} | change) for n, change in enumerate(changes)]
    (tmp_path / "progress" / "eve.jsonl").write_text("\n".join(lines))
    with teaching(tmp_path) as teacher:
        words = teacher.words()
    assert "From 2 pupils: 902 throws." in words
    assert "Eve has 501 entries that are damaged, or past the limit" in words
    assert "7 experiments in the pupils' files could not be read" in words


def test_a_slow_count_does_not_hold_up_the_page(tmp_path, monkeypatch):
    throw(tmp_path, "Ada", "12")
    work = Future()
    monkeypatch.setattr(dice_page, "_counting", lambda *_: work)
    monkeypatch.setattr(dice_page, "PATIENCE", 0)
    with teaching(tmp_path) as teacher:
        assert "Counting the exact chances" in teacher.words()
        work.set_result(TOTAL)
        assert "From 1 pupil: 1 throw." in teacher.words()


def test_a_record_in_two_files_counts_once_and_one_taken_back_not_at_all(tmp_path):
    throw(tmp_path, "Ada", "12", "34")
    ada = pupil(tmp_path, "Ada")
    ada.add("take-back", entry=ada.records()[0]["id"])
    assert class_dice.Pooled(TOTAL, dict.fromkeys(["Ada", "Bo"], Activity(ada.records(), LONG_AGO)), ()).rolls == [
        (3, 4)
    ]


def test_the_line_is_the_running_share():
    rng = random.Random(1)
    rolls = [(rng.randint(1, 6), rng.randint(1, 6)) for _ in range(500)]
    exact, line = closing_in(TOTAL, rolls).lines
    assert exact.y == (1 / 6, 1 / 6)
    assert (line.x[0], line.x[-1]) == (1, 500)
    assert line.y == [[a + b for a, b in rolls[:throws]].count(7) / throws for throws in line.x]


@pytest.mark.parametrize(
    ("dice", "question", "measure"),
    [
        ("d6", "the die", sum),
        ("2d6", "the difference", lambda roll: max(roll) - min(roll)),
        ("10d6", "the total", sum),
        ("a coin", "the coin", lambda roll: roll[0]),
        ("3 coins", "the number of heads", lambda roll: roll.count("heads")),
        ("2d4", "doubles", lambda roll: "yes" if roll[0] == roll[1] else "no"),
        ("d4 + d20", "the product", lambda roll: roll[0] * roll[1]),
        ("3d{-1,0,1:4}", "the total", sum),
        ("coin + d6", "the coin", lambda roll: roll[0]),
        ("d{Crown,Anchor,Été}", "the die", lambda roll: roll[0]),
    ],
)
def test_the_saved_files_open_with_no_options(dice, question, measure, tmp_path):
    experiment, rng, file = RealExperiment(dice, question), random.Random(1), tmp_path / "class.csv"
    again = RealExperiment(experiment.dice, experiment.question)  # as the server reads a record
    assert (again.answer.pool, again.title) == (experiment.answer.pool, experiment.title)
    for throws in (1, 1, 2, 2, 3, 3, 4, 6, 12, 450):
        rolls = [tuple(rng.choice(die.faces) for die in experiment.answer.pool.dice) for _ in range(throws)]
        file.write_bytes(dice_page.tally_file(experiment, rolls))
        fit = dl.compare(experiment.answer.distribution, dl.read_tally(file))
        assert +Counter(dict(zip(fit.exact, fit.observed, strict=True))) == Counter(map(measure, rolls))
        if dice_page.has_throws_file(experiment):
            file.write_bytes(dice_page.throws_file(experiment, rolls))
            read = dl.read_rolls(file)
            assert (dict(read.distribution(tuple)), dl.Pool(read.dice)) == (Counter(rolls), experiment.answer.pool)
