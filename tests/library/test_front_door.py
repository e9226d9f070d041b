import re
from importlib import import_module
from pathlib import Path

import pytest

import tenfoot


def test_every_name_offered_can_be_loaded():
    assert all(callable(getattr(tenfoot, name)) for name in tenfoot.__all__)
    assert set(tenfoot.__all__) <= set(dir(tenfoot))
    with pytest.raises(AttributeError):
        _ = tenfoot.nothing


def test_a_type_checker_is_shown_the_names_that_are_offered():
    source = Path(tenfoot.__file__).read_text(encoding="utf-8")
    for module, name in (shown := re.findall(r"from (\S+) import (\w+) as \2", source)):
        assert getattr(tenfoot, name) is getattr(import_module(module), name)
    assert {name for _, name in shown} == set(tenfoot.__all__) - {"roll", "odds"}


def test_a_campaign_that_lends_its_house_rules_is_not_changed(tmp_path):
    with tenfoot.Campaign.create(tmp_path, "odd") as campaign:
        before = campaign.show(), campaign.log()
        tenfoot.characters("odd", count=2, campaign=campaign)
        tenfoot.check("odd.luck", campaign=campaign)
        assert (campaign.show(), campaign.log()) == before
