"""The command bar: the command line's language, bare dice, and the one search."""

from typing import Any

from msgspec import Struct

from tenfoot.campaign import Campaign, Result
from tenfoot.dice import is_dice
from tenfoot.engine.actions import Action
from tenfoot.engine.chances import action_odds
from tenfoot.engine.commands import complete, quoted, read_words, split_line, usage
from tenfoot.engine.table import AnyTable
from tenfoot.engine.views import Button
from tenfoot.errors import TenfootError
from tenfoot.game.search import find
from tenfoot.house.editing import action_named
from tenfoot.web.markup import Place, percent
from tenfoot.web.stale_screens import still

_SUGGESTED = 8
_MEANT = 4
_OUTCOMES_TOLD = 12


class Suggestion(Struct, frozen=True, omit_defaults=True):
    label: str
    detail: str = ""
    fill: str = ""
    """What the bar holds once it is taken."""
    target: dict[str, str] = {}


class Reply(Struct, frozen=True, omit_defaults=True):
    result: Result | None = None
    message: str = ""
    target: dict[str, str] = {}
    """A form to open or a page to go to."""


def suggest(place: Place, table: AnyTable, line: str) -> list[Suggestion]:
    words = _words(line)
    if not words:
        return []
    if is_dice(line):
        return [Suggestion(f"Roll {line.strip()}", "Enter")]
    words += [""] if line.endswith(" ") else []
    actions = table.rulebook.actions
    so_far = "".join(f"{quoted(word)} " for word in words[:-1])
    found = [
        Suggestion(word, "" if so_far else actions[word].summary, f"{so_far}{quoted(word)} ")
        for word in complete(table, words)[:_SUGGESTED]
    ]
    if len(words) == 1:
        named = {each.label for each in found}
        meant = [each for each in _meant(table, words[0]) if each.name not in named]
        found += [Suggestion(each.name, each.summary, f"{each.name} ") for each in meant]
    elif words[0] in actions:
        return [*found, Suggestion(usage(actions[words[0]]), actions[words[0]].summary)]
    return found + [
        Suggestion(hit.title, hit.kind, target=place.target(hit.target)) for hit in find(table, line, _SUGGESTED)
    ]


def obey(name: str, campaign: Campaign, line: str, seen: str | None) -> Reply:
    """What changes the game is refused from a stale screen, as a button is. Finding and odds never are."""
    words = _words(line)
    if words in (["undo"], ["redo"]):
        with still(campaign, seen, exactly=True):
            return Reply(message=f"Undone: {campaign.undo()}" if words == ["undo"] else f"Redone: {campaign.redo()}")
    dice, ask, odds = _take_value(words, "--dice"), _take_flag(words, "--ask"), _take_flag(words, "--odds")
    if not words:
        raise TenfootError("Type an action, some dice, or something to find.")
    if words[0] == "odds" and is_dice(text := " ".join(words[1:])):
        words, odds = ["roll", text], True
    elif is_dice(" ".join(words)):
        words = ["roll", " ".join(words)]
    with campaign.looking() as table:
        place = Place(name, table.rulebook)
        if words[0] not in table.rulebook.actions and (hits := find(table, line, 1)):
            return Reply(target=place.target(hits[0].target))
        if words[0] not in table.rulebook.actions and (meant := _meant(table, words[0])):
            choices = " or ".join(f"`{each.name}` ({each.label})" for each in meant)
            raise TenfootError(f"There is no action “{words[0]}”. Did you mean {choices}?")
        action = action_named(table, words[0])
        args: dict[str, Any] = read_words(table, action, words[1:])
        if action.missing(args):
            return Reply(target=place.target(Button("", action.name, args)))
        if not (odds or dice) and (cautioned := action.cautions(table, args)):
            return Reply(target=place.target(Button("", action.name, args, ask=tuple(cautioned))))
        if odds:
            chances = list(action_odds(table, action, args).outcomes.items())
            told = sorted(sorted(chances, key=lambda pair: -pair[1])[:_OUTCOMES_TOLD], key=chances.index)
            return Reply(message=" · ".join(f"{outcome}: {percent(float(chance))}" for outcome, chance in told))
    with still(campaign, seen):
        return Reply(result=campaign.do(action.name, args, dice=dice, ask=ask or None))


def _meant(table: AnyTable, word: str) -> list[Action]:
    """The actions with that word on their buttons, or else at the start of their summaries."""
    actions, wanted = table.rulebook.actions.values(), word.casefold()
    labelled = [each for each in actions if wanted in each.label.casefold().split()]
    return (labelled or [each for each in actions if each.summary.casefold().startswith(f"{wanted} ")])[:_MEANT]


def _words(line: str) -> list[str]:
    """A line pasted from a terminal works too."""
    words = split_line(line)
    for lead in ("tenfoot", "do"):
        words = words[1:] if len(words) > 1 and words[0] == lead else words
    return words


def _take_flag(words: list[str], flag: str) -> bool:
    found = flag in words
    words[:] = [word for word in words if word != flag]
    return found


def _take_value(words: list[str], flag: str) -> str:
    for at, word in enumerate(words):
        if word.partition("=")[0] == flag:
            end = at + (2 if word == flag else 1)
            value = " ".join(words[at:end])[len(flag) + 1 :]
            del words[at:end]
            return value
    return ""
