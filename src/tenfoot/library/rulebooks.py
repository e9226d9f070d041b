"""The rules in force, as text."""

from msgspec import Struct

from tenfoot import rulesets
from tenfoot.campaign import Campaign
from tenfoot.engine.rulebook import Rulebook
from tenfoot.engine.rules import Rule, Whose
from tenfoot.errors import TenfootError


class OptionText(Struct, frozen=True):
    name: str
    help: str
    default: bool | int | str
    value: bool | int | str
    """What is in force."""
    choices: tuple[str, ...]


class RuleText(Struct, frozen=True):
    name: str
    title: str
    whose: Whose
    text: str
    rulings: list[str]
    """How Tenfoot reads what the author left unclear."""
    ours: list[str]
    """What Tenfoot filled in."""
    options: list[OptionText]
    check: bool
    """Whether `check` can roll it."""


def rules(ruleset: str, *, campaign: Campaign | None = None) -> list[RuleText]:
    """Every rule of a ruleset, under the house rules of `campaign` if that plays it."""
    book = rulebook_for(ruleset, campaign)
    return [_described(book, book.rules[name]) for name in sorted(book.rules)]


def rulebook_for(ruleset: str, campaign: Campaign | None) -> Rulebook:
    if campaign:
        with campaign.looking() as table:
            book = table.rulebook
        if book.ruleset.name == ruleset:
            if fault := campaign.check_house_rules():
                raise TenfootError(fault)
            return book
    return rulesets.rulebook(ruleset)


def _described(book: Rulebook, rule: Rule) -> RuleText:
    options = [
        OptionText(name, option.help, option.default, book.settings.get(name, option.default), option.choices)
        for name, option in book.options.items()
        if option.rule == rule.name
    ]
    return RuleText(
        rule.name, rule.title, rule.whose, rule.text, rule.rulings, rule.ours, options, rule.name in book.checks
    )
