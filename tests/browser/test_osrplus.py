from playwright.sync_api import expect


def begin(screen):
    screen.begin("osrplus", sample=False)
    screen.command('add-character Ada --figures "Mighty=1, Deft=4, Smart=5, Skills=Stealth"')
    screen.command('add-character Bram --figures "Mighty=4, Deft=2, Smart=4, Skills=Medicine"')
    screen.command("player Referee --real-dice")


def roll(screen, what, faces):
    expect(screen.page.locator(".question")).to_contain_text(what)
    screen.answer(faces)


def test_a_check_is_one_click_and_a_late_skill_is_refused(screen):
    begin(screen)
    screen.click("Deft", screen.scene)
    roll(screen, "Ada: Deft check, TN 7", "2")
    expect(screen.scene).to_contain_text("6, failure")

    screen.page.locator("#line").fill("declare Ada --skill Stealth")
    screen.keys("Enter")
    expect(screen.toast).to_contain_text("declared before the roll")

    screen.click("Explode it", screen.scene)
    roll(screen, "explodes", "3")
    expect(screen.scene).to_contain_text("9, critical success")
    assert not screen.serious_axe_findings()


def test_a_fight_ends_at_deaths_door(screen):
    begin(screen)
    screen.command("meet Drowned ringer")
    screen.keys("f")
    for what, face in (("Ada: initiative", "2"), ("Bram: initiative", "3"), ("ringer: initiative", "6")):
        roll(screen, what, face)

    screen.keys("n")
    for what, face in (("ringer: attack", "6"), ("explodes", "2"), ("Ada: defence", "3")):
        roll(screen, what, face)
    screen.click("no", screen.page.locator(".question"))
    expect(screen.member("Ada")).to_contain_text("Death’s door")
    expect(screen.scene).to_contain_text("TN 9, 2 rounds")
    assert not screen.serious_axe_findings()

    screen.click("Bram stabilises")
    roll(screen, "Bram: Smart check, TN 9", "2")
    expect(screen.journal).to_contain_text("Bram: 8, failure")
    screen.click("Defy death", screen.scene)
    expect(screen.member("Ada")).to_contain_text("Stabilised")
