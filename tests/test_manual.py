"""The manual's examples run, and its links lead somewhere."""

import re
import shlex
from pathlib import Path

import pytest

from tenfoot.campaign import Campaign
from tenfoot.cli import main
from tests.support.tables import type_in

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def lines_in(page, fence):
    return "".join(re.findall(rf"```{fence}\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)).splitlines()


def test_the_commands_in_the_readme_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    commands = [shlex.split(line.removeprefix("$ tenfoot")) for line in lines_in(PAGES[0], "console")]
    assert [main(words) for words in commands] == [0] * 8


def test_the_first_game_can_be_played(tmp_path):
    with Campaign.create(tmp_path, "odd", sample=True, seed=1) as campaign:
        for line in lines_in(ROOT / "docs" / "first-game.md", "tenfoot"):
            result = type_in(campaign, line, seed=1)
            while result.pending:
                result = campaign.answer(result.pending, "")
        assert campaign.log()[-1]["text"] == "The goblins know the way to the lair"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\(([^):#]+)(?:#[^)]*)?\)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
