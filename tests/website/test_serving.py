"""Starting a class server: a course folder's site, earlier work, addresses, and many browsers at once."""

import asyncio
import json
import socket
import subprocess
import sys
from types import SimpleNamespace
from unittest.mock import MagicMock

import nbformat
import pytest
from site_pupils import file_name, homework_course, record
from tornado.ioloop import IOLoop
from tornado.netutil import bind_sockets
from tornado.web import Application, RequestHandler

from diceclass.cli import main
from diceclass.course.contents import lessons_in
from diceclass.server import launch, network, progress_folder
from diceclass.server.access import Access
from diceclass.site import notebook_run
from diceclass.site.python import runtime
from dicelib.classroom.folders import OWN_SITE, SITE_MARK
from dicelib.classroom.report import read_report
from dicelib.practice.learners import same_person
from dicelib.practice.progress import FileStore, read_file

# The files that version 1.0 made for these names.
RELEASED = {
    "O’Brien": "o-brien-d868887c7f48.jsonl",
    "O'Brien": "o-brien-65b87174be3b.jsonl",
    "Weiß": "weiss-45fc051ec2a3.jsonl",
    "Weiss": "weiss-45fc051ec2a3.jsonl",
    "Ann Alpha": "ann-alpha-e88a9d78316a.jsonl",
}


def python(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, timeout=60, check=True).stdout


@pytest.mark.parametrize(
    "one, other",
    [("O'Brien", "o’BRIEN"), ("Weiß", "WEIẞ"), ("Zoë  Ann", " zoe\u0308 ann"), ("ΣΑΣ", "σας"), ("ALİ", "Ali")],
)
def test_one_pupil_however_the_name_is_typed(one, other):
    assert same_person(one) == same_person(other) and file_name(one) == file_name(other)


@pytest.mark.parametrize("one, other", [("Weiß", "Weiss"), ("Zoë", "Zoe"), ("Ann A", "Anna")])
def test_different_names_are_different_pupils(one, other):
    assert same_person(one) != same_person(other) and file_name(one) != file_name(other)


def test_work_saved_by_the_release_is_found_whole(tmp_path):
    names = ["O’Brien", "Weiß", "O'Brien", "Weiss", "Ann Alpha", "O’Brien", "Weiß"]
    for i, name in enumerate(names):
        record = {"version": 1, "id": str(i), "time": f"2026-01-01T09:0{i}:00+00:00", "name": name}
        with (tmp_path / RELEASED[name]).open("a") as file:
            print(json.dumps(record | {"event": "solution", "exercise": "outcomes", "seed": 0}), file=file)
    with (tmp_path / RELEASED["Weiß"]).open("a") as file:
        file.write('{"version": 1, "cut sh')
    shared = (tmp_path / RELEASED["Weiß"]).read_bytes()
    (tmp_path / "handed in.jsonl").write_bytes(shared)

    for _ in range(2):
        progress_folder.sort_by_name(tmp_path)
        found = {name: "".join(r["id"] for r in read_file(tmp_path / file_name(name)).records) for name in names}
        assert found == {"O’Brien": "025", "O'Brien": "025", "Weiß": "16", "Weiss": "3", "Ann Alpha": "4"}
    assert len(list(tmp_path.glob("*.jsonl"))) == 5 and (tmp_path / "handed in.jsonl").read_bytes() == shared
    assert shared in [path.read_bytes() for path in (tmp_path / progress_folder.ORIGINALS).iterdir()]


def test_titles_come_from_the_notebooks(tmp_path):
    def write(name, text):
        cells = [nbformat.v4.new_code_cell("# a comment"), nbformat.v4.new_markdown_cell(text)]
        nbformat.write(nbformat.v4.new_notebook(cells=cells), tmp_path / name)

    write("03-homework.ipynb", "# Homework for Friday\nDo these.")
    write("04-more.ipynb", "Hello\n\n## 14. More ##")
    write("40-no-heading.ipynb", "Just words.")
    write("teacher.ipynb", "# For teachers")
    (tmp_path / "41-damaged.ipynb").write_text("{")
    titles = ["3. Homework for Friday", "4. More", "40. no heading", "41. damaged"]
    assert list(lessons_in(tmp_path).values()) == titles


def test_ctrl_c_is_heard_though_it_does_not_wake_the_loop():
    """As on Windows: interrupt_main marks the signal as having come, and interrupts no system call."""
    code = """
import _thread, threading
from tornado.ioloop import IOLoop
from diceclass.server.launch import wait_for_stop
IOLoop.current().add_callback(threading.Timer(0.3, _thread.interrupt_main).start)
wait_for_stop()
print("stopped")
"""
    assert python(code) == "stopped\n"


@pytest.fixture
def serve(tmp_path, monkeypatch, capsys):
    """Runs the command up to where it would listen. Gives what it printed, the cells that ran, and the two folders."""
    runs, served, run = [], [], notebook_run._run
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DICELIB_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(runtime, "runtime_files", lambda *_: ({"morphdom.js": b""}, {}))
    monkeypatch.setattr(notebook_run, "_run", lambda cells, *rest: runs.append(cells) or run(cells, *rest))
    monkeypatch.setattr(launch, "serve", lambda class_, *_: served.append(class_))

    def serve_(*arguments):
        runs.clear()
        assert main(["serve", *arguments]) == 0
        site, progress = served[-1].site, served[-1].progress
        return SimpleNamespace(said=capsys.readouterr().out, runs=len(runs), site=site, progress=progress)

    return serve_


def test_a_course_is_built_only_as_far_as_it_has_changed(serve, tmp_path):
    course = homework_course(tmp_path / "dicelib-course")
    first = serve()
    assert (first.runs, first.site, first.progress) == (1, course / OWN_SITE, course / "progress")
    FileStore(first.progress / file_name("Ann")).append([record("a", name="Ann")])
    assert "Building" in first.said and "Building" not in serve().said

    for name, code in {"04-more": "6 * 7", "05-magic": "%time 1"}.items():
        nbformat.write(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code)]), course / f"{name}.ipynb")
    second = serve()
    assert second.runs == 1 and "42" in (second.site / "04-more.html").read_text(encoding="utf-8")
    assert "05-magic.ipynb: It keeps its saved outputs" in second.said and (second.site / "05-magic.html").exists()

    (course / "04-more.ipynb").unlink()
    assert serve().runs == 0 and not (first.site / "04-more.html").exists()
    for damaged in ("index.html", SITE_MARK):
        (first.site / damaged).write_text("[")
        assert serve().runs == 0 and "Homework" in (first.site / "index.html").read_text(encoding="utf-8")
    assert (first.site / ".gitignore").read_text() == "*\n"
    report = read_report(course)
    assert [pupil.name for pupil in report.pupils] == ["Ann"] and "html" not in " ".join(report.notes)


def test_a_site_with_a_folder_of_its_own_keeps_the_work_beside_it(serve, tmp_path, capsys):
    homework_course(tmp_path / "course")
    for arguments in (["course", "--out", "7b"], ["7b"]):
        served = serve(*arguments)
        assert (served.site, served.progress) == (tmp_path / "7b", tmp_path / "7b-progress")
    assert main(["serve", "7b", "--out", "7c"]) == 1 and "a built site already" in capsys.readouterr().err


def test_a_pass_outlasts_a_made_up_token_but_not_a_chosen_one(tmp_path):
    visit = MagicMock(**{"get_query_argument.return_value": "", "get_cookie.return_value": None})
    first, second = (Access(tmp_path, None, make_token=True) for _ in range(2))
    assert not first.admit(visit) and not visit.set_cookie.called
    visit.get_query_argument.side_effect = [first.token, "", ""]
    assert first.admit(visit)
    visit.get_cookie.return_value = visit.set_cookie.call_args.args[1]
    assert first.token != second.token and second.admit(visit)
    assert not Access(tmp_path, "chosen", make_token=True).admit(visit)


def test_the_limit_on_open_files_is_raised(monkeypatch):
    as_on_macos = MagicMock(RLIM_INFINITY=-1, **{"getrlimit.return_value": (256, 2000)})
    monkeypatch.setitem(sys.modules, "resource", as_on_macos)
    monkeypatch.setattr(network, "sys", SimpleNamespace(platform="darwin"))
    network.allow_open_files()
    assert as_on_macos.setrlimit.call_args.args[1] == (2000, 2000)


@pytest.mark.parametrize(
    ("table", "first"),
    [
        ("10.8.0.0/24 dev vpn\ndefault via 192.168.1.1 dev wifi proto dhcp", "192.168.1.7"),  # Linux
        ("Internet:\n\n10.8/24  10.8.0.2  UGSc  vpn\ndefault  192.168.1.1  UGScg  wifi", "192.168.1.7"),  # macOS
        ("  10.8.0.0  255.0.0.0  On-link  10.8.0.2\n  0.0.0.0  0.0.0.0  192.168.1.1  192.168.1.7", "192.168.1.7"),
        (None, "10.8.0.2"),  # no such program
    ],
)
def test_the_default_routes_address_comes_first(monkeypatch, table, first):
    cards = {"down": "10.0.0.5", "lo": "127.0.0.1", "vpn": "10.8.0.2", "lost": "169.254.1.1", "wifi": "192.168.1.7"}
    addresses = {name: [SimpleNamespace(family=socket.AF_INET, address=each)] for name, each in cards.items()}
    monkeypatch.setattr(network.psutil, "net_if_addrs", lambda: addresses)
    monkeypatch.setattr(network.psutil, "net_if_stats", lambda: {n: SimpleNamespace(isup=n != "down") for n in cards})
    reply = OSError() if table is None else [SimpleNamespace(stdout=table)]
    monkeypatch.setattr(network.subprocess, "run", MagicMock(side_effect=reply))
    found = network.hosts(True)
    assert found[0] == first and sorted(found) == ["10.8.0.2", "192.168.1.7"] and network.hosts(False) == ["127.0.0.1"]


def test_more_browsers_than_can_be_watched_are_all_answered(monkeypatch):
    """None of them ever closes its connection, and the first few never speak."""
    monkeypatch.setattr(network, "MOST_CONNECTIONS", 5)
    monkeypatch.setattr(network, "_IDLE_SECONDS", 0.3)
    watched = []

    class Page(RequestHandler):
        def get(self):
            watched.append(len(IOLoop.current().handlers))

    async def visit():
        server, (listener,) = network.QueueingServer(Application([("/", Page)])), bind_sockets(0, "127.0.0.1")
        server.add_socket(listener)
        ends = [await asyncio.open_connection(*listener.getsockname()) for _ in range(45)]
        for _, writer in ends[5:]:
            writer.write(b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n")
        replies = [await asyncio.wait_for(reader.readline(), 60) for reader, _ in ends[5:]]
        server.stop()
        for _, writer in ends:
            writer.close()
        await server.close_all_connections()
        return replies

    assert asyncio.run(visit()) == [b"HTTP/1.1 200 OK\r\n"] * 40
    assert 1 < max(watched) <= 5 + 1  # and the listening socket
