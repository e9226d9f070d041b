"""Who may act is decided once, by what each action says that it needs."""

import json
import pkgutil

import pytest

from tenfoot import TenfootError, procedures
from tenfoot.engine.acting import Need
from tenfoot.engine.actions import WHO
from tenfoot.engine.answerers import Chance
from tenfoot.engine.creatures import Item, Standing
from tenfoot.engine.parameters import Form
from tenfoot.game.characters import enlist, generate_character
from tenfoot.game.encounters import bring_in, muster
from tenfoot.game.levels import earn_xp
from tenfoot.house import loading
from tests.support.tables import do, join, table_for

EVERYTHING = f"borrow = {json.dumps([module.name for module in pkgutil.iter_modules(procedures.__path__)])}"
FOR_THE_DEAD_TOO = {
    "records": "edit figure rename retire recall effect end-effect stand side reveal assign lend park split order",
    "corrections": "time-left powers",
    "notes": "epitaph keep-npc reveal-figures reveal-condition reveal-item language roll apply-ruling",
    "belongings": "give drop hand ready invent-item stash unstash repay coins magic-item",
}
every_ruleset = pytest.mark.parametrize("name", loading.names())


def party_of(name, house=""):
    table = table_for(name, house)
    table.answerer = Chance(1)
    for called in ("Ada", "Bram"):
        who = generate_character(table)
        who.name = called
        enlist(table, who)
    return table, *table.members()


def with_a_who(book):
    return [a for a in book.actions.values() if any(p.name == WHO and p.form is Form.WHO for p in a.parameters)]


@pytest.mark.parametrize("name", ["bx", "searchers"])
def test_only_bookkeeping_is_open_to_the_dead(name):
    needing_nothing = {a.name for a in with_a_who(loading.rulebook(name, EVERYTHING)) if a.needs is Need.NOTHING}
    assert needing_nothing <= set(" ".join(FOR_THE_DEAD_TOO.values()).split())


@every_ruleset
def test_every_other_action_refuses_the_dead_and_a_deed_refuses_the_parked(name, monkeypatch):
    table, ada, bram = party_of(name, EVERYTHING)
    ada.standing, bram.parked = Standing.DEAD, True
    for action in with_a_who(table.rulebook):
        monkeypatch.setattr(action, "missing", lambda args: [])
        unfit = {Need.ABLE: {"Ada": "dead", "Bram": "parked"}, Need.ALIVE: {"Ada": "dead"}}.get(action.needs, {})
        for who, why in unfit.items():
            with pytest.raises(TenfootError, match=f"{who} is {why}"):
                action.run(table, {WHO: who})


@pytest.mark.parametrize(
    "line", ["pray Ada", "buy Ada Sword", "learn Ada Web", "prepare Ada", "award Ada 9", "hire Ada"]
)
def test_the_dead_do_nothing(line):
    table = table_for("bx")
    join(table, "Ada", class_="Elf", standing=Standing.DEAD)
    with pytest.raises(TenfootError, match="Ada is dead"):
        do(table, line)


@pytest.mark.parametrize("name", ["bx", "searchers"])
def test_the_dead_earn_nothing(name):
    table, ada, _ = party_of(name)
    ada.standing = Standing.DEAD
    earn_xp(table, ada, 100)
    assert not getattr(ada, "xp", 0) + ada.tallies.get("XP", 0)


@every_ruleset
def test_the_parked_do_not_attack(name):
    table, ada, _ = party_of(name)
    bring_in(table, muster(table, "goblin"))
    ada.parked = True
    with pytest.raises(TenfootError, match="Ada is parked"):
        do(table, "attack Ada Goblin")


def test_the_referee_takes_gear_from_the_dead_and_their_player_cannot():
    table, ada, bram = party_of("bx")
    ada.standing, ada.items = Standing.DEAD, [Item(name="Idol", count=2)]
    do(table, "hand Ada Idol Bram")
    assert bram.item("Idol").count == 1
    table.by_player = True
    with pytest.raises(TenfootError, match="Ada is dead"):
        do(table, "hand Ada Idol Bram")


@every_ruleset
def test_back_in_it_is_not_at_zero(name):
    table, ada, _ = party_of(name)
    do(table, "stand Ada dead")
    do(table, "stand Ada active")
    assert ada.able
    assert getattr(ada, "hp", 1) > 0


@pytest.mark.parametrize(("name", "stands"), [("bx", False), ("osrenstein", False), ("odd", True), ("osrplus", True)])
def test_a_fight_on_paper_leaves_someone_at_zero_as_the_ruleset_would(name, stands):
    table, ada, _ = party_of(name)
    table.rulebook.action("paper-fight").run(table, {"foes": "goblin", "figures": {"Ada: HP": "0"}})
    assert (ada.alive, ada.hp, ada.able) == (True, 0, stands)
    do(table, "heal Ada 1")
    assert (ada.hp, ada.able) == (1, True)


@pytest.mark.parametrize("state", ["park Ada", "effect Ada Asleep --disabling"])
@pytest.mark.parametrize(
    ("name", "line"),
    [("bx", "ready Ada Idol"), ("bx", "hand Ada Idol Bram"), ("odd", "drop Ada Idol"), ("osrplus", "check Ada deft")],
)
def test_the_referee_does_for_the_helpless_what_their_player_cannot(name, line, state):
    table, _, _ = party_of(name)
    for each in ("give Ada Idol --count 2", state):
        do(table, each)
    table.by_player = True
    with pytest.raises(TenfootError, match=r"Ada is (parked|out of action)"):
        do(table, line)
    table.by_player, told = False, len(table.journal)
    do(table, line, *[3] * (name == "osrplus"))
    assert len(table.journal) > told


@pytest.mark.parametrize(("name", "dice"), [("osrenstein", [20]), ("knave", [])])
def test_ending_a_swoon_by_hand_leaves_nobody_up_at_zero(name, dice):
    table = table_for(name)
    ada = join(table, "Ada", hp=1)
    do(table, "damage Ada 1", *dice)
    assert (ada.hp, ada.able) == (0, False)
    do(table, "end-effect Ada Unconscious")
    assert (ada.hp, ada.able) == (1, True)
