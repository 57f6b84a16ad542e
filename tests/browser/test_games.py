from playwright.sync_api import expect


def test_a_yahtzee_turn(run_cells):
    page = run_cells("10", "HoldExplorer", "YahtzeeGame").page
    explorer = page.locator(".dl-hold-explorer")
    for die in (0, 1, 3, 4):
        explorer.locator(".dl-die").nth(die).click()
    expect(explorer).to_contain_text("30.56%. That is the best hold.")

    game = page.locator(".dl-yahtzee-game")
    first = game.locator(".dl-die").first
    face = first.inner_text()
    first.click()
    game.locator(".dl-throw-the-others").click()
    expect(game).to_contain_text("1 throw left")
    expect(game).to_contain_text("you chose to keep")
    expect(first).to_have_text(face)
    game.locator(".dl-chance").click()
    expect(game).to_contain_text("Turn 2 of 13")
    expect(game.locator(".dl-chance")).to_be_disabled()
