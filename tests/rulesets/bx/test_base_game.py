from contextlib import suppress

from tenfoot import TenfootError, rulesets
from tenfoot.campaign import Campaign
from tests.support.conformance import RandomReferee


def test_random_play_with_every_house_rule_off_makes_none_of_their_rolls(tmp_path):
    book = rulesets.rulebook("bx")
    switches = [
        name for name, option in book.options.items() if option.default is True and option.rule.startswith("bx.")
    ]
    with Campaign.create(tmp_path, "bx", sample=True, seed=1) as campaign:
        (tmp_path / "house-rules.toml").write_text(
            "".join(f"options.{n} = false\n" for n in switches), encoding="utf-8"
        )
        assert campaign.check_house_rules() == ""
        campaign.do("night")
        referee = RandomReferee(campaign, 1)
        for _ in range(100):
            with suppress(TenfootError):
                referee.play(*referee.plan())
        rolled = {entry["rule"] for entry in campaign.log() if entry["kind"] == "roll"}
    assert rolled
    assert not rolled & {"bx.sleep", "bx.fresh", "bx.skill", "bx.specialist", "bx.dismemberment", "bx.first-blood"}
