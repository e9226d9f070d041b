"""A ruleset that writes no rule has weapons, armour, a shop, light, reactions and a sheet."""

from functools import partial
from typing import Annotated

import pytest
from msgspec import Meta

from tenfoot import TenfootError, kit
from tenfoot.engine.answerers import Script
from tenfoot.engine.creatures import Creature, Mortal
from tenfoot.engine.figures import total_of
from tenfoot.engine.rulebook import Rulebook, Ruleset
from tenfoot.engine.table import Table
from tenfoot.game import figures, shop
from tenfoot.game.attack import weapon_names
from tenfoot.game.light import go_out, has_light
from tenfoot.game.money import money
from tenfoot.game.panels import scene_panels
from tenfoot.game.reaction import roll_reaction
from tenfoot.game.sheets import sheet_of
from tenfoot.house import loading
from tenfoot.house.loading import _SHARED, read_house_rules
from tests.support.tables import do, join, replace_rule, said, table_for


class Someone(Mortal, kw_only=True):
    max_hp: int = 4


def small(house="", creature=Someone):
    ruleset = Ruleset(name="small", title="Small", summary="", credit="", modules=(), creature=creature)
    return Table(Rulebook(ruleset, read_house_rules(house), _SHARED), Script())


@pytest.fixture
def table():
    return small()


@pytest.fixture
def ada(table):
    return join(table, "Ada", tallies={"gp": 100})


def test_a_bought_sword_is_taken_up_and_deals_its_damage(table, ada):
    do(table, "buy Ada Sword")
    do(table, "buy Ada Halberd")
    do(table, "invent-foe Ox --figures HP=20")
    do(table, "round", 8, 1)
    assert (table.named("Ox").hp, ada.hp, money(table, ada)) == (12, 3, 8300)
    assert weapon_names(table, ada) == ["Sword", "Halberd", "Unarmed"]
    do(table, "attack Ada Ox Halberd", 10)
    assert table.named("Ox").hp == 2


def test_better_armour_replaces_worse_and_a_shield_adds_to_it(table, ada):
    for item in ("Leather", "Chain", "Leather", "Shield"):
        do(table, f"buy Ada {item}")
    assert [item.name for item in ada.items if item.ready] == ["Chain mail", "Shield"]
    assert total_of(figures.armour(table, ada)) == 5


def test_part_of_a_pack_costs_its_share_and_gear_sells_for_half(table, ada):
    do(table, "buy Ada Torch")
    do(table, "buy Ada Torch --count 1")
    assert (ada.item("Torch").count, figures.load(table, ada), money(table, ada)) == (7, 2, 9883)
    do(table, "sell Ada Torch --count 6")
    assert money(table, ada) == 9933


def test_a_purchase_is_refused_to_the_poor_and_the_dead(table, ada):
    with pytest.raises(TenfootError, match="costs 120 gp"):
        do(table, "buy Ada Plate --count 2")
    do(table, "damage Ada 4")
    with pytest.raises(TenfootError, match="is dead"):
        do(table, "buy Ada Rope")


def test_a_game_may_have_a_list_of_its_own_in_data():
    table = small('[data.gear]\n"*" = false\nAxe = { price = "10 cp", damage = "d8", slots = 2, charges = 3 }')
    ada = join(table, "Ada", tallies={"gp": 1})
    do(table, "buy Ada Axe")
    assert (shop.for_sale(table), ada.items[0].charges, money(table, ada)) == ({"Axe": 1}, 3, 90)


@pytest.mark.parametrize(("figure", "error"), [('price = "cheap"', "sum of money"), ('damage = "big"', "must be dice")])
def test_a_mistake_in_the_list_is_found_on_loading(figure, error):
    with pytest.raises(TenfootError, match=error):
        small(f"[data.gear.Axe]\n{figure}")


def test_where_the_list_has_no_prices_the_referee_names_one():
    table = table_for("odd")
    ada = join(table, "Ada", tallies={"gp": 10})
    with pytest.raises(TenfootError, match="no list price"):
        do(table, "buy Ada Musket")
    do(table, "buy Ada Musket --price '8 gp'")
    assert (ada.item("Musket").ready, money(table, ada)) == (True, 200)


@pytest.mark.parametrize("ruleset", ["bx", "odd"])
def test_buying_passes_through_its_step(ruleset):
    table, bought = table_for(ruleset), []
    join(table, "Ada")
    replace_rule(table, shop.buy, lambda _, who, *facts: bought.append(facts))
    do(table, "buy Ada Dagger --count 2 --price '3 sp'")
    assert bought == [("Dagger", 2, 30)]


@pytest.mark.parametrize(("dice", "word"), [((1, 1), "attacks"), ((2, 3), "unfriendly"), ((6, 6), "helpful")])
def test_a_reaction_is_rolled_and_noted(table, ada, dice, word):
    do(table, "invent-foe Ox")
    assert do(table, "reaction", *dice) == table.encounter.facts["Reaction"] == word


@pytest.mark.parametrize("ruleset", ["bx", "odd", "searchers", "osrplus", "osrenstein"])
def test_a_reaction_passes_through_its_step(ruleset):
    table = table_for(ruleset)
    join(table, "Ada")
    replace_rule(table, roll_reaction, lambda _: "curious")
    assert do(table, "reaction") == "curious"


def test_a_torch_keeps_its_turns_when_doused_and_then_burns_down(table, ada):
    do(table, "buy Ada Torch")
    table.group.scene = "dungeon"
    do(table, "light")
    assert "Ada: torch, " in str(scene_panels(table))
    do(table, "wait 2 turns")
    do(table, "douse Ada")
    do(table, "light")
    do(table, "wait 3 turns")
    assert (has_light(table), ada.item("Torch").count) == (True, 5)
    do(table, "wait 1 turn")
    assert not has_light(table)
    assert "A torch has gone out." in said(table)


def test_a_rule_can_put_a_light_out(table, ada):
    do(table, "buy Ada Torch")
    do(table, "light")
    go_out(table, ada, "Torch")
    assert not has_light(table)


@pytest.mark.parametrize("ruleset", ["", "bx", "odd"])
def test_a_dead_bearers_lantern_burns_on_the_floor_and_is_taken_up_after_the_fight(ruleset):
    table = table_for(ruleset) if ruleset else small()
    ada, bram = join(table, "Ada"), join(table, "Bram")
    for line in ("give Ada Lantern", "give Ada Oil", "light Lantern", "invent-foe Ox", "mode fight", "damage Ada 99"):
        do(table, line)
    assert "Ada’s lantern falls, and goes on burning." in said(table)
    assert has_light(table)
    do(table, "end-encounter")
    assert bram.effect("Lantern")
    assert ([item.name for item in bram.items], ada.items, table.group.effects) == (["Lantern"], [], [])


@pytest.mark.parametrize("ruleset", loading.names())
def test_a_light_outlasts_a_bearer_who_dies_outright(ruleset):
    table = table_for(ruleset)
    join(table, "Ada")
    bram = join(table, "Bram")
    for line in ("give Ada Torch", "light Torch --who Ada", "stand Ada dead"):
        do(table, line)
    assert "Ada’s torch falls, and goes on burning." in said(table)
    assert bram.effect("Torch")


def test_the_sheet_is_drawn_from_the_figures(table, ada):
    do(table, "buy Ada Chain")
    do(table, "buy Ada Sword")
    replace_rule(table, figures.capacity, lambda _: 2)
    sheet = sheet_of(table, ada)
    shown = [*sheet.vitals, *(figure for section in sheet.sections for figure in section.figures)]
    assert {f.label: f.value for f in shown} == {"HP": 4, "Armour": 4, "Damage": "1d8", "Load": 3, "Money": "50 gp"}
    assert sheet.warnings == ["They have more than they can carry."]


class Rogue(Creature, kw_only=True):
    edge: int = 1
    grit: int = 3
    max_grit: int = 4


class TitledRogue(Rogue, kw_only=True):
    max_grit: Annotated[int, Meta(title="Max Grit")] = 4


@pytest.mark.parametrize("creature", [Rogue, TitledRogue])
def test_a_sheet_with_no_hit_points_shows_whatever_has_a_most(creature):
    table = small(creature=creature)
    vitals = sheet_of(table, join(table, "Ada")).vitals
    assert vitals[:-1] == [kit.Figure("Grit", 3, 4)]


@pytest.mark.parametrize("creature", [Rogue, TitledRogue])
@pytest.mark.parametrize(("typed", "most"), [("Grit=9", 9), ("Grit=9,max_grit=12", 12)])
def test_a_figure_typed_in_alone_is_at_its_most(creature, typed, most):
    table = small(creature=creature)
    do(table, f"invent-foe Ox --figures {typed}")
    assert (table.named("Ox").grit, table.named("Ox").max_grit) == (9, most)


def test_a_light_falls_when_a_ruleset_kills_in_its_own_way():
    table = small(creature=Rogue)
    join(table, "Ada"), join(table, "Bram")
    replace_rule(table, kit.slots.hurt, lambda table, who: setattr(who, "standing", kit.Standing.DEAD))
    for line in ("give Ada Torch", "light Torch --who Ada", "damage Ada 9"):
        do(table, line)
    assert "Bram takes up the torch." in said(table)


def test_the_parked_still_hold_their_light(table, ada):
    for line in ("give Ada Torch", "light Torch --who Ada", "park Ada"):
        do(table, line)
    assert has_light(table)


def test_a_round_of_its_own_gives_turns_back_and_is_not_for_a_phone_to_cut_into(table, ada):
    table.rulebook.add(kit.fills(kit.slots.play_round)(lambda table: table.say("They glare.")))
    do(table, "invent-foe Ox --figures HP=20")
    for line, dice in (("attack Ada Ox", [1]), ("round", []), ("attack Ada Ox", [1]), ("round", [])):
        do(table, line, *dice)
    assert table.named("Ox").hp == 18
    table.by_player = True
    with pytest.raises(TenfootError, match="the referee plays the whole round"):
        do(table, "attack Ada Ox")


def test_wrapping_the_round_leaves_the_turns_on_the_screen(table, ada):
    do(table, "invent-foe Ox")
    do(table, "mode fight")
    before = [panel.title for panel in scene_panels(table)]
    replace_rule(table, kit.slots.play_round, partial(kit.original(kit.slots.play_round)))
    assert [panel.title for panel in scene_panels(table)] == before
