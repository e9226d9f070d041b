"""What a fight is made of: the round, the attack, harm, morale and saves."""

from tenfoot.engine.acting import Need, can_act, fit_for, has_turn
from tenfoot.engine.blows import BOTH_HANDS, CRITICAL, HIT, MISS, PAIRED, PLAIN, SEVERAL, Blow, Hit, Opening, Weapon
from tenfoot.errors import OutOfTurn
from tenfoot.game import phone, plans
from tenfoot.game.attack import (
    UNARMED,
    Modifier,
    WeaponName,
    attack,
    begin_attack,
    damage_dice,
    has_criticals,
    land,
    most_damage,
    roll_damage,
    roll_to_hit,
    strike,
    swing,
    tell_of_blow,
    unarmed_dice,
    use_weapon,
    weapon_names,
    weapons_for,
)
from tenfoot.game.encounters import (
    Met,
    ModeChanged,
    bring_in,
    encounter_ends,
    end_encounter,
    is_in_sight,
    is_surprised,
    must_have_met,
    set_mode,
)
from tenfoot.game.harm import at_zero_hp, die, fall, hurt, mend, past_temporary_hp, revive, tell_of_harm
from tenfoot.game.morale import (
    Shaken,
    check_morale,
    morale_due,
    morale_holds,
    of_one_mind,
    rout,
    rout_as_told,
    shocks,
    try_morale,
    try_side,
)
from tenfoot.game.order import (
    acting_order,
    each_rolls_initiative,
    own_initiative_mods,
    own_order,
    side_initiative,
    turn_order,
)
from tenfoot.game.panels import ENCOUNTER
from tenfoot.game.phone import own_turn
from tenfoot.game.plans import IDLE, OBVIOUS, UNDECLARED, deed_names, deeds_open, edges_of, plan_for, set_intent
from tenfoot.game.pursuit import outruns
from tenfoot.game.reaction import Reaction, band, react, reaction_buttons, reaction_to, roll_reaction
from tenfoot.game.round import (
    begin_round,
    end_round,
    head_the_round,
    open_round,
    play_round,
    start_round,
    take_turn,
    take_turns,
)
from tenfoot.game.saves import Against, Success, each_saves, own_save, saved_by, saves
from tenfoot.game.targets import (
    OPPONENT,
    Field,
    aim,
    fighters,
    in_view,
    is_engaged,
    is_within_reach,
    keeps_after,
    must_be_a_target,
    obvious_target,
    prey,
    weakest_first,
)
from tenfoot.game.turn import acts_at_this_moment, claim_the_round, come_to_blows, is_next, note_fall, spend_turn
from tenfoot.screens.round import attack_button, edge_pick, hits, round_buttons, this_round, turn_cells
