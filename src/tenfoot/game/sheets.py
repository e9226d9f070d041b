"""A whole sheet: the ruleset's part, and what every creature has."""

from collections.abc import Sequence

from msgspec.structs import replace

from tenfoot.dice.words import dice_in_words
from tenfoot.engine import timing
from tenfoot.engine.creatures import NPC, Creature, Item, Mortal, Standing
from tenfoot.engine.effects import Effect
from tenfoot.engine.figures import Mod, signed, sources_of, total_of
from tenfoot.engine.steps import Event, fills
from tenfoot.engine.table import AnyTable
from tenfoot.engine.views import Button, Figure, Line, Section, Sheet
from tenfoot.engine.wording import so_many
from tenfoot.game import figures, slots
from tenfoot.game.attack import weapons_for
from tenfoot.game.coins import show_coins
from tenfoot.game.editing import maximums, stored_numbers
from tenfoot.game.gear import counted
from tenfoot.game.gear_list import HANDS, gear_called, hands_full
from tenfoot.game.money import VALUES, coin_values, own_coins
from tenfoot.game.scores import score_of, scores_of
from tenfoot.game.shop import for_sale


class SheetDrawn(Event):
    """A shared procedure may add its own figures and buttons."""

    who: Creature
    sheet: Sheet


def sheet_of(table: AnyTable, who: Creature) -> Sheet:
    sheet = slots.draw_sheet(table, who)
    them = {"who": who.name}
    standing = [] if who.standing is Standing.ACTIVE else [Line(who.standing.capitalize())]
    sheet.conditions = [*standing, *sheet.conditions, *(_condition(table, who, effect) for effect in who.effects)]
    sheet.buttons += [Button("Damage", "damage", them, key="d"), Button("Heal", "heal", them, key="h")]
    gear = [_gear(table, who, item) for item in who.items]
    sheet.sections.append(Section("Gear", _loose_coins(sheet, who), gear, [Button("Add an item", "give", them)]))
    sheet = table.announce(SheetDrawn(who, sheet)).sheet
    for section in sheet.sections:
        section.figures = [
            replace(it, value=dice_in_words(it.value)) if isinstance(it.value, str) else it for it in section.figures
        ]
        section.lines = [
            replace(it, text=dice_in_words(it.text), detail=dice_in_words(it.detail)) for it in section.lines
        ]
    if who.notes:
        sheet.sections.append(Section("Notes", lines=[Line(who.notes)]))
    return sheet


def _loose_coins(sheet: Sheet, who: Creature) -> list[Figure]:
    """Those for which the ruleset's own sheet has no place."""
    coins = {coin: who.tallies[coin] for coin in VALUES if who.tallies.get(coin)}
    is_shown = not coins or any(it.label == "Money" for section in sheet.sections for it in section.figures)
    return [] if is_shown else [Figure("Money", show_coins(coins))]


@fills(slots.draw_sheet)
def _from_the_figures(table: AnyTable, who: Creature) -> Sheet:
    """The sheet of a ruleset that draws none, and a start for one that does."""
    them, armour, bonus = {"who": who.name}, figures.armour(table, who), figures.attack_bonus(table, who)
    health = [hp_figure(table, who)] if isinstance(who, Mortal) else _with_a_most(who)
    scores = [Figure(name.upper(), score_of(table, who, name)) for name in scores_of(table, who)]
    fighting = [Figure("Damage", " & ".join(weapon.dice for weapon in weapons_for(table, who, "")))]
    fighting += [summed("Attack bonus", bonus, sign=True)] if bonus else []
    return Sheet(
        name=who.name,
        subtitle="" if who.role is NPC else f"Level {figures.level(table, who)}",
        vitals=[*health, *scores, summed("Armour", armour)],
        buttons=[Button("Attack", "attack", them, key="a")],
        sections=[Section("Fighting", fighting), *belongings(table, who)],
        warnings=overburdened(table, who),
    )


def _with_a_most(who: Creature) -> list[Figure]:
    """In place of hit points: each of their own numbers that has a “Max” beside it."""
    numbers = stored_numbers(who)
    return [
        Figure(label, numbers[label], numbers.get(most)) for label, most in maximums(who).items() if label in numbers
    ]


def hp_figure(table: AnyTable, who: Mortal, sources: Sequence[Mod] = ()) -> Figure:
    return Figure("HP", who.hp, figures.max_hp(table, who), sources_of(sources), alarm=not who.hp)


def summed(label: str, mods: Sequence[Mod], *, sign: bool = False) -> Figure:
    """A figure with its sources."""
    return Figure(label, signed(total_of(mods)) if sign else total_of(mods), sources=sources_of(mods))


def line_for(item: Item, *facts: object, buttons: Sequence[Button] = ()) -> Line:
    """An item's line, with those of its facts that it has."""
    return Line(item.name, ", ".join(str(fact) for fact in facts if fact), buttons)


def belongings(table: AnyTable, who: Creature) -> list[Section]:
    """Their load if it has a limit, and their money if they have any or there is anything to buy."""
    most, purse = figures.capacity(table, who), own_coins(table, who)
    coins, shops = (
        {coin: purse.get(coin, 0) for coin in (*coin_values(table), *VALUES)},
        who.role is not NPC and for_sale(table),
    )
    shown = [Figure("Load", load := figures.load(table, who), most, alarm=load > most)] if most else []
    shown += [Figure("Money", show_coins(coins))] if shops or any(coins.values()) else []
    trade = [Button(deal.title(), deal, {"who": who.name}) for deal in ("buy", "sell") if shops]
    return [Section("Belongings", shown, buttons=trade)] if shown else []


def overburdened(table: AnyTable, who: Creature) -> list[str]:
    faults = {
        "More is in hand than two hands can hold.": hands_full(table, who) > HANDS,
        "They have more than they can carry.": 0 < figures.capacity(table, who) < figures.load(table, who),
    }
    return [fault for fault, holds in faults.items() if holds]


@fills(slots.item_line)
def _from_the_list(table: AnyTable, who: Creature, item: Item) -> Line:
    gear = gear_called(table, item.base)
    facts = gear.damage, gear.armor and f"armour {gear.armor}", item.bonus and signed(item.bonus), *gear.qualities
    return line_for(item, *facts)


def without_actions(sheet: Sheet) -> Sheet:
    """The sheet of someone who is not in the game, and so can do nothing."""
    sections = [
        Section(section.title, section.figures, [Line(line.text, line.detail) for line in section.lines])
        for section in sheet.sections
    ]
    return replace(sheet, buttons=[], sections=[section for section in sections if section.figures or section.lines])


def stat_line(sheet: Sheet) -> str:
    return ", ".join(f"{figure.label} {figure.value}" for figure in sheet.vitals)


def _condition(table: AnyTable, who: Creature, effect: Effect) -> Line:
    modifiers = ", ".join(f"{signed(value)} {kind}" for kind, value in effect.modifiers.items() if value)
    detail = "; ".join(filter(None, (modifiers, timing.ending(table, who, effect), effect.note)))
    it = {"who": who.name, "effect": effect.kind}
    reveal = [Button("Reveal", "reveal-condition", it)] if effect.secret else []
    return Line(effect.kind, detail, [*reveal, Button("End", "end-effect", it)])


def _gear(table: AnyTable, who: Creature, item: Item) -> Line:
    line = slots.item_line(table, who, item)
    it = {"who": who.name, "item": item.name}
    charges = "" if item.charges is None else so_many(item.charges, "charge")
    return replace(
        line,
        text=counted(line.text, item.count),
        detail=", ".join(filter(None, (line.detail, "ready" if item.ready else "", *item.tags, charges, item.note))),
        buttons=[
            *line.buttons,
            *([Button("Use a charge", "use-charge", it)] if item.charges else []),
            Button("Stow" if item.ready else "Ready", "ready", {**it, "ready": not item.ready}),
            Button("Hand over", "hand", it),
            Button("Drop", "drop", it),
        ],
    )
