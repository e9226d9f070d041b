"""The table: all that a rule may ask for."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any, TypeVar, cast
from weakref import proxy

from tenfoot.dice import parse
from tenfoot.engine.answering import Answering, Gist
from tenfoot.engine.blows import Blow
from tenfoot.engine.creatures import NPC, Creature
from tenfoot.engine.effects import ALL_ROLLS, NEXT_ROLL
from tenfoot.engine.events import AfterOne, AfterRoll, BeforeRoll
from tenfoot.engine.figures import Mod
from tenfoot.engine.journal import Entry, Kind, in_sight, names_hidden, roll_entry, sentence
from tenfoot.engine.marks import Function
from tenfoot.engine.party import Encounter
from tenfoot.engine.questions import Ask, Choice, Declared, P, Roll, Throw
from tenfoot.engine.rulebook import Rulebook
from tenfoot.engine.rules import Rule
from tenfoot.engine.stage import C_co, Stage
from tenfoot.engine.state import Source, State
from tenfoot.engine.steps import Consulted, Event, Stack
from tenfoot.engine.triggers import Triggers

T = TypeVar("T")
E = TypeVar("E", bound=Event)


class Table(Stage[C_co]):
    def __init__(
        self,
        rulebook: Rulebook,
        answerer: "Answering[AnyTable]",
        source: Source | None = None,
        *,
        journal: bool = True,
    ) -> None:
        super().__init__(State(source, rulebook.types), cast("type[C_co]", rulebook.ruleset.creature))
        self.rulebook = rulebook
        self.answerer = answerer
        self.journal: list[Entry] | None = [] if journal else None
        self.blow: Blow[Any] | None = None
        """The blow that is being struck, if any."""
        self.blows: list[Blow[Any]] = []
        """Those of the attack that is being made, so far."""
        self.waits_for = ""
        """Who has yet to answer a question in this group's fight. No other turn can be taken until they do."""
        self.takes_turns = False
        """What is being done here has come to play the round, or someone's turn in it."""
        self.triggers = Triggers()
        self.follows_rules = journal or answerer.follows_rules
        self.in_force = rulebook.in_force
        self.beneath: dict[Function, Stack] = {}
        """For each step, what lies under the answer that is running."""
        self.consulted: list[Consulted] | None = None
        """Set while an answer that may be kept is being worked out."""
        self._rules: list[Rule] = []
        self._blow_told: Blow[Any] | None = None
        self._quiet = False
        self._secret = False
        self._taken: Sequence[str] = ()
        if rulebook.notice:
            self._creatures.on_arrival = partial(rulebook.notice, proxy(self))

    def notice(self, who: Creature) -> None:
        """Put in force the rules of any condition, power or item that someone has just come by."""
        if self.rulebook.notice:
            self.rulebook.notice(self, who)

    def play_by(self, rulebook: Rulebook) -> None:
        self.rulebook, self.in_force = rulebook, rulebook.in_force

    def roll(
        self,
        dice: str,
        kind: str,
        *,
        by: Creature | None = None,
        label: str = "",
        mods: Sequence[Mod] = (),
        secret: bool = False,
        under: bool = False,
        open_ended: bool = False,
        target: int | None = None,
        also: str = "",
    ) -> Roll:
        """Roll for someone, adding what their effects give this kind of roll. With `under`, low is good."""
        draw, roll, parsed, hooked = self.answerer.draw, None, parse(dice), self.rulebook.hooked_kinds
        if draw and self.journal is None and not (also or kind in hooked or ALL_ROLLS in hooked or (by and by.effects)):
            # Nobody is asked or told, so no request need be made up.
            natural = total = draw(parsed.lone_die) if parsed.lone_die else parsed.total(draw)
            for mod in mods:
                total += mod.value
            roll = Roll(natural, total)
            if natural != 1 or by is None:
                return roll
        ask = Ask(parsed, kind, by, label, [*mods], secret, self._quiet, under, target, open_ended, False, also)
        return self._roll(ask, roll)

    def reroll(self, ask: Ask, *, two_way: bool = False) -> Roll:
        """Throw the dice for a request as it stands, past any hooks. With `two_way`, no hook will read the face."""
        if two_way and ask.two_way and ask.target is not None:
            least = ask.target - sum(mod.value for mod in ask.mods)
            return self._record(ask, self.answerer.throw_against(self, ask, least))
        return self._record(ask, self.answerer.throw(self, ask))

    def reaches(
        self,
        dice: str,
        target: int,
        kind: str,
        *,
        by: Creature | None = None,
        label: str = "",
        mods: Sequence[Mod] = (),
        secret: bool = False,
    ) -> bool:
        """Is the total at least `target`? Exact odds then have two cases to try, not one for each face."""
        ask = Ask(parse(dice), kind, by, label, [*mods], secret, self._quiet, target=target, two_way=True)
        return self._roll(ask).total >= target

    def repeat(self, step: Callable[[Any, P], P], progress: P, gist: Gist[P] | None = None) -> P:
        """Take a step that only rolls, again and again until it is settled.

        Exact odds merge equal progress, and let one end stand for all that have the same `gist`.
        """
        return self.answerer.repeat(self, step, progress, gist)

    def checkpoint(self) -> None:
        """Between turns: in a duel, playing the round again from the stored state would carry on from here."""
        self.answerer.checkpoint()

    @contextmanager
    def taking(self, *outcomes: str) -> Iterator[None]:
        """Let these bare outcomes, too, stand in for the rolls made in here. The rule catches `Declared`."""
        before, self._taken = self._taken, outcomes
        try:
            yield
        finally:
            self._taken = before

    def told(self) -> int | None:
        """The number that came with a bare outcome, as in “hit, 7”, for a rule that has no next roll to take it."""
        return self.answerer.told()

    def pick(self, options: Sequence[T]) -> T:
        """One at random, quietly."""
        ask = Ask(parse(f"1d{len(options)}"), "pick", None, "", [], secret=True, quiet=True)
        return options[min(max(self._roll(ask).natural, 1), len(options)) - 1]

    @contextmanager
    def quietly(self) -> Iterator[None]:
        """Rolls made in here are bookkeeping: nobody is asked for them, and the journal leaves them out."""
        before, self._quiet = self._quiet, True
        try:
            yield
        finally:
            self._quiet = before

    @property
    def is_quiet(self) -> bool:
        return self._quiet

    @contextmanager
    def secretly(self, when: bool = True) -> Iterator[None]:
        """Whatever is rolled, said or asked in here is for the referee alone."""
        before, self._secret = self._secret, self._secret or when
        try:
            yield
        finally:
            self._secret = before

    def choose(
        self, prompt: str, options: Sequence[str], *, default: str, kind: str, by: Creature | None = None
    ) -> str:
        """Ask someone's player, or the referee. With no options, any text will do."""
        if len(options) == 1:
            return options[0]
        return self.answerer.choose(self, Choice(prompt, tuple(options), default, kind, None if self._secret else by))

    def decide(self, prompt: str, *, default: bool, kind: str) -> bool:
        """A yes or no for the referee."""
        return self.choose(prompt, ("yes", "no"), default="yes" if default else "no", kind=kind) == "yes"

    def offer(self, prompt: str, *, default: bool, kind: str, by: Creature | None = None) -> bool:
        """A yes or no that stops the game only for someone who wants to be asked."""
        by = None if self._secret else by
        choice = Choice(prompt, ("yes", "no"), "yes" if default else "no", kind, by, optional=True)
        return self.answerer.choose(self, choice) == "yes"

    def say(
        self, pattern: str, /, *, aside: str = "", secret: bool = False, style: Kind = Kind.EVENT, **facts: object
    ) -> None:
        """Write in the journal. `aside` is a pattern for the referee alone. Naming a hidden foe makes it secret.

        A list that has others in it as well is told without the hidden ones.
        """
        if self.journal is not None:
            if not secret and names_hidden(facts.values()) and not names_hidden((seen := in_sight(facts)).values()):
                self.say(pattern, aside=aside, secret=True, style=style, **facts)
                facts, aside = seen, ""
            secret = secret or names_hidden(facts.values())
            self._write(Entry(text=sentence(pattern, facts), aside=sentence(aside, facts), kind=style, secret=secret))

    def announce(self, event: E) -> E:
        if heard := self.in_force.get(type(event)):
            heard(self, event)
        return event

    @property
    def rule_name(self) -> str:
        name = self._rules[-1].name if self._rules else ""
        return self.rulebook.cited.get(name, name)

    @property
    def outcomes(self) -> list[str]:
        """What may be given in place of the dice of the check under way."""
        own = next((rule.outcomes for rule in reversed(self._rules) if rule.outcomes), ())
        return list(dict.fromkeys((*self._taken, *own)))

    def follow(self, rule: Rule, body: Function, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        """Run a rule so that its rolls and questions carry its name."""
        self._rules.append(rule)
        try:
            if not rule.pure:
                return body(self, *args, **kwargs)
            written = len(self.journal or ())
            outcome = self.answerer.solve(self, body, args, kwargs)
            if rule.outcomes and self.journal and len(self.journal) > written:
                self.journal[-1].outcome = str(outcome).replace("-", " ")
            return outcome
        except Declared as declared:
            if declared.outcome not in rule.outcomes:
                raise
            self._write_declared(rule, kwargs.get("by"), declared.outcome)
            return rule.outcomes[declared.outcome]
        finally:
            self._rules.pop()

    def _roll(self, ask: Ask, roll: Roll | None = None) -> Roll:
        """Any roll, with its roller's effects and through any hooks. Its dice may have been thrown already."""
        by, hooked = ask.by, self.rulebook.hooked_kinds
        ask.secret = ask.secret or self._secret or (by is not None and by.role is NPC)
        if by and by.effects:
            self._add_effects(ask, by)
        if ask.kind in hooked or ask.also in hooked or ALL_ROLLS in hooked:
            roll = self._through_hooks(ask)
        elif ask.two_way and not (by and AfterOne in self.in_force):
            return self.reroll(ask, two_way=True)
        elif roll is None:
            roll = self._record(ask, self.answerer.throw(self, ask))
        return self.announce(AfterOne(ask, roll)).roll if by and roll.natural == 1 else roll

    def _through_hooks(self, ask: Ask) -> Roll:
        dice, hooks = ask.dice.text, self.in_force
        settled = self.announce(BeforeRoll(ask)).natural if BeforeRoll in hooks else None
        throw = self.answerer.throw(self, ask) if settled is None else Throw(settled, f"{dice} ({settled})")
        roll = self._record(ask, throw)
        return self.announce(AfterRoll(ask, roll)).roll if AfterRoll in hooks else roll

    def _add_effects(self, ask: Ask, by: Creature) -> None:
        is_test = ask.is_among(self.rulebook.ruleset.tests)
        for effect in [effect for effect in by.effects if effect.modifiers]:
            value = effect.modifiers.get(ask.kind, 0) + (effect.modifiers.get(ALL_ROLLS, 0) if is_test else 0)
            if value := value + effect.modifiers.get(ask.also, 0):
                ask.mods.append(Mod(-value if ask.under else value, effect.kind, effect.secret))
                if effect.ends == NEXT_ROLL:
                    by.effects.remove(effect)

    def _record(self, ask: Ask, throw: Throw) -> Roll:
        if self.journal is not None and not ask.quiet:
            self._write(roll_entry(ask, throw))
        total = throw.natural
        for mod in ask.mods:
            total += mod.value
        return Roll(throw.natural, total)

    def _write_declared(self, rule: Rule, by: Creature | None, outcome: str) -> None:
        text = f"{by.name}: {rule.title.lower()}" if by else rule.title
        secret = by is not None and by.role is NPC
        self._write(Entry(text=text, kind=Kind.ROLL, outcome=outcome.replace("-", " "), by_hand=True, secret=secret))

    def _write(self, entry: Entry) -> None:
        if self.journal is not None:
            entry.rule, entry.time, entry.secret = self.rule_name, self.now, entry.secret or self._secret
            entry.group = self.group.name if len(self.game.groups) > 1 else ""
            entry.in_fight = entry.kind in (Kind.EVENT, Kind.HEADING) and self.fight(Encounter) is not None
            if self.blow:
                entry.blow, self._blow_told = "goes on" if self.blow is self._blow_told else "begins", self.blow
            self.journal.append(entry)


AnyTable = Table[Creature]
