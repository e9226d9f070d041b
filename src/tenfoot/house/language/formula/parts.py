"""The parts of a formula that are not arithmetic: someone's figure, a test of a label, a chance, some dice."""

import re
from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from tenfoot.dice import parse
from tenfoot.engine.creatures import NPC, Creature
from tenfoot.engine.names import slug
from tenfoot.errors import TenfootError
from tenfoot.house.language.formula.arithmetic import grouped, must_roll
from tenfoot.house.language.formula.names import Member, Names, Relation
from tenfoot.house.language.formula.values import (
    CREATURE,
    DICE,
    ITEM,
    TRUTH,
    Absent,
    Claim,
    Formula,
    Scope,
    constant,
    local,
    present,
)

EACH = "each"
THEY = "they"
_PLURALS = {"is": "are", "has": "have", "wears": "wear", "carries": "carry", "wields": "wield", "knows": "know"}


def figure_of(owner: Formula, member: Member, given: Sequence[Formula] = ()) -> Formula:
    whose, read, values, secret = owner.value, member.read, [it.value for it in given], member.secret

    def one(scope: Scope, thing: Any) -> Any:
        who = thing if isinstance(thing, Creature) else present(thing).owner
        if secret or (who is not None and who.role is NPC):
            scope.saw_secret = True
        return read(scope, thing, *[value(scope) for value in values]) if values else read(scope, thing)

    def value(scope: Scope) -> Any:
        if not owner.many:
            return one(scope, whose(scope))
        found = [one(scope, each) for each in whose(scope)]
        return [it for each in found for it in each] if member.many else found

    said = f"{possessive(owner.said)} {member.name}" + (f" ({', '.join(it.said for it in given)})" if given else "")
    named = values[0] if member.name in ("ability", "modifier") else None
    ability = constant(member.ability).value if member.ability else named
    return Formula(member.type, value, said, owner.many or member.many, member.words, ability=ability)


def possessive(said: str) -> str:
    return {THEY: "their", "them": "their", "it": "its"}.get(said, f"{said}’" if said.endswith("s") else f"{said}’s")


def for_each(several: Formula, names: Names) -> Names:
    """After “where”, a bare figure is each one's own."""
    if several.type not in (CREATURE, ITEM):
        raise TenfootError("“where” picks among creatures or items. Put it first, as in (foes where …).level.")
    each = local(EACH, several.type, THEY if several.type is CREATURE else "it")
    return replace(names.with_facts({THEY if several.type is CREATURE else "it": each}), subject=each)


def filtered(several: Formula, test: Formula) -> Formula:
    def value(scope: Scope) -> list[Any]:
        outer, kept = scope.known.get(EACH), []
        for each in several.value(scope):
            scope.count_work()
            scope.known[EACH] = each
            if test.value(scope):
                kept.append(each)
        scope.known[EACH] = outer
        return kept

    which = re.sub(r"^(they|it) ", lambda it: "who " if it[1] == THEY else "that ", test.said)
    which = re.sub(r"^(their|its) ", "whose ", re.sub("^that is ", "that are ", which))
    among = "those of the party" if several.said == "the party" else several.said
    return Formula(several.type, value, f"{among} {'where ' * (which == test.said)}{which}", many=True)


def related(left: Formula, verb: str, relation: Relation, labels: list[str], denied: bool) -> Formula:
    whose, tests = left.value, [relation.test(label) for label in labels]

    def value(scope: Scope) -> bool:
        try:
            thing = whose(scope)
        except Absent:
            return denied
        if thing is not None:
            for test in tests:
                if test(scope, thing):
                    return not denied
        return denied

    plural = left.said == THEY
    if denied:
        told = f"{_PLURALS[verb] if plural else verb} not" if verb == "is" else f"do{'es' * (not plural)} not "
        told += "" if verb == "is" else _PLURALS[verb]
    else:
        told = _PLURALS[verb] if plural else verb
    claim = Claim(f"{left.said} {verb}", frozenset(map(slug, labels)), denied)
    return Formula(TRUTH, value, f"{left.said} {told} {' or '.join(map(relation.said, labels))}", claims=(claim,))


def related_to_word(left: Formula, verb: str, relation: Relation, word: Formula, denied: bool) -> Formula:
    """As in “who knows spell”, where the label is a fact."""

    def value(scope: Scope) -> Any:
        try:
            return related(left, verb, relation, [word.value(scope)], denied).value(scope)
        except Absent:
            return denied

    return Formula(TRUTH, value, related(left, verb, relation, [word.said], denied).said)


def one_of(left: Formula, labels: list[str], denied: bool) -> Formula:
    word, wanted = left.value, set(map(slug, labels))

    def value(scope: Scope) -> bool:
        try:
            return (slug(word(scope)) in wanted) != denied
        except Absent:
            return denied

    claim = Claim(left.said, frozenset(wanted), denied, is_one=True)
    return Formula(TRUTH, value, f"{left.said} is {'not ' * denied}{' or '.join(labels)}", claims=(claim,))


def negated(test: Formula) -> Formula:
    value = test.value
    said, found = re.subn(r"\b(is|are) (?!not )", r"\1 not ", test.said)
    is_simple = found == 1 and not re.search(r" (and|or) ", test.said)
    claims = () if test.implied[1:] else (replace(test.implied[0], denied=not test.implied[0].denied),)
    said = test.opposite or (said if is_simple else f"it is not so that {test.said}")
    return Formula(TRUTH, lambda scope: not value(scope), said, claims=claims)


def chance(chances: Formula, out_of: Formula, names: Names) -> Formula:
    said = f"a {chances.said}% chance" if out_of.fixed == 100 else f"a {chances.said}-in-{out_of.said} chance"
    said = f"a chance of {chances.said} in {out_of.said}" if None in (chances.fixed, out_of.fixed) else said
    must_roll(said, names)

    def value(scope: Scope) -> bool:
        return not scope.reaches(f"1d{max(out_of.value(scope), 1)}", chances.value(scope) + 1)

    return Formula(TRUTH, value, f"{said} comes up")


def dice(count: Formula | None, die: str) -> Formula:
    """`die` is the d and all that follows it."""
    if count is None or (count.fixed is not None and count.fixed >= 0 and count.type is not DICE):
        text = f"{count.fixed if count else ''}{die}"
        return Formula(DICE, lambda _: text, text)

    def notation(scope: Scope) -> str:
        number = count.value(scope)
        return f"({number}){die}" if isinstance(number, str) else f"{max(number, 0)}{die}"

    return Formula(DICE, notation, f"({count.said}){die}")


def dice_of_size(count: Formula, size: Formula, keep: str) -> Formula:
    parse(f"9d6{keep}")

    def notation(scope: Scope) -> str:
        number, sides = count.value(scope), size.value(scope)
        return f"{grouped(number)}d{sides}{keep}" if sides > 0 and (isinstance(number, str) or number > 0) else "0"

    return Formula(DICE, notation, f"{grouped(count.said)}d({size.said}){keep}")


def pooled(members: list[Formula], keep: str) -> Formula:
    parse(f"{{{', '.join('1' for _ in members)}}}{keep}")
    said = f"{{{', '.join(it.said for it in members)}}}{keep}"
    if word := {"kh1": "higher", "kh": "higher", "kl1": "lower", "kl": "lower"}.get(keep):
        said = f"the {word} of {' and '.join(it.said for it in members)}"
    return Formula(DICE, lambda scope: f"{{{', '.join(it.value(scope) for it in members)}}}{keep}", said)
