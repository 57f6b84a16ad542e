"""Sending a built site's files. Only those that the build wrote are ever served."""

import gzip
import zlib
from contextlib import suppress
from html import escape
from mimetypes import MimeTypes
from pathlib import Path

from tornado.iostream import StreamClosedError
from tornado.web import HTTPError

from diceclass.server.sign_in import Page
from dicelib.classroom.folders import SITE_MARK, site_files
from dicelib.text.errors import DiceError

_TEACHERS_FILES = Path(__file__).parent / "teacher/static"
_OLD_SCRIPT = "/work-roll.js"  # only in the sites of version 1.1, whose pages post by name
_HASHED = ("assets/", "runtime/")  # what is below these never changes without changing its path
_PIECE = 2**17  # bytes written at a time, so that thirty downloads are not thirty copies
_TYPES = MimeTypes().types_map[True].copy()  # Python's own, since Windows may have been told that scripts are text
_TYPES |= {".js": "text/javascript", ".mjs": "text/javascript", ".wasm": "application/wasm", ".woff2": "font/woff2"}


class File:
    """A file as it is sent: in memory, and compressed if that helps."""

    def __init__(self, path: Path, class_id: str) -> None:
        body = path.read_bytes()
        kind = _TYPES.get(path.suffix, "application/octet-stream")
        if path.suffix == ".html":  # this is how site/templates/work.html knows that it can post its records
            body = body.replace(b'data-class=""', f'data-class="{escape(class_id)}"'.encode(), 1)
        self.kind = f"{kind}; charset=utf-8" if kind.startswith("text/") else kind
        self.tag = f'W/"{zlib.crc32(body):x}-{len(body):x}"'
        zipped = body if path.suffix == ".bin" else gzip.compress(body, 6)  # the build has compressed Python's packs
        self.is_zipped = len(zipped) < 0.95 * len(body)
        self.body = zipped if self.is_zipped else body


class Files:
    """The files of the latest build that could be read whole."""

    def __init__(self, site: Path, class_id: str) -> None:
        self._site, self._class_id, self._built = site, class_id, -1
        self._load()

    def get(self, name: str) -> File | None:
        with suppress(OSError, DiceError):  # it is being rebuilt
            self._load()
        return self._files.get(name)

    def _load(self) -> None:
        if (built := (self._site / SITE_MARK).stat().st_mtime_ns) == self._built:
            return
        again = "Build the site again with dicelib site."
        paths = {name: (self._site / name).resolve() for name in site_files(self._site)}
        for name, path in paths.items():
            if name.endswith(_OLD_SCRIPT):
                raise DiceError(f"{self._site} is from an earlier dicelib. {again} The pupils' work will be kept.")
            if not (path.is_relative_to(self._site) and path.is_file()):
                raise DiceError(f"{self._site} has lost {name}. {again}")
        paths |= {f"dicelib/{path.name}": path for path in _TEACHERS_FILES.iterdir()}
        self._files = {name: File(path, self._class_id) for name, path in paths.items()}
        self._built = built


class FilePage(Page):
    async def get(self, name: str) -> None:
        if not (file := self.settings["files"].get(name or "index.html")):
            raise HTTPError(404)
        lifetime = "max-age=31536000, immutable" if name.startswith(_HASHED) else "no-cache"
        self.set_header("Cache-Control", f"{lifetime}, private")
        self.set_header("Etag", file.tag)
        if self.check_etag_header():
            self.set_status(304)
            return
        body = file.body
        if file.is_zipped and "gzip" in self.request.headers.get("Accept-Encoding", ""):
            self.set_header("Content-Encoding", "gzip")
        elif file.is_zipped:
            body = gzip.decompress(body)
        self.set_header("Content-Type", file.kind)
        self.set_header("Content-Length", len(body))
        with suppress(StreamClosedError):  # the pupil has gone to another page
            for start in range(0, len(body), _PIECE):
                self.write(body[start : start + _PIECE])
                await self.flush()

    head = get
