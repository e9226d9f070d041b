"""A plug-in can replace or wrap any rule, and what it replaces is what play calls."""

import ast
from collections import Counter
from contextlib import suppress
from pathlib import Path

import pytest

import tenfoot
from tenfoot import TenfootError, kit
from tenfoot.campaign import Campaign
from tenfoot.engine.marks import marks_of
from tenfoot.engine.rules import Rule
from tenfoot.house import loading
from tests.support.conformance import RandomReferee
from tests.support.tables import do, join, replace_rule, said, table_for

every_ruleset = pytest.mark.parametrize("name", loading.names())
SWITCHED_ON_BY_AN_ANSWER = (
    "chance to be surprised",
    "chance to surprise",
    "own initiative",
    "osrplus.attack",
    "osrplus.check",
    "osrplus.opposed",
    "osrplus.success-check",
)
"""Play takes another way once these are answered: see game/order.py, game/surprise.py and
rulesets/osrplus/stand_ins.py."""


def wrapping(step, calls, name):
    @kit.fills(step)
    def wrapper(table, *facts, **named):
        calls[name] += 1
        return kit.original(step)(table, *facts, **named)

    return wrapper


def plug_in(book, wrappers):
    """And into each rulebook that a condition or a power brings, as a real plug-in is."""
    notice = book.notice

    def plug_in_again(table, who):
        notice(table, who)
        if table.rulebook.notice == notice:
            plug_in(table.rulebook, wrappers)

    book.notice = plug_in_again
    for wrapper in wrappers:
        book.add(wrapper, plugin=True)


def play(folder, name, calls=None):
    with Campaign.create(folder / "game", name, sample=True, seed=3) as campaign:
        with campaign.looking() as table:
            book = table.rulebook
        steps = {rule.name: rule.call for rule in book.rules.values()} | book.steps
        left_out = (*SWITCHED_ON_BY_AN_ANSWER, *["to hit"] * (name == "cairn"))  # An answer would give it such a roll.
        steps = {called: step for called, step in steps.items() if called not in left_out}
        if calls is not None:
            plug_in(book, [wrapping(step, calls, called) for called, step in steps.items()])
        referee = RandomReferee(campaign, 3)
        opening = [("meet", {"foes": "6 orcs", "fight": True}), *[("round", {})] * 3, ("end-encounter", {})]
        for at in range(35):
            with suppress(TenfootError):
                referee.play(*(opening[at] if at < len(opening) else referee.plan()))
        return campaign.log(), campaign.show()


@every_ruleset
def test_wrapping_every_rule_and_step_changes_nothing(tmp_path, name):
    calls, plain = Counter(), play(tmp_path / "plain", name)
    try:
        assert play(tmp_path / "wrapped", name, calls) == plain
    finally:
        loading._built.cache_clear()
    assert any(called.startswith(f"{name}.") for called in calls)
    assert set(calls) >= {"fight begins", "fight ends"}


def test_every_rule_is_an_action_a_check_or_an_answer_or_else_is_called():
    used = Counter(
        getattr(node, "id", None) or node.attr
        for path in Path(tenfoot.__file__).parent.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Name | ast.Attribute)
    )
    for name in loading.names():
        book = loading.rulebook(name)
        only_data = {it.name for it in loading.records_of(book, game=True)} - {*book.checks}
        for rule in book.rules.values():
            declared = [mark for mark in marks_of(rule.call, object) if not isinstance(mark, Rule)]
            assert rule.pure or declared or used[rule.body.__name__], rule.name
            if rule.name in only_data:
                with pytest.raises(TenfootError, match=r"written as data.*step_named.*house-rules.toml"):
                    kit.rule_named(rule.name)
            else:
                assert kit.rule_named(rule.name) is rule.call


@pytest.mark.parametrize(
    ("find", "name", "near"), [(kit.rule_named, "bx.deth", "bx.death"), (kit.step_named, "hitt", "hit")]
)
def test_a_wrong_name_suggests_the_right_one(find, name, near):
    with pytest.raises(TenfootError, match=near):
        find(name)


@pytest.fixture
def table():
    table = table_for("bx")
    join(table, "Ada", class_="Fighter", hp=5, max_hp=5)
    do(table, 'invent-foe Brute --figures "HP=20"')
    return table


def test_death_is_replaced(table):
    replace_rule(table, kit.rule_named("bx.death"), lambda table, who: table.say("{who} is spared.", who=who))
    do(table, "damage Ada 9")
    assert table.named("Ada").alive
    assert "Ada is spared." in said(table)


def test_the_critical_is_replaced(table):
    replace_rule(table, kit.rule_named("bx.critical"), lambda table, natural: natural == 19)
    do(table, "attack Ada Brute", 19)
    do(table, "attack Ada Brute --anyway", 20, 1)
    assert table.named("Brute").hp == 20 - 2 - 1


def test_the_round_is_replaced(table):
    replace_rule(table, kit.rule_named("bx.round"), lambda table: table.say("They glare."))
    do(table, "round")
    assert said(table).endswith("They glare.")


def test_the_elf_is_replaced_in_initiative_and_in_checks(table):
    replace_rule(table, kit.rule_named("bx.elf"), lambda table, who: who.name == "Ada")
    assert do(table, "skill Ada str", 1, 1, 6, 6) == "critical-success"
    do(table, "step", 3, 3)
    assert "Initiative: the party." in said(table)


def test_a_shared_step_is_wrapped_over_the_rulesets_own(table):
    harm = kit.step_named("harm")
    replace_rule(table, harm, lambda table, who, amount: kit.original(harm)(table, who, amount * 3))
    do(table, "attack Ada Brute", 15, 2)
    assert table.named("Brute").hp == 20 - 6
