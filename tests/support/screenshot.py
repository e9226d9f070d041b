"""Retake the README's picture."""

import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.support.browser import LAPTOP, Screen, Site, launch
from tests.support.tables import type_in

PICTURE = Path(__file__).parents[2] / "docs" / "screen.png"
PLAY = ["enter The Toll Barrow", "light Torch", "go 2", "meet 5 goblins --fight", "round"]


def main():
    with tempfile.TemporaryDirectory() as home, sync_playwright() as playwright:
        site = Site(Path(home))
        screen = Screen(launch(playwright).new_page(viewport=LAPTOP), site)
        with screen.begin("bx", seed=3) as campaign:
            campaign.apply("Name it", lambda table: setattr(table.game, "name", "Wethermoor"))
            for seed, line in enumerate(PLAY):
                result = type_in(campaign, line, seed=seed)
                while result.pending:
                    result = campaign.answer(result.pending, "")
        screen.page.reload()
        screen.page.screenshot(path=PICTURE)
        site.stop()


if __name__ == "__main__":
    main()
