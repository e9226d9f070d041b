"""The sheet: what every game has, and the figures that its [sheet] adds."""

from contextlib import suppress
from itertools import islice

from msgspec.structs import replace

from tenfoot.engine.creatures import ANIMAL, CHARACTER, NPC, Creature, Item, Role
from tenfoot.engine.figures import signed
from tenfoot.engine.names import slug
from tenfoot.engine.steps import figure, fills, original
from tenfoot.engine.table import AnyTable
from tenfoot.engine.views import Button, Figure, Line, Section, Sheet
from tenfoot.game import figures, slots
from tenfoot.game.attack import weapons_for
from tenfoot.game.coins import show_coins
from tenfoot.game.levels import xp_needed
from tenfoot.game.money import coin_values, in_coins, own_coins
from tenfoot.game.scores import score_of
from tenfoot.game.sheets import belongings, hp_figure, overburdened, summed
from tenfoot.homebrew.characters import Own, swaps_left
from tenfoot.homebrew.lists import GEAR, TRADES
from tenfoot.homebrew.magic import castable, spell_called, spell_in
from tenfoot.house.games.header import Someone, field_for, header_of
from tenfoot.house.games.lists import NO_DICE
from tenfoot.house.language.actions import argument_name, command_name
from tenfoot.house.language.formula.values import Absent, Scope
from tenfoot.house.language.loading import language_of

_VITALS = "vitals"
_MOST_VITAL_SCORES = 4


@figure("coins")
def coins_carried(table: AnyTable, who: Creature) -> int:
    """How many coins they carry, of whatever metal."""
    return sum(own_coins(table, who).get(coin, 0) for coin in coin_values(table))


@fills(slots.draw_sheet)
def _sheet(table: Own, who: Someone) -> Sheet:
    making, them = header_of(table).character, {"who": who.name}
    if who.role is ANIMAL:
        return Sheet(name=who.name, subtitle="Pack animal", vitals=[hp_figure(table, who)])
    own, scores = _own_sections(table, who), [_score(table, who, name) for name in making.scores]
    are_vital = len(scores) <= _MOST_VITAL_SCORES
    vitals = next((own.pop(title) for title in own if slug(title) == _VITALS), None)
    vitals = vitals or [summed("Armour", figures.armour(table, who))]
    dice = " & ".join(_shown(it.dice) for it in weapons_for(table, who, "") if it.dice != NO_DICE)
    is_said = any(it.label == "Damage" for shown in (vitals, *own.values()) for it in shown)
    damage = [Figure("Damage", dice)] if dice and not is_said else []
    spells = [
        Line(name, spell_called(table, name).effect, [Button("Cast", "cast", {**them, "spell": name}, ask=("target",))])
        for name in who.spells
    ]
    sections = [
        Section("Abilities", [] if are_vital else scores),
        *(Section(title, shown) for title, shown in own.items() if title != "Fighting"),
        Section("Fighting", [*damage, *own.get("Fighting", ())]),
        Section("Spells", lines=spells),
        *belongings(table, who),
        _record(table, who),
    ]
    cast = [Button("Cast", "cast", them, key="m", ask=("target",))] if castable(table, who) else []
    return Sheet(
        name=who.name,
        subtitle=_subtitle(table, who),
        vitals=[hp_figure(table, who), *scores * are_vital, *vitals],
        buttons=[Button("Attack", "attack", them, key="a"), *_commonest_roll(table, who), *cast],
        sections=[it for it in sections if it.figures or it.lines or it.buttons],
        warnings=overburdened(table, who),
    )


def _commonest_roll(table: Own, who: Someone) -> list[Button]:
    """The first of the game's actions that has `buttons`."""
    deeds = (deed for deed in language_of(table.rulebook).deeds if deed.written.buttons and deed.is_for(table, who))
    return [
        Button(it.title, command_name(it.title), {"who": who.name}, "s", ask=(argument_name(it.questions[0].name),))
        for it in islice(deeds, 1)
    ]


def _shown(dice: str) -> str:
    return dice.removeprefix("{").removesuffix("}kh1").replace(",", "+") if dice.endswith("}kh1") else dice


def _subtitle(table: Own, who: Someone) -> str:
    if who.role is NPC or who.role is Role.HIRELING:
        return who.tags[0] if who.tags and who.role is not NPC else ""
    return f"{f'Level {who.level}' * header_of(table).character.levels} {who.class_}".strip()


def _score(table: Own, who: Someone, name: str) -> Figure:
    score, most = score_of(table, who, name.lower()), getattr(who, f"max_{field_for(name)}", None)
    if header_of(table).character.signed:
        return Figure(name, signed(score))
    return Figure(name, score, None if score == most else most, alarm=most is not None and score * 2 <= most)


def _own_sections(table: Own, who: Someone) -> dict[str, list[Figure]]:
    scope, sections = Scope(table, (), who, "The sheet"), dict[str, list[Figure]]()
    for title, formulas in language_of(table.rulebook).sheet.items():
        for label, formula in formulas.items():
            with suppress(Absent):
                value = formula.value(scope)
                shown = ("yes" if value else "no") if isinstance(value, bool) else value
                sections.setdefault(title, []).append(Figure(label, shown))
    return sections


def _record(table: Own, who: Someone) -> Section:
    making, them, record = header_of(table).character, {"who": who.name}, Section("Record")
    record.lines = [Line(name, words) for name in making.details if (words := getattr(who, field_for(name)))]
    if who.role is CHARACTER and making.levels:
        record.figures.append(Figure("XP", who.xp, needed := xp_needed(table, who, who.level + 1) or None))
        record.buttons += [Button("Award XP", "xp", them), *[Button("Gain a level", "level-up", them)] * (not needed)]
    if swaps_left(table, who) > 0:
        record.buttons.append(Button("Swap two scores", "swap", them))
    if who.role is CHARACTER and TRADES(table):
        record.buttons.append(Button("Take on a hireling", "hire", them, ask=("trade", "wage")))
    if who.role is Role.HIRELING and (employer := table.creature(who.employer)):
        record.lines.append(
            Line(f"Hired by {employer.name}", f"{show_coins(in_coins(who.wage, coin_values(table)))} a day")
        )
        record.buttons.append(Button("Morale", "morale", them))
    return record


@fills(slots.item_line)
def _item(table: Own, who: Someone, item: Item) -> Line:
    line, gear, spell = original(slots.item_line)(table, who, item), GEAR.find(table, item.base), spell_in(table, item)
    about = (spell and spell_called(table, spell).effect) or (gear.about if gear else "")
    cast = [Button("Cast", "cast", {"who": who.name, "spell": item.name}, ask=("target",))] if spell else []
    detail = ", ".join(it for it in (*line.detail.split(", "), about.rstrip(".")) if it not in ("", "spell", NO_DICE))
    return replace(line, detail=detail, buttons=cast)
