"""dicelib serve, given a built site: what it serves, what it takes, and what it keeps."""

import gzip
import json
import shutil
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest
from site_pupils import file_name, post, post_through_a_restart, record, request, serving_site, sign_up, stored

import dicelib as dl
from diceclass.cli import main
from diceclass.server import accounts, collecting
from diceclass.server.access import Refusal
from diceclass.server.collecting import Collector
from diceclass.server.sign_in import ServedClass
from diceclass.site.browser import store
from dicelib.practice.progress import default_progress, use_progress
from dicelib.text.expressions.spelling import MOST_CHARACTERS
from dicelib.views.widgets.exercises.exercise import ExercisePanel

BAR = (Path(store.__file__).parents[1] / "templates/work.html").read_bytes()
FILES = {"index.html": BAR, "assets/1f/a.mjs": b"export {};\n" * 99, "runtime/2e/b.wasm": bytes(range(256)) * 2000}


def build(folder, files=FILES):
    for name, body in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(body)
    (folder / "dicelib-site.json").write_text(json.dumps({"files": dict.fromkeys(files, "")}))
    return folder


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    site = build(tmp_path_factory.mktemp("class") / "site")
    with serving_site(site) as (port, _):
        yield port, site


def test_files_are_compressed_typed_and_cached(served):
    port, site = served
    get = partial(request, port, Cookie=sign_up(port, "Ann"))
    for name, kind in [("assets/1f/a.mjs", "text/javascript"), ("runtime/2e/b.wasm", "application/wasm")]:
        _, headers, body = get(f"/{name}", Accept_Encoding="gzip")
        assert gzip.decompress(body) == get(f"/{name}")[2] == FILES[name]
        assert headers.get_content_type() == kind and "immutable" in headers["Cache-Control"]
    _, headers, page = get("/")
    assert "no-cache" in headers["Cache-Control"]
    assert f'data-class="{(site.parent / "site-progress/.class").read_text()}"'.encode() in page
    assert get("/", If_None_Match=headers["Etag"])[0] == 304


def test_only_what_the_build_wrote_is_served(served):
    port, site = served
    assert post(port, site, "Ann", [record("a")])[0] == 200
    assert not list(site.rglob("*.jsonl"))
    (site / "marks.csv").write_text("Ann,3")
    file = file_name("Ann")
    for path in ["/marks.csv", "/assets/", f"/../site-progress/{file}", f"/%2e%2e/site-progress/{file}", "/%00"]:
        assert request(port, path, Cookie=sign_up(port, "Ann"))[0] == 404, path


def test_work_comes_back_and_reaches_the_report(served, capsys):
    port, site = served
    stamp = json.loads(post(port, site, "Bo O’Brien", [record("b", name="Someone else")])[1])["stamp"]
    assert json.loads(post(port, site, "Bo O’Brien")[1])["records"][1:] == [record("b", name="Bo O’Brien")]
    assert "records" not in json.loads(post(port, site, "Bo O’Brien", stamp=stamp)[1])
    assert json.loads(post(port, site, "Bo Brien")[1])["records"][1:] == []
    assert main(["report", str(site)]) == 0
    report = capsys.readouterr().out
    assert "Bo O’Brien" in report and "Someone else" not in report and "Left out" not in report


def test_a_form_or_an_oversized_post_is_not_taken(served):
    port, _ = served
    send, too_long = partial(request, port, "/records", Cookie=sign_up(port, "Ann")), str(collecting.MOST_BODY + 1)
    assert send("{}", Content_Type="text/plain")[0] == 415
    assert send("", Content_Type="application/json", Content_Length=too_long)[0] == 400


def test_the_token_guards_everything_and_a_rebuild_keeps_the_work(tmp_path):
    site = build(tmp_path / "site")
    with serving_site(site, "--token", "sesame") as (port, _):
        assert {request(port, path)[0] for path in ["/", "/assets/1f/a.mjs", "/?token=wrong"]} == {403}
        assert post(port, site, "Ann", [record("a")])[0] == 403
        assert post(port, site, "Ann", [record("b")], query="?token=sesame")[0] == 200
        given = request(port, "/?token=sesame")[1].get_all("Set-Cookie")
        cookie = "; ".join([*(each.split(";")[0] for each in given), sign_up(port, "Ann", "?token=sesame")])
        shutil.rmtree(site)
        assert request(port, "/assets/1f/a.mjs", Cookie=cookie)[0] == 200
        build(site, {"index.html": b"rebuilt"})
        assert request(port, "/", Cookie=cookie)[2] == b"rebuilt"
    assert stored(site) == {("Ann", "b"): 1}


def test_every_record_is_stored_once_through_a_restart(tmp_path):
    site = build(tmp_path / "site")
    made, failed = post_through_a_restart(site, pupils=30, answers=10)
    assert failed > 0 and len(made) == 300 and stored(site) == made


def test_a_damaged_site_is_named(tmp_path, capsys):
    site = build(tmp_path / "site")
    assert main(["report", str(site)]) == 1 and "has not been served" in capsys.readouterr().err
    (site / "index.html").unlink()
    assert main(["serve", str(site)]) == 1 and "has lost index.html" in capsys.readouterr().err
    (site / "dicelib-site.json").write_text("[")
    assert main(["serve", str(site)]) == 1 and "is damaged" in capsys.readouterr().err
    build(site, {"assets/1f/work-roll.js": b""})
    assert main(["serve", str(site)]) == 1 and "from an earlier dicelib" in capsys.readouterr().err


def test_the_server_loads_nothing_heavy():
    code = "import sys, diceclass.cli.commands, diceclass.server.launch; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert "tornado" in loaded and not loaded & {"jupyter_server", "pandas", "matplotlib", "numpy", "ipywidgets"}


def collector_in(folder, *clock):
    return Collector(ServedClass(folder, folder, [], False, None, None), *clock)


def take(collector, name="Ann", records=(), **changes):
    served = collector._served
    pupil = served.accounts.named(name) or served.accounts.add(name)
    message = {"class": served.class_id, "pupil": pupil.id, "stamp": "", "records": records, **changes}
    return collector.take(json.dumps(message).encode(), "here", pupil)


def refusal(collector, *arguments, **changes):
    with pytest.raises(Refusal) as caught:
        take(collector, *arguments, **changes)
    return caught.value.status


def test_a_post_of_the_wrong_shape_stores_nothing(tmp_path):
    collector = collector_in(tmp_path)
    for body in [b"", b"[]", b"\xff", b"[" * 100_000]:
        with pytest.raises(Refusal, match="not a list of records"):
            collector.take(body, "here", None)
    assert (
        refusal(collector, " \u200b", [record("a")])
        == refusal(collector, pupil=5)
        == refusal(collector, "Ann", {})
        == 400
    )
    assert refusal(collector, "Ann", [record(str(n)) for n in range(collecting.MOST_RECORDS + 1)]) == 413
    assert refusal(collector, "Ann", [record("a")], **{"class": "another"}) == 409
    assert refusal(collector, "Ann", [record("a")], pupil="bo") == 403
    assert [each["event"] for each in take(collector)["records"]] == ["name"]


def test_a_bad_record_costs_only_itself_and_the_longest_good_one_fits(tmp_path):
    bad = [None, record("a", seed=-1), record("b", version=2), record("c", "9" * 9000), record("d", more=[[]])]
    longest = record("e", "🎲" * (MOST_CHARACTERS + 1), mistake="m" * 200, time="2027-01-11T09:30:05.000+00:00")
    reply = take(collector_in(tmp_path), "../" + "𠀀" * 80, [*bad, longest, longest])
    assert [each["id"] for each in reply["records"][1:]] == ["e"]
    assert len(next(tmp_path.glob("*.jsonl")).read_text().splitlines()) == 2


def test_pupils_files_and_rates_are_bounded(tmp_path, monkeypatch):
    monkeypatch.setattr(accounts, "MOST_PUPILS", 2)
    for name, most in {"MOST_FILE": 200, "MOST_FROM_PUPIL": 3, "MOST_FROM_ADDRESS": 8}.items():
        monkeypatch.setattr(collecting, name, most)
    now = 0
    collector = collector_in(tmp_path, lambda: now)
    take(collector, "Ann", [record("a"), record("b")])
    take(collector, "Bo", [record("a")])
    assert refusal(collector, "Cy", [record("a")]) == refusal(collector, "Ann", [record("c")]) == 507
    assert len(take(collector, "Ann")["records"]) == 3
    assert refusal(collector, "ANN") == 429
    take(collector, "Bo")
    take(collector, "Bo")
    monkeypatch.setattr(collecting, "MOST_FROM_PUPIL", 9)
    take(collector, "Bo")
    assert refusal(collector, "Bo") == 429
    now = collecting.WINDOW
    assert len(take(collector, "Ann")["records"]) == 3


def test_a_file_that_is_not_ours_is_left_alone(tmp_path):
    collector, path = collector_in(tmp_path), tmp_path / file_name("Ann")
    take(collector)
    path.write_text("Notes on Ann")
    assert refusal(collector, "Ann", [record("a")]) == 507
    assert path.read_text() == "Notes on Ann"


def test_python_in_the_page_posts_its_records_and_decides_what_is_solved():
    posts = []
    try:
        store.begin("Ann", [record("a", "1"), {"version": 1, "id": "damaged"}], lambda *told: posts.append(told))
        assert posts == [("solved", {"outcomes": False})]  # though the record calls itself correct
        panel = ExercisePanel(dl.exercise("outcomes"))
        panel.hint.click()
        assert [(each["event"], each["name"]) for each in posts[1][1]] == [("hint", "Ann")]
        store.receive([record("b", time="2999-01-01T00:00:00")])
        assert posts[-1] == ("solved", {"outcomes": True})
        assert len(default_progress().records()) == 3
    finally:
        use_progress(None)
