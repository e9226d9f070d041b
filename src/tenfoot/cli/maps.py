"""`map generate`, `map import` and `map export`: a campaign's map."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from tenfoot.campaign import Result
from tenfoot.cli import terminal
from tenfoot.cli.flags import Folder, Json, Paper, open_campaign
from tenfoot.cli.journal import show_entries
from tenfoot.errors import TenfootError
from tenfoot.formats.text import read_bytes
from tenfoot.library import maps


def generate(
    *,
    columns: Annotated[int, Parameter(help="Left out: 20.")] = 20,
    rows: Annotated[int, Parameter(help="Left out: 14.")] = 14,
    climate: Annotated[str, Parameter(help="temperate, cold, arid or tropical.")] = "temperate",
    name: Annotated[str, Parameter(help="Left out: one is made up.")] = "",
    seed: Annotated[int | None, Parameter(metavar="N", help="Make the same map every time.")] = None,
    campaign: Folder = "",
    json: Json = False,
) -> None:
    """Generate the campaign's map, in place of any that it has.

    Examples:
      tenfoot map generate --columns 32 --rows 20 --climate cold --seed 7
    """
    args = {"columns": columns, "rows": rows, "climate": climate, "name": terminal.storable(name), "from_seed": seed}
    with open_campaign(campaign) as game:
        _report(game.do("map-generate", args), json=json)


def import_map(
    file: Annotated[str, Parameter(help="Text Mapper text, or a key in CSV or xlsx.")],
    /,
    *,
    words: Annotated[str, Parameter(help="What the file's own words mean: fungus=forest,pit=dungeon.")] = "",
    campaign: Folder = "",
    json: Json = False,
) -> None:
    """Make a file the campaign's map, in place of any that it has.

    Examples:
      tenfoot map import marches.txt --words fungus=forest
    """
    pairs = [part.partition("=") for part in terminal.storable(words).split(",") if part.strip()]
    if bare := [word for word, equals, _ in pairs if not equals]:
        raise TenfootError(f"“{bare[0]}” is given no meaning. Write --words {bare[0]}=forest, with commas between.")
    meanings = {word: meaning.strip() for word, _, meaning in pairs}
    with open_campaign(campaign) as game:
        _report(maps.import_map(game, read_bytes(file), terminal.storable(Path(file).name), meanings), json=json)


def export(
    file: Annotated[str, Parameter(help="Ending in .txt for Text Mapper, .svg or .pdf.")],
    /,
    *,
    part: Annotated[str, Parameter(help="Two opposite corners: “0101 to 2020”. Left out: the whole.")] = "",
    paper: Paper = "a4",
    campaign: Folder = "",
    json: Json = False,
) -> None:
    """Write the campaign's map as Text Mapper text, SVG, or a PDF with its key.

    Examples:
      tenfoot map export marches.pdf --paper letter
    """
    with open_campaign(campaign) as game:
        content = maps.export_map(game, Path(file).suffix[1:].lower(), paper=paper, part=part)
    try:
        Path(file).write_bytes(content)
    except OSError as error:
        raise TenfootError(f"{file} cannot be written: {error.strerror}. Choose another place.") from None
    terminal.report({"file": file}, f"Wrote {file}.", json=json)


def _report(result: Result, *, json: bool) -> None:
    if json:
        terminal.say_json(result)
    else:
        show_entries(result.entries)
