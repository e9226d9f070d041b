"""`export rules` and `bring rules`."""

from typing import Annotated, Literal

from cyclopts import Parameter

from tenfoot.api import sharing
from tenfoot.cli import terminal
from tenfoot.cli.flags import PATH, File, Folder, Json, OutInstead, any_campaign, open_campaign, the_campaign
from tenfoot.cli.journal import report_result
from tenfoot.cli.styles import indented, joined, show, text
from tenfoot.cli.writing import file_named, write_file
from tenfoot.engine.commands import quoted


def export_rules(
    file: Annotated[str, Parameter(help="The file to write, such as ours.toml."), PATH] = "",
    /,
    *,
    out: OutInstead = "",
    secrets: Annotated[bool, Parameter(help="With your comments, and what is secret from players.")] = False,
    campaign: Folder = "",
    json: Json = False,
) -> None:
    """Write your house rules as one file, for another referee.

    `tenfoot game export` writes a whole game.

    Examples:
      tenfoot export rules ours.toml
    """
    file = file_named(file, out)
    made = sharing.share_rules(the_campaign(campaign), secrets=secrets)
    write_file(file, made.text.encode(errors="replace"), ".toml")
    lines = [f"Wrote {file}."]
    if made.left_out:
        lines += ["These are left out, unless you add --secrets:", *(f"  {it}" for it in made.left_out)]
    if made.needed:
        lines.append(f"These tables go too, since your rules roll on them: {', '.join(made.needed)}.")
    terminal.report({"file": file, "left_out": made.left_out, "tables": made.needed}, "\n".join(lines), json=json)


def bring_rules(
    file: File,
    /,
    *,
    take: Annotated[bool, Parameter(help="Add them to your house rules. Undo takes them out.")] = False,
    prefer: Annotated[Literal["mine", "theirs"] | None, Parameter(help="Whose stand, where the two clash.")] = None,
    campaign: Folder = "",
    json: Json = False,
) -> None:
    """Say what another referee's house rules or game would change, or take the house rules in.

    It runs no code: a plug-in that the file names is reported, and is not loaded.

    Examples:
      tenfoot bring rules theirs.toml
      tenfoot bring rules theirs.toml --take --prefer mine
    """
    if take:
        with open_campaign(campaign) as game:
            report_result(game.do("rules-take", {"text": sharing.rules_text(file), "prefer": prefer}), json=json)
        return
    seen = sharing.preview_rules(file, campaign=any_campaign(campaign))
    if json:
        terminal.say_json(seen)
        return
    for change in seen.changes:
        show(text(change.title, "strong"), indented(joined([*map(text, change.sentences)], "\n")))
    show("", *(text(it, "alarm") for it in (*seen.warnings, *seen.clashes)))
    if seen.game:
        terminal.say(f"This is a whole game. Play it with `tenfoot new DIR --rules {quoted(file)}`.")
    elif seen.changes or seen.clashes:
        flags = "--take, with --prefer mine or --prefer theirs" if seen.clashes else "--take"
        terminal.say(f"Nothing has changed yet. To take these in, add {flags}.")
    else:
        terminal.say("It has no house rule that you can use and do not have already.")
