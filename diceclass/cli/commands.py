"""What each command does. Those that need an optional package import it when they run."""

import os
import shutil
import sys
import unicodedata
from argparse import Namespace
from pathlib import Path

from diceclass.course import releasing
from diceclass.course.checking import check_questions, write_preview
from diceclass.course.copying import Update, copy_course
from diceclass.course.versions import Survey
from diceclass.sheets.papers import LEVELS, Paper, papers_for
from diceclass.sheets.worksheets import MOST_SHEETS, sheets_of, write_sheets
from dicelib.classroom.class_list import read_class
from dicelib.classroom.folders import FIRST, OWN_SITE, PROGRESS, is_site, opened_course, site_progress
from dicelib.classroom.report import CAVEAT, read_date, read_report
from dicelib.maths.table import Table
from dicelib.practice.course import QUESTIONS, course_with
from dicelib.text.errors import DiceError, whole
from dicelib.text.saving import make_private_folder
from dicelib.text.words import counted, listing
from dicelib.views.notation import set_notation

HOME = Path("dicelib-course")


def lessons(options: Namespace) -> None:
    """Copy the course, or update a copy."""
    if options.update:
        update = Update(options.folder)
        update.run()
        print(update.describe())
        _print_faults(options.folder)
        update.raise_failures()
        return
    copied, kept = copy_course(options.folder)
    print(f"Copied {counted(len(copied), 'file')} into {options.folder}.")
    for path in kept:
        print(f"Kept {path}, which differs from the original. Move it out of the folder to get a fresh copy.")
    prepare_course(options.folder, copy=False)


def prepare_course(folder: Path, copy: bool = True) -> None:
    """Copy the course to a folder that has never had it, and say if the folder is behind the course."""
    if copy and (copied := copy_course(folder, restore=False)[0]):
        print(f"Copied {counted(len(copied), 'file')} into {folder}.")
    if advice := Survey(folder).advice():
        print(advice)


def _print_faults(folder: Path) -> None:
    for fault in course_with(folder / QUESTIONS).faults:
        print(f"dicelib: left out, from {fault}", file=sys.stderr)


def lab(options: Namespace) -> None:
    """Open the course in JupyterLab, with a path by which its kernels find this Python."""
    from jupyterlab.labapp import main as jupyterlab

    prepare_course(options.folder)
    os.environ["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ.get('PATH', '')}"
    opening = [f"--LabApp.default_url=/lab/tree/{FIRST}"] if (options.folder / FIRST).exists() else []
    jupyterlab([f"--ServerApp.root_dir={options.folder.resolve()}", *opening, *options.rest])


def check(options: Namespace) -> None:
    """Try a teacher's question files."""
    findings = check_questions(options.folder, " ".join(options.exercise).split())
    for fault in findings.faults:
        print(f"Fault: {fault}")
    for note in findings.notes:
        print(f"Note: {note}")
    print(findings.summary)
    write_preview(findings, options.out)
    print(f"Wrote {options.out}. Open it in a browser to read the questions and their answers.")
    if findings.faults:
        raise DiceError(f"Found {counted(len(findings.faults), 'fault')} to mend.")
    print("No faults.")


def _class_list(options: Namespace) -> list[str]:
    """The names in the class list, if one was given. It says how it read them."""
    if options.pupils:
        names = read_class(options.pupils, options.column, options.sheet)
        print(names.describe())
        return names
    if options.column or options.sheet:
        raise DiceError("--column and --sheet say where a class list's names are. Give the list with --pupils.")
    return []


def worksheet(options: Namespace) -> None:
    """Write sheets and their key, or list what can be printed."""
    with opened_course(options.course) as course:
        if options.list:
            for topic, entries in course.topics().items():
                print(topic, *(f"  {entry.name:<32} {entry.level:<10} {entry.title}" for entry in entries), sep="\n")
            for assignment in course.assignments.values():
                print(f"Assignment {assignment.name}: {assignment.title}")
            return
        if options.copies is None and not options.pupils:
            raise DiceError("Say who the sheets are for, with --pupils or --copies.")
        if options.notation:
            set_notation(options.notation)
        names = _class_list(options) or [""] * whole(options.copies, "--copies", 1, MOST_SHEETS)
        for fault in course.faults:
            print(fault)
        levels = LEVELS if options.all else options.level
        _print_papers(papers_for(course, options.lesson, levels, options.assignment, options.exercise), names, options)


def _print_papers(papers: list[Paper], names: list[str], options: Namespace) -> None:
    sheets = []
    for paper in papers:
        made, notes = sheets_of(paper, names, options.seed)
        sheets += made
        for note in notes:
            print(note)
    pages, key = write_sheets(sheets, options.out, options.full_scheme)
    printed = [sheet.paper.lesson for sheet in sheets[:: len(names)]]
    which = f"lessons {listing(list(map(str, printed)))}" if all(printed) else f"{len(printed)} papers"
    each = f" for each of {which}" if len(printed) > 1 else ""
    print(f"Wrote {counted(len(names), 'worksheet')}{each} to {pages}, and their key to {key}.")
    if options.assignment and options.seed:
        print("Because of --seed, the numbers differ from those that the pupils have on screen.")


def report(options: Namespace) -> None:
    """Print a class's report."""
    since = None if options.since is None else read_date(options.since)
    pupils = _class_list(options)
    found = read_report(
        options.folder, course=options.course, assignment=options.assignment, since=since, pupils=pupils
    )
    if options.csv:
        found.write_csv(options.csv)
    for table in (*found.overview(), found.hardest(), found.mistakes()):
        print(table.title.upper(), _in_columns(table) if table.rows else "Nothing so far.", "", sep="\n")
    print(*(f"{advice}\n" for advice in found.advice()), *found.notes, CAVEAT, sep="\n")
    if options.csv:
        print(f"Wrote {options.csv}, with a column for each exercise.")


def _in_columns(table: Table) -> str:
    def width(cell: str) -> int:
        return sum(0 if unicodedata.combining(c) else 1 + (unicodedata.east_asian_width(c) in "WF") for c in cell)

    rows = [[str(cell) for cell in row] for row in (table.headings, *table.rows)]
    widths = [max(map(width, column)) for column in zip(*rows, strict=True)]
    lines = ["  ".join(c + " " * (w - width(c)) for c, w in zip(row, widths, strict=True)).rstrip() for row in rows]
    return "\n".join(lines)


def site(options: Namespace) -> None:
    """Build the course as a website, or one of its pages as a SCORM package."""
    if options.scorm:
        _package(options)
        return
    out = options.out or Path("site")
    if options.lesson or options.assignment:
        flag = "--lesson" if options.lesson else "--assignment"
        raise DiceError(f"{flag} chooses what a SCORM package holds. Add --scorm, or leave it out for a website.")
    if out.suffix.lower() == ".zip":
        raise DiceError(f"A website is a folder. To make {out} for an LMS, add --scorm and --lesson NUMBER.")
    prepare_course(options.folder, copy=options.folder == HOME)
    _print_faults(options.folder)
    for name in [*options.release, *options.hold]:
        releasing.decide(options.folder, out, name, release=name not in options.hold)
    _build(options.folder, out)
    print(f"Wrote the site to {out}. Put that folder on any web host, or run: dicelib serve {out}")


def _build(course: Path, out: Path) -> None:
    from diceclass.site.build import build_site

    print("Building the site. This takes a few minutes the first time, and less after an edit.")
    for note in build_site(course, out):
        print(note)
    if held := releasing.held_back(course):
        how = "press Release on your own page, or give dicelib site --release NAME"
        print(f"Held back from pupils: {listing(held)}. To release one, {how}.")


def _package(options: Namespace) -> None:
    from diceclass.site.scorm_package import assignment_page, build_package, lesson_page

    folder, lesson, assignment = options.folder, options.lesson, options.assignment
    if lesson and assignment:
        raise DiceError("A SCORM package holds one lesson or one assignment. Give --lesson or --assignment, not both.")
    if not (lesson or assignment):
        raise DiceError("Say what the SCORM package is to hold, as in --lesson 3 or --assignment NAME.")
    if options.out and options.out.suffix.lower() != ".zip":
        raise DiceError(f"A SCORM package is a zip file, and {options.out} does not end in .zip. Use another --out.")
    if options.release or options.hold:
        raise DiceError("--release and --hold are for a website. A SCORM package is released when you upload it.")
    prepare_course(folder, copy=folder == HOME)
    _print_faults(folder)
    page = lesson_page(folder, lesson) if lesson else assignment_page(folder, assignment)
    out = options.out or Path(page).with_suffix(".zip")
    print(f"Packing {Path(page).stem}. The first package can take a minute.")
    for note in build_package(folder, page, out):
        print(note)
    print(f"Wrote {out} ({out.stat().st_size / 10**6:.1f} MB). Upload it, still zipped, as a SCORM 1.2 package.")


def serve(options: Namespace) -> None:
    """Serve a built site, or a course folder's, which is built first if it is out of date."""
    from diceclass.server import launch
    from diceclass.server.sign_in import ServedClass

    port = whole(options.port, "--port", 1, 65535)
    pupils = _class_list(options)
    course = None if is_site(options.folder) else options.folder
    if options.out and not course:
        raise DiceError(f"{options.folder} is a built site already. Leave out --out, or name its course folder.")
    built = _fresh_site(course, options.out) if course else options.folder
    progress = course / PROGRESS if course and not options.out else site_progress(built)
    launch.serve(ServedClass(built, progress, pupils, options.network, options.token, course), port, options.open)


def _fresh_site(course: Path, out: Path | None) -> Path:
    from diceclass.site import freshness
    from diceclass.site.folder import is_built_from, is_whole

    prepare_course(course)
    _print_faults(course)
    if not out:
        out = course / OWN_SITE
        if out.exists() and not is_whole(out):  # nothing in it is the teacher's
            shutil.rmtree(out)
        make_private_folder(out)
    if not is_built_from(out, freshness.of_course(course)):
        _build(course, out)
    return out
