from playwright.sync_api import expect

PARTY = "Name;Player;Class;Level;HP;Gear\nAda;Sam;fighter;3;5/17;Sword, 3 torches\nBram;Kim;fighter;1;6;Rope\n"
KEY = """1. Guard room
> Straw and old bones.
SECRET: the bones are the miller's. The roof falls for 2d6.
Monsters: 2 Mudlings (AC 7, HD 2, hp 9, Att 1 x claw (1d4), ML 8)
Treasure: 120 gp, a bone ring (secretly cursed)
Exits: 2

2. Shrine
> An idol grins.
"""


def test_a_party_moves_in_raids_a_dungeon_and_finds_it_as_it_was_left(screen, tmp_path):
    screen.begin("bx", sample=False)
    screen.visit("Move a whole party in")
    (tmp_path / "party.csv").write_text(PARTY, encoding="utf-16")
    screen.page.wait_for_function("() => document.querySelector('#bring-party').onchange")
    screen.page.locator("#bring-party").set_input_files(tmp_path / "party.csv")
    expect(screen.member("Ada")).to_contain_text("5/17")
    screen.click("Name the months")
    screen.fill(months="Thaw 30 spring\nBloom 30", today_="3 Thaw 412")
    expect(screen.party).to_contain_text("3 Thaw 412")

    screen.visit("Dungeons")
    screen.click("Paste a room key")
    screen.fill(dungeon="The Mine", key=KEY)
    screen.click("Start a session")
    screen.fill()
    screen.click("Enter")
    screen.visit("Play")
    expect(screen.scene.get_by_role("button", name="Roll 2d6")).to_be_visible()
    screen.click("Meet 2 Mudlings")
    for line in ("damage Mudling 1 30", "damage Mudling 2 4", "note The miller is a secret ghoul --secret"):
        screen.command(line)
    screen.click("End the encounter")
    screen.click("Take the treasure")
    screen.click("Leave a mark")
    screen.fill(text="Door spiked shut")
    screen.command("leave")

    screen.click("Longer")
    screen.fill(time="30 days")
    expect(screen.party).to_contain_text("3 Bloom 412")
    expect(screen.member("Ada")).to_contain_text("17/17")
    screen.click("Enter The Mine")
    for remembered in ("Mudling 2 (HP 5/9", "Dead here: Mudling (3 Thaw 412)", "Taken: 120 gp", "Door spiked shut"):
        expect(screen.scene).to_contain_text(remembered)
    expect(screen.scene.get_by_role("button", name="Take the treasure")).to_have_count(0)
    expect(screen.scene.get_by_role("button", name="Meet 2 Mudlings")).to_have_count(0)

    screen.click("End session")
    screen.visit("Session 1")
    screen.scene.locator("textarea").fill(screen.scene.locator("textarea").input_value() + "\n\nSee you *Friday*.")
    screen.click("Save", screen.scene)
    with screen.page.expect_download() as sent:
        screen.page.get_by_role("link", name="Download the file to send").click()
    recap = sent.value.path().read_text(encoding="utf-8")
    for told in ("Straw and old bones.", "Slain: Mudling", "120 gp", "bone ring", "<em>Friday</em>", "17/17"):
        assert told in recap
    assert not [word for word in ("secret", "miller", "cursed", "idol", "5/9", "2d6") if word in recap.lower()]


def test_the_forms_for_paper_notes_and_corrections(screen, tmp_path):
    screen.begin("odd", sample=False)
    screen.visit("Move a whole party in")
    for cell, text in {"1.Name": "Ada", "1.HP": "5/6"}.items():
        screen.scene.locator(f'[name="cells.{cell}"]').fill(text)
    screen.click("Move them in")

    screen.visit("Notes")
    (tmp_path / "vault" / "People").mkdir(parents=True)
    (tmp_path / "vault" / "People" / "Meg.md").write_text("Owes [[Crane]] a <b>favour</b>.", encoding="utf-8")
    screen.page.wait_for_function("() => document.querySelector('#bring-notes').onchange")
    screen.page.locator("#bring-notes").set_input_files(tmp_path / "vault")
    screen.visit("Meg")
    expect(screen.scene).to_contain_text("Owes Crane a <b>favour</b>.")
    assert not screen.serious_axe_findings()

    screen.page.goto(f"{screen.site.url}/c/odd/paper-fight")
    screen.scene.get_by_label("Foes").fill("2 goblins")
    screen.scene.get_by_label("Ada: HP").fill("2")
    screen.click("Record the fight")
    expect(screen.member("Ada")).to_contain_text("2/6")

    screen.visit("Journal")
    screen.click("Strike", screen.scene.locator(".entry", has_text="HP 5 → 2"))
    screen.click("yes", screen.page.locator(".question"))
    expect(screen.member("Ada")).to_contain_text("5/6")
