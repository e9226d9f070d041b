import gc
import weakref

from tenfoot.game.encounters import bring_in, muster
from tenfoot.lab.fights import fight_out, stage
from tenfoot.lab.setting import Setting


def test_a_table_at_which_spells_were_cast_is_freed_as_soon_as_its_fight_is_over():
    fight, casts = stage(Setting.of("bx"), 1, "magic-user 5, cleric 5", "6 goblins", fresh=False), 0
    gc.disable()
    try:
        for run in range(5):
            table, party = fight.company.seated(str(run), fight.tactics)
            bring_in(table, muster(table, fight.foes))
            fight_out(table, party, fight.tactics)
            casts, held = casts + sum(len(who.spent) for who in party), weakref.ref(table)
            del table
            assert held() is None
    finally:
        gc.enable()
    assert casts
