"""The lessons in JupyterLab. nbval runs every cell, so here each kind of widget is run only once."""

import re

from driving import ROOT, excerpt
from playwright.sync_api import expect

NOTEBOOKS = sorted((ROOT / "notebooks").glob("*.ipynb"))
WIDGET = re.compile(r"views\.[A-Z]\w+|ClassReport(?=\()|dl\.exercise|dl\.plot")


def test_every_saved_notebook_is_clean_before_it_is_run(own_notebook):
    notebook = own_notebook("1")
    assert len(NOTEBOOKS) > 15
    for path in NOTEBOOKS:
        with notebook.reading(path.name):
            expect(notebook.page.locator(".jp-OutputArea-output").first).to_be_visible()
            notebook.page.wait_for_function(
                "[...document.querySelectorAll('.jp-MarkdownCell')].every((cell) => /^[^$]+$/.test(cell.innerText))",
                polling=200,
            )
            assert notebook.faults() == [], path.name


def test_every_kind_of_widget_in_the_lessons_runs_and_its_slider_moves(own_notebook):
    met = set()

    def shows_a_new_widget(source):
        new = set(WIDGET.findall(source)) - met
        met.update(new)
        return new

    cells = [cell for path in NOTEBOOKS for cell in excerpt(path, shows_a_new_widget)]
    notebook = own_notebook(*cells).run_all()
    assert len(met) > 20
    expect(notebook.page.locator(".jp-CodeCell:has(.dl-panel)")).to_have_count(len(cells))
    assert notebook.faults() == []

    panels = notebook.page.locator(".dl-panel:has(.noUi-handle:visible)").all()
    assert len(panels) >= 10
    for panel in panels:
        before = panel.locator(".widget-html-content").all_text_contents()
        handle = panel.locator(".noUi-handle:visible").first
        at_the_top = handle.get_attribute("aria-valuenow") == handle.get_attribute("aria-valuemax")
        handle.press("ArrowLeft" if at_the_top else "ArrowRight")
        expect(panel.locator(".widget-html-content")).not_to_have_text(before)
    assert notebook.faults() == []


def test_stepping_a_derivation_and_moving_a_slider(run_cells):
    page = run_cells("04", "DerivationExplorer", "Simulator").page
    explorer = page.locator(".dl-derivation-explorer")
    expect(explorer).to_contain_text("Step 1 of 4")
    explorer.locator(".dl-next").click()
    expect(explorer).to_contain_text("Step 2 of 4")
    explorer.locator(".dl-show-all").click()
    expect(explorer).to_contain_text("found 180 rolls. ✓ They agree")
    explorer.locator(".dl-faces .noUi-handle").press("ArrowRight")
    expect(explorer).to_contain_text("found 252 rolls. ✓ They agree")

    simulator = page.locator(".dl-exact-versus-simulated")
    for key in ["ArrowRight"] * 12 + ["ArrowLeft"] * 8:
        simulator.locator(".dl-faces .noUi-handle").press(key)
    expect(simulator.get_by_role("img", name="1,000 throws of 6 dice with 10 faces")).to_be_visible()
    simulator.locator(".dl-roll-more").click()
    expect(simulator.get_by_role("img", name="2,000 throws of 6 dice with 10 faces")).to_be_visible()
    expect(simulator.locator(".dl-chart")).to_have_count(1)
