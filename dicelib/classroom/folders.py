"""What lies where, in a course folder and around a built site."""

import atexit
import gzip
import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

from dicelib.practice.course import QUESTIONS, Course, current_course, own_notebooks, question_files, use_course
from dicelib.text.errors import DiceError
from dicelib.text.saving import read_json, write_files

FIRST = "00-start-here.ipynb"
GLOSSARY = "glossary.md"
UPDATES = "dicelib-updates"  # in a course folder: old copies, and new versions of files that the teacher has edited
PROGRESS = "progress"  # in a course folder that is served: the pupils' work and codes
OWN_SITE = ".dicelib-site"  # in the same: its website, which is built again whenever it is out of date
SITE_MARK = "dicelib-site.json"
_SITE_DATA = "course.bin"  # in a built site, a gzipped zip that holds the question files


def course_files() -> dict[str, Path]:
    """Our notebooks and their data, by their places in a course folder."""
    home = own_notebooks()
    patterns = ("*.ipynb", GLOSSARY, f"{QUESTIONS}/*.toml", "data/*.csv", "data/*/*.jsonl")
    paths = sorted(path for pattern in patterns for path in home.glob(pattern))
    return {path.relative_to(home).as_posix(): path for path in paths}


def is_site(folder: Path) -> bool:
    """Whether a folder is a built website."""
    return (folder / SITE_MARK).is_file()


def site_files(site: Path) -> dict[str, str]:
    """The files that the last build wrote there, with their fingerprints."""
    advice = "Build the site again with dicelib site, and a new --out."
    return read_json(site / SITE_MARK, lambda mark: dict(mark["files"]), advice) if is_site(site) else {}


def site_progress(site: Path) -> Path:
    """Where the work on a served website goes: outside it, so that uploading or deleting it leaves the work alone."""
    site = site.resolve()
    if not site.name:
        raise DiceError(f"Put the site in a folder below {site}, so that the pupils' work can be kept beside it.")
    return site.with_name(f"{site.name}-progress")


def course_near(folder: Path) -> Path | None:
    """The site that this folder's work was done on, or the course folder that it lies in."""
    folder = folder.resolve()
    for place in (folder, *folder.parents[:2]):
        if is_site(site := place.parent / place.name.removesuffix("-progress")):
            return site
        if question_files(place / QUESTIONS):
            return place
    return None


def open_course(folder: Path) -> Course:
    """Look exercises up in this course folder or built site from now on."""
    if not folder.is_dir():
        raise DiceError(f"There is no course folder called {folder}.")
    if is_site(folder):
        return use_course(_unpacked(folder.resolve(), built=(folder / SITE_MARK).stat().st_mtime_ns))
    return use_course(folder.parent if folder.name == QUESTIONS and question_files(folder) else folder)


@contextmanager
def opened_course(folder: Path | None) -> Iterator[Course]:
    """Look exercises up in this folder, if one is given, and afterwards in the working folder again."""
    try:
        yield open_course(folder) if folder else current_course()
    finally:
        if folder:
            use_course(Path())


@cache
def _unpacked(site: Path, built: int) -> Path:
    """A folder with the question files as the pupils had them, whatever has become of the course since."""
    files: dict[str, bytes] = {}
    try:
        for path in (site / name for name in site_files(site) if PurePosixPath(name).name == _SITE_DATA):
            archive = zipfile.ZipFile(io.BytesIO(gzip.decompress(path.read_bytes())))
            members = map(PurePosixPath, archive.namelist())
            files |= {each.name: archive.read(str(each)) for each in members if each.parent.name == QUESTIONS}
    except (OSError, DiceError, EOFError, zipfile.BadZipFile, zlib.error):
        raise DiceError(f"I cannot read the questions in {site}. Name the course folder with --course.") from None
    atexit.register((folder := TemporaryDirectory()).cleanup)
    write_files({Path(folder.name, QUESTIONS, name): contents for name, contents in files.items()})
    return Path(folder.name)
