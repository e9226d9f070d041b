"""The manual's examples run, and its links lead somewhere."""

import re

import pytest

from tenfoot.cli import COMMANDS
from tenfoot.cli.parser import flags_of
from tests.support.manual import PAGES, ROOT, broken_links, follow, spans

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


@pytest.fixture(autouse=True)
def _plain_terminal(monkeypatch):
    for name in ("TENFOOT_CAMPAIGN", "FORCE_COLOR", "TTY_COMPATIBLE"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("COLUMNS", "100")


@each_page
def test_every_block_runs_or_says_that_it_does_not(page, tmp_path):
    follow(page, tmp_path)


@each_page
def test_links_lead_somewhere(page):
    assert broken_links(page) == []


@each_page
def test_commands_named_in_the_text_exist_with_their_flags(page):
    for span in spans(page):
        if span.type == "code_inline" and re.match("tenfoot [a-z]", span.content):
            name = next((name for name in COMMANDS if f"{span.content} ".startswith(f"tenfoot {name} ")), None)
            assert name, span.content
            if name not in ("do", "check"):  # Their flags are the action's.
                assert set(re.findall(r"--[a-z-]+", span.content)) <= set(flags_of(name)), span.content


def test_the_readme_leads_to_every_page():
    linked = {ROOT / span.attrs["href"] for span in spans(PAGES[0]) if span.type == "link_open"}
    assert set(PAGES[1:]) - linked == set()


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("```sh\nls\n```", "Nothing runs a block"),
        ("    tenfoot roll 1d6", "Nothing runs a block"),
        ("```console\n$ ls\n```", "Nothing runs “ls”"),
        ("```console\ntenfoot roll 1d6\n```", "starts with"),
        ("```console\n$ tenfoot roll 1d\n```", "tenfoot roll 1d"),
        ("```console\n$ tenfoot roll 1d6 --dice 2\n… = 3\n```", "= 2"),
        ("```pycon\n>>> 1 + 1\n3\n```", "Expected"),
        ("```pycon\n>>> from tenfoot.engine import table\n```", "Not public"),
        ("```python from=run.py\nnothing = 'of the kind'\n```", "not in run.py"),
        ("```console\n$ tenfoot new . --rules odd\n```\n```toml\nborow = []\n```", "borow"),
    ],
)
def test_a_faulty_example_is_caught(tmp_path, text, complaint):
    (page := tmp_path / "page.md").write_text(text, encoding="utf-8")
    (tmp_path / "empty").mkdir()
    with pytest.raises(AssertionError, match=complaint):
        follow(page, tmp_path / "empty")


def test_a_broken_link_or_anchor_is_caught(tmp_path):
    text = "# It’s `here`\n[a](#its-here) [b](page.md#gone) ![c](gone.png) [d](page.md) [e](https://example.org/#x)"
    (page := tmp_path / "page.md").write_text(text, encoding="utf-8")
    assert broken_links(page) == ["page.md#gone", "gone.png"]
