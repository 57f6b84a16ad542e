"""Python files made ready for a browser: compiled by Pyodide itself, under Node, and packed small."""

import gzip
import io
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

from diceclass.site.python.fetching import PINS, PROJECTS, Files, files_of, unzipped
from diceclass.site.python.programs import run_node

_COMPILER = """
import { readFileSync, writeFileSync } from "node:fs";
import { loadPyodide } from "./pyodide.mjs";

const { FS, runPython } = await loadPyodide({ env: { PYTHONNODEBUGRANGES: "1" } }); // lines, but no columns
FS.writeFile("sources.zip", readFileSync("sources.zip"));
runPython(`
import importlib.util, marshal, zipfile

header = importlib.util.MAGIC_NUMBER + bytes(12)  # with no source beside it, the date and size are not checked
with zipfile.ZipFile("sources.zip") as sources, zipfile.ZipFile("compiled.zip", "w") as compiled:
    for name in (name for name in sources.namelist() if name.endswith(".py")):
        level = 0 if name.startswith(("dicelib/", "diceclass/")) else 2  # the libraries lose a megabyte of docstrings
        code = compile(sources.read(name), name, "exec", dont_inherit=True, optimize=level)
        compiled.writestr(name + "c", header + marshal.dumps(code))
`);
writeFileSync("compiled.zip", FS.readFile("compiled.zip"));
"""


def zipped(files: Files, compression: int = zipfile.ZIP_STORED) -> bytes:
    """A zip that is the same whenever and wherever the files are."""
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as opened:
        for name in sorted(files):
            entry = zipfile.ZipInfo(name)
            entry.create_system, entry.external_attr = 3, 0o644 << 16  # or a server that unpacks it may not read it
            opened.writestr(entry, files[name], compression)
    return archive.getvalue()


def squeezed(contents: bytes) -> bytes:
    """Compressed here and undone in the worker, since many hosts compress nothing but text."""
    return gzip.compress(contents, mtime=0)


def packs(files: Files, usual: str) -> Files:
    """The files as downloads: each module in its late pack, if it has one, and the rest in the `usual` one."""
    late = {module: name for name, modules in PROJECTS["late"].items() for module in modules}
    shared_out: dict[str, Files] = {}
    for path, contents in _compiled(files).items():
        module = path.partition("/")[0].removesuffix(".pyc")
        shared_out.setdefault(late.get(module, usual), {})[path] = contents
    return {f"{name}.bin": squeezed(zipped(contents)) for name, contents in shared_out.items()}


def _compiled(files: Files) -> Files:
    """The files with each module as bytecode, since compiling would be most of a page's start."""
    with TemporaryDirectory() as folder:
        needed = {**files_of(PINS["pyodide"]), "compile.mjs": _COMPILER.encode(), "sources.zip": zipped(files)}
        for name, contents in needed.items():
            Path(folder, name).write_bytes(contents)
        run_node(["node", "compile.mjs"], folder, "Compiling Python for the browser")
        others = {path: contents for path, contents in files.items() if not path.endswith(".py")}
        return others | unzipped(Path(folder, "compiled.zip").read_bytes())
