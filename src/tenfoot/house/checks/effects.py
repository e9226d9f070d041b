"""What a written check takes from a character, and what its outcomes do to one."""

from msgspec.structs import replace

from tenfoot.engine.creatures import Creature, Role
from tenfoot.engine.house import Raw, at, known_name
from tenfoot.engine.names import meant
from tenfoot.engine.table import AnyTable
from tenfoot.engine.table_rolls import Consulting, get_table
from tenfoot.engine.wording import capital
from tenfoot.game import slots
from tenfoot.game.conditions import modifiable
from tenfoot.game.editing import editables, stored_numbers
from tenfoot.game.figures import sheet_figures
from tenfoot.house.checks.written import Check, Modifier, Outcome
from tenfoot.house.language.effects import Done, read_effects
from tenfoot.house.language.effects.figures import change_figure
from tenfoot.house.language.formula.names import Glossary, Member
from tenfoot.house.language.formula.values import CREATURE, DICE, NUMBER, WORD, Scope, constant, local
from tenfoot.house.language.loading import language_of
from tenfoot.house.language.members import stored_member
from tenfoot.house.language.rules import SELF, carry_out

_ITEM = "prize"


def figure_of(table: AnyTable, who: Creature, name: str) -> int:
    """A figure that can be edited, or else any other that has a name. Someone who lacks it has 0."""
    stored, shown, named = stored_numbers(who), sheet_figures(table), _named_figures(table)
    if label := meant(name, stored):
        return stored[label]
    if label := meant(name, shown):
        return shown[label](table, who)
    return int(member.read(Scope(table, (), who, name), who)) if (member := named.get(name)) else 0


def _named_figures(table: AnyTable) -> Glossary[Member]:
    members = language_of(table.rulebook).names.lexicon.members[CREATURE].items()
    return Glossary((name, it) for name, it in members if it.type is NUMBER and not (it.takes or it.rolls or it.many))


def scales(table: AnyTable) -> list[str]:
    lists = table.rulebook.catalogs.items()
    return [name for name, (first, *_) in lists if {"least", "modifier"} <= set(first.entry.__struct_fields__)]


def worth(table: AnyTable, modifier: Modifier, number: int) -> int:
    """What a figure, or a number asked for, adds to the roll."""
    if isinstance(modifier.scale, dict):
        steps = sorted((int(least), value) for least, value in modifier.scale.items())
    elif modifier.scale:
        listed = table.rulebook.catalogs[known_name("scale", modifier.scale, scales(table))][0]
        steps = sorted((step.least, step.modifier) for step in listed(table).values())
    else:
        steps = []
    if steps:
        number = next((value for least, value in reversed(steps) if least <= number), steps[0][1])
    return number // modifier.per * modifier.times


def befall(table: AnyTable, who: Creature, name: str, outcome: Outcome) -> None:
    """Its text and its item's name have no formulas in them, and its figures are those that this creature stores."""
    secret, scope = who.role is Role.NPC, Scope(table, (), who, name)
    text = Consulting(table, secret=secret).expand(outcome.text)
    table.say("{who}: {name}. {text}" if text else "{who}: {name}.", who=who, name=name, text=text, secret=secret)
    for figure, by in outcome.change.items():
        label = known_name(f"figure of {who.name}", figure, stored_numbers(who))
        member = stored_member(editables(who)[label], who)
        change_figure(scope, who, member, by if isinstance(by, int) else scope.roll(by))
    scope.known[_ITEM] = Consulting(table, secret=secret).expand(outcome.item)
    with table.secretly(secret):
        carry_out(_effects(table, outcome), scope)


def _effects(table: AnyTable, outcome: Outcome) -> Done:
    """The rest of what it does, in the language of rules. Its dice are plain notation."""
    effects: dict[str, Raw] = {
        "heal": {"heal": "healed"},
        "condition": {
            "condition": outcome.condition,
            "lasts": outcome.lasts,
            "modifiers": {outcome.to: outcome.modifier} if outcome.modifier else {},
            "stacks": True,
        },
        "item": {"give": f"{{{_ITEM}}}"},
        "table": {"table": outcome.table, "tell": True},
        "damage": {"damage": "dealt"},
    }
    amounts = {"healed": outcome.heal, "dealt": outcome.damage}
    facts = {name: constant(it, DICE if isinstance(it, str) else NUMBER) for name, it in amounts.items()}
    names = language_of(table.rulebook).names.with_facts({**facts, "self": SELF, _ITEM: local(_ITEM, WORD)})
    written = [effect for key, effect in effects.items() if getattr(outcome, key)]
    return read_effects([*written], replace(names, subject=SELF, settings=Glossary()))


def figure_names(table: AnyTable, *, stored: bool = False) -> list[str]:
    """What anyone at hand has, or anyone ordinary."""
    with table.quietly():
        people = [slots.blank_creature(table), *table.members()]
    shown = () if stored else (*sheet_figures(table), *map(capital, _named_figures(table)))
    return list(dict.fromkeys((*(label for who in people for label in stored_numbers(who)), *shown)))


def check_names(table: AnyTable, check: Check) -> None:
    """Refuse a check that names a figure, a scale or a table that this campaign lacks."""
    for name, modifier in check.named_modifiers.items():
        with at("modifiers", name):
            if modifier.figure and modifier.figure not in _named_figures(table):
                known_name("figure", modifier.figure, figure_names(table))
            worth(table, modifier, 0)
    for name, outcome in check.outcomes.items():
        for figure in outcome.change:
            with at("outcomes", name, "change", figure):
                known_name("figure that can be changed", figure, figure_names(table, stored=True))
        with at("outcomes", name, "to"):
            known_name("roll or figure", outcome.to, modifiable(table))
        if outcome.table:
            with at("outcomes", name, "table"):
                get_table(table, outcome.table)
