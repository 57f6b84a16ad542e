from playwright.sync_api import expect


def test_from_a_wrong_answer_to_a_restart(open_notebook):
    notebook = open_notebook("03").run_all()
    exercise = notebook.page.locator(".dl-exercise-yahtzee-full-house")
    box = exercise.locator("input")
    box.press_sequentially("C(6,2) x 10")
    box.press("Enter")
    expect(exercise).to_contain_text("Read as: C(6:2) × 10 = 150")
    expect(exercise).to_contain_text("treated as interchangeable")

    box.fill("6 x 5 x")  # half typed: leaving the box must not mark it
    exercise.locator(".dl-hint").click()
    expect(exercise).to_contain_text("Hint. Choose the faces")
    expect(exercise).to_contain_text("treated as interchangeable")
    box.fill("6 x 5 x 10")
    box.press("Enter")
    expect(exercise).to_contain_text("Solved.")

    notebook.restart()
    notebook.command("notebook:clear-all-cell-outputs")
    expect(exercise).to_have_count(0)
    notebook.run_all()
    expect(exercise).to_contain_text("Solved.")
    expect(box).to_have_value("6 x 5 x 10")
    assert notebook.faults() == []
