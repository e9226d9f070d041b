"""A marked word is planted in every text that a referee can type or import, and looked for in every channel."""

import re
from contextlib import suppress

import pytest

from tenfoot import TenfootError
from tenfoot.api import chronicle, exports, maps
from tenfoot.engine.parameters import Form, Shape
from tenfoot.house import loading
from tests.support.secret_games import SEEDS, TELLING, Game
from tests.support.secret_texts import IN_A_PASSAGE, IN_A_ROOM, IN_A_TABLE, IN_TREASURE, MARK

ROOMS = [*IN_A_ROOM, *(f"Read aloud: Dust.{text}" for text in IN_A_PASSAGE if text.count("%%") != 1)]
NEW_MAPS = ("map-blank", "map-generate")
PLAIN = {"hex": "0202", "lasts": "1 turn", "on": "tomorrow", "amount": "5 gp", "name": "Thing", "item": "Thing"}
FOR_PLAYERS = {
    "add-character": "name player",
    "amend-entry": "text",
    "assign": "player",
    "background": "name",
    "cache": "name place",
    "calendar": "months",
    "create": "name player",
    "debt": "name",
    "edit": "value",
    "enter": "dungeon",
    "epitaph": "text",
    "generate": "name player",
    "give": "item seen",
    "goal": "text",
    "home": "to",
    "house-check": "name",
    "invent-foe": "name",
    "invent-item": "name",
    "keep-npc": "name",
    "language": "language",
    "learn": "name spell text",
    "leave": "to",
    "meet": "foes",
    "meet-instead": "foes",
    "lend": "to",
    "loot": "valuable",
    "map-feature": "name kind",
    "map-key": "landmark look",
    "mount": "name",
    "pack-animal": "name",
    "paper-fight": "foes loot story",
    "player": "name",
    "recap": "text",
    "recipe": "name",
    "rename": "name",
    "rename-campaign": "name",
    "room": "aloud treasure",
    "scene": "place",
    "side": "side",
    "sin": "commandment",
    "split": "name",
    "stash": "what",
    "study-script": "script",
    "swear": "oath",
    "take-treasure": "taking leaving",
    "tell": "name text",
    "temple": "deity",
    "unlock": "because",
    "weapon-move": "move",
    "write": "heard",
}
"""The typed texts that are meant for players: names, a sheet, and what is told. Any other must stay secret."""


def secret_texts(rules):
    for name, action in sorted(loading.rulebook(rules).actions.items()):
        for parameter in () if action.player else action.parameters:
            is_free = parameter.form is Form.TEXT and parameter.shape is Shape.ONE and not parameter.closed
            if is_free and parameter.flag not in FOR_PLAYERS.get(name, "").split():
                yield action, parameter


def typed(game, action, parameter):
    """Plain arguments, with the mark in this text. An action that can be done in secret is."""
    args = {parameter.name: f"{MARK}{action.name}{parameter.flag}".replace("-", "")}
    args |= {each.name: True for each in action.parameters if each.name == "secret" and each.form is Form.FLAG}
    with game.campaign.looking() as table:
        for each in action.parameters:
            if each.required and each.name not in args:
                with suppress(TenfootError):
                    choices = [text for text in each.choices(table, action.read(table, args)) if MARK not in text]
                    args[each.name] = choices[0] if choices else PLAIN.get(each.flag, "2")
    return args


def import_everything(game):
    """Every kind of file, with the mark wherever a referee might write to themselves."""
    campaign, rng = game.campaign, game.rng
    key = "".join(
        f"## {at}. {MARK}\n{text}\n\nTreasure: {IN_TREASURE[at % len(IN_TREASURE)]}\n"
        for at, text in enumerate(ROOMS, 1)
    )
    chronicle.bring_key(campaign, f"{MARK}\n{key}## 6. Again\n> {MARK}".encode(), "A vault.md")
    pages = {
        f"{MARK}/Page {at} ({MARK}).md": f"{MARK}\n## Heard\nA baker.{text}" for at, text in enumerate(IN_A_PASSAGE)
    }
    pages[f"Rumours/{MARK}.md"] = f"---\nplot: {MARK}\n---\n## Heard\n[[{MARK}|Wolves]] howl [at night]({MARK}.md)."
    chronicle.bring_notes(campaign, {path: text.encode() for path, text in pages.items()})
    party = f"Name,Notes,{MARK},Gear,Conditions\nCole,{MARK},{MARK},Ring [{MARK}],Limp %%{MARK}%%"
    chronicle.bring_party(campaign, party.encode(), "party.csv")
    hexes = (
        f"0{x}0{y},grass,Oak ({MARK}),Tall [{MARK}],village: Ash %%{MARK}%%,{MARK},{MARK}" for x in "123" for y in "123"
    )
    maps.import_map(campaign, "\n".join(["Hex,Terrain,Landmark,Look,Features,Key,Region", *hexes]).encode(), "map.csv")
    monster = f"## Gloom %%{MARK}%%\nAC 7, HD 1, Att 1 x claw (1d4 + {MARK}), ML 8\n\nIt serves {MARK}."
    for kind, text in (("monsters", monster), ("tables", rng.choice([each for each in IN_A_TABLE if "," not in each]))):
        campaign.do("import", {"kind": kind, "text": text, "keep": True})


def plant_everywhere(game, rules):
    """Returns how many of the typed texts were taken. The rest want a number, a date or a known name."""

    def type_in(texts):
        return sum(game.tries(action.name, **typed(game, action, parameter)) for action, parameter in texts)

    texts = [*secret_texts(rules)]
    taken = type_in(each for each in texts if each[0].name in NEW_MAPS)
    import_everything(game)
    assert game.tries("map-place", hex_="0202")
    assert game.tries("enter", dungeon="A vault")
    assert game.tries("show-explored", dungeon="A vault")
    assert game.tries("table", name="Weather")
    assert all(game.tries("edit", who=who, figure="Notes", value=MARK) for who in game.plays.values())
    return taken + type_in(each for each in texts if each[0].name not in NEW_MAPS)


def all_that_players_get(game):
    campaign = game.campaign
    game.tries("end-session")
    whole = campaign.log(player=True), campaign.show(player=True), exports.export_journal(campaign, player=True)
    return f"{game.known()} {game.screens()} {whole} {chronicle.recap_file(campaign)}"


def play_a_game(game, seed):
    """A delve, a fight and a journey, each followed by random moves. Returns whatever the players were shown."""
    game.rng.seed(seed)
    rooms, seen = game.rng.sample(range(1, len(ROOMS) + 1), 3), []
    delve = [step for room in rooms for step in (("end-encounter", {}), ("go", {"room": room}), ("take-treasure", {}))]
    fight = [("meet", {"foes": "2 Gloom", "fight": True}), ("round", {}), ("round", {})]
    journey = [("end-encounter", {}), ("leave", {}), ("travel", {"heading": "north"}), ("day", {})]
    for scene in delve, fight, journey:
        for name, args in scene:
            game.tries(name, **args)
        for name, args, move in (game.move() for _ in range(3)):
            if not name.startswith(TELLING) and MARK not in str(args):
                seen += game.play(move)[1:]
    return " ".join([*seen, all_that_players_get(game)])


@pytest.mark.parametrize("rules", loading.names())
def test_no_word_reaches_players_that_was_not_marked_for_them(tmp_path, rules):
    game, seen = Game(tmp_path, rules, 0), ""
    with game.campaign:
        game.tries("start-session")
        assert plant_everywhere(game, rules) >= 25
        planted = game.campaign.store.head
        for seed in range(3 * SEEDS):
            seen += play_a_game(game, seed)
            game.go_back(planted)
    leaks = sorted(set(re.findall(f".{{0,60}}{MARK.lower()}.{{0,40}}", seen.lower())))
    assert not leaks, "\n".join(leaks)
    assert [told for told in ("A baker.", "Wolves howl at night.", "Dust.", "dagger", "Oak") if told not in seen] == []
