from playwright.sync_api import expect


def upload(page, panel, file):
    with page.expect_file_chooser() as chooser:
        panel.get_by_role("button", name="Upload a file").click()
    chooser.value.set_files(file)


def test_uploading_a_file(run_cells, course, tmp_path):
    page = run_cells("11", "OwnDice").page
    panel = page.locator(".dl-your-own-dice")
    panel.get_by_label("I have").select_option(label="a table or a file")
    upload(page, panel, course / "data" / "simulated-throws.csv")
    expect(panel).to_contain_text("180 throws")
    expect(panel).to_contain_text("Chi-square")

    file = tmp_path / "mine.csv"
    file.write_bytes(b"1,2\n" * 2_750_000)
    upload(page, panel, file)
    expect(panel).to_contain_text("mine.csv: This file is too large")
    expect(panel).not_to_contain_text("Chi-square")

    for sixes, verdict in [(25, "Chi-square 28.00"), (7, "Chi-square 1.43")]:
        file.write_text(f"Face,Count\n1,8\n2,7\n3,9\n4,6\n5,5\n6,{sixes}")
        upload(page, panel, file)
        expect(panel).to_contain_text(verdict)


def test_typing_counts_on_a_phone(run_cells):
    notebook = run_cells("11", "OwnDice")
    notebook.command("application:toggle-left-area")
    notebook.page.set_viewport_size({"width": 390, "height": 800})
    panel = notebook.page.locator(".dl-your-own-dice")
    for face, count in enumerate([8, 7, 9, 6, 5, 7], 1):
        box = panel.get_by_label(f"{face}:", exact=True)
        box.fill(str(count))
        box.press("Enter")
    expect(panel).to_contain_text("Chi-square 1.43")  # (1 + 0 + 4 + 1 + 4 + 0) / 7
    verdict = panel.get_by_text("That is ordinary luck").bounding_box()
    assert verdict["width"] <= panel.bounding_box()["width"]
    assert not notebook.faults()
    notebook.command("application:toggle-left-area")
