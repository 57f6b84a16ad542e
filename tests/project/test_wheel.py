"""The built wheel, installed in a new environment away from the checkout."""

import os
import shutil
import subprocess
import sys
import sysconfig
import venv

import pytest
from driving import ROOT
from settings import SHORTCUTS


@pytest.mark.slow
def test_the_wheel_carries_a_course_that_runs(tmp_path):
    def run(*command):
        environment = {**os.environ, "PATH": f"{scripts}{os.pathsep}{os.environ['PATH']}", "PYTHONPATH": str(SHORTCUTS)}
        done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout.strip()

    source, home = tmp_path / "source", tmp_path / "new environment"
    scripts = home / ("Scripts" if os.name == "nt" else "bin")
    shutil.copytree(ROOT, source, ignore=shutil.ignore_patterns(".*", "build", "*.egg-info", "__pycache__"))
    run(sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", "dist", source)
    shutil.rmtree(source)
    venv.create(home)
    install = ["install", "--no-index", "--no-deps", "--no-compile", *tmp_path.glob("dist/*.whl")]
    run(sys.executable, "-m", "pip", "--python", home, *install)
    # Borrow the dependencies, so that no network is needed. The checkout's own install is not followed.
    packages = run(scripts / "python", "-c", "import sysconfig; print(sysconfig.get_path('purelib'))")
    (tmp_path / packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    assert run(scripts / "python", "-c", "import dicelib; print(dicelib.__file__)").startswith(packages)

    run(scripts / "dicelib", "lessons", "course")
    names = sorted(path.name for path in (tmp_path / "course").glob("*.ipynb"))
    assert names == sorted(path.name for path in (ROOT / "notebooks").glob("*.ipynb"))
    run(scripts / "python", "-m", "pytest", "--nbval", "--nbval-current-env", "course/11-your-own-dice.ipynb")
    run(scripts / "dicelib", "worksheet", "--lesson", "4", "--copies", "2")
    assert "Simulated pupil 6" in run(scripts / "dicelib", "report", "course/data/simulated-class")

    shutil.unpack_archive(ROOT / "tests/stored/1.0/course.zip", tmp_path / "old course")
    assert "Replaced" in run(scripts / "dicelib", "lessons", "old course", "--update")
