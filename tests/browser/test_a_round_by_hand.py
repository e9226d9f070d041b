"""A Basic/Expert round, stepped through with real dice."""

from playwright.sync_api import expect

from tests.support.tables import type_in

STAGE = (
    'add-character Ada --figures "Class=Fighter,HP=8,Max HP=8"',
    'add-character Bram --figures "Class=Magic-user,HP=4,Max HP=4,Prepared spells=Sleep"',
    "give Ada Sword --ready",
    "give Ada Shield --ready",
    "enter Barrow",
    "player referee --real-dice",
)


def test_a_round_with_a_splintered_shield_and_a_ruined_spell(screen):
    campaign, page = screen.begin("bx", sample=False), screen.page
    for line in STAGE:
        type_in(campaign, line)
    page.reload()
    screen.keys("e")
    screen.fill(foes="2 orcs", fight=True)
    screen.command('edit "Orc 1" HP 5')

    page.get_by_label("What Bram does").select_option("cast")
    expect(screen.journal).to_contain_text("Bram declares Sleep")
    screen.keys("n")
    screen.answer("2")
    screen.answer("5")
    expect(screen.scene).to_contain_text("Next: Orc 1")

    screen.keys("n")
    screen.answer("18")
    screen.answer("6")
    screen.click("Yes")
    expect(screen.journal).to_contain_text("Ada’s shield is splintered")
    assert not screen.serious_axe_findings()

    screen.keys("n")
    screen.answer("hit, 1")
    expect(screen.scene).to_contain_text("Spell ruined")

    screen.keys("w")
    screen.answer("20")
    expect(screen.journal).to_contain_text("Orc 1 dies")
    expect(screen.scene).to_contain_text("Round 2")
    expect(screen.scene).to_contain_text("Morale is due")
