"""House rules taken apart into options, entries and records, and written out again."""

from collections.abc import Iterator

from msgspec.structs import asdict

from tenfoot.engine.house import HouseRules
from tenfoot.engine.names import slug
from tenfoot.engine.rulebook import Rulebook
from tenfoot.engine.shapes import key_as_written, written_as
from tenfoot.engine.wording import as_heading
from tenfoot.errors import TenfootError
from tenfoot.house.recipe_editing import Place
from tenfoot.house.text_editing import line_and_mistake

Parts = dict[Place, object]
NAMED = ("borrow", "plugins")
_MOST_FAULTS = 25


def parts_of(house: HouseRules) -> Parts:
    """A setting holds the value that any option of its name gives it."""
    parts: Parts = {}
    for section, held in asdict(house).items():
        if section == "data":
            parts |= {(section, name, entry): it for name, entries in held.items() for entry, it in entries.items()}
        else:
            parts |= {(section, key): True if section in NAMED else held[key] for key in held}
    tuned = {slug(name): name for name in house.options}
    for name, setting in house.settings.items():
        if slug(name) in tuned:
            value = parts.pop(("options", tuned.pop(slug(name))))
            parts["settings", name] = setting | {"value": value} if isinstance(setting, dict) else value
    return parts


def alike(place: Place) -> Place:
    return tuple(slug(key) or key for key in place)


def called(place: Place) -> str:
    """Such as “the rule “Helmets””."""
    if place[0] == "data":
        return f"“{place[2]}” in {as_heading(place[1]).lower()}"
    kind = {"borrow": "procedure", "plugins": "plug-in"}.get(place[0], place[0].removesuffix("s"))
    return f"the {kind} “{place[1].replace('_', ' ')}”"


def text_of(parts: Parts) -> str:
    return "".join(f"{line}\n" for _, line in _lines(parts))


def usable(book: Rulebook, parts: Parts) -> tuple[Parts, dict[Place, str]]:
    """Those that load under a ruleset, and what is wrong with each of the rest."""
    left, faults = dict(parts), dict[Place, str]()
    while True:
        try:
            book.revised(text_of(left))
        except TenfootError as error:
            (line, mistake), places = line_and_mistake(error), [place for place, _ in _lines(left)]
            place = next(filter(None, places[line - 1 :]), None) if line else None
            if place is None:
                raise
            if len(faults) == _MOST_FAULTS:
                raise TenfootError(
                    f"Over {_MOST_FAULTS} of these house rules do not fit {book.ruleset.title}. Use them with the "
                    "ruleset that they were written for."
                ) from None
            faults[place] = mistake
            del left[place]
        else:
            return left, faults


def _lines(parts: Parts) -> Iterator[tuple[Place, str]]:
    """Each with the part that it belongs to, if any."""
    for key in NAMED:
        if names := [place for place in parts if place[0] == key]:
            yield (), f"{key} = ["
            yield from ((place, f"    {written_as(place[1])},") for place in names)
            yield (), "]"
    headings: dict[Place, list[tuple[Place, str, object]]] = {}
    for place, value in parts.items():
        if isinstance(value, dict):
            headings[place] = [(place, key, it) for key, it in value.items()]
        elif place[0] not in NAMED:
            headings.setdefault(place[:-1], []).append((place, place[-1], value))
    for heading, settings in headings.items():
        yield (), ""
        yield heading if heading in parts else (), f"[{'.'.join(map(key_as_written, heading))}]"
        yield from ((place, f"{key_as_written(key)} = {written_as(value)}") for place, key, value in settings)
