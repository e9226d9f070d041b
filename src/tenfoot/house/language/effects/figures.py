"""Effects on figures: of a creature, of an item, or of the whole party."""

from collections.abc import Callable
from typing import Any

from tenfoot.engine.creatures import NPC, Creature
from tenfoot.engine.figures import signed
from tenfoot.engine.house import at
from tenfoot.engine.names import slug
from tenfoot.engine.wording import listed
from tenfoot.errors import TenfootError, unknown
from tenfoot.game.levels import earn_xp
from tenfoot.game.marked_text import part_text
from tenfoot.house.language.effects.harm import Upon
from tenfoot.house.language.effects.reading import IT, THEM, Befalls, Done, Subject, Verb, verb
from tenfoot.house.language.effects.telling import read_text
from tenfoot.house.language.formula.names import Member, Names
from tenfoot.house.language.formula.parts import possessive
from tenfoot.house.language.formula.reading import Written, read_formula
from tenfoot.house.language.formula.values import (
    CREATURE,
    ITEM,
    LARGEST,
    NUMBER,
    TRUTH,
    Formula,
    Held,
    Scope,
    constant,
    local,
)
from tenfoot.house.language.wording import so_much
from tenfoot.house.language.words import abilities


def change_figure(scope: Scope, thing: Any, member: Member, by: int) -> None:
    """A figure that cannot go so far stays, and the referee is told."""
    table, before = scope.table, member.read(scope, thing)
    who = thing.owner if isinstance(thing, Held) else thing
    secret = member.secret or (isinstance(who, Creature) and who.role is NPC)
    of = f"{who}’s {thing.item.name}" if isinstance(thing, Held) else thing or table.group.name
    try:
        assert member.write
        member.write(table, thing, max(min(before + by, LARGEST), -LARGEST))
    except TenfootError:
        table.say("{of}: {name} cannot go to {to}, and stays.", of=of, name=member.name, to=before + by, secret=True)
    if table.journal is not None and not member.quiet and (after := member.read(scope, thing)) != before:
        facts = {"of": of, "name": member.name, "by": signed(after - before), "now": after}
        table.say("{of}: {name} {by}, now {now}.", secret=secret, **facts)


def _writing(key: str, written: dict[str, Written], to: str, names: Names) -> Done:
    """Its owner is named by `to`, unless the figure is the party's."""
    with at("to"):
        to = to or IT * (IT in names.facts and all(name in names.lexicon.members[ITEM] for name in written))
        owner = read_formula(to, names) if to else names.facts.get(THEM) or names.facts.get("self")
        if owner and owner.type not in (CREATURE, ITEM):
            raise TenfootError(f"“{owner.said}” is {owner.kind}. Name a creature or an item.")
    parts = []
    for name, amount in written.items():
        with at(key, name):
            parts.append(_part(key, str(names.setting(name)), amount, owner, names))
    runs = [run for run, _ in parts]

    def run(scope: Scope) -> None:
        for each in runs:
            each(scope)

    return Done(run, listed(said for _, said in parts))


def _part(
    key: str, name: str, written: Written, owner: Formula | None, names: Names
) -> tuple[Callable[[Scope], None], str]:
    shared = names.lexicon.party_figures
    known = shared if name in shared or owner is None else names.lexicon.members[owner.type]
    if owner and (member := known.get(name)) and member.reword:
        return _rewording(key, member, str(written), owner, names)
    if not (member := known.get(name)) or not member.write:
        hint = "Say whose it is with `to`." if owner is None else ""
        raise unknown("figure that can be changed called", name, [n for n, it in known.items() if it.write], hint)
    owner = None if known is shared else owner
    them = {THEM: Formula(owner.type, lambda scope: scope.known[THEM], owner.said)} if owner else {}
    amount = read_formula(written, names.with_facts(them), NUMBER)

    def run(scope: Scope) -> None:
        outer = scope.known.get(THEM)
        for thing in owner.all(scope) if owner else [None]:
            scope.known[THEM] = thing
            number = amount.value(scope)
            if by := number - (member.read(scope, thing) if key == "set" else 0):
                if not (member.secret or member.quiet):
                    scope.name_the_rule()
                change_figure(scope, thing, member, by)
        scope.known[THEM] = outer

    whose = f"{possessive(owner.said) if owner else 'the party’s'} {member.name}"
    if key == "set":
        return run, f"{whose} becomes {amount.said}"
    falls = amount.said.startswith(("-", "−")) and len(amount.terms) < 2
    return run, f"{whose} {'falls' if falls else 'rises'} by {amount.said[falls:]}"


def _rewording(
    key: str, member: Member, written: str, owner: Formula, names: Names
) -> tuple[Callable[[Scope], None], str]:
    """`change` adds to a list, such as their languages."""
    text, said = read_text(written, names)

    def run(scope: Scope) -> None:
        for who in owner.all(scope):
            assert member.reword
            words = part_text(text(scope), brackets="")[0].strip()
            kept = member.read(scope, who) if key == "change" else ""
            scope.name_the_rule()
            member.reword(scope.table, who, f"{kept}, {words}" if kept else words)
            scope.table.say("{who}: {name}, {words}.", who=who, name=member.name, words=words, secret=who.role is NPC)

    return run, f"{possessive(owner.said)} {member.name} {'becomes' if key == 'set' else 'gains'} “{said}”"


@verb
class Change(Verb, kw_only=True, frozen=True):
    """{ change = { Mana = -1, STR = "1d4" } }: adds to figures. `to` may name creatures or items."""

    change: dict[str, Written]
    to: str = ""

    quiet = True

    def read(self, names: Names) -> Done:
        return _writing("change", self.change, self.to, names)


@verb
class Set(Verb, kw_only=True, frozen=True):
    """{ set = { Luck = 0, Background = "[Trades]" } }: figures become these. One that is words takes text."""

    set: dict[str, Written]
    to: str = ""

    quiet = True

    def read(self, names: Names) -> Done:
        return _writing("set", self.set, self.to, names)


@verb
class Improve(Befalls, kw_only=True, frozen=True):
    """{ improve = 2, most = 18 }: so many different abilities rise by 1, as their player chooses.

    With test = "1d20 > score", it goes round them in order, and raises those that pass, until enough have.
    With improve = "each", every one has one try.
    """

    improve: Written
    most: Written = LARGEST
    test: Written = ""

    def upon(self, names: Names, they: Subject) -> Upon:
        is_each, known = slug(str(self.improve)) == "each", names.lexicon.members[CREATURE]
        count = constant(LARGEST) if is_each else self.formula("improve", names, NUMBER)
        most = self.formula("most", names, NUMBER)
        scored = names.with_facts({"score": local("score", NUMBER, "the score")})
        test = self.formula("test", scored, TRUTH) if self.test != "" else None
        members = {name: known[name] for name in abilities(names.lexicon.table)}
        tops = {name: top if (top := known.get(f"max {name}")) and top.write else it for name, it in members.items()}

        def act(scope: Scope, who: Creature) -> None:
            left = [name for name, it in tops.items() if it.read(scope, who) < most.value(scope)]
            wanted = min(count.value(scope), len(left))
            while wanted > 0 and left:
                scope.count_work()
                name = left[0]
                if test is None and not is_each:
                    best = max(left, key=lambda each: members[each].read(scope, who))
                    name = scope.table.choose("Raise which ability?", left, default=best, kind=scope.title, by=who)
                left.remove(name)
                scope.known["score"] = tops[name].read(scope, who)
                if test is None or test.value(scope):
                    if tops[name] is not members[name]:
                        change_figure(scope, who, tops[name], 1)
                    change_figure(scope, who, members[name], 1)
                    wanted -= 1
                elif not is_each:
                    left.append(name)

        raised = "each ability" if is_each else f"{count.said} different abilities"
        said = they(f"raise {raised} by 1") + f", to at most {most.said}" * (self.most != LARGEST)
        return act, said + (f", each in turn if {test.said}" if test else "")


@verb
class Xp(Befalls, kw_only=True, frozen=True):
    """{ xp = "100 x level" }: experience, with any bonus that they have."""

    xp: Written

    def upon(self, names: Names, they: Subject) -> Upon:
        amount = self.formula("xp", names, NUMBER)
        names.lexicon.played |= {"XP gained", "XP bonus"}
        return lambda scope, who: earn_xp(scope.table, who, amount.value(scope), scope.title), they(
            f"earn {so_much(amount.said, 'XP')}"
        )
