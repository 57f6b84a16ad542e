"""Everything that a website needs to run Python in its reader's browser.

It travels as packs, each named by its contents. A few are needed to start. The rest wait until one of
their modules is imported: calls.py is the other end.
"""

import json
from collections.abc import Iterable
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

from diceclass.site.python import cache
from diceclass.site.python.fetching import PINS, PROJECTS, Files, files_of, unzipped
from diceclass.site.python.packing import packs, squeezed, zipped
from dicelib.games.yahtzee import saved, solver
from dicelib.practice.course import own_notebooks

_HERE = Path(__file__).resolve().parent
_PACKAGES = _HERE.parents[2]  # the folder that holds dicelib and diceclass
_FOR_BROWSERS = ("dicelib/**/*", "diceclass/__init__.py", "diceclass/site/__init__.py", "diceclass/site/browser/**/*")
_NOT_FOR_BROWSERS = ("dicelib/classroom/*", "dicelib/notebooks/*", "*__pycache__/*", "*/.*")

# ipywidgets imports these, but uses them only inside Jupyter. The site draws anywidget's two widgets itself.
_STAND_INS = {
    "IPython/__init__.py": b"def get_ipython(): return None",
    "IPython/core/__init__.py": b"",
    "IPython/core/interactiveshell.py": b"class InteractiveShell: pass",
    "IPython/display.py": b"def display(*_, **__): raise RuntimeError('This needs Jupyter.')\nclear_output = display",
    "anywidget.py": b"from ipywidgets import DOMWidget\nclass AnyWidget(DOMWidget): pass",
}


def runtime_files(course: Files) -> tuple[Files, dict[str, Any]]:
    """The files to publish, and what python.js is told about them. `course` is for the browser's working folder."""
    recipe = cache.fingerprint(*map(Path.read_bytes, sorted(_HERE.glob("*.*"))))
    theirs = cache.remembered("python", recipe, lambda: zipped(_other_projects()))
    own = _own_code()
    ours = cache.remembered("dicelib", recipe + cache.fingerprint(zipped(own)), lambda: zipped(packs(own, "dicelib")))
    made = unzipped(theirs) | unzipped(ours) | {"course.bin": squeezed(zipped(course))}
    files = {name: made[name] for name in ("morphdom.js", "licences.txt")}

    def publish(name: str) -> dict[str, Any]:
        path = f"runtime/{cache.fingerprint(made[name])}/{name}"
        files[path] = made[name]
        return {"path": path, "bytes": len(made[name])}

    return files, {
        "loader": publish("pyodide.js"),
        "glue": publish("pyodide.asm.js"),
        "lock": {"info": json.loads(made["lock.json"])["info"], "packages": {}},
        "start": {name: publish(f"{name}.bin") for name in ("wasm", "python", "dicelib", "course")},
        "late": {name: publish(f"{name}.bin") | {"modules": modules} for name, modules in PROJECTS["late"].items()},
    }


def _other_projects() -> Files:
    releases = {name: files_of(pin) for name, pin in PINS.items()}
    licences = _licences(releases)
    pyodide, morphdom = releases.pop("pyodide"), releases.pop("morphdom")
    libraries = {path: contents for release in releases.values() for path, contents in release.items()}
    used = {path: contents for path, contents in libraries.items() if not _matches(path, PROJECTS["never_used"])}
    return packs(unzipped(pyodide["python_stdlib.zip"]) | used | _STAND_INS, "python") | {
        # A script must be called .js, since a browser refuses one that its host gives the wrong type.
        "pyodide.js": pyodide["pyodide.mjs"].partition(b"//# sourceMappingURL=")[0],
        "pyodide.asm.js": pyodide["pyodide.asm.mjs"],
        "wasm.bin": squeezed(pyodide["pyodide.asm.wasm"]),
        "lock.json": pyodide["pyodide-lock.json"],
        "morphdom.js": morphdom["dist/morphdom-esm.js"],
        "licences.txt": licences,
    }


def _matches(path: str, patterns: Iterable[str]) -> bool:
    return any(fnmatchcase(path, pattern) for pattern in patterns)


def _own_code() -> Files:
    found = (path for pattern in _FOR_BROWSERS for path in _PACKAGES.glob(pattern))
    paths = {path.relative_to(_PACKAGES).as_posix(): path for path in found if path.is_file()}
    code = {name: path.read_bytes() for name, path in paths.items() if not _matches(name, _NOT_FOR_BROWSERS)}
    return code | _solved_yahtzee() | {"dicelib/notebooks/routes.toml": (own_notebooks() / "routes.toml").read_bytes()}


def _solved_yahtzee() -> Files:
    """The game is solved again only when its rules or its solver change."""
    version = cache.fingerprint(*map(Path.read_bytes, sorted(Path(solver.__file__).parent.glob("*.py"))))
    table = cache.remembered("yahtzee", version, lambda: saved.packed(solver.value_table(forced=True)))
    return {saved.MODULE.format(joker="forced") + ".py": f"TABLE = {table!r}".encode()}


def _licences(releases: dict[str, Files]) -> bytes:
    sections = [(_HERE / "pyodide-licences.txt").read_text(encoding="utf-8")]
    for name, files in releases.items():
        for path in sorted(files):
            if _matches(path.upper(), ("*LICEN[CS]E*", "*COPYING*")):
                heading = f"{name} {PINS[name].version}: {path}"
                sections.append(f"{heading}\n{'=' * len(heading)}\n\n{files[path].decode(errors='replace')}")
    return "\n\n\n".join(map(str.strip, sections)).encode()
