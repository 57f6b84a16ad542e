"""The teacher's live page and the projector: their rules, and what the served pages do and do not hold."""

import random
import re
from collections import Counter
from datetime import UTC, datetime, timedelta
from pathlib import Path
from urllib.parse import urlencode

import pytest
from bs4 import BeautifulSoup
from site_pupils import post, request, serving_site

from diceclass.server.room import Activity, Room, Visit
from diceclass.server.teacher import live_status, votes
from dicelib.classroom.folders import site_progress
from dicelib.practice.assignments import Exam
from dicelib.practice.course import course_with, mistake_advice, use_course
from dicelib.practice.exercise import exercise
from dicelib.practice.progress import MemoryStore, Progress
from dicelib.practice.work import ExerciseAttempt

NOW = datetime(2027, 1, 11, 10, tzinfo=UTC)
MINUTE, HOUR = timedelta(minutes=1), timedelta(hours=1)
LESSON, ELEVEN, SWAPPED = "01-counting-outcomes", "predict-eleven-twelve", "base and exponent swapped"
QUESTIONS = """
[[exercise]]
name = "guess-a-chance"
title = "Guess a chance"
guess = true
numbers = { f = [6, 8] }
prompt = "What is the chance of a 1 with a die of {f} faces?"
answer = "1/{f}"
kind = "probability"

[[assignment]]
name = "quiz"
title = "A quiz"
exercises = ["outcomes", "lock-codes"]
test = true
"""


@pytest.fixture
def course(tmp_path):
    (tmp_path / "questions").mkdir()
    (tmp_path / "questions/own.toml").write_text(QUESTIONS)
    yield use_course(tmp_path)
    use_course(Path())


def work(*steps):
    """The records of steps such as ("outcomes", "4^8"), made as a page makes them. A third item is the seed."""
    progress = Progress(store=MemoryStore())
    for name, typed, *seed in steps:
        attempt = ExerciseAttempt(exercise(name, *seed), progress)
        {"hint": attempt.hint, "solution": attempt.reveal}.get(typed, lambda s=attempt, t=typed: s.answer(0, t))()
    return progress.records()


def timed(records, last):
    return [r | {"time": (last - timedelta(seconds=len(records) - n)).isoformat()} for n, r in enumerate(records, 1)]


def pupil(records=(), ago=0, seen=0, arrived=30, page=LESSON, ahead=0 * HOUR, heard=None):
    """One whose last move was `ago` minutes ago, on a device whose clock is `ahead`."""
    visit = Visit() if seen is None else Visit(NOW - seen * MINUTE, page, NOW - arrived * MINUTE, ahead)
    return Activity(timed(records, NOW - ago * MINUTE + ahead), NOW - (ago if heard is None else heard) * MINUTE, visit)


def wrong(times, name="outcomes"):
    return [(name, str(n)) for n in range(1, times + 1)]


def seat(own, course):
    return live_status.seats({"Al": own}, course, NOW)[0]


def test_those_who_need_help_come_first(course):
    solved = work(("outcomes", "8^4"))
    pupils = {
        "Al": pupil(seen=None),
        "Bo": pupil(solved, ago=9, seen=2),
        "Cy": pupil(solved, ago=7),
        "Di": pupil(solved, ago=8),
        "Ed": pupil(work(("outcomes", "4^8"), ("outcomes", "hint"), ("outcomes", "7")), ago=20),
        "Flo": pupil(arrived=1),
        "Gus": pupil(work(*wrong(3)), ago=61, seen=61, arrived=90),
    }
    assert [(each.name, each.state, each.reason) for each in live_status.seats(pupils, course, NOW)] == [
        ("Ed", "stuck", f"after 2 answers and 1 hint: {SWAPPED}"),
        ("Di", "idle", "for 8 min"),
        ("Cy", "working", ""),
        ("Flo", "working", ""),
        ("Bo", "gone", "for 2 min"),
        ("Al", "absent", ""),
        ("Gus", "absent", ""),
    ]
    assert sum(each.is_here for each in live_status.seats(pupils, course, NOW)) == 4


@pytest.mark.parametrize(
    ("steps", "state"),
    [
        (wrong(2), "working"),
        ([*wrong(2), ("outcomes", "no idea")], "stuck"),
        ([*wrong(2), ("outcomes", "solution")], "stuck"),
        ([*wrong(3), ("outcomes", "8^4")], "working"),
        ([*wrong(3), *wrong(2, "lock-codes")], "working"),
        (wrong(3, "warm-up"), "working"),
        ([(ELEVEN, "A"), (ELEVEN, "hint"), (ELEVEN, "C")], "working"),
    ],
)
def test_stuck_is_three_in_a_row_at_a_real_question(course, steps, state):
    assert seat(pupil(work(*steps)), course).state == state


@pytest.mark.parametrize("hours", [-30, -3, 0, 3, 24 * 400])
def test_a_wrong_clock_changes_nothing(course, hours):
    records = work(("outcomes", "4^8"))
    for ago, state, is_recent in [(1, "working", True), (9, "idle", True), (11, "idle", False)]:
        own = pupil(records, ago=ago, ahead=hours * HOUR)
        assert seat(own, course).state == state
        assert bool(live_status.commonest_mistake({"Al": own}, course, NOW)) == is_recent


def test_no_record_is_later_than_its_file(course):
    own = Activity(timed(work(("outcomes", "4^8")), NOW + 5 * HOUR), NOW - 2 * HOUR)
    assert seat(own, course).state == "absent"


@pytest.mark.parametrize("minutes", [90, 7 * 24 * 60])
def test_a_loaded_file_is_not_just_now(course, minutes):
    records = work(("lock-codes", "5000"), (ELEVEN, "A"), *wrong(3), ("outcomes", "4^8"))
    pupils = {"Al": pupil(records, ago=minutes, heard=0, arrived=1)}
    found = seat(pupils["Al"], course)
    assert (found.state, found.question) == ("working", "") and found.place[1].startswith("1 of ")
    assert live_status.commonest_mistake(pupils, course, NOW) is None
    assert votes.latest_prediction(pupils, course, NOW) == ""


def test_the_room_keeps_an_arrival_and_a_clocks_error(tmp_path):
    room = Room(tmp_path)
    room.see("Al", "")
    arrived = room.seen["Al"].since
    room.see("Al", LESSON, datetime.now(UTC) - 3 * HOUR)
    assert room.seen["Al"].since == arrived and round(room.seen["Al"].ahead / HOUR) == -3
    room.seen["Al"] = Visit(arrived - HOUR, "", arrived - HOUR, 0 * HOUR)
    room.see("Al", "")
    assert room.seen["Al"].since >= arrived


def test_what_is_solved_is_counted_for_the_page_in_view(course):
    records = work(("warm-up", "36"), ("outcomes", "8^4"), ("lock-codes", "solution"), ("lock-codes", "5000"))
    in_lesson = sum(entry.lesson == 1 and not entry.guess for entry in course.entries.values())
    places = [seat(pupil(records, page=page), course) for page in (LESSON, "", "practice")]
    assert [each.place for each in places] == [
        (f"1. {course.lessons[1]}", f"1 of {in_lesson} solved"),
        ("Contents", "2 solved in the last hour"),
        ("Practice", "2 solved in the last hour"),
    ]
    assert places[0].question == f"L1 {course.entry('lock-codes').title}"


def test_a_test_is_activity_but_gives_no_verdicts(course):
    exam = Exam(course.assignment("quiz"), 0, Progress(store=MemoryStore()))
    exam.answer((0, 0), "4^8")
    found = seat(pupil(exam.progress.records(), page="assignment-quiz"), course)
    assert (found.state, *found.place) == ("working", "A quiz", "1 of 2 answered")
    exam.hand_in()
    assert exam.progress.records()[-1]["mistake"] == SWAPPED
    own = pupil(exam.progress.records())
    assert seat(own, course).question == "Handed in a test"
    assert live_status.commonest_mistake({"Al": own}, course, NOW) is None


def test_real_throws_are_activity(course):
    throws = {"version": 1, "id": "a", "event": "throws", "dice": "1d6", "question": "the total", "rolls": "3"}
    found = seat(pupil([throws]), course)
    assert (found.state, found.question) == ("working", "Real dice")


def test_the_commonest_mistake_counts_pupils_not_answers(course):
    pupils = {name: pupil(work(("outcomes", "4^8")), ago=5) for name in ("Al", "Bo")}
    pupils["Cy"] = pupil(work(("outcomes", "32"), ("outcomes", "8*4"), ("outcomes", "4*8")))
    assert live_status.commonest_mistake({"Cy": pupils["Cy"]}, course, NOW).name != SWAPPED
    title = f"L1 {course.entry('outcomes').title}"
    expected = live_status.CommonMistake(SWAPPED, 2, title, False, mistake_advice(SWAPPED))
    assert live_status.commonest_mistake(pupils, course, NOW) == expected


def test_first_votes_are_counted_by_their_words_whatever_the_letter(course):
    chance, pupils, expected = random.Random(1), {}, Counter()
    for n in range(30):
        seed, first, second = chance.randrange(5), *chance.sample("ABC", 2)
        pupils[str(n)] = pupil(work((ELEVEN, first, seed), (ELEVEN, second, seed), (ELEVEN, second, 9)))
        expected[exercise(ELEVEN, seed).questions[0].options[first]] += 1
    poll = votes.Poll(pupils, course.entry(ELEVEN))
    assert {bar.label: bar.votes for bar in poll.parts[0].bars} == expected
    assert (poll.voted, poll.other_versions, poll.parts[0].right) == (30, 0, expected["A total of 11"])


def test_typed_votes_are_grouped_by_value_and_other_numbers_are_kept_apart(course):
    entry = course.entry("guess-a-chance")
    eight = next(seed for seed in range(20) if entry.pick(seed).given == {"f": 8})
    typed = ["1/6", "6/36", "1 in 6", "50%", "0.50", "0"]
    pupils = {each: pupil(work((entry.name, "rude words"), (entry.name, each))) for each in typed}
    pupils |= {"Al": pupil(work((entry.name, "1/8", eight))), "Bo": pupil(work((entry.name, "rude words")))}
    poll = votes.Poll(pupils, entry)
    assert poll.parts[0].bars == [votes.Bar("0", 1), votes.Bar("1/6 ≈ 0.167", 3, True), votes.Bar("0.5", 2)]
    assert (poll.voted, poll.other_versions) == (6, 1)
    assert votes.Poll(pupils, entry, eight).parts[0].bars == [votes.Bar("0.125", 1, True)]


def test_many_values_share_a_last_bar(course):
    pupils = {str(n): pupil(work(("guess-a-chance", f"1/{n}"))) for n in range(2, 14)}
    bars = votes.Poll(pupils, course.entry("guess-a-chance")).parts[0].bars
    assert len(bars) == votes.MOST_BARS and bars[-1] == votes.Bar("Other answers", 7)


def test_the_projector_follows_first_votes_and_not_second_tries(course):
    early = timed(work((ELEVEN, "A")), NOW - 20 * MINUTE) + timed(work((ELEVEN, "C")), NOW)
    pupils = {"Al": Activity(early, NOW), "Bo": pupil(work(("predict-teams", "A")), ago=5, ahead=-4 * HOUR)}
    assert votes.latest_prediction(pupils, course, NOW) == "predict-teams"


class Served:
    """A class server, with the teacher's cookies."""

    def __init__(self, port, site):
        self.port, self.site, self.cookies = port, site, {}
        self.get(f"/teacher?secret={(site_progress(site) / '.teacher').read_text()}")

    def get(self, path, form=None):
        cookie = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        kind = "application/x-www-form-urlencoded"
        status, headers, body = request(self.port, path, form and urlencode(form), Cookie=cookie, Content_Type=kind)
        self.cookies |= dict(each.partition(";")[0].split("=", 1) for each in headers.get_all("Set-Cookie", []))
        if status == 303:
            return self.get(headers["Location"])
        assert status == 200
        self.address = path
        return BeautifulSoup(body, "html.parser")

    def press(self, page):
        form = page.select_one("#live form")
        return self.get(form["action"], {box["name"]: box["value"] for box in form.select("input")})

    def post(self, name, records, ahead=0 * HOUR):
        clock = datetime.now(UTC) + ahead
        assert post(self.port, self.site, name, timed(records, clock), page=LESSON, clock=clock.isoformat())[0] == 200


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    site = tmp_path_factory.mktemp("class") / "site"
    site.mkdir()
    (site / "dicelib-site.json").write_text('{"files": []}')
    with serving_site(site) as (port, _):
        yield Served(port, site)


def live(page):
    return " ".join(page.select_one("#live").text.split())


def test_a_served_lesson(served):
    assert "No one is here yet" in live(served.get("/teacher"))
    assert "0 pupils here" in live(served.get("/teacher/projector"))
    served.post("<i>Zanele</i>", work(*wrong(2), ("outcomes", "4**8")), -3 * HOUR)
    served.post("Yusuf", work(("outcomes", "8^4")), 5 * HOUR)
    page = served.get("/teacher")
    assert [each.text for each in page.select(".who")] == ["<i>Zanele</i>", "Yusuf"]
    assert "2 here ▲ 1 stuck" in live(page) and mistake_advice(SWAPPED) in live(page)
    assert SWAPPED in live(served.get("/teacher/projector"))

    served.post("Yusuf", work((ELEVEN, "C"), (ELEVEN, "B")), 5 * HOUR)
    hidden = served.get("/teacher/projector")
    assert "A A total of 12 0 B A total of 11 0 C They are equally likely 1 1 voted · 2 here" in live(hidden)
    assert not re.search(r"(?i)zanele|yusuf|4\*\*8|twice as likely|swapped", str(hidden))
    assert not re.search(r"(?i)\bright\b|✓", str(hidden.select_one("#live")))
    assert len({re.sub(r">[^<]*|[\d.]+", "", str(bar)) for bar in hidden.select(".bars li")}) == 1

    shown = served.press(hidden)
    assert "A total of 11 ✓ Right" in live(shown) and "0 of 1 had it right" in live(shown)
    assert not re.search(r"(?i)zanele|yusuf", str(shown))
    address = served.address
    assert "✓" not in live(served.get(re.sub(r"until=\d+", "until=1700000000", address)))

    served.post("Xin", work(("predict-teams", "A")))
    held = served.get(address)
    assert "A total of 11 ✓ Right" in live(held) and "Go to the latest votes" in live(held)
    following = served.press(held)
    assert "eight friends" in live(following) and "✓" not in live(following)
    assert "A total of 11 0" in live(served.get(f"/teacher/projector?question={ELEVEN}"))

    served.post("Xin", [record | {"mistake": "Yusuf is silly"} for record in work(("lock-codes", "1"))])
    assert "Yusuf" not in str(served.get(address))


@pytest.mark.parametrize("query", ["question=outcomes", "answer=outcomes&seed=0&until=99999999999", "seed=x&until="])
def test_a_mistyped_address_shows_no_answer(served, query):
    assert "Answer:" not in live(served.get(f"/teacher/projector?{query}"))


def test_every_prediction_of_the_course_can_be_shown(served):
    for name in votes.predictions(course_with()):
        assert live(served.press(served.get(f"/teacher/projector?question={name}"))).count("✓ Right") == 1


def test_the_pages_need_the_secret(served):
    assert [request(served.port, path)[0] for path in ("/teacher", "/teacher/projector")] == [403, 403]
