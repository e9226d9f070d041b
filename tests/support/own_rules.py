"""Tables under one house rule that is no recipe, written from the manual in a few lines."""

from tenfoot.engine.answerers import Chance
from tenfoot.engine.commands import read_words, split_line
from tests.support.bx_fights import hero
from tests.support.overworld import on_the_plain
from tests.support.tables import table_for


def rule(*lines, more=""):
    return "\n".join((more, "[rules.Ours]", *lines))


def keep(*lines, more="", **figures):
    table = table_for("bx", rule(*lines, more=more))
    return table, hero(table, **figures)


def abroad(*lines, more=""):
    table = on_the_plain("searchers", rule(*lines, more=more))
    return table, table.named("Ada")


def played(ruleset, *lines, more=""):
    """With Ada, a thief where there are any, and dice that roll themselves."""
    table = table_for(ruleset, rule(*lines, more=more))
    run(table, "generate --name Ada" + " --class thief" * (ruleset == "classic"))
    return table, table.named("Ada")


def run(table, *lines):
    table.answerer = Chance(1)
    for name, *words in map(split_line, lines):
        action = table.rulebook.action(name)
        action.run(table, read_words(table, action, words))
