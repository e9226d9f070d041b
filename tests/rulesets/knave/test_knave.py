"""Each of Knave's rules, by its name."""

import pytest

from tenfoot import TenfootError
from tenfoot.engine.answerers import Chance
from tenfoot.engine.figures import total_of
from tenfoot.game import figures, slots
from tenfoot.game.attack import attack
from tenfoot.game.characters import enlist
from tenfoot.game.generation import starting_gear
from tenfoot.game.money import money
from tenfoot.game.saves import Against, saves
from tenfoot.game.sheets import sheet_of
from tests.support.games import carried, conditions, converted, foe, hero, scores
from tests.support.tables import do, said, scripted, table_for


@pytest.fixture
def table():
    return table_for("knave")


def under(option):
    return table_for("knave", f"[options]\n{option} = true")


def fight(table, **figures):
    """Against an ox with a defense of 11 and a d6."""
    ox = foe(table, **figures)
    do(table, "mode fight", 6)
    return ox


def test_abilities(table):
    """knave.abilities"""
    sections = {it.title: it for it in sheet_of(table, hero(table, "Ada", CON=4)).sections}
    assert [sections[title].figures[2].value for title in ("Abilities", "Defenses")] == ["+4", 14]


@pytest.mark.parametrize(("option", "hp"), [("mean", (4,)), ("sturdy", (4, 5))])
def test_character(option, hp):
    """knave.character"""
    dice = (6, 6, 6, 2, 5, 3, 4, 4, 6, 1, 6, 6, 3, 3, 3, 5, 6, 5, *hp)
    who = scripted(table := under(option), slots.new_character, "", 1, dice=dice)
    enlist(table, who)
    do(table, f'swap "{who.name}" STR INT')
    assert (scores(table, who), who.max_hp, who.level) == ((1, 2, 4, 6, 3, 5), hp[-1], 1)


@pytest.mark.parametrize(
    ("rolls", "armour"),
    [((3, 13), []), ((4, 14), ["Gambeson", "Helmet"]), ((15, 17), ["Brigandine", "Shield"]),
     ((20, 20), ["Chain", "Helmet", "Shield"])],
)  # fmt: skip
def test_starting_gear(table, rolls, armour):
    """knave.starting-gear"""
    scripted(table, starting_gear, who := slots.blank_creature(table), dice=(9, *rolls, 1, 2, 1, 1))
    assert carried(who) == ["Rations", "Bow", *armour, "Rope", "Torch", "Hand saw", "Marked cards"]


def test_starting_gear_has_any_one_weapon(table):
    ada = hero(table, "Ada", "Dagger")
    do(table, "choose-a-weapon Ada Bow")
    assert carried(ada) == ["Bow"]
    with pytest.raises(TenfootError, match="used that up"):
        do(table, "choose-a-weapon Ada Axe")


def test_starting_gear_options():
    scripted(table := under("shopping"), starting_gear, who := slots.blank_creature(table), dice=(1, 2, 3))
    assert (carried(who), money(table, who)) == ([], 120)
    scripted(
        table := under("starting_spell"), starting_gear, who := slots.blank_creature(table), dice=(1, 2, 1, 1, 1, 1)
    )
    assert carried(who)[:4] == ["Rations", "Dagger", "Spellbook: Slick", "Rope"]


def test_slots(table):
    """knave.slots"""
    ada = hero(table, "Ada", "Full plate", "Halberd", CON=1)
    ada.tallies["cp"] = 101
    do(table, "give Ada Rations")
    assert figures.load(table, ada) == figures.capacity(table, ada) == 11
    with pytest.raises(TenfootError, match="no room"):
        do(table, "give Ada Rations")


@pytest.mark.parametrize(
    ("bonus", "face", "outcome"), [(3, 12, "failure"), (3, 13, "success"), (15, 1, "success"), (-5, 20, "failure")]
)
def test_save(table, bonus, face, outcome):
    """knave.save"""
    hero(table, "Ada", DEX=bonus)
    assert do(table, f"knave.save --bonus {bonus}", face) == do(table, "save Ada DEX", face) == outcome


def test_opposed_save(table):
    """knave.opposed-save"""
    hero(table, "Ada", STR=2), hero(table, "Bram", DEX=4)
    assert [do(table, "opposed-save Ada Bram STR DEX", face) for face in (12, 13)] == ["failure", "success"]


def test_advantage(table):
    """knave.advantage"""
    assert do(table, "knave.save 0 advantage", 1, 16) == "success"
    assert do(table, "knave.save 0 disadvantage", 15, 16) == "failure"


def test_saves_against_powers(table):
    """knave.saves-against-powers"""
    ada, seer = hero(table, "Ada", CON=3, INT=2), foe(table, INT=8)
    assert [scripted(table, saves, ada, Against.DEATH, dice=[face]) for face in (12, 13)] == [False, True]
    assert [scripted(table, saves, ada, Against.SPELLS, 0, True, seer, dice=[it]) for it in (16, 17)] == [False, True]


@pytest.mark.parametrize(
    ("dice", "word"),
    [((1, 1), "hostile"), ((1, 2), "unfriendly"), ((2, 3), "unfriendly"), ((3, 3), "unsure"), ((4, 4), "unsure"),
     ((4, 5), "talkative"), ((5, 6), "talkative"), ((6, 6), "helpful")],
)  # fmt: skip
def test_reaction(table, dice, word):
    """knave.reaction"""
    hero(table, "Ada")
    assert do(table, "reaction", *dice) == word


def test_initiative(table):
    """knave.initiative"""
    hero(table, "Ada"), foe(table)
    do(table, "round", 3, 2, 2, 4)
    do(table, "round", 2, 2, 1)
    assert [it.text.split()[0] for it in table.journal if " misses " in it.text] == ["Ox", "Ada", "Ada", "Ox"]


def test_initiative_is_rolled_by_the_first_who_is_up(table):
    hero(table, "Ada"), hero(table, "Bram"), foe(table)
    do(table, "stand Ada fled")
    do(table, "mode fight", 6)
    assert [it.text for it in table.journal if "nitiative" in it.text][-1].startswith("Bram:")


def test_turn(table):
    """knave.turn"""
    ada, _ = hero(table, "Ada"), fight(table)
    do(table, "stunt Ada Ox", 2)
    with pytest.raises(TenfootError, match="has acted"):
        do(table, "attack Ada Ox", 2)
    assert figures.speed(table, ada) == 40


@pytest.mark.parametrize(("gear", "bonus"), [((), 1), (("Gambeson",), 2), (("Full plate", "Helmet", "Shield"), 8)])
def test_armor(table, gear, bonus):
    """knave.armor"""
    assert total_of(figures.armour(table, hero(table, "Ada", *gear))) == bonus


@pytest.mark.parametrize(
    ("weapon", "dice", "outcome"),
    [("Sword", (9,), "miss"), ("Sword", (10, 1), "hit"), ("Bow", (7,), "miss"), ("Bow", (8, 1), "hit")],
)
def test_attack(table, weapon, dice, outcome):
    """knave.attack"""
    hero(table, "Ada", weapon, STR=2, WIS=4), fight(table)
    assert do(table, "attack Ada Ox", *dice) == outcome


def test_attack_allows_no_shooting_in_melee(table):
    hero(table, "Ada", "Bow", "Dagger"), fight(table)
    do(table, "attack Ox Ada", 2)
    with pytest.raises(TenfootError, match="Bow"):
        do(table, "attack Ada Ox Bow")


@pytest.mark.parametrize(
    ("edge", "dice", "outcome"),
    [
        ("even", (12,), "miss"),
        ("even", (11, 1), "hit"),
        ("even", (1, 1, 1), "critical"),
        ("advantage", (19, 2, 1), "hit"),
    ],
)
def test_defense_roll(edge, dice, outcome):
    """knave.defense-roll"""
    hero(table := under("players_defend"), "Ada", "Gambeson"), fight(table, Natural_attack_bonus=3)
    assert do(table, f"attack Ox Ada --edge {edge}", *dice) == outcome


def test_damage(table):
    """knave.damage"""
    hero(table, "Ada", "Sword"), hero(table, "Bram")
    ox = fight(table)
    do(table, "ideal-blow Ada Ox", 19, 8, 7)
    do(table, "attack Bram Ox", 19, 2)
    assert ox.hp == 3


def test_critical(table):
    """knave.critical"""
    ada, _ = hero(table, "Ada", "Sword", "Chain", "Helmet", hp=20, STR=10), fight(table, Natural_attack_bonus=-20)
    do(table, "attack Ox Ada", 20, 6, 6, choices=["Helmet"])
    assert do(table, "attack Ada Ox --modifier 10", 1) == "miss"
    assert (ada.hp, carried(ada), ada.item("Sword").tracks) == (8, ["Sword", "Chain"], (("Quality", 2),))


def test_quality(table):
    """knave.quality"""
    ada = hero(table, "Ada", "Dagger", "Brigandine")
    ada.tallies["cp"] = 60
    do(table, "figure Quality 2 --who Ada --item Brigandine")
    do(table, "mend Ada Brigandine")
    assert (money(table, ada), ada.item("Brigandine").tracks) == (10, (("Quality", 3),))
    do(table, "figure Quality 1 --who Ada --item Dagger")
    fight(table)
    do(table, "attack Ada Ox", 1)
    assert carried(ada) == ["Brigandine"]


@pytest.mark.parametrize(("face", "outcome"), [(12, "failure"), (13, "success")])
def test_stunt(table, face, outcome):
    """knave.stunt"""
    hero(table, "Ada", DEX=3)
    ox = fight(table, STR=5)
    assert (do(table, "stunt Ada Ox DEX STR", face), ox.hp) == (outcome, 20)


def test_combat_advantage(table):
    """knave.combat-advantage"""
    hero(table, "Ada", "Sword"), hero(table, "Bram")
    ox = fight(table)
    assert do(table, "attack-and-stunt Ada Ox", 15, 4, 15) == "success"
    do(table, "attack Bram Ox --edge advantage", 1, 15, 2)
    assert ox.hp == 14


def test_death(table):
    """knave.death"""
    ada, bram = hero(table, "Ada"), hero(table, "Bram")
    do(table, "damage Ada 6")
    do(table, "damage Bram 7")
    assert (conditions(ada), ada.alive, bram.alive) == (["Unconscious"], True, False)
    do(table, "heal Ada 1")
    assert ada.able


def test_healing(table):
    """knave.healing"""
    ada = hero(table, "Ada", "Rations", hp=30, CON=2)
    table.group.scene, ada.hp = "camp", 1
    do(table, "rest")
    do(table, "rest --night", 5)
    do(table, "rest --night")
    assert (ada.hp, [it.modifiers for it in ada.effects]) == (8, [{}])
    table.group.scene = "town"
    do(table, "rest --night")
    assert ada.hp == 30


@pytest.mark.parametrize(
    ("count", "blow", "shaken"),
    [(1, "damage Ox 9", False), (1, "damage Ox 10", True), (3, 'stand "Ox 1" dead', False),
     (2, 'stand "Ox 1" dead', True), (3, 'stand "Ox 2" dead', True)],
)  # fmt: skip
def test_morale(table, count, blow, shaken):
    """knave.morale"""
    hero(table, "Ada"), fight(table, count=count)
    if count == 3:
        do(table, 'effect "Ox 2" Leading')
    do(table, blow)
    do(table, "pass Ada,foes")
    do(table, "round", *((4, 4) if shaken else (6,)))
    assert bool(table.enemies()) != shaken
    assert do(table, "knave.morale 7", 3, 4) == "success"


def test_hireling(table):
    """knave.hireling"""
    ada = hero(table, "Ada", CHA=1)
    ada.tallies["cp"] = 6
    do(table, 'hire Ada "Foot soldier"')
    with pytest.raises(TenfootError, match="only 1"):
        do(table, "hire Ada Scribe")
    do(table, "wait 1 day")
    do(table, "wait 1 day", 3, 4)
    assert (money(table, ada), len(table.members())) == (0, 2)
    do(table, "stand Ada dead", 4, 4)
    assert table.members() == [ada]


def test_spell(table):
    """knave.spell"""
    hero(table, "Ada")
    for spell in ("Sleep", "Web"):
        do(table, f'give Ada "Spellbook: {spell}"')
    do(table, 'cast Ada "Spellbook: Sleep"')
    for spell, why in (("Sleep", "read today"), ("Web", "above Ada’s level")):
        with pytest.raises(TenfootError, match=why):
            do(table, f'cast Ada "Spellbook: {spell}"')
    do(table, "wait 1 day")
    do(table, 'cast Ada "Spellbook: Sleep"')


def test_spell_save(table):
    """knave.spell-save"""
    hero(table, "Ada", "Spellbook", INT=3), foe(table, WIS=5)
    assert [do(table, "spell-save Ada Ox WIS", face) for face in (12, 13)] == ["failure", "success"]


def test_levelless_spell(table):
    """knave.levelless-spell"""
    hero(table, "Ada", Level=3)
    do(table, 'give Ada "Spellbook: Slick"')
    do(table, 'cast Ada "Spellbook: Slick"')
    assert "lasts up to 30 minutes" in said(table)


def test_xp(table):
    """knave.xp"""
    ada = hero(table, "Ada")
    do(table, "xp Ada 799")
    do(table, "reward-a-feat Ada high")
    assert (ada.xp, ada.level) == (999, 1)
    do(table, "xp Ada 1", 1, 1)
    assert ada.level == 2


@pytest.mark.parametrize(("dice", "hp"), [((3, 3), 7), ((1, 1), 7), ((4, 4), 8)])
def test_advancement(table, dice, hp):
    """knave.advancement"""
    ada = hero(table, "Ada", STR=10)
    do(table, "xp Ada 1000", *dice, choices=["CHA", "DEX", "WIS"])
    assert (ada.max_hp, scores(table, ada)) == (hp, (10, 2, 1, 1, 2, 2))


def test_advancement_by_the_dice():
    ada = hero(table := under("random_growth"), "Ada", STR=10, DEX=10, CON=10, INT=10)
    do(table, "xp Ada 1000", 1, 1, 11, 10, 10)
    assert scores(table, ada) == (10, 10, 10, 10, 2, 2)


@pytest.mark.parametrize(
    ("option", "stated", "figures_"),
    [
        ("sturdy", {"hd": "3+2", "ac": 5, "morale": 9}, (12, 14, 3, 3, 9)),
        ("mean", {"hd": "1-1", "ac": 9, "attack_bonus": 4}, (5, 10, 4, 1, 7)),
        ("advanced_ac", {"hd": "1/2", "ac": 10}, (2, 10, 0, 0, 7)),
        ("advanced_ac", {"hd": "2", "aac": 16}, (8, 16, 2, 2, 7)),
    ],
)
def test_conversion(option, stated, figures_):
    """knave.conversion"""
    who = converted(table := under(option), **stated)
    defense = total_of(figures.armour(table, who)) + 10
    assert (who.hp, defense, who.attack_bonus, *set(scores(table, who)), who.morale) == figures_


def test_equipment(table):
    """knave.equipment"""
    ada = hero(table, "Ada")
    ada.tallies["gp"] = 13
    do(table, "buy Ada Chain")
    do(table, "buy Ada Crossbow")
    assert (money(table, ada), figures.load(table, ada)) == (40, 7)


def test_saves_against_powers_a_wight_drains(table):
    ada = hero(table, "Ada", hp=30, Level=3, DEX=2)
    do(table, "meet wight --fight", 6)
    table.answerer = Chance(1)
    while ada.level == 3:
        attack(table, table.named("Wight"), ada)
    assert (ada.level, ada.alive, ada.max_hp < 30) == (2, True, True)
