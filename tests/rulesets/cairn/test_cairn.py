"""Each of Cairn's rules, by its name."""

import pytest

from tenfoot import TenfootError
from tenfoot.engine.figures import total_of
from tenfoot.game import figures, slots
from tenfoot.game.characters import enlist
from tenfoot.game.generation import starting_gear
from tenfoot.game.money import money
from tenfoot.game.saves import Against, saves
from tenfoot.game.statblock import Attack
from tenfoot.world.overworld import food
from tests.support.games import carried, conditions, converted, foe, hero, scores
from tests.support.tables import do, said, scripted, table_for


@pytest.fixture
def table():
    return table_for("cairn")


def test_character(table):
    dice = (1, 1, 1, 6, 6, 6, 2, 3, 4, 5)
    who = scripted(table, slots.new_character, "", 1, dice=dice)
    enlist(table, who)
    do(table, f'swap "{who.name}" STR DEX')
    with pytest.raises(TenfootError, match="no swap"):
        do(table, f'swap "{who.name}" STR WIL')
    assert (scores(table, who), who.max_own_str, who.max_own_dex, who.max_hp) == ((18, 3, 9), 18, 3, 5)
    assert 12 <= int(who.own_age) <= 50
    assert figures.load(table, who) < 10


@pytest.mark.parametrize(
    ("rolls", "gear"),
    [
        ((3, 13, 5, 1, 6, 1), ["Dagger"]),
        ((4, 14, 6, 1, 13, 1), ["Brigandine", "Helmet", "Sword"]),
        ((15, 17, 15, 1, 18, 1), ["Chainmail", "Shield", "Sling", "Spellbook: Bramble wall"]),
        ((20, 20, 20, 1, 5, 1, 2), ["Plate", "Helmet", "Shield", "Halberd", "Lockpicks"]),
        ((14, 16, 19, 2, 14, 2, 1, 2), ["Brigandine", "Helmet", "Bow", "Staff"]),
    ],
)
def test_starting_gear(table, rolls, gear):
    who = slots.blank_creature(table)
    scripted(table, starting_gear, who, dice=(1, 2, 3, 1, 1, 1, *rolls))
    assert carried(who) == ["Rations", "Torch", "Rope", "Crowbar", "Trinket: tin whistle", *gear]
    assert (money(table, who), who.item("Rations").count) == (600, 3)


def test_starting_gear_as_a_kit():
    table = table_for("cairn", "[options]\nkits = true")
    scripted(table, starting_gear, who := slots.blank_creature(table), dice=(1, 1, 1, 1))
    assert carried(who) == ["Rations", "Torch", "Brigandine", "Sword", "Shield", "Rope"]


@pytest.mark.parametrize(
    ("score", "face", "outcome"), [(12, 12, "success"), (12, 13, "failure"), (0, 1, "success"), (25, 20, "failure")]
)
def test_save(table, score, face, outcome):
    hero(table, "Ada", DEX=score)
    assert do(table, f"cairn.save {score}", face) == do(table, "save Ada DEX", face) == outcome


@pytest.mark.parametrize(
    ("kind", "score"), [("death", 5), ("paralysis", 5), ("breath", 9), ("wands", 9), ("spells", 13)]
)
def test_saves_against_powers(table, kind, score):
    ada = hero(table, "Ada", STR=5, DEX=9, WIL=13)
    assert [scripted(table, saves, ada, Against(kind), dice=[face]) for face in (score, score + 1)] == [True, False]


def test_slots(table):
    ada = hero(table, "Ada", "Plate", "Halberd", "Tent", "Bow", "Rope")
    assert ada.hp == 6
    do(table, "give Ada Pole")
    assert (ada.hp, conditions(ada)) == (0, [])
    do(table, "rest")
    assert ada.hp == 0
    do(table, "drop Ada Pole")
    do(table, "rest")
    assert ada.hp == 6
    with pytest.raises(TenfootError, match="no room"):
        do(table, "give Ada Crossbow")


def test_fatigue(table):
    ada = hero(table, "Ada", "Plate", "Halberd", "Tent", "Bow")
    do(table, "tire Ada")
    assert (figures.load(table, ada), ada.hp) == (9, 6)
    do(table, "tire Ada")
    do(table, "tire Ada", choices=["Tent"])
    assert (ada.tracks["Fatigue"], ada.hp, carried(ada)) == (3, 0, ["Plate", "Halberd", "Bow"])
    do(table, "rest --night")
    assert figures.load(table, ada) == 6


def test_deprived(table):
    ada = hero(table, "Ada")
    table.group.scene, ada.hp, ada.own_str = "camp", 1, 5
    scripted(table, food.eat)
    do(table, "rest")
    do(table, "wait 1 day")
    assert (ada.hp, figures.load(table, ada)) == (1, 0)
    do(table, "wait 2 days")
    assert figures.load(table, ada) == 2
    do(table, "give Ada Rations")
    do(table, "rest --night")
    assert (ada.hp, figures.load(table, ada)) == (6, 0)


@pytest.mark.parametrize(("deprived", "strength"), [(False, 10), (True, 5)])
def test_healing(table, deprived, strength):
    ada = hero(table, "Ada")
    ada.own_str = 5
    do(table, "see-a-healer Ada")
    if deprived:
        do(table, "effect Ada Deprived")
    do(table, "advance 6 days")
    assert ada.own_str == 5
    do(table, "advance 1 day")
    assert ada.own_str == strength


def test_turn(table):
    ada, began = hero(table, "Ada"), table.now
    foe(table)
    do(table, "round", 1, 1, 1)
    assert (table.now - began, figures.speed(table, ada)) == (10, 40)


def test_initiative(table):
    hero(table, "Ada"), hero(table, "Bram"), foe(table)
    do(table, "mode fight", 11, 10)
    for _ in range(2):
        table.journal.clear()
        do(table, "round", 1, 1, 1)
        assert [it.text.split()[0] for it in table.journal if " hits " in it.text] == ["Bram", "Ox", "Ada"]


@pytest.mark.parametrize(
    ("words", "face", "damage"),
    [("d8 1", 8, 7), ("d8 3", 2, 0), ("d8 0 impaired", 4, 4), ("d4 0 enhanced", 12, 12)],
)
def test_attack(table, words, face, damage):
    assert do(table, f"cairn.attack {words}", face) == damage


def test_attack_edges_cancel_and_fists_are_a_d4(table):
    hero(table, "Ada", "Sword"), hero(table, "Bram"), foe(table, Natural_armour=1)
    do(table, "mode fight", 1, 1)
    do(table, "effect Ada Dazzled --modifier -2 --to attack")
    assert do(table, "attack Ada Ox --edge enhanced", 8) == "7"
    with pytest.raises(TenfootError):
        do(table, "attack Bram Ox", 5)


@pytest.mark.parametrize(
    ("accuracy", "words", "die"),
    [
        (2, "", 12),
        (1, "--modifier 1", 12),
        (2, "--edge impaired", 8),
        (-2, "--edge enhanced", 8),
        (2, "--modifier -2", 8),
    ],
)
def test_attack_accuracy_counts_once(accuracy, words, die):
    table = table_for("cairn", f'[rules.Aim]\non = "accuracy"\nadd = {accuracy}')
    hero(table, "Ada", "Sword"), foe(table)
    do(table, "mode fight", 1)
    do(table, f"attack Ada Ox {words}", 3)
    assert f"d{die} (3)" in [it.working for it in table.journal if it.working][-1]


def test_a_power_that_hits_without_a_roll_gives_the_game_no_roll_to_hit(table):
    hero(table, "Ada", "Sword"), foe(table)
    do(table, "powers Ox --add Slime")
    do(table, "mode fight", 1)
    assert do(table, "attack Ada Ox --modifier 2", 12) == "12"


def test_many_dice(table):
    hero(table, "Ada", "Dagger", "Sword"), hero(table, "Bram", "Axe")
    ox = foe(table)
    do(table, "round", 1, 1, 3, 5, 4, 1)
    assert ox.hp == 15
    do(table, "edge Ada enhanced")
    do(table, "round", 2, 7, 1)
    assert ox.hp == 8


def test_blast(table):
    hero(table, "Ada", "Dagger", "Fire oil")
    foe(table, count=3)
    do(table, "mode fight", 1)
    do(table, "blast Ada", 2, 6, 1)
    assert [who.hp for who in table.others()] == [14, 19, 20]


def test_armor(table):
    assert total_of(figures.armour(table, hero(table, "Ada", "Brigandine", "Gambeson"))) == 2
    assert total_of(figures.armour(table, hero(table, "Bram", "Chainmail", "Brigandine"))) == 2
    assert total_of(figures.armour(table, hero(table, "Cid", "Plate", "Shield"))) == 3


@pytest.mark.parametrize(("face", "suffered"), [(8, []), (9, ["Critical damage"])])
def test_damage(table, face, suffered):
    ada = hero(table, "Ada")
    do(table, "damage Ada 8", face)
    assert (ada.hp, ada.own_str, conditions(ada)) == (0, 8, suffered)


def test_critical_damage(table):
    ada, bram, _, ox = hero(table, "Ada"), hero(table, "Bram"), hero(table, "Cid"), foe(table, HP=1)
    for who in ("Ada", "Bram", "Ox"):
        do(table, f"damage {who} 7", 20)
    assert (ox.able, ox.alive) == (False, True)
    do(table, "end-encounter")
    do(table, "aid Cid Ada")
    do(table, "wait 59 minutes")
    assert (ada.able, bram.alive) == (False, True)
    do(table, "rest")
    assert (ada.able, ada.hp, bram.alive) == (True, 6, False)


def test_critical_damage_may_have_a_monsters_effect(table):
    ada = hero(table, "Ada", hp=1)
    do(table, "meet bog hag --fight", 20)
    do(table, 'attack "Bog hag" Ada', 3, 1, 20, 4)
    assert ada.own_str == 4


@pytest.mark.parametrize(("ability", "alive"), [("STR", False), ("DEX", True), ("WIL", True)])
def test_ability_loss(table, ability, alive):
    ada = hero(table, "Ada")
    do(table, f"lose-ability Ada {ability} 9")
    assert ada.able
    do(table, f"lose-ability Ada {ability} 1")
    assert (ada.able, ada.alive) == (False, alive)
    if alive:
        do(table, "see-a-healer Ada")
        do(table, "advance 7 days")
        assert ada.able


def scarred(table, hp, *dice):
    ada = hero(table, "Ada", hp=hp)
    foe(table, Natural_attacks="maul (d20)")
    do(table, "mode fight", 1)
    do(table, "attack Ox Ada", hp, *dice)
    return ada


@pytest.mark.parametrize(
    ("hp", "dice", "figures"),
    [
        (1, (3, 5), (5, 10, 10)),
        (2, (1,), (2, 10, 10)),
        (6, (5, 6, 6, 6), (6, 18, 18)),
        (6, (5, 1, 1, 1), (6, 10, 10)),
        (8, (10, 4), (8, 10, 14)),
        (8, (11,), (8, 10, 10)),
        (9, (4, 4, 4), (9, 10, 12)),
        (10, (10, 6), (10, 10, 16)),
    ],
)
def test_scars_that_tell_at_once(table, hp, dice, figures):
    ada = scarred(table, hp, *dice)
    assert (ada.max_hp, ada.own_wil, ada.max_own_wil) == figures


@pytest.mark.parametrize(
    ("hp", "first", "condition", "then", "figures"),
    [
        (3, (), "Knocked flat", (4,), (7, 10)),
        (4, (6,), "Fracture", (3, 3), (6, 10)),
        (5, (), "Infection", (1, 1), (5, 10)),
        (7, (), "Lamed", (5, 5, 5), (7, 15)),
        (11, (), "Mortal wound", (1, 1), (2, 10)),
    ],
)
def test_scars_that_tell_when_they_heal(table, hp, first, condition, then, figures):
    ada = scarred(table, hp, *first)
    assert (conditions(ada), ada.max_hp) == ([condition], hp)
    do(table, f'end-effect Ada "{condition}"', *then)
    assert (ada.max_hp, ada.max_own_dex) == figures


def test_scars_a_mortal_wound_kills_in_an_hour(table):
    ada = scarred(table, 11)
    do(table, "end-encounter")
    do(table, "wait 1 hour")
    assert not ada.alive


@pytest.mark.parametrize(("hp", "dice", "alive", "most"), [(12, (10,), False, 12), (15, (9, 6, 6, 6), True, 18)])
def test_scars_doom(table, hp, dice, alive, most):
    ada = scarred(table, hp)
    do(table, "damage Ada 1", *dice)
    assert (ada.alive, ada.max_hp) == (alive, most)


def test_scars_come_only_of_an_attack_and_only_to_characters(table):
    ada, _, ox = hero(table, "Ada", hp=3), hero(table, "Bram"), foe(table, HP=3)
    do(table, "damage Ada 3")
    do(table, "attack Bram Ox", 1, 1, 3)
    assert (ada.hp, ox.hp, conditions(ada), conditions(ox)) == (0, 0, [], [])


def test_advancement(table):
    hero(table, "Ada")
    with pytest.raises(TenfootError, match="no levels or XP"):
        do(table, "xp Ada 100")


@pytest.mark.parametrize(("face", "standing"), [(10, "fled"), (11, "active")])
def test_retreat(table, face, standing):
    ada, _ = hero(table, "Ada"), foe(table)
    do(table, "declare Ada flee", 1)
    do(table, "round", face, 1)
    assert ada.standing == standing


def test_detachment(table):
    ada, bram = hero(table, "Ada", "Sword", hp=20), hero(table, "Bram", hp=20)
    do(table, "meet brigand company --fight", 1, 1)
    (company,) = table.others()
    with pytest.raises(TenfootError):
        do(table, 'attack Ada "Brigand company"', 5)
    do(table, 'attack "Brigand company" Ada', 12, 2, 11)
    assert (ada.hp, bram.hp) == (8, 9)
    do(table, 'damage "Brigand company" 9', 20, choices=["Weakened"])
    assert (company.able, conditions(company)) == (True, ["Weakened"])
    do(table, 'damage "Brigand company" 1', 20)
    assert company.standing == "fled"


def test_morale(table):
    hero(table, "Ada", hp=99)
    foe(table, count=6)
    do(table, "mode fight", 1)
    for fallen, test in ((1, [10]), (2, []), (3, [11])):
        do(table, f'stand "Ox {fallen}" dead')
        do(table, "pass Ada,foes")
        do(table, "round", *test)
    assert table.enemies() == []


def test_morale_of_a_lone_foe_and_of_the_led(table):
    hero(table, "Ada")
    ox = foe(table, HP=2)
    do(table, "damage Ox 2")
    do(table, "pass Ada,Ox", 1)
    do(table, "round", 11)
    assert ox.standing == "fled"
    foe(table, "Chief", WIL=5), foe(table, "Seer", WIL=15)
    do(table, "effect Chief Leading")
    assert do(table, "morale", 6) == "failure"
    with pytest.raises(TenfootError, match="Nobody there can lose heart"):
        do(table, "morale Ada")


@pytest.mark.parametrize(
    ("dice", "word"),
    [((1, 1), "hostile"), ((1, 2), "wary"), ((2, 3), "wary"), ((3, 3), "curious"), ((4, 4), "curious"),
     ((4, 5), "kind"), ((5, 6), "kind"), ((6, 6), "helpful")],
)  # fmt: skip
def test_reaction(table, dice, word):
    hero(table, "Ada")
    assert do(table, "reaction", *dice) == word


def test_fate(table):
    assert [do(table, "fate", face) for face in (3, 4)] == ["against", "for"]


def test_spell(table):
    ada = hero(table, "Ada")
    do(table, 'give Ada "Spellbook: Hush"')
    do(table, 'cast Ada "Spellbook: Hush"')
    assert ("No sound leaves" in said(table), figures.load(table, ada)) == (True, 2)
    do(table, 'risky-reading Ada "A ruined book"', 10)
    do(table, 'risky-reading Ada "A ruined book"', 11)
    assert carried(ada) == []


def test_scroll(table):
    ada = hero(table, "Ada")
    do(table, 'give Ada "Scroll: Hush"')
    assert figures.load(table, ada) == 0
    do(table, 'cast Ada "Scroll: Hush"')
    assert (carried(ada), figures.load(table, ada)) == ([], 0)


def test_relic(table):
    ada = hero(table, "Ada")
    do(table, "give Ada Liar’s bell")
    do(table, "cast Ada Liar’s bell")
    with pytest.raises(TenfootError, match="no charges"):
        do(table, "cast Ada Liar’s bell")
    do(table, "recharge Ada Liar’s bell")
    assert (ada.items[0].charges, figures.load(table, ada)) == (1, 1)


def test_hireling(table):
    ada = hero(table, "Ada")
    ada.tallies["gp"] = 3
    do(table, "hire Ada Guide")
    guide = table.members()[1]
    assert (1 <= guide.hp <= 6, min(scores(table, guide)) >= 3, carried(guide)[0]) == (True, True, "Staff")
    do(table, "wait 2 days")
    assert (money(table, ada), "goes unpaid" in said(table)) == (100, True)


def test_equipment(table):
    ada = hero(table, "Ada")
    ada.tallies["gp"] = 125
    for item in ("Cart", "Horse", "Long sword"):
        do(table, f"buy Ada {item}")
    assert (money(table, ada), figures.load(table, ada), figures.capacity(table, ada)) == (0, 4, 18)


def test_monster(table):
    hero(table, "Ada")
    do(table, "meet brigand")
    assert (table.others()[0].hp, scores(table, table.others()[0])) == (4, (10, 12, 10))


@pytest.mark.parametrize(
    ("stated", "hp", "armour", "will"),
    [
        ({"hd": "1/2", "ac": 8, "morale": 4}, 1, 0, 6),
        ({"hd": "1", "ac": 7, "morale": 8, "tags": ("person",)}, 4, 1, 12),
        ({"hd": "6+1", "ac": 5, "morale": 10}, 6, 2, 15),
        ({"hd": "9", "ac": -1}, 9, 3, 10),
        ({"hp": 7, "armor": 1, "scores": {"wil": 3}}, 7, 1, 3),
    ],
)
def test_conversion(table, stated, hp, armour, will):
    who = converted(table, attacks=((Attack(name="bite", damage="1d3"),),), **stated)
    assert (who.hp, who.max_hp, who.armor, who.own_wil) == (hp, hp, armour, will)


def test_conversion_gives_the_armed_at_least_a_d6(table):
    ada = hero(table, "Ada", hp=9)
    do(table, "meet kobold --fight", 1)
    do(table, "attack Kobold Ada", 6)
    assert ada.hp == 3


@pytest.mark.parametrize(("dice", "able"), [((1, 1, 1), True), ((1, 3, 1, 10), True), ((1, 3, 1, 11, 1, 1), False)])
def test_saves_against_powers_a_ghoul_paralyses_unless_armour_stops_it(table, dice, able):
    ada = hero(table, "Ada", "Shield")
    do(table, "meet ghoul --fight", 1)
    do(table, "attack Ghoul Ada", *dice)
    assert ada.able is able


def test_only_what_two_hands_hold_is_ready():
    table = table_for("cairn")
    ada = hero(table, "Ada", "Sword", "Shield", "Halberd")
    with pytest.raises(TenfootError, match="hands are full"):
        do(table, "ready Ada Halberd")
    do(table, "ready Ada Sword --no-ready"), do(table, "ready Ada Shield --no-ready"), do(table, "ready Ada Halberd")
    assert [it.name for it in ada.items if it.ready] == ["Halberd"]


def test_healing_magic_ends_a_mortal_wound():
    table = table_for("cairn")
    ada = hero(table, "Ada")
    do(table, 'effect Ada "Mortal wound"')
    do(table, "heal Ada 1")
    assert conditions(ada) == ["Mortal wound"]
    hero(table, "Bram", "Spellbook").spells = ["Cure Light Wounds"]
    do(table, 'cast Bram "Cure Light Wounds" Ada', 3, 2, 2)
    assert (conditions(ada), ada.max_hp) == ([], 4)
