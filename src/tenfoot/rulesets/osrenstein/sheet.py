"""This ruleset's sheet."""

from collections import Counter
from collections.abc import Iterator

from tenfoot.kit import Button, Figure, Item, Line, Mod, Section, Sheet, chance, fills, original, slots
from tenfoot.kit.characters import (
    SheetFigures,
    armour,
    attack_bonus,
    capacity,
    hit_dice,
    hit_die_size,
    line_for,
    max_hp,
    modifier_of,
    roll_mods,
    score_of,
    sheet_figures,
    speed,
    summed,
)
from tenfoot.kit.characters import level as level_of
from tenfoot.kit.characters import load as carried
from tenfoot.kit.fight import Success, weapons_for
from tenfoot.kit.rules import clock, signed, sources_of, total_of
from tenfoot.rulesets.osrenstein import favor, figures, gear, load, rolls
from tenfoot.rulesets.osrenstein.arms import EVEN_ODDS, UNARMORED
from tenfoot.rulesets.osrenstein.crafting import held_spell
from tenfoot.rulesets.osrenstein.divination import AUGURY
from tenfoot.rulesets.osrenstein.illusion import illusion_of
from tenfoot.rulesets.osrenstein.level import NAME_LEVEL, level_due, xp_for
from tenfoot.rulesets.osrenstein.magic import Miracle
from tenfoot.rulesets.osrenstein.miracles import known_miracles
from tenfoot.rulesets.osrenstein.state import Ability, Hero, Nature, Osr
from tenfoot.rulesets.osrenstein.turning import TURNED
from tenfoot.rulesets.osrenstein.wizard import SPELLS, wits

SUCCESS = [Success.SUCCESS]


@fills(slots.draw_sheet)
def _sheet(table: Osr, who: Hero) -> Sheet:
    most = max_hp(table, who)
    sheet = _character(table, who) if who.is_pc else _npc(table, who)
    sheet.vitals.insert(0, Figure("HP", min(who.hp, most), most, alarm=who.hp * 4 <= most))
    if who.drained:
        sheet.conditions.append(Line("Drained", f"{hit_dice(table, who)} HD left"))
    if figures.is_cleric(table, who):
        _add_cleric(table, who, sheet)
    if figures.is_wizard(table, who) or who.spells:
        _add_wizard(table, who, sheet)
    them = {"who": who.name}
    afflict = [
        Button("Drain", "drain", them, ask=("hit_dice", "save")),
        Button("Curse", "curse", them, ask=("major",)),
        Button("Damage an ability", "weaken", them, ask=("points", "needs_magic")),
    ]
    sheet.sections.append(Section("Afflictions", buttons=afflict))
    return sheet


def _attack(table: Osr, who: Hero) -> list[Mod]:
    if not who.is_pc:
        return [Mod(EVEN_ODDS, "base"), *attack_bonus(table, who)]
    return [*attack_bonus(table, who), *weapons_for(table, who, "")[0].to_hit, *roll_mods(who, "attack")]


def _npc(table: Osr, who: Hero) -> Sheet:
    them, armor = {"who": who.name}, [Mod(UNARMORED, "base"), *armour(table, who)]
    blows = Counter(weapon.dice for weapon in weapons_for(table, who, ""))
    damage = ", ".join(dice if count == 1 else f"{count} × {dice}" for dice, count in blows.items())
    facts = [
        Figure("Damage", " + ".join(filter(None, (damage, who.rider)))),
        Figure("Morale", "fearless" if who.fearless else signed(who.morale)),
        *([Figure("Harmed only by", ", ".join(who.harmed_only_by))] if who.harmed_only_by else []),
    ]
    buttons = [Button("Attack", "attack", them, key="a") if who.alive else Button("Dying, not dead", "dying", them)]
    if who.effect(TURNED):
        buttons.append(Button("Cornered", "corner", them))
    nature = "" if who.nature is Nature.OTHER else who.nature.title()
    return Sheet(
        name=who.name,
        subtitle=f"Follower of {who.leader}" if who.leader else nature,
        vitals=[summed("Armor", armor), summed("Attack", _attack(table, who)), Figure("HD", hit_dice(table, who))],
        buttons=buttons,
        sections=[Section("In a fight", facts)],
    )


def _character(table: Osr, who: Hero) -> Sheet:
    them, unladen, limit = {"who": who.name}, load.easy_load(table, who), capacity(table, who)
    former = f", once a {who.former_class} {who.former_level}" if who.former_class else ""
    sheet = Sheet(
        name=who.name,
        subtitle=f"{who.race} {who.class_} {level_of(table, who)}{former}".strip().capitalize(),
        vitals=[
            summed("Armor", armour(table, who), sign=True),
            summed("Attack", _attack(table, who), sign=True),
            Figure("Luck", figures.luck(table, who), figures.most_luck(table, who)),
            Figure("Load", carried(table, who), unladen, f"{limit} at most", load.over_load(table, who)),
        ],
        buttons=[
            Button("Attack", "attack", them, key="a"),
            Button("Save", "save", them, key="s"),
            Button("Skill", "skill", them, key="q"),
        ],
        sections=[_abilities(table, who), _skills(table, who), _record(table, who)],
        warnings=list(_warnings(table, who)),
    )
    if not who.alive:
        sheet.buttons = [Button("Roll a successor", "successor", {"dead": who.name}, ask=("name", "class_"))]
    elif who.effect(favor.BLESSED):
        sheet.buttons.append(Button("Add the d4", "call-blessing", them, hint="To the next roll, before it is made."))
    if who.effect(AUGURY):
        sheet.buttons.append(Button("Use a banked die", "call-augury", them, ask=("roller",)))
    if load.over_load(table, who):
        detail = "moves or acts, half speed, double food and water" if speed(table, who) else "cannot move"
        sheet.conditions.append(Line("Over Load", detail))
    if who.alive and level_due(table, who):
        sheet.conditions.append(Line("A level is due", "at the next Rest"))
    return sheet


def _abilities(table: Osr, who: Hero) -> Section:
    them, section = {"who": who.name}, Section("Abilities")
    for ability in Ability:
        score = score_of(table, who, ability)
        odds = chance(table, SUCCESS, rolls.save, score + total_of(roll_mods(who, "save")))
        section.figures.append(Figure(ability.name, f"{score} ({signed(modifier_of(table, who, ability))})"))
        section.buttons.append(Button(f"{ability.name} save", "save", {**them, "ability": ability}, chance=odds))
    section.buttons.append(Button("Ability check", "ability-check", them))
    return section


def _skills(table: Osr, who: Hero) -> Section:
    them, lines = {"who": who.name}, []
    for name, level in sorted(who.skills.items()):
        ability = (rolls.SKILLS.find(table, name) or rolls.Skill(name, Ability.INT)).ability
        bonus = modifier_of(table, who, ability) + total_of(roll_mods(who, "skill"))
        odds = chance(table, SUCCESS, rolls.skill, level, bonus)
        roll = Button("Roll", "skill", {**them, "skill": name}, chance=odds)
        lines.append(Line(f"{name} {level}", ability.name, [roll]))
    train = [Button(f"Raise a skill ({who.skill_points})", "train", them)] if who.skill_points else []
    search = Button("Search for a trap", "search", them, ask=("described",))
    return Section("Skills", lines=lines, buttons=[*train, search])


def _record(table: Osr, who: Hero) -> Section:
    shown = [
        Figure("XP", who.xp, xp_for(table, who, who.level + 1)),
        Figure("Hit Dice", f"{hit_dice(table, who)}d{hit_die_size(table, who)}"),
        Figure("Speed", f"{speed(table, who)} ft"),
        Figure("Silver", who.silver),
        *([Figure("Background", who.background)] if who.background else []),
    ]
    them = {"who": who.name}
    followers = [Button("A follower arrives", "follower", them)] if level_of(table, who) >= NAME_LEVEL else []
    return Section("Record", shown, buttons=[Button("When to offer Luck", "luck", them), *followers])


def miracle_button(who: Hero, miracle: Miracle, label: str) -> Button:
    ask = ("targets",) if miracle.targets else ("subject",) if miracle.subject or miracle.name == AUGURY else ()
    return Button(label, "miracle", {"who": who.name, "miracle": miracle.name}, ask=ask, hint=miracle.text)


def sacrament_buttons(table: Osr, who: Hero) -> list[Button]:
    them = {"who": who.name}
    if who.effect(favor.SIN):
        return [Button("Atone", "atone", them, ask=("confessor",), primary=True)]
    power = figures.divine_power(table, who) + total_of([gear.spell_penalty(table, who), *roll_mods(who, "spell")])
    free, hint = chance(table, SUCCESS, favor.spell_check, power), "The chance is that it costs no Favor."
    return [
        Button("Bless", "bless", them, chance=free, hint=hint),
        Button("Bolster", "bolster", them, chance=free, hint=hint),
        Button("Sanctify", "sanctify", them, chance=free, hint=hint),
        Button("Commune", "commune", them, ask=("rite", "subject"), chance=free, hint=hint),
        Button("Holy water", "holy-water", them, hint="Always 1 Favor."),
    ]


def _add_cleric(table: Osr, who: Hero, sheet: Sheet) -> None:
    them, deity = {"who": who.name}, favor.deity_named(table, who.deity)
    sheet.vitals.append(Figure("Favor", who.favor, figures.most_favor(table, who), alarm=not who.favor))
    in_favor = who.alive and who.favor > 0 and not who.effect(favor.SIN)
    if in_favor:
        sheet.buttons.append(Button("Miracle", "miracle", them, key="m", ask=("targets", "subject")))
    shown = [
        Figure("Divine Power", figures.divine_power(table, who), sources=f"{hit_dice(table, who)} HD + WIS"),
        Figure("Observance", clock.time_of_day(deity.hour * clock.HOUR)),
    ]
    more = [
        Button("Turn", "turning", them),
        Button("Sanctify for life", "sanctify", {**them, "for_life": True}),
        Button("Sin", "sin", them, ask=("cause",)),
    ]
    title = ", ".join(filter(None, (deity.name, deity.title)))
    miracles = [
        Line(each.name, f"{each.sphere} {each.level}. {each.text}", [miracle_button(who, each, "Work")] * in_favor)
        for each in known_miracles(table, who)
    ]
    sheet.sections += [
        Section(f"Cleric of {title}", shown, [*map(Line, deity.commandments)], [*sacrament_buttons(table, who), *more]),
        Section("Miracles", lines=miracles),
    ]


def spell_button(table: Osr, who: Hero, name: str, label: str) -> Button:
    spell = SPELLS.find(table, name)
    ask = ("targets",) if spell and spell.targets else ()
    return Button(label, "cast", {"who": who.name, "spell": name}, ask=ask, hint=spell.text if spell else "")


def wizard_buttons(who: Hero) -> list[Button]:
    them = {"who": who.name}
    return [
        *([Button("See through the illusion", "disbelieve", {"caster": who.name})] if illusion_of(who) else []),
        Button("Detect magic", "detect-magic", them, ask=("subject", "touch")),
        Button("Identify", "identify", them),
        Button("Learn a spell", "learn", them),
        Button("Craft", "craft", them),
    ]


def _add_wizard(table: Osr, who: Hero, sheet: Sheet) -> None:
    sheet.vitals.append(Figure("MP", who.mp, figures.most_mp(table, who), alarm=not who.mp))
    if who.alive and who.spells:
        sheet.buttons.append(Button("Cast", "cast", {"who": who.name}, key="m", ask=("targets",)))
    lines = []
    for name in who.spells:
        spell = SPELLS.find(table, name)
        detail = f"{spell.school} {spell.level}. {spell.text}" if spell else "Not in the list of spells."
        lines.append(Line(name, detail, [spell_button(table, who, name, "Cast")]))
    power = Figure("Spell Power", f"2d6{signed(total_of(wits(table, who)))}", sources=sources_of(wits(table, who)))
    sheet.sections.append(Section("Spells", [power], lines, wizard_buttons(who)))


def _warnings(table: Osr, who: Hero) -> Iterator[str]:
    trade = figures.CLASSES.find(table, who.class_)
    if trade is None:
        yield f"There is no class called “{who.class_}”."
    yield from (f"{name.upper()} {n} cannot be rolled on 3d6." for name, n in who.scores.items() if not 3 <= n <= 18)
    yield from (
        f"{name} {n} is past the top skill level." for name, n in who.skills.items() if n > rolls.TOP_SKILL(table)
    )
    if max(who.scores.values(), default=0) < 13:
        yield "No score is 13 or more, so the lowest should become 13."
    if trade and not who.former_class and who.max_hp > (trade.die + 3 + trade.late_hp) * max(who.level, 1):
        yield f"{who.max_hp} HP is more than their Hit Dice could give."
    if figures.is_cleric(table, who) and favor.DEITIES.find(table, who.deity) is None:
        yield "Their deity is not in the list, so they have two spheres, and Observance at 06:00."
    if sum(gear.gear_of(table, item).hands for item in who.items if item.ready) > 2:
        yield "More is in hand than two hands can hold."


@fills(slots.item_line)
def _item(table: Osr, who: Hero, item: Item) -> Line:
    kind, them, buttons = gear.gear_of(table, item), {"who": who.name}, []
    if item.base == gear.HOLY_WATER:
        buttons.append(Button("Drink", "drink", {**them, "water": item.name}, ask=("drinker",)))
    if item.name == gear.HOLY_WATER and figures.is_cleric(table, who):
        buttons.append(Button("Fill", "imbue", them))
    if kind.damage:
        buttons.append(Button("Attack", "attack", {**them, "weapon": item.name}))
    if kind.worn == "heavy" and item.ready:
        buttons.append(Button("Helmet on" if gear.NO_HELMET in item.tags else "Helmet off", "helmet", them))
    if held_spell(table, item.name):
        buttons.append(Button("Use", "use", {**them, "item": item.name}, ask=("targets",)))
    damage = kind.damage and f"{kind.damage} {gear.weapon_ability(table, item).name}"
    armor, bonus = kind.armor and f"Armor {signed(kind.armor)}", item.bonus and signed(item.bonus)
    return line_for(item, damage, armor, bonus, f"Weight {load.weight_of(table, item)}", buttons=buttons)


@fills(sheet_figures)
def _for_formulas(table: Osr) -> SheetFigures:
    return original(sheet_figures)(table) | {
        "Attack": lambda table, who: total_of(_attack(table, who)),
        "HD": hit_dice,
        "Luck": figures.luck,
        "Divine Power": figures.divine_power,
        "MP": lambda _, who: who.mp,
    }
