"""start.py's decisions, with pip replaced by a recorder. CI runs the real thing."""

import importlib.util
import subprocess
import sys

import pytest
from driving import ROOT


@pytest.fixture
def start(tmp_path, monkeypatch):
    folder = tmp_path / "my course"
    folder.mkdir()
    for name in ("start.py", "pyproject.toml"):
        (folder / name).write_bytes((ROOT / name).read_bytes())
    spec = importlib.util.spec_from_file_location("start", folder / "start.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    module.calls, module.offline = [], False

    def create(home, **_):
        module.calls.append("create")
        module.PYTHON.parent.mkdir(parents=True, exist_ok=True)
        module.PYTHON.write_text(sys.executable)

    def pip(command, **_):
        module.calls.append(command[-1])
        if module.offline:
            raise subprocess.CalledProcessError(1, "pip")

    monkeypatch.setattr(module.venv, "create", create)
    monkeypatch.setattr(module.subprocess, "run", pip)
    monkeypatch.setattr(module.subprocess, "call", lambda _: 0)
    return module


def test_each_install_happens_once(start):
    for extras in ("serve", "serve", "serve,test", "serve", "serve,test"):
        start.set_up(extras)
    assert start.calls == ["create", ".[serve]", ".[serve,test]"]


def test_an_interrupted_install_is_done_again(start):
    start.offline = True
    with pytest.raises(SystemExit, match="run this again"):
        start.set_up("serve")
    start.offline = False
    start.set_up("serve")
    assert start.calls == ["create", ".[serve]"] * 2


def test_failing_to_add_the_test_tools_leaves_the_course_working(start):
    start.set_up("serve")
    start.offline = True
    with pytest.raises(SystemExit):
        start.set_up("serve,test")
    start.set_up("serve")
    assert start.calls == ["create", ".[serve]", ".[serve,test]"]
