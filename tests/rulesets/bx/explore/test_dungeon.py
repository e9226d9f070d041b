import pytest

from tenfoot import TenfootError
from tenfoot.engine.answerers import Chance
from tenfoot.engine.creatures import Item
from tenfoot.engine.views import Strip, parts_of
from tenfoot.game.buttons import buttons_in
from tenfoot.game.panels import scene_panels
from tenfoot.rulesets.bx.character.gear import gear_of
from tenfoot.rulesets.bx.character.haul import haul_of
from tenfoot.rulesets.bx.character.watches import on_watch
from tenfoot.rulesets.bx.explore.treasure import TYPES
from tenfoot.rulesets.bx.magic.items import roll_magic
from tenfoot.rulesets.bx.state import DATA
from tenfoot.world.samples import add_dungeon
from tests.support.bx_fights import bx, foes, hero
from tests.support.tables import do, join, said, table_for


def delve(options=None, **figures):
    table = bx(**options or {})
    ada = hero(table, **figures)
    do(table, "enter Pit")
    return table, ada


def test_a_torch_burns_down_on_the_strip_and_offers_the_next():
    """bx.light"""
    table, ada = delve(gear=(Item(name="Torch", count=2),))
    do(table, "light")
    strip = next(part for part in parts_of(scene_panels(table)) if isinstance(part, Strip))
    assert [mark.text for mark in strip.ticks[5].marks] == ["Check", "Rest", "Ada: Torch ends"]
    do(table, "turn --count 9", 6, 6, 6)
    (button,) = buttons_in(table, table.group.prompts[0])
    table.rulebook.action(button.action).run(table, button.args)
    assert (table.group.turns, ada.items, table.group.prompts) == (6, [], [])


def test_a_lantern_needs_oil_and_keeps_what_is_left():
    table, ada = delve(gear=("Lantern", "Oil"))
    do(table, "light Lantern")
    do(table, "turn")
    do(table, "douse Ada")
    do(table, "light Lantern")
    assert ada.effect("Lantern").until - table.now == 23 * 600
    with pytest.raises(TenfootError, match="no lantern and oil"):
        do(table, "light Lantern")


def test_a_monster_wanders_on_a_1_every_second_turn():
    """bx.wandering"""
    table, _ = delve()
    do(table, "turn --count 9", 2, 1, 2, 4)
    assert (table.group.turns, "4 Bandit" in table.group.prompts[0]) == (4, True)


def test_skipping_the_hours_rest_wearies_until_it_is_taken():
    """bx.resting"""
    table, ada = delve()
    do(table, "turn --count 5", 6, 6)
    assert not ada.mods("attack")
    do(table, "turn", 6)
    assert [mod.value for mod in ada.mods("attack") + ada.mods("damage")] == [-1, -1]
    do(table, "rest")
    assert not ada.effects


@pytest.mark.parametrize(("strength", "chance"), [(3, 1), (10, 2), (18, 5)])
def test_forcing_a_door_takes_strength(strength, chance):
    """bx.d6"""
    table, _ = delve(scores={"str": strength})
    assert [do(table, "force", face) for face in (chance, chance + 1)] == ["success", "failure"]


def test_what_players_read_of_a_search_is_the_same_whatever_was_rolled():
    def public(face):
        table, _ = delve(class_="Elf")
        do(table, "listen", face)
        do(table, "search", face)
        return [(entry.text, entry.working) for entry in table.journal if not entry.secret], said(table)

    (lucky, told), (unlucky, untold) = public(2), public(3)
    assert lucky == unlucky
    assert "Ada will find them" in told
    assert "They find nothing" in untold


def test_a_specialist_searches_by_skill_and_then_like_anyone():
    table, _ = delve(class_="Thief")
    do(table, "search traps", 6, 1)
    assert "Ada will find them" in said(table)


def test_a_trap_is_tried_by_each_in_marching_order():
    table, ada = delve()
    bo = hero(table, "Bo")
    do(table, "trap --damage 1d8", 3, 2, 5)
    assert (ada.hp, bo.hp) == (20, 15)


def test_the_rota_says_who_is_on_watch():
    table = bx()
    hero(table), hero(table, "Bo"), hero(table, "Cy")
    do(table, "watches Cy,Ada")
    found = []
    for hours in (1, 12, 5):
        do(table, f'wait "{hours} hours"')
        found.append(str(on_watch(table)))
    assert found == ["None", "Cy", "Ada"]


@pytest.mark.parametrize(("silver", "coins"), [(True, {"sp": 5}), (False, {"gp": 5})])
def test_rolled_treasure_is_worth_a_tenth_under_the_silver_standard(silver, coins):
    """bx.treasure"""
    table, _ = delve({"silver": silver})
    do(table, "treasure S", 2, 3)
    assert haul_of(table).coins == coins


def test_every_treasure_type_rolls():
    table, _ = delve()
    table.answerer = Chance(1)
    for name in list(TYPES(table)) * 3:
        table.rulebook.action("treasure").run(table, {"type": name})
    assert haul_of(table).valuables


def test_magic_is_taken_by_the_first_who_is_up():
    table, ada = delve()
    bram = hero(table, "Bram")
    do(table, "effect Ada Asleep --disabling")
    ada.items, bram.items, table.answerer = [], [], Chance(1)
    for _ in range(20):
        table.rulebook.action("treasure").run(table, {"type": "N"})
    assert bram.items
    assert not ada.items


def test_the_fallen_are_plundered_once():
    table, _ = delve({"silver": False})
    foes(table, "2 goblins")
    do(table, "damage goblins 9")
    do(table, "plunder", 1, 2, 3, 4)
    assert haul_of(table).coins == {"ep": 10}
    with pytest.raises(TenfootError, match="left to plunder"):
        do(table, "plunder")


@pytest.mark.parametrize("kind", ["armour", "sword", "weapon"])
def test_rolled_arms_and_armour_have_figures_and_a_bonus(kind):
    """bx.magic-items"""
    table, _ = delve(level=9)
    table.answerer = Chance(1)
    for item in (item for _ in range(300) for item in roll_magic(table, kind)):
        assert gear_of(table, item).category in ("weapon", "armour", "ammunition"), item
        assert item.bonus, item


def test_a_room_is_stocked():
    """bx.stocking"""
    table, _ = delve()
    do(table, "stock", 6, 2)
    assert [button.args for button in buttons_in(table, table.group.prompts[0])] == [{"type_": "Level 1"}]


def test_an_odd_electrum_piece_keeps_its_tenth():
    table, _ = delve()
    do(table, "treasure R", 3, 4)
    assert haul_of(table).coins == {"sp": 3, "cp": 5}


@pytest.mark.parametrize(("specialist", "face"), [(True, 1), (False, 20)])
def test_a_thief_of_either_kind_who_moves_silently_has_surprise(specialist, face):
    table, _ = delve({"specialist": specialist}, class_="Thief")
    foes(table, "goblin", fight=False)
    do(table, "surprise --sneaking Ada", face, 6, 1, 1)
    assert table.encounter.surprised == ["foes"]


def test_the_screen_offers_a_thief_the_lock_and_names_whoever_the_haul_pins_down():
    table, _ = delve(class_="Thief", gear=())
    do(table, "loot 2000 cp")
    parts = list(parts_of(scene_panels(table)))
    assert next(part for part in parts if getattr(part, "label", "") == "Pick a lock").chance() * 6 == 1
    assert any(getattr(part, "text", "") == "Too laden to move: Ada." for part in parts)


@pytest.mark.parametrize(("switch", "line"), [("channel", "pray Ada"), ("encumbrance", "belt Ada Sword")])
def test_what_belongs_to_a_rule_that_is_off_is_refused(switch, line):
    table, _ = delve({switch: False}, class_="Cleric")
    with pytest.raises(TenfootError, match="switched off"):
        do(table, line)


def test_each_treasure_of_the_sample_is_taken_once():
    table = table_for("bx")
    join(table, "Ada")
    barrow = add_dungeon(table, DATA / "barrow.toml")
    do(table, 'enter "The Toll Barrow"')
    for room in (room for room in barrow.rooms if room.treasure):
        table.group.room = room.number
        do(table, "take-treasure")
        with pytest.raises(TenfootError, match="No treasure is left"):
            do(table, "take-treasure")
    assert str(haul_of(table)) == "50 pp 240 gp 360 sp 600 cp and 2 valuables worth 445 gp"
    assert not any(": loot" in room.secret for room in barrow.rooms)


def test_a_stocked_rooms_treasure_is_offered_until_it_is_taken():
    table = table_for("bx")
    join(table, "Ada")
    table.answerer = Chance(1)
    table.group.prompts = ['Empty, with treasure. {Take it: treasure "P"}']
    table.rulebook.action("treasure").run(table, {"type": "P"})
    assert table.group.prompts == []
