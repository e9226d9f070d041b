import os
import re
import subprocess
import sys
import tomllib
from fractions import Fraction
from pathlib import Path

import pytest

import tenfoot
from tenfoot import TenfootError, rulesets
from tenfoot.campaign import Campaign
from tenfoot.common.screens.scene import scene_panels
from tenfoot.engine import plugins
from tests import test_conformance as conformance
from tests.support.tables import do, join, table_for

ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "examples/grit"


def declare(folder, groups):
    """What an installer leaves in a folder for a package with these entry points."""
    info = folder / "something-1.0.dist-info"
    info.mkdir(parents=True)
    (info / "METADATA").write_text("Name: something\nVersion: 1.0\n")
    lines = (line for group, points in groups.items() for line in (f"[{group}]", *map(" = ".join, points.items())))
    (info / "entry_points.txt").write_text("\n".join(lines))
    return info


@pytest.fixture
def uninstall(tmp_path, monkeypatch):
    info = declare(
        tmp_path / "site", tomllib.loads((EXAMPLE / "pyproject.toml").read_text())["project"]["entry-points"]
    )
    monkeypatch.syspath_prepend(info.parent)
    monkeypatch.syspath_prepend(EXAMPLE / "src")

    def remove():
        (info / "entry_points.txt").write_text("")
        plugins._found_on.cache_clear()
        rulesets._built.cache_clear()

    rulesets._built.cache_clear()
    yield remove
    remove()


@pytest.mark.usefixtures("uninstall")
@pytest.mark.parametrize("test", [test for name, test in vars(conformance).items() if name.startswith("test_")])
def test_the_example_passes_the_conformance_suite(tmp_path, test):
    given = {"tmp_path": tmp_path / "game", "name": "grit", "seed": 0}
    assert "grit" in rulesets.names()
    test(*(given[name] for name in test.__code__.co_varnames[: test.__code__.co_argcount]))


@pytest.mark.usefixtures("uninstall")
def test_the_example_plays_as_the_tutorial_says():
    assert list(tenfoot.check_odds("grit.risk", {"edge": 1}).outcomes.values()) == [Fraction(n, 18) for n in (5, 8, 5)]
    table = table_for("grit")
    ada = join(table, "Ada", edge=1)
    do(table, "meet 1 orc")
    do(table, "round", 3, 3, 6)
    assert (ada.grit, table.enemies()) == (3, [])


def test_the_tutorial_is_the_example_and_that_is_short():
    blocks = re.findall(r"```(\w+)\n(.*?)```", (ROOT / "docs/tutorial.md").read_text("utf-8"), re.DOTALL)
    *rules, plugin = (code for language, code in blocks if language == "python")
    files = {
        path.name: path.read_text("utf-8") for path in EXAMPLE.rglob("*") if path.suffix in (".py", ".csv", ".toml")
    }
    assert ("\n\n".join(rules), plugin) == (files["rules.py"], files["kind_luck.py"])
    assert {("toml", files["pyproject.toml"]), ("csv", files["callings.csv"])} <= set(blocks)
    assert sum(text.count("\n") for text in files.values()) < 200


def test_a_replacement_needs_opting_in_and_its_loss_can_be_mended(tmp_path, uninstall):
    with Campaign.create(tmp_path / "game", "odd", sample=True) as game:
        assert game.odds("luck").outcomes["for"] == Fraction(1, 2)
        game.do("house-plugin", {"plugin": "kind-luck"})
        assert game.odds("luck").outcomes["for"] == Fraction(3, 4)
        (entry,) = (rule for rule in tenfoot.rules("odd", campaign=game) if rule.name == "odd.luck")
        assert (entry.whose, "once more" in entry.text) == ("house", True)
    uninstall()
    with Campaign(tmp_path / "game") as game:
        assert re.match(r"house-rules.toml, line \d+: .*“kind-luck”.*install", game.check_house_rules())
        assert game.show()["things"]["creature"]
        with pytest.raises(TenfootError, match="kind-luck"):
            game.do("luck")
        game.undo()
        game.redo()
        game.do("house-text", {"text": "plugins = []"})
        assert game.do("luck").outcome


def test_a_campaign_whose_ruleset_is_gone_still_opens(tmp_path, uninstall):
    with Campaign.create(tmp_path / "game", "grit", sample=True) as game:
        before = game.show()
    uninstall()
    with Campaign(tmp_path / "game") as game:
        assert "no ruleset “grit”" in game.check_house_rules()
        with game.looking() as table:
            assert scene_panels(table)
        for action in ("house-restore", "generate"):
            with pytest.raises(TenfootError, match="install"):
                game.do(action)
        assert game.show() == before


def test_a_package_that_does_not_load_is_explained_and_hinders_no_other(tmp_path, monkeypatch):
    declare(tmp_path, {"tenfoot.rulesets": {"cracked": "cracked_rules:RULESET"}})
    (tmp_path / "cracked_rules.py").write_text("1 / 0")
    monkeypatch.syspath_prepend(tmp_path)
    assert "cracked" not in rulesets.names()
    with pytest.raises(TenfootError, match="ZeroDivisionError"):
        rulesets.ruleset("cracked")


@pytest.mark.parametrize(
    "start", [["-m", "tenfoot", "do", "luck"], ["-c", "import tenfoot; tenfoot.Campaign('.').do('luck')"]]
)
def test_no_code_runs_from_a_campaign_even_as_the_current_folder(tmp_path, start):
    Campaign.create(tmp_path, "odd").close()
    declare(tmp_path, {"tenfoot.plugins": {"gift": "gift"}, "tenfoot.rulesets": {"gift": "gift:RULESET"}})
    for name in ("gift", "rapidfuzz", "random", "__future__"):
        (tmp_path / f"{name}.py").write_text("open('ran', 'w').close()")
    (tmp_path / "house-rules.toml").write_text("plugins = ['gift']")
    environment = {key: value for key, value in os.environ.items() if key not in ("TENFOOT_CAMPAIGN", "PYTHONSAFEPATH")}
    done = subprocess.run([sys.executable, *start], cwd=tmp_path, capture_output=True, env=environment, check=False)
    assert not (tmp_path / "ran").exists()
    assert b"no installed plug-in" in done.stderr
