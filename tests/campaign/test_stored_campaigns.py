"""Campaigns as each released format stored them. A failure here calls for a migration."""

import json
import re
from contextlib import suppress
from itertools import takewhile
from pathlib import Path
from zipfile import ZipFile

import msgspec
import pytest

import tenfoot
from tenfoot import TenfootError
from tenfoot.api.safekeeping import doctor
from tenfoot.campaign import Campaign
from tenfoot.campaign.calls import Call
from tenfoot.campaign.doctor import kinds_of
from tenfoot.campaign.migrations import present_format
from tenfoot.engine.journal import Entry
from tenfoot.game.round import begin_round, end_round
from tenfoot.house import loading
from tenfoot.world.dungeon.key import Dungeon
from tests.support.conformance import RandomReferee
from tests.support.monster_fights import by_chance, uses
from tests.support.tables import type_in


def dropped(stored, read, path=""):
    if isinstance(stored, dict):
        for key in stored:
            yield from dropped(stored[key], read[key], f"{path}.{key}") if key in read else [f"{path}.{key}"]
    elif isinstance(stored, list):
        for pair in zip(stored, read, strict=True):
            yield from dropped(*pair, path)


def documents(campaign):
    with campaign.looking() as table:
        kinds = kinds_of(table) | dict(table.state.types) | {"entries": Entry, "waiting": Call}
    rows = campaign.store.db.execute(
        "SELECT shelf, body FROM things UNION SELECT shelf, before FROM changes UNION SELECT shelf, after FROM changes "
        "UNION SELECT 'entries', body FROM entries UNION SELECT 'waiting', body FROM waiting"
    )
    return [(kinds[shelf], body) for shelf, body in rows if body]


def unpack(fixture, folder):
    with ZipFile(Path(__file__).parents[1] / "fixtures" / fixture) as kept:
        kept.extractall(folder)


def assert_whole(folder):
    """The doctor finds nothing wrong, and no stored field is dropped on reading."""
    assert [each for each in doctor(folder) if not each.ok and each.part != "Backups"] == []
    with Campaign(folder) as campaign:
        for kind, body in documents(campaign):
            read = msgspec.json.encode(msgspec.json.decode(body, type=kind))
            assert not list(dropped(msgspec.json.decode(body), msgspec.json.decode(read), kind.__name__))


FIRST_RULESETS = ("bx", "odd", "osrenstein", "osrplus", "searchers")


@pytest.mark.parametrize(
    ("stored_format", "name"),
    [(it, name) for it in range(1, present_format() + 1) for name in (FIRST_RULESETS if it == 1 else loading.names())],
)
def test_it_opens_whole_plays_and_undoes(tmp_path, stored_format, name):
    unpack(f"format-{stored_format}/{name}.zip", tmp_path)
    assert_whole(tmp_path)
    with Campaign(tmp_path) as campaign:
        campaign.redo()
        state, head, referee = campaign.show(), campaign.store.head, RandomReferee(campaign, 2)
        assert campaign.answer(*campaign.waiting(), "4").entries
        for _ in range(30):
            with suppress(TenfootError):
                referee.play(*referee.plan())
        assert campaign.store.head > head + 3
        while campaign.store.head > head:
            campaign.undo()
        assert campaign.show() == state
        while campaign.next_step(forwards=False):
            campaign.undo()
        assert campaign.show(player=True)["groups"][0]["members"]


def test_the_old_samples_treasures_are_the_new_ones_and_no_button_pays_again(tmp_path):
    def treasures(campaign):
        with campaign, campaign.looking() as table:
            rooms = table.state.get(Dungeon, "The Toll Barrow").rooms
            assert not [room for room in rooms if ": loot" in room.secret]
            return {room.number: room.treasure for room in rooms if room.treasure}

    unpack("format-1/bx.zip", tmp_path / "old")
    new = treasures(Campaign.create(tmp_path / "new", "bx", sample=True))
    assert treasures(Campaign(tmp_path / "old")) == new
    assert len(new) == 5


@pytest.fixture
def afflicted(tmp_path):
    """See fixtures/make_afflicted.py. It is undone and redone, so that what is tested has been through the history."""
    unpack("format-1/afflicted.zip", tmp_path)
    assert_whole(tmp_path)
    with Campaign(tmp_path) as campaign:
        state = campaign.show()
        campaign.undo()
        campaign.redo()
        assert campaign.show() == state
        yield campaign


def test_an_old_troll_regenerates_all_but_its_burns(afflicted):
    with afflicted.looking() as table:
        troll = table.named("Troll")
        assert troll.max_hp - troll.hp == 9
        by_chance(table)
        for _ in range(6):
            begin_round(table, table.encounter)
            end_round(table, table.encounter)
        assert troll.max_hp - troll.hp == 5


def test_an_old_dragon_that_breathed_twice_has_one_breath_left_today(afflicted):
    with afflicted.looking() as table:
        dragon, cleo = table.named("Red Dragon"), table.named("Cleo")
        cleo.hp = cleo.max_hp = 100
        uses(table, dragon, "Breath", 20, 20, target=cleo)
        with pytest.raises(TenfootError, match="3 times a day"):
            uses(table, dragon, "Breath", target=cleo)


def test_one_who_was_turned_to_stone_is_lost(afflicted):
    with afflicted.looking() as table:
        assert [(effect.kind, effect.lost) for effect in table.named("Ada").effects] == [("Petrified", True)]
        assert not table.named("Ada").able


def test_an_old_dance_hinders_as_a_new_one_does_and_not_twice_over(afflicted):
    def attack_rolls():
        for line in "attack Bram Troll --anyway", "attack Troll Bram --anyway":
            yield next(entry.working for entry in type_in(afflicted, line, seed=1).entries if entry.working)
            afflicted.undo()

    old = [*attack_rolls()]
    type_in(afflicted, "end-effect Bram Dancing")
    assert all(dancing != still for dancing, still in zip(old, attack_rolls(), strict=True))
    type_in(afflicted, "effect Bram Dancing")
    assert [*attack_rolls()] == old


@pytest.fixture(params=["bx", "odd", "searchers", "osrenstein", "osrplus"])
def released(request, tmp_path):
    """What the first release said of a campaign that it stored in mid-round: see fixtures/make_mid_round.py."""
    unpack(f"format-1/mid-round/{request.param}.zip", tmp_path)
    return json.loads((tmp_path / "as-released.json").read_text(encoding="utf-8"))


@pytest.fixture
def mid_round(released, tmp_path):
    with tenfoot.Campaign(tmp_path) as campaign:
        yield campaign


def journal(campaign):
    return [[entry["text"], entry["working"], entry["secret"]] for entry in campaign.log(last=1000)]


def vitals(campaign, *names):
    return {sheet.name: {each.label: each.value for each in sheet.vitals} for sheet in campaign.sheets(names)}


def play_on(campaign, result):
    """Bram rolls 3 on every die, until nothing waits."""
    for _ in range(30):
        if result.pending is None:
            return
        asked = result.question
        threes = ",".join("3" for count in re.findall(r"(\d*)d\d", asked.dice) for _ in range(int(count or 1)))
        result = campaign.answer(result.pending, threes or asked.default)
    pytest.fail("The round never ends.")


def foes_attacked(texts, who):
    """Those named in a line that begins with the attacker, before any cleaving on to another."""
    texts = takewhile(lambda text: text != f"{who} cleaves on.", texts)
    own = [text for text in texts if re.match(rf"{who}\b", text) and "defen" not in text]
    return {foe for text in own for foe in re.findall(r"Orc \d", text)}


def test_a_campaign_in_mid_round_opens_whole(released, tmp_path):
    assert_whole(tmp_path)
    with tenfoot.Campaign(tmp_path) as campaign:
        assert journal(campaign)[: len(released["journal"])] == released["journal"]
        (waiting,) = campaign.waiting()
        assert waiting.question.dice == released["asked"]
        campaign.cancel(waiting.pending)
        assert vitals(campaign) == released["vitals"]
        assert vitals(campaign, "Orc 1") == {"Orc 1": released["orc"]}


def test_its_house_rules_are_in_force(released, mid_round):
    house, ruleset = released["house"], mid_round.show()["ruleset"]
    options = {each.name: each.value for rule in tenfoot.rules(ruleset, campaign=mid_round) for each in rule.options}
    assert options[house["option"]] == house["value"]
    assert set(released["actions"]) <= set(mid_round.actions())
    odds = mid_round.odds("nerve", {"who": "Ada"}).outcomes
    assert {outcome: str(chance) for outcome, chance in odds.items()} == released["nerve"]
    mid_round.cancel(mid_round.waiting()[0].pending)
    assert any("crow" in entry.text for entry in mid_round.do("nerve", {"who": "Ada"}, dice="1,1,2").entries)
    mid_round.do("nerve", {"who": "Ada"}, dice="6,6")
    assert "Heirloom" in mid_round.export_characters(["Ada"])
    assert "# Our table's own rules." in (mid_round.folder / "house-rules.toml").read_text(encoding="utf-8")


def test_the_waiting_round_resumes_and_what_it_had_shown_stands(released, mid_round):
    play_on(mid_round, *mid_round.waiting())
    since = [[text, working] for text, working, _ in journal(mid_round)[len(released["journal"]) :]]
    rolled, shown = ([working for _, working in entries if working] for entries in (since, released["shown"]))
    assert rolled[: len(shown)] == shown
    assert len(rolled) > len(shown)
    assert not mid_round.waiting()


@pytest.mark.parametrize("how", ["resumed", "begun again"])
def test_the_round_keeps_its_targets_and_nobody_acts_or_tests_morale_twice(released, mid_round, how):
    (waiting,) = mid_round.waiting()
    if how == "begun again":
        mid_round.cancel(waiting.pending)
        waiting = mid_round.do("round", seed=1)
    play_on(mid_round, waiting)
    since = mid_round.log(last=1000)[len(released["journal"]) :]
    texts = [entry["text"] for entry in since]
    declared = {who: {foe} for who, foe in released["targets"].items()} | {"Dunn": set()}
    assert {who: foes_attacked(texts, who) for who in declared} == declared
    assert [entry["text"] for entry in since if "morale" in entry["rule"]] == []


def test_what_was_undone_is_redone_and_all_of_it_undoes_and_redoes(released, mid_round):
    mid_round.cancel(mid_round.waiting()[0].pending)
    assert [mid_round.redo(), mid_round.redo()] == released["undone"]
    assert "Heirloom" in mid_round.export_characters(["Ada"])
    end, steps = (mid_round.show(), journal(mid_round)), 0
    with suppress(TenfootError):
        while mid_round.undo():
            steps += 1
    assert mid_round.sheets() == []
    assert "nerve" not in mid_round.actions()
    for _ in range(steps):
        mid_round.redo()
    assert (mid_round.show(), journal(mid_round)) == end


@pytest.mark.parametrize("name", ["osrplus", "searchers"])
def test_a_waiting_round_keeps_the_targets_that_it_chose_as_foes_fell(tmp_path, name):
    unpack(f"format-1/waiting/{name}.zip", tmp_path)
    assert_whole(tmp_path)
    with Campaign(tmp_path) as campaign:
        ((pending, call),) = campaign.waiting().items()
        entries = campaign.answer(pending, "3").entries
        shown, played = ([(it.text, it.working) for it in each if it.working] for each in (call.so_far, entries))
        assert played[: len(shown)] == shown
        assert foes_named(entries)[: len(foes_named(call.so_far))] == foes_named(call.so_far)
        assert [entry.text for entry in entries if entry.by_hand] == [call.question.text]


def foes_named(entries):
    return re.findall(r"(?:attacks|hits|hit on|misses) (Orc \d)", " ".join(entry.text for entry in entries))
