"""All that a ruleset or a plug-in needs from Tenfoot. docs/python.md lists the members to rely on."""

from collections.abc import Callable
from enum import Enum
from typing import Any

from tenfoot.engine import timing
from tenfoot.engine.actions import action
from tenfoot.engine.catalogs import Catalog
from tenfoot.engine.chances import chance
from tenfoot.engine.creatures import Creature, Item, Role, Standing
from tenfoot.engine.effects import Effect
from tenfoot.engine.events import AfterRoll, BeforeRoll, EffectEnded, TimePassed
from tenfoot.engine.figures import Mod
from tenfoot.engine.marks import marks_of
from tenfoot.engine.options import Option
from tenfoot.engine.parameters import Arg
from tenfoot.engine.party import Encounter
from tenfoot.engine.questions import Ask, Roll
from tenfoot.engine.rulebook import Ruleset
from tenfoot.engine.rules import Rule
from tenfoot.engine.steps import check, fills, on, original, rule
from tenfoot.engine.table import Table
from tenfoot.engine.views import Button, Figure, Grid, Line, Panel, Row, Section, Sheet, panel
from tenfoot.errors import TenfootError, unknown
from tenfoot.game.characters import enlist
from tenfoot.game.encounters import must_be_fighting
from tenfoot.game.names import random_name
from tenfoot.game.statblock import Attack, Figures, StatBlock, figures
from tenfoot.house import loading
from tenfoot.kit import slots

__all__ = [
    "AfterRoll",
    "Arg",
    "Ask",
    "Attack",
    "BeforeRoll",
    "Button",
    "Catalog",
    "Creature",
    "Effect",
    "EffectEnded",
    "Encounter",
    "Figure",
    "Figures",
    "Grid",
    "Item",
    "Line",
    "Mod",
    "Option",
    "Panel",
    "Role",
    "Roll",
    "Row",
    "Ruleset",
    "Section",
    "Sheet",
    "Standing",
    "StatBlock",
    "Table",
    "TenfootError",
    "TimePassed",
    "action",
    "chance",
    "check",
    "check_named",
    "enlist",
    "figures",
    "fills",
    "must_be_fighting",
    "on",
    "original",
    "outcome",
    "panel",
    "random_name",
    "rule",
    "rule_named",
    "slots",
    "step_named",
    "timing",
]


def check_named(name: str) -> Callable[..., Any]:
    """Another ruleset's check, such as “odd.luck”, to call or to stand in for with `fills`."""
    return loading.rulebook(name.partition(".")[0]).check(name).function


def rule_named(name: str) -> Callable[..., Any]:
    """Any rule of a rulebook, such as “bx.death”, to replace or wrap with `fills` or to follow with `on`."""
    book = loading.nearest_rulebook(name.partition(".")[0], "")
    if name not in book.rules:
        raise unknown("rule", name, book.rules)
    if name not in book.checks and any(entry.name == name for entry in loading.records_of(book, game=True)):
        raise TenfootError(
            f"{name} is written as data, on shared steps. Answer one of those, from kit.step_named; or replace the "
            f"rule in house-rules.toml, with a record called “{book.rules[name].title}”"
        )
    return book.rules[name].call


def step_named(name: str) -> Callable[..., Any]:
    """A step that every ruleset shares, such as “hit”, by the name that house rules have for it."""
    steps = loading.shared_rulebook().steps
    if name not in steps:
        raise unknown("step", name, steps)
    return steps[name]


def outcome(of: Callable[..., Any], name: str) -> Enum:
    """One of a check's outcomes, such as “success”, in the form that its callers expect."""
    outcomes = {key: value for mark in marks_of(of, Rule) for key, value in mark.outcomes.items()}
    if name not in outcomes:
        raise unknown("outcome", name, outcomes)
    return outcomes[name]
