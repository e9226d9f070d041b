"""The rules in force, as text."""

from collections.abc import Iterator
from contextlib import contextmanager

from msgspec import Struct

from tenfoot import rulesets
from tenfoot.engine.rulebook import Rulebook, Ruleset
from tenfoot.engine.rules import Rule, Whose
from tenfoot.engine.table import AnyTable
from tenfoot.errors import TenfootError
from tenfoot.library import Place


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


def list_rulesets() -> list[Ruleset]:
    """Those that can be played: Tenfoot's own, and any that an installed package adds."""
    return [rulesets.ruleset(name) for name in rulesets.names()]


def rules(ruleset: str, *, campaign: Place | None = None) -> list[RuleText]:
    """Every rule of a ruleset, under the house rules of `campaign` if that plays it."""
    book = rulebook_for(ruleset, campaign)
    return [_described(book, book.rules[name]) for name in sorted(book.rules)]


def rulebook_for(ruleset: str, campaign: Place | None) -> Rulebook:
    with lent_by(campaign, ruleset) as table:
        return table.rulebook if table else rulesets.rulebook(ruleset)


@contextmanager
def lent_by(campaign: Place | None, ruleset: str) -> Iterator[AnyTable | None]:
    """A campaign's table to look at, if it plays this ruleset or none is named."""
    if campaign is None:
        yield None
        return
    from tenfoot.campaign import Campaign  # A roll with no campaign does not wait for the store to load.

    with Campaign(campaign) as lender:
        fault = lender.check_house_rules()
        with lender.looking() as table:
            is_played = ruleset in ("", table.rulebook.ruleset.name)
            if is_played and fault:
                raise TenfootError(fault)
            yield table if is_played else None


def _described(book: Rulebook, rule: Rule) -> RuleText:
    options = [
        OptionText(name, option.help, option.default, book.settings.get(name, option.default), option.choices)
        for name, option in book.options.items()
        if option.rule == rule.name
    ]
    return RuleText(
        rule.name, rule.title, rule.whose, rule.text, rule.rulings, rule.ours, options, rule.name in book.checks
    )
