from playwright.sync_api import expect


def test_a_short_fight_in_which_only_the_players_roll(screen):
    screen.begin("searchers", sample=False)
    for line in (
        "add-character Ada --player Sam",
        "add-character Bram",
        "give Ada Sword --ready",
        "player Sam --real-dice",
    ):
        screen.command(line)
    screen.command("meet Salt thief --fight")

    screen.click("Roll defence", screen.scene)
    screen.answer("5")
    expect(screen.member("Ada")).to_contain_text("Wounded")

    screen.command("pass Bram")
    screen.keys("n")
    screen.answer("hit, 14")
    expect(screen.journal).to_contain_text("Salt thief is Dying")
    assert not screen.serious_axe_findings()

    screen.keys("x")
    screen.keys("r")
    expect(screen.journal).to_contain_text("Ada is now well")
