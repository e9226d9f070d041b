"""`do`, and the questions that an action may stop to ask."""

import sys
from typing import Annotated

from cyclopts import Parameter

from tenfoot.campaign import Campaign, Result
from tenfoot.cli import PAUSED, parser, registry, terminal
from tenfoot.cli.flags import Answers, Folder, HelpFlag, Json, OddsFlag, Seed, open_campaign, refuse_with_odds
from tenfoot.cli.histogram import report_outcomes
from tenfoot.cli.journal import show_entries
from tenfoot.engine.commands import read_words
from tenfoot.engine.journal import Entry
from tenfoot.engine.person import AUTO, Question
from tenfoot.errors import TenfootError
from tenfoot.house.editing import action_named

Pending = Annotated[int, Parameter(name="ID", help="The question's number. `tenfoot waiting` lists them.")]


def do(
    *words: Annotated[str, Parameter(name="ACTION", help="An action, then its arguments. Left out: list the actions.")],
    odds: OddsFlag = False,
    ask: Annotated[bool, Parameter(help="Stop and ask for each roll, to play with real dice.")] = False,
    seed: Seed = None,
    dice: Answers = "",
    campaign: Folder = "",
    json: Json = False,
    help: HelpFlag = False,
) -> int | None:
    """Do any action of the campaign's ruleset.

    An action that needs a choice or real dice asks for them. With no terminal to ask at, it exits with status 3, and
    `tenfoot answer` resumes it.

    Examples:
      tenfoot do note The innkeeper is lying --secret
      tenfoot do meet 2d4 goblins --ask
      tenfoot do damage --help
    """
    if help and not words:
        parser.print_help("do")
        return None
    with open_campaign(campaign) as game:
        with game.looking() as table:
            if not words:
                registry.list_actions("do", table.rulebook.actions.values(), json=json)
                return None
            action = action_named(table, words[0])
            if help:
                registry.explain("do", table, action, json=json)
                return None
            args = read_words(table, action, list(words[1:]))
            cautions = action.cautions(table, args)
        if seed is not None and any(parameter.name == "seed" for parameter in action.parameters):
            args.setdefault("seed", seed)
        if odds:
            refuse_with_odds(dice)
            report_outcomes(game.odds(action.name, args), json=json)
            return None
        for caution in cautions.values():
            _heed(caution)
        return _see_through(game, game.do(action.name, args, seed=seed, dice=dice, ask=ask or None), json=json)


def answer(
    pending: Pending,
    /,
    *value: Annotated[str, Parameter(help="Faces (3,5), a total (=8), an outcome, a choice, or auto to roll for you.")],
    campaign: Folder = "",
    json: Json = False,
) -> int:
    """Answer the question that an action stopped at.

    Examples:
      tenfoot answer 1 3,5
      tenfoot answer 1 hit, 7
      tenfoot answer 1 auto
    """
    if not value:
        raise TenfootError(f"There is no answer after the number. Give one, as in `tenfoot answer {pending} auto`.")
    with open_campaign(campaign) as game:
        return _see_through(game, game.answer(pending, " ".join(value)), json=json)


def waiting(*, campaign: Folder = "", json: Json = False) -> None:
    """List the actions that are waiting for an answer.

    Examples:
      tenfoot waiting
    """
    with open_campaign(campaign) as game:
        calls = game.waiting()
    if json:
        terminal.say_json([{"pending": id, "title": c.title, "question": c.question} for id, c in calls.items()])
        return
    lines = [f"{id}. {call.title}\n   {_worded(call.question)}" for id, call in calls.items() if call.question]
    terminal.say("\n".join(lines) or "Nothing is waiting.")


def cancel(pending: Pending, /, *, campaign: Folder = "", json: Json = False) -> None:
    """Drop an action that is waiting, as if it was never begun.

    Examples:
      tenfoot cancel 1
    """
    with open_campaign(campaign) as game:
        title = game.cancel(pending)
    terminal.report({"cancelled": title}, f"Cancelled: {title}", json=json)


def _heed(caution: str) -> None:
    """A person is asked before anything is done. A script has already said what it wants, and is only told."""
    if not terminal.someone_is_there():
        terminal.note(f"{caution}.")
    elif _typed_line(f"{caution}. Go on anyway? (yes, no)\n[no] > ").strip().lower() not in ("y", "yes"):
        raise TenfootError("Nothing was done.")


def _typed_line(prompt: str) -> str:
    """Nothing, if the person leaves."""
    try:
        terminal.warn(prompt, end="")
        return sys.stdin.readline()
    except (KeyboardInterrupt, UnicodeError):
        return ""


def _see_through(game: Campaign, result: Result, *, json: bool) -> int:
    shown: list[Entry] = []
    while result.pending is not None and result.question and terminal.someone_is_there():
        show_entries(_new(result.entries, shown), stderr=True)
        shown = result.entries
        if (resumed := _ask(game, result.pending, result.question)) is None:
            break
        result = resumed
    if json:
        terminal.say_json(result)
    else:
        show_entries(_new(result.entries, shown))
        if result.question:
            terminal.say(_worded(result.question))
            terminal.say(f"Waiting: `tenfoot answer {result.pending} ANSWER`, or `tenfoot cancel {result.pending}`.")
        elif not result.entries:
            terminal.say(result.outcome or f"Done: {result.title}")
    return 0 if result.pending is None else PAUSED


def _ask(game: Campaign, pending: int, question: Question) -> Result | None:
    """None if the person leaves without answering. The question then keeps waiting."""
    default = AUTO if question.dice else question.default
    terminal.warn(_worded(question))
    while pending in game.waiting():
        if not (line := _typed_line(f"[{default}] > " if default else "> ")):
            terminal.warn("")
            return None
        try:
            return game.answer(pending, terminal.storable(line.strip()) or default)
        except TenfootError as error:
            terminal.warn(str(error))
    raise TenfootError(f"Question {pending} was answered or cancelled elsewhere. `tenfoot log` shows what came of it.")


def _new(entries: list[Entry], shown: list[Entry]) -> list[Entry]:
    """An action runs again from the top after each answer."""
    same = next((at for at, pair in enumerate(zip(entries, shown, strict=False)) if pair[0] != pair[1]), len(shown))
    return entries[same:]


def _worded(question: Question) -> str:
    options = ", ".join(question.options)
    if not question.dice:
        return f"{question.text} ({options})" if options else question.text
    dice = " ".join(filter(None, (question.dice, question.modifiers)))
    return f"{question.text}. Roll {dice}: give the faces, =total, {f'{options}, ' if options else ''}or {AUTO}."
