"""Monsters, and the base game's lists."""

from tenfoot.game import basegame
from tenfoot.game.armour_class import TYPED_AC, ac_ascends, ascending_text, written_ac
from tenfoot.game.attack import ease_blow
from tenfoot.game.basegame import DATA
from tenfoot.game.basegame.monsters import Monster, read_attacks, write_attacks
from tenfoot.game.basegame.npc_parties import Gathered
from tenfoot.game.basegame.spells import ARCANE, DIVINE, Spell, as_listed
from tenfoot.game.basegame.stocking import TREASURE_IN_SIX, Contents, roll_contents
from tenfoot.game.bestiary import foe_names, make_foe, singular
from tenfoot.game.foe_lists import read_foes
from tenfoot.game.powers.of_kind import all_powers, innate_powers, powers_in, powers_of_kind
from tenfoot.game.powers.steps import feet_between, reach
from tenfoot.game.powers.text import read_power_text
from tenfoot.game.statblock import AC_SUM, StatBlock
from tenfoot.game.surprise import surprise_odds
