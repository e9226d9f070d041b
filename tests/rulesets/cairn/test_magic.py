"""Spellbooks, scrolls and relics."""

import pytest

from tenfoot import TenfootError
from tenfoot.game import figures
from tests.support.games import carried, hero
from tests.support.tables import do, said


def test_spell(table):
    """cairn.spell"""
    ada = hero(table, "Ada")
    do(table, 'give Ada "Spellbook: Hush"')
    do(table, 'cast Ada "Spellbook: Hush"')
    assert ("No sound leaves" in said(table), figures.load(table, ada)) == (True, 2)
    do(table, 'risky-reading Ada "A ruined book"', 10)
    do(table, 'risky-reading Ada "A ruined book"', 11)
    assert carried(ada) == []


def test_scroll(table):
    """cairn.scroll"""
    ada = hero(table, "Ada")
    do(table, 'give Ada "Scroll: Hush"')
    assert figures.load(table, ada) == 0
    do(table, 'cast Ada "Scroll: Hush"')
    assert (carried(ada), figures.load(table, ada)) == ([], 0)


def test_relic(table):
    """cairn.relic"""
    ada = hero(table, "Ada")
    do(table, "give Ada Liar’s bell")
    do(table, "cast Ada Liar’s bell")
    with pytest.raises(TenfootError, match="no charges"):
        do(table, "cast Ada Liar’s bell")
    do(table, "recharge Ada Liar’s bell")
    assert (ada.items[0].charges, figures.load(table, ada)) == (1, 1)
