from playwright.sync_api import expect


def test_hints_are_in_sight_and_the_focus_is_kept(run_cells):
    notebook = run_cells("03", '"yahtzee-two-pair"', '"yahtzee-full-house"')
    page = notebook.page
    page.set_viewport_size({"width": 700, "height": 500})
    parts = page.locator(".dl-exercise-yahtzee-two-pair")
    hint = parts.locator(".dl-hint").first
    hint.evaluate("button => button.scrollIntoView({block: 'center'})")
    hint.click()
    expect(parts.get_by_text("Hint.", exact=True)).to_be_in_viewport()

    exercise = page.locator(".dl-exercise-yahtzee-full-house")
    hint = exercise.locator(".dl-hint")
    hint.evaluate("button => button.scrollIntoView({block: 'center'})")
    hint.hover()
    for hints in (1, 2, 3, 4, 4):  # the pointer never moves
        page.mouse.down()
        page.mouse.up()
        expect(exercise.get_by_text("Hint.", exact=True)).to_have_count(hints)
    exercise.locator("input").fill("300")
    exercise.locator("input").press("Enter")
    expect(exercise).to_contain_text("Solved.")
    expect(exercise.locator(".dl-try-another")).to_be_focused()
    page.keyboard.press("Enter")
    expect(exercise).to_contain_text("You have solved the lesson's version")
    expect(exercise.locator("input")).to_be_focused()

    parts.locator("input").first.click()
    for index, typed in enumerate(["15", "5", "30", "15*5*30", "2250/7776"]):
        if index == 2:  # the wrong answer before it kept the focus
            parts.locator("input").nth(2).click()
        expect(parts.locator("input").nth(index)).to_be_focused()
        page.keyboard.type(typed)
        page.keyboard.press("Enter")
        expect(parts).to_contain_text(f"after {index + 1} attempt")
    expect(parts.locator("input").nth(1)).to_be_focused()
    parts.locator("input").nth(1).fill("4")
    page.keyboard.press("Enter")
    expect(parts).to_contain_text("4 of 5 marks, after 6 attempts")
    assert notebook.faults() == []


def test_practice_keeps_its_question_through_a_restart(open_notebook):
    notebook = open_notebook("practice").run_all()
    practice = notebook.page.locator(".dl-practice")
    practice.locator(".dl-next-question").click()
    practice.locator(".dl-hint").first.click()
    expect(practice).to_contain_text("Hint.")
    before = practice.text_content()

    notebook.restart()
    notebook.command("notebook:clear-all-cell-outputs")
    expect(practice).to_have_count(0)
    notebook.run_all()
    expect(practice).to_have_text(before)
