"""The other projects that a website carries: pinned, fetched with npm and pip, and checked."""

import io
import tarfile
import tomllib
import zipfile
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from diceclass.site.python import cache
from diceclass.site.python.programs import NEEDS_INTERNET, PIP, run, run_node
from dicelib.text.errors import DiceError

_FOR_PYODIDE = ["--only-binary=:all:", "--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14"]

Files = dict[str, bytes]


@dataclass(frozen=True)
class Pin:
    """One release of a project, and the SHA-256 of its download."""

    client: str
    name: str
    version: str
    sha256: str


PROJECTS = tomllib.loads(Path(__file__).with_name("projects.toml").read_text(encoding="utf-8"))
PINS = {name: Pin(name=name, **release) for name, release in PROJECTS["pins"].items()}
MODULES = {name.replace("-", "_") for name, pin in PINS.items() if pin.client == "pip"}


def _download(pin: Pin) -> bytes:
    task = f"Fetching {pin.name} {pin.version} with {pin.client}"
    with TemporaryDirectory() as folder:
        if pin.client == "npm":
            run_node(["npm", "pack", "--ignore-scripts", f"{pin.name}@{pin.version}"], folder, task, NEEDS_INTERNET)
        else:
            command = [*PIP, "download", "--no-deps", *_FOR_PYODIDE, f"{pin.name}=={pin.version}"]
            run(command, folder, task, NEEDS_INTERNET)
        for path in Path(folder).iterdir():
            if path.is_file() and sha256(path.read_bytes()).hexdigest() == pin.sha256:
                return path.read_bytes()
    raise DiceError(
        f"The copy of {pin.name} {pin.version} that {pin.client} fetched does not have the expected hash, so it was "
        f"not used. Try again, and if it still differs, check where {pin.client} is set to fetch from."
    )


def unzipped(archive: bytes) -> Files:
    """The files in a zip."""
    with zipfile.ZipFile(io.BytesIO(archive)) as opened:
        return {item.filename: opened.read(item) for item in opened.infolist() if not item.is_dir()}


def files_of(pin: Pin) -> Files:
    """The files in a release, which is downloaded only once."""
    archive = cache.remembered(f"download-{pin.name}", pin.sha256[:16], lambda: _download(pin))
    if pin.client == "pip":
        return unzipped(archive)
    with tarfile.open(fileobj=io.BytesIO(archive)) as opened:
        streams = ((item.name, opened.extractfile(item)) for item in opened)
        return {name.removeprefix("package/"): stream.read() for name, stream in streams if stream}
