"""A plug-in can stand in for a check of a game that is written as data."""

import sys
from fractions import Fraction

import pytest

import tenfoot
from tenfoot import TenfootError
from tests.support.plugins import installed

PROJECT = '[project.entry-points."tenfoot.plugins"]\ngrace = "grace"\nmercy = "mercy"\n'
GRACE = '''
from tenfoot import kit

save = kit.check_named("cairn.save")

@kit.fills(save)
def twice(table, *facts, **named):
    """A failed save is rolled once more."""
    first = kit.original(save)(table, *facts, **named)
    return first if first is kit.outcome(save, "success") else kit.original(save)(table, *facts, **named)
'''
MERCY = 'from tenfoot import kit\n\nkit.rule_named("knave.death")\n'


@pytest.fixture(autouse=True)
def package(tmp_path):
    (source := tmp_path / "package" / "src").mkdir(parents=True)
    for path, text in (("../pyproject.toml", PROJECT), ("grace.py", GRACE), ("mercy.py", MERCY)):
        (source / path).write_text(text, encoding="utf-8")
    with installed(source.parent, tmp_path / "site"):
        yield
    sys.modules.pop("grace", None)


def test_a_check_is_wrapped_in_play_in_its_odds_and_in_the_rulebook(tmp_path):
    with tenfoot.Campaign.create(tmp_path / "game", "cairn") as game:
        game.do("add-character", {"name": "Ada"})
        game.do("house-plugin", {"plugin": "grace"})
        assert game.do("save", {"who": "Ada", "using": "STR"}, dice="20, 1").entries[-1].outcome == "success"
        assert tenfoot.check_odds("cairn.save", {"score": 10}, campaign=game).outcomes["success"] == Fraction(3, 4)
        texts = {rule.name: rule.text for rule in tenfoot.rules("cairn", campaign=game)}
        assert texts["cairn.save"] == "A failed save is rolled once more."


def test_a_rule_that_is_only_data_is_refused_with_the_ways_to_change_it(tmp_path):
    with tenfoot.Campaign.create(tmp_path / "game", "knave") as game, pytest.raises(TenfootError) as refused:
        game.do("house-plugin", {"plugin": "mercy"})
    assert "replace the rule in house-rules.toml, with a record called “Death”" in str(refused.value)
