"""This ruleset's panels: the round, the clerics and wizards, and rest."""

from collections.abc import Callable

from tenfoot.kit import Button, Figure, Panel, chance, fills, original, panel
from tenfoot.kit.characters import roll_mods
from tenfoot.kit.fight import ENCOUNTER, has_turn, phone, reaction_buttons, round_buttons, turn_cells
from tenfoot.kit.procedures import deal_in_force
from tenfoot.kit.rules import Intent, clock, total_of
from tenfoot.kit.views import Block, Cell, Field, Menu, Text
from tenfoot.kit.world import DUNGEON, Dungeon, town
from tenfoot.rulesets.osrenstein import favor, figures, turning
from tenfoot.rulesets.osrenstein.miracles import known_miracles
from tenfoot.rulesets.osrenstein.sanctuary import sanctuary_here
from tenfoot.rulesets.osrenstein.sheet import SUCCESS, miracle_button, sacrament_buttons, spell_button, wizard_buttons
from tenfoot.rulesets.osrenstein.state import Deed, Fight, Hero, Osr
from tenfoot.rulesets.osrenstein.tactics import patients

_EXPLORING = (DUNGEON, "town", "camp", "overworld")
_MORALE = Button("Morale", "morale", key="o")
_STEP_BY_STEP = Button("Make a character step by step", "create", ask=("name", "player"))


@fills(reaction_buttons)
def _before_any_blows(table: Osr) -> list[Button]:
    talk = [Button("Reaction", "reaction", key="r"), Button("Surprise", "surprise"), Button("Converse", "converse")]
    return [*talk, Button("Skill check", "skill"), _MORALE]


@fills(round_buttons)
def _round_buttons(table: Osr) -> list[Cell]:
    fight = table.fight(Fight)
    npcs = [who.id for who in table.enemies() if fight and not who.is_pc and has_turn(fight, who)]
    deal = None if deal_in_force(table) else Button("Deal cards", "cards", hint="For a boss or a crowd.")
    return [Button("The foes act", "act", {"who": npcs}) if npcs else None, _MORALE, deal]


@fills(turn_cells)
def _turn_cells(table: Osr, fight: Fight, who: Hero, plan: Intent) -> list[Cell]:
    deed, whom, weapon, go = original(turn_cells)(table, fight, who, plan)
    them = {"who": who.id}
    whom = whom or whom_pick(table, who, plan, f"{who}’s target")
    odds = _turning_chance(table, who) if plan.deed == Deed.TURN else None
    wait = Text("held", "tag") if who.id in fight.held else Button("Hold", "hold", them) if who.is_pc else None
    return [deed, whom, weapon, [go or Button(plan.spell or "Go", "act", them, chance=odds), wait]]


def whom_pick(table: Osr, who: Hero, plan: Intent, label: str) -> Field | None:
    """The target of a spell or of healing."""
    if (target := table.creature(plan.target)) is None:
        return None
    names = [*map(str, patients(table, who))] if plan.deed == Deed.HEAL else phone.foes_in_reach(table, who)
    return Field("target", label, target.name, names, acts=Button("", "declare", {"who": who.name, "deed": plan.deed}))


def _turning_chance(table: Osr, who: Hero) -> Callable[[], float | None]:
    power, *rest = turning.terms(table, who, turning.turnable(table, who)[0])
    return chance(table, SUCCESS, turning.turning, total_of(roll_mods(who, "turning")) + power, *rest)


@panel(*_EXPLORING, order=35)
def casters(table: Osr) -> Panel | None:
    blocks: list[Block] = []
    for who in table.party():
        if figures.is_cleric(table, who):
            blocks += _cleric(table, who)
        elif figures.is_wizard(table, who):
            spells = [spell_button(table, who, name, name) for name in who.spells]
            pool = Figure("MP", who.mp, figures.most_mp(table, who), alarm=not who.mp)
            blocks.append([Text(who.name, "strong"), pool, Menu("Cast", spells), Menu("Study", wizard_buttons(who))])
    return Panel("Faith and magic", blocks) if blocks else None


@panel(ENCOUNTER, order=70)
def casters_in_an_encounter(table: Osr) -> Panel | None:
    return casters(table)


def _cleric(table: Osr, who: Hero) -> list[Block]:
    them, place, sins = {"who": who.name}, sanctuary_here(table), favor.sins_of(who)
    wait = clock.describe_span(favor.until_observance(table, who), table.rulebook.ruleset.round_length)
    standing: list[Cell] = [
        Text(who.name, "strong"),
        Figure("Favor", who.favor, figures.most_favor(table, who), alarm=not who.favor),
        Figure("Divine Power", figures.divine_power(table, who)),
        Figure("Observance in", wait),
        Text(f"Sacred to {place.deity}", "tag") if place else None,
    ]
    sin = Button("Sin", "sin", them, ask=("cause",))
    if sins:
        cut_off = Text(f"Cut off until they atone: {'; '.join(each.note for each in sins)}.", "alarm")
        where = None if place else Text("Atonement needs a sanctified space, such as a temple.", "faint")
        return [standing, cut_off, [*sacrament_buttons(table, who), sin, where]]
    turn = Button("Turn", "turning", them, chance=_turning_chance(table, who)) if turning.turnable(table, who) else None
    sacraments = sacrament_buttons(table, who)[: 1 if table.fight(Fight) else None]
    if not who.favor:
        warning = Text("With no Favor there are no miracles, and any sacrament but Turning is a Sin.", "alarm")
        return [standing, warning, [turn, *sacraments, sin]]
    spheres: dict[str, list[Cell]] = {}
    for each in known_miracles(table, who):
        spheres.setdefault(each.sphere, [Text(each.sphere, "faint")]).append(miracle_button(who, each, each.name))
    return [standing, [turn, *sacraments, sin], *spheres.values()]


@fills(town.new_characters)
def _recruiting(table: Osr) -> list[Cell]:
    rolled, *others = original(town.new_characters)(table)
    return [rolled, _STEP_BY_STEP, *others]


@panel(*_EXPLORING, order=40)
def resting(table: Osr) -> Panel | None:
    if not table.party():
        return None
    more = [
        Button("Call an audit", "audit"),
        Button("Spring a trap", "trap", ask=("ability",)),
        Button("Roll a secret door", "secret-door"),
        Button("Potion recipe", "recipe", ask=("name",)),
        Button("No longer sanctified", "desecrate") if sanctuary_here(table) else Button("Declare a temple", "temple"),
        _STEP_BY_STEP,
        *([] if table.state.ids(Dungeon) else [Button("Add the ghost tower", "tower")]),
    ]
    buttons: list[Cell] = [
        Button("Rest six hours", "rest", key="" if table.group.scene == "overworld" else "r"),
        Button("Rest a day", "rest", {"count": 4}),
        Button("Search for a trap", "search", ask=("described",)) if table.group.scene == DUNGEON else None,
        Menu("More", more),
    ]
    return Panel("Rest", [buttons])
