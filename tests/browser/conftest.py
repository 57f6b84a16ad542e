import shutil

import nbformat
import pytest
from driving import CHROMIUM_NAMES, LOOPBACK_ONLY, QUIET, ROOT, SHORT_LIVED, Notebook, excerpt, jupyterlab
from playwright.sync_api import expect, sync_playwright

from .site_fixtures import PHONE, site, site_address  # noqa: F401

expect.set_options(timeout=60_000)
# Parts of JupyterLab that no lesson uses, and that slow it. The test of `dicelib lab` leaves them in.
UNUSED_PARTS = ("console", "debugger", "extensionmanager", "inspector", "lsp", "running", "terminal")
DESK = {"width": 1200, "height": 1000}


@pytest.fixture(scope="package")
def browser():
    chromium = next(filter(None, map(shutil.which, CHROMIUM_NAMES)), None)
    if not chromium:
        pytest.skip("The browser tests need Chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=[*QUIET, *SHORT_LIVED, *LOOPBACK_ONLY])


@pytest.fixture(scope="package")
def course(browser, tmp_path_factory):
    """A copy of the notebooks, so that the tests change nothing in the checkout."""
    unwanted = shutil.ignore_patterns(".*", "progress", "*.jsonl")
    return shutil.copytree(ROOT / "notebooks", tmp_path_factory.mktemp("lab") / "course", ignore=unwanted)


@pytest.fixture(scope="package")
def lab(course):
    with jupyterlab(course, course.parent, UNUSED_PARTS, DICELIB_PROGRESS="") as address:
        yield address


@pytest.fixture(scope="package")
def lab_window(browser):
    with browser.new_context(viewport=DESK) as window:
        yield window


@pytest.fixture
def open_notebook(lab_window, lab, course):
    """Open a notebook in place of the last. JupyterLab is slow to load, so tests share its page until one closes it."""
    page, opened = lab_window.pages[0] if lab_window.pages else lab_window.new_page(), []

    def open_(start):
        if opened:
            opened.pop().close()
        opened.append(Notebook(page, lab, next(course.glob(f"{start}*.ipynb")).name))
        return opened[0]

    yield open_
    if not page.is_closed():
        opened.pop().close()
        page.set_viewport_size(DESK)
    (course / "dicelib-progress.jsonl").unlink(missing_ok=True)


@pytest.fixture
def own_notebook(open_notebook, course, request):
    """Open a notebook such as a teacher might write, with nothing to guard its cells."""
    path = course / f"own-{request.node.name}.ipynb"

    def open_(*sources):
        if sources:
            cells = [nbformat.v4.new_code_cell(source) for source in sources]
            metadata = {"kernelspec": {"name": "python3", "display_name": "Python"}}
            nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=metadata), path)
        return open_notebook(path.stem)

    open_.path = path
    return open_


@pytest.fixture
def run_cells(own_notebook, course):
    """Run only those cells of a lesson that hold one of these words. nbval runs the rest."""

    def run(start, *words):
        (lesson,) = course.glob(f"{start}*.ipynb")
        cells = list(excerpt(lesson, lambda source: any(word in source for word in words)))
        assert len(cells) >= len(words)
        return own_notebook(*cells).run_all()

    return run


@pytest.fixture
def phone(browser):
    with browser.new_context(viewport=PHONE, is_mobile=True, has_touch=True) as context:
        yield context.new_page()
