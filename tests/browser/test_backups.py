from playwright.sync_api import expect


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
