"""Effects that begin and end conditions, and that take time."""

import re
from collections.abc import Callable

from msgspec import field

from tenfoot.engine import clock, timing
from tenfoot.engine.creatures import Creature
from tenfoot.engine.effects import ALL_ROLLS, ENCOUNTER_END, NEXT_ROLL, Effect
from tenfoot.engine.figures import signed
from tenfoot.engine.house import at, known_name
from tenfoot.engine.names import meant, slug
from tenfoot.engine.wording import listed
from tenfoot.errors import TenfootError
from tenfoot.game.clock import exact_span
from tenfoot.game.conditions import afflict, modifiable
from tenfoot.game.magic import SPELL
from tenfoot.house.language.effects.harm import Upon
from tenfoot.house.language.effects.reading import UNDER_WAY, Befalls, Done, Subject, Verb, verb
from tenfoot.house.language.formula.arithmetic import amount
from tenfoot.house.language.formula.names import Names, labels
from tenfoot.house.language.formula.reading import Written, read_formula, read_label
from tenfoot.house.language.formula.values import CREATURE, NUMBER, Scope
from tenfoot.house.language.wording import as_a_state

AC = ("ac", "armour-class", "armor-class")
SOURCE = "by"
"""The parameter of a condition that holds the id of whoever brought it on."""
_LONGEST = 100 * 365 * clock.DAY


def read_span(written: str, names: Names) -> tuple[Callable[[Scope], int], str]:
    """Such as “3 rounds”, “1d6 turns” or “level + 1 days”, in seconds."""
    text = str(names.setting(written)).strip()
    count, unit = clock.read_duration(text, names.lexicon.table.rulebook.ruleset.round_length)
    number = read_formula(count, names, NUMBER)
    said = f"{number.said} {re.split(r'[^a-z]', text.lower())[-1]}"
    return lambda scope: min(max(number.value(scope), 0) * unit, _LONGEST), said


def _ending(written: str, names: Names) -> str:
    """One of the ruleset's own endings, or any step."""
    lexicon = names.lexicon
    own = [NEXT_ROLL, ENCOUNTER_END, *lexicon.table.rulebook.ruleset.endings]
    steps = [name for name, it in lexicon.moments.items() if not it.is_figure]
    name = written if written in steps else known_name("ending or step called", written, [*own, *steps])
    return name if name in own else lexicon.endings.setdefault(name, lexicon.moments[name].happens)


def modified(written: str, names: Names) -> str:
    """What a condition's modifier is on."""
    known = modifiable(names.lexicon.table)
    if found := labels(known).get(written) or meant(written, known):
        return found
    other = "armour, where a plus helps" if slug(written) in AC else f'a rule, as in on = "{written}" and add = …'
    raise TenfootError(f"A condition’s modifiers are on {listed(known)}. For “{written}”, use {other}.")


def modifier_said(amount: str, to: str) -> str:
    return f"{amount} to {to}{' rolls' * (to in (ALL_ROLLS, 'attack', 'save', 'skill', 'check'))}"


@verb
class Condition(Befalls, kw_only=True, frozen=True):
    """{ condition = "Dazed", lasts = "1d4 rounds", modifiers = { attack = -2 } }: a condition comes on them.

    With until = "night", any step ends it. Also `helpless`, `secret`, `stacks`, `by` for its source if that is not
    `self`, and `with` for the settings of one of your own.
    """

    condition: str
    lasts: str = ""
    until: str = ""
    modifiers: dict[str, Written] = {}
    helpless: bool = False
    secret: bool = False
    stacks: bool = False
    by: str = ""
    with_: dict[str, Written] = field(name="with", default_factory=dict)

    def upon(self, names: Names, they: Subject) -> Upon:
        name = str(names.setting(self.condition)).strip()
        name = labels(names.lexicon.conditions).get(name) or name
        with at("lasts"):
            lasts, span = read_span(self.lasts, names) if names.setting(self.lasts) else (None, "")
        with at("until"):
            until = self.until and _ending(self.until, names)
        modifiers, settings, by = {}, {}, self.formula("by", names, CREATURE) if self.by else None
        for kind, written in self.modifiers.items():
            with at("modifiers", kind):
                modifiers[modified(kind, names)] = read_formula(written, names, NUMBER)
        for setting, written in self.with_.items():
            with at("with", setting):
                own = known_name(f"setting of “{name}”", setting, names.lexicon.settings_of.get(slug(name), ()))
                settings[own] = amount(read_formula(written, names), names)

        def act(scope: Scope, who: Creature) -> None:
            if not who.alive:
                return
            effect = Effect(kind=name, source=scope.title, ends=until, disabling=self.helpless, secret=self.secret)
            effect.modifiers = {kind: it.value(scope) for kind, it in modifiers.items()}
            effect.params = {setting: it.value(scope) for setting, it in settings.items()}
            if (source := by.value(scope) if by else scope.me) and source is not who:
                effect.params[SOURCE] = source.id
            if spell := scope.known.get(UNDER_WAY):
                effect.source, effect.params = SPELL, effect.params | spell.marks
            with scope.table.secretly(self.secret):
                lasting = lasts(scope) if lasts else spell.span(scope) if spell else None
                afflict(scope.table, who, effect, lasting, self.stacks)

        adds = ", ".join(
            modifier_said(it.said if it.fixed is None else signed(it.fixed), to) for to, it in modifiers.items()
        )
        said = they(f"are {as_a_state(name)}") + (f" ({adds})" if adds else "") + " and helpless" * self.helpless
        return act, said + (f" for {span}" if span else "") + (f" until {until}" if until else "")


@verb
class End(Befalls, kw_only=True, frozen=True):
    """{ end = "Dazed" }: a condition ends, if they have it. Of several that are stacked, `one` ends only one."""

    end: str
    one: bool = False

    def applies(self, names: Names) -> Callable[[Creature], bool]:
        wanted = slug(self._name(names))
        return lambda who: any(slug(effect.kind) == wanted for effect in who.effects)

    def upon(self, names: Names, they: Subject) -> Upon:
        wanted = slug(name := self._name(names))

        def act(scope: Scope, who: Creature) -> None:
            alike = [effect for effect in who.effects if slug(effect.kind) == wanted]
            for effect in alike[:1] if self.one else alike:
                timing.end(scope.table, who, effect)

        return act, they(f"are no longer {as_a_state(name)}")

    def _name(self, names: Names) -> str:
        with at("end"):
            return read_label(self.end, labels(names.lexicon.conditions), "condition", names)


@verb
class Wait(Verb, kw_only=True, frozen=True):
    """{ wait = "1 turn" }: the group’s clock moves on, and effects run out."""

    wait: str

    def read(self, names: Names) -> Done:
        with at("wait"):
            span, said = read_span(self.wait, names)

        def run(scope: Scope) -> None:
            if seconds := span(scope):
                scope.table.say("It takes {span}.", span=exact_span(scope.table, seconds))
                timing.advance(scope.table, seconds)

        return Done(run, f"it takes {said}")
