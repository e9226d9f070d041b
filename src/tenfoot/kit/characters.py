"""Characters: their figures, levels, gear, money, magic and rest."""

from tenfoot.game import figures, gear_list, generation, scores, shop
from tenfoot.game.characters import ClassName, Joined, Level, generate_character, move_to, retire
from tenfoot.game.coins import add_coins
from tenfoot.game.creature_index import everyone
from tenfoot.game.drain import drain_levels
from tenfoot.game.figures import (
    SheetFigures,
    armour,
    attack_bonus,
    backstab_multiplier,
    bonus_in_the_matrix,
    capacity,
    coins_per_load,
    level,
    load,
    max_hp,
    roll_mods,
    sheet_figures,
    speed,
    spell_slots,
)
from tenfoot.game.gear import Carried, counted, with_its_figures
from tenfoot.game.gear_list import GearEntry, equip, weapons
from tenfoot.game.generation import Scores, modifier_total, roll_scores, starting_gear, starting_money, swap_scores
from tenfoot.game.health import Amount, amount_for
from tenfoot.game.items import (
    arm_with,
    disguise_of,
    gear_entry,
    is_known_magic,
    item_gained,
    item_kinds,
    may_use,
    use_item,
)
from tenfoot.game.levels import (
    character_made,
    earn_xp,
    gain_level,
    gain_xp,
    hit_die_size,
    hit_points_gained,
    level_limit,
    roll_hit_die,
    roll_score,
    treasure_xp,
    xp_bonus,
    xp_needed,
    xp_reasons,
)
from tenfoot.game.light import has_light, light_up, lights_of, without_light
from tenfoot.game.magic import (
    Cast,
    best_to_cast,
    cast,
    declares_magic,
    gain_spell,
    held_spells,
    is_healing_spell,
    learn_spell,
    level_of_spell,
    listed_records,
    may_cast,
    most_spells_known,
    obvious_targets,
    pay_for_spell,
    read_magic,
    spell_parts,
    spell_works,
    spells_at_start,
    spells_prepared,
    spells_ready,
    turn_undead,
)
from tenfoot.game.money import GP, SP, VALUES, in_coins, own_coins, read_sum, spend, take_from, take_money, worth
from tenfoot.game.names import NAMES, admit
from tenfoot.game.players import PlayerName, in_play, players, seat
from tenfoot.game.rest import Rest, all_recover, recover
from tenfoot.game.scores import hit_dice, modifier_for, modifier_of, prime_requisite, score_of, set_score, step_for
from tenfoot.game.sessions import session_begins
from tenfoot.game.sheets import (
    SheetDrawn,
    belongings,
    hp_figure,
    line_for,
    overburdened,
    sheet_of,
    summed,
    without_actions,
)
from tenfoot.game.skills import (
    FAILURES,
    Skill,
    attempt,
    class_skill,
    class_skill_names,
    door_chance,
    finds,
    forces_door,
    happens,
    hears,
)
from tenfoot.game.traits import PERSON, spells_of, trait_names, traits
from tenfoot.game.traps import fall_dice, trap_strikes, who_springs
from tenfoot.game.unplayed import BASE_GAME_ONLY, NO_HIT_DICE, NO_INITIATIVE, NO_MORALE, NO_ROLL_TO_HIT, NO_XP
