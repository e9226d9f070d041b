"""Players at the table, and their phones in a browser."""

import re

from playwright.sync_api import expect

from tests.support.browser import PHONE, Screen


def seat_players(campaign, *players):
    """Give the first characters to these players, and return the characters' names."""
    with campaign.looking() as table:
        names = [who.name for who in table.characters()][: len(players)]
    for name, player in zip(names, players, strict=True):
        campaign.do("assign", {"who": name, "player": player})
    return names


class Phone(Screen):
    """A browser of its own, with no cookie but the one that its link gives it."""

    def __init__(self, chromium, site, address):
        self.context = chromium.new_context(viewport=PHONE, has_touch=True, is_mobile=True)
        super().__init__(self.context.new_page(), site)
        self.question, self.journal = self.page.locator(".question"), self.page.locator("#tab-journal")
        self.page.goto(address)

    def tab(self, name):
        self.click(name, self.page.locator("#tabs"))

    def type_faces(self, keys):
        """Into the first die, which has the focus already."""
        expect(self.question.locator("[data-sides]").first).to_be_focused()
        self.page.keyboard.type(keys)
        self.keys("Enter")

    def send(self, path, body):
        """What a script of the player's own could send."""
        root = re.sub(r".*(?=/phone/)", "", self.page.url)
        return self.context.request.post(f"{self.site.url}{root}/-/{path}", data=body)
