import sqlite3
from contextlib import closing
from datetime import timedelta

import pytest
from playwright.sync_api import expect

from tenfoot.campaign import backups


def test_a_referee_backs_up_restores_exports_and_imports_from_the_first_page(screen, tmp_path):
    page = screen.page
    with screen.begin("odd") as campaign:
        campaign.do("note", {"text": "The silver key"})
        page.goto(screen.site.url)
        page.get_by_role("link", name="Backups").click()
        screen.click("Back up now")
        expect(page.locator(".kept li")).to_have_count(2)
        campaign.do("note", {"text": "A mistake"})
        page.on("dialog", lambda asked: asked.accept())
        screen.click("Restore")
        expect(page.locator(".kept li").first).to_contain_text("before restore")
        assert campaign.log()[-1]["text"] == "The silver key"
    page.screenshot(path=tmp_path / "backups.png")
    for label, start in (("Download", b"SQLite"), ("Download the whole campaign", b"PK")):
        with page.expect_download() as coming:
            screen.page.get_by_role("link", name=label, exact=True).first.click()
        coming.value.save_as(file := tmp_path / coming.value.suggested_filename)
        assert file.read_bytes().startswith(start)
    page.goto(screen.site.url)
    page.locator("#import-campaign").set_input_files(file)
    page.wait_for_url("**/c/odd-2")
    expect(screen.journal).to_contain_text("The silver key")


def wipe(folder):
    for file in folder.glob("campaign.sqlite*"):
        file.write_bytes(b"Not a database" * 500)


def garble_a_character(folder):
    with closing(sqlite3.connect(folder / "campaign.sqlite")) as db, db:
        db.execute("UPDATE things SET body = substr(body, 1, 9) WHERE shelf = 'creature'")


@pytest.mark.parametrize("damage", [wipe, garble_a_character])
def test_a_damaged_campaign_leads_to_its_backups_and_is_put_back(screen, damage):
    page = screen.page
    with screen.begin("odd") as campaign:
        address = page.url
        page.goto(screen.site.url)
    damage(campaign.folder)
    page.goto(address)
    expect(page.locator("main")).to_contain_text("is damaged")
    expect(page.locator("main")).not_to_contain_text("tenfoot restore")
    screen.visit("Backups")
    page.on("dialog", lambda asked: asked.accept())
    screen.click("Restore")
    expect(page.locator(".kept li").first).to_contain_text("unusable")
    page.goto(address)
    expect(screen.party).to_be_visible()


def test_the_screen_says_that_an_automatic_backup_failed_until_one_is_made(screen, monkeypatch):
    with screen.begin("odd") as campaign:
        kept, moment = campaign.folder / "backups", backups.now() + timedelta(hours=1)
    kept.rename(kept.with_name("elsewhere"))
    kept.write_bytes(b"")
    monkeypatch.setattr(backups, "now", lambda: moment)
    screen.command("note Onwards")
    expect(screen.scene).to_contain_text("The automatic backup failed")
    kept.unlink()
    screen.visit("Backups")
    screen.click("Back up now")
    expect(screen.page.locator(".kept li")).to_have_count(1)
    screen.visit("odd")
    expect(screen.scene).not_to_contain_text("backup failed")
