"""Bringing what an older Tenfoot stored up to the present format."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise
from sqlite3 import Connection
from typing import Any

import msgspec
from msgspec import Struct

Document = dict[str, Any]
Rewrite = Callable[[str, str, Document], None]
"""Given the campaign's ruleset, a shelf and one document, it changes the document in place."""

ENTRIES = "journal entry"
WAITING = "paused action"
"""The shelves that a rewrite is told for the documents that are not things."""


class Migration(Struct, frozen=True):
    about: str
    rewrite: Rewrite
    finish: Callable[[Connection, str], None] = lambda db, ruleset: None
    """For what no one document can tell."""


def _one_round_for_all(ruleset: str, shelf: str, document: Document) -> None:
    """Each ruleset had its own names for declarations, and for the morale tests made."""
    if shelf != "encounter":
        return
    targets = {id: {"target": target} for id, target in document.pop("targets", {}).items()}
    declared = document["declared"] = document.get("declared") or document.pop("intents", None) or targets
    document.pop("intents", None)
    for intent in declared.values():
        intent["edge"] = {"enhanced": 1, "impaired": -1}.get(str(intent.get("edge")), 0)
        for blank in [field for field, value in intent.items() if not value]:
            del intent[blank]
    for intent in (*declared.values(), *document.get("plans", {}).values()):
        intent.pop("source", None)  # It follows from the spell.
    document["shaken"] = document.get("shaken") or dict.fromkeys(document.pop("tested", ()), 1)
    document["opened"] = bool(document.get("ranks") or document.get("initiative"))


_BARROW_LOOT = {
    '{Their purse: loot "40 sp 10 gp"}': "10 gp, 40 sp",
    '{The pack: loot 45 gp --valuable "Silver scales"}': "Silver scales (45 gp)",
    "{The jar: loot 600 cp}": "600 cp",
    '{The chest: loot "120 sp 130 gp"} {The reward: loot 60 gp}': "130 gp, 120 sp",
    '{Its chain: loot 400 gp --valuable "Chain of office"}': "Chain of office (400 gp)",
    '{The tolls: loot "200 sp 100 gp 50 pp"}': "50 pp, 100 gp, 200 sp",
}


def _treasure_is_taken_once(shelf: str, document: Document) -> None:
    """The sample dungeon's treasures were buttons, which paid at every press."""
    for room in document.get("rooms", ()) if shelf == "dungeon" else ():
        for button, treasure in _BARROW_LOOT.items():
            if button in room.get("secret", ""):
                room["secret"] = room["secret"].replace(button, "").strip()
                room["treasure"] = ", ".join(filter(None, (room.get("treasure"), treasure)))


_WERE_PARAMETERS = {
    "armour": "Shield spell",
    "confused": "Confused",
    "decoys": "Mirror images",
    "haste": "Hasted",
    "missile-proof": "Proof against missiles",
    "resists": "Resists fire",
    "silent": "Silenced",
    "striking": "Striking",
    "ward": "Protected from evil",
}


def _spells_are_conditions(ruleset: str, shelf: str, document: Document) -> None:
    """What a spell did went by a parameter of its condition, and now goes by the condition's name."""
    effects = document.get("effects", []) if (ruleset, shelf) == ("bx", "creature") else []
    for effect in [*effects]:
        params = effect.get("params", {})
        if "armour" in params:
            params["worst AC"] = params["armour"]
        for name in (name for mark, name in _WERE_PARAMETERS.items() if mark in params):
            if effect["kind"] not in (name, "Feebleminded", "Resists cold"):
                effects.append(effect | {"kind": name, "modifiers": {}, "disabling": False})


def _powers_keep_their_counts(shelf: str, document: Document) -> None:
    """A troll's burns, and the breaths that a dragon has used today, were kept by bx."""
    if shelf == "creature" and (burns := document.get("tallies", {}).pop("Damage that cannot regenerate", 0)):
        document.setdefault("tracks", {})["Burns"] = burns
    for effect in document.get("effects", ()) if shelf == "creature" else ():
        if effect.get("kind") == "Petrified":
            effect["lost"] = effect.get("until") is None and effect.get("disabling", False)
        elif effect.get("kind") == "Dancing" and effect.get("source") == "poison":
            effect["modifiers"] = {}  # The condition's own rules give them now.
        elif effect.get("kind") == "Has breathed":
            document.setdefault("used", {})["Breath"] = [effect["until"] // 86_400 - 1, effect["params"]["times"]]


def _to_format_2(ruleset: str, shelf: str, document: Document) -> None:
    _powers_keep_their_counts(shelf, document)
    _one_round_for_all(ruleset, shelf, document)
    _treasure_is_taken_once(shelf, document)
    _spells_are_conditions(ruleset, shelf, document)


def _questions_belong_to_encounters(db: Connection, ruleset: str) -> None:
    """A question ends with its encounter, and a round that waits goes on against the targets that it has shown."""
    ids = dict(db.execute("SELECT json_extract(body, '$.name'), id FROM things WHERE shelf = 'creature'"))
    in_encounters = "things.shelf = 'encounter' AND things.id = json_extract(waiting.body, '$.group')"
    found = db.execute(f"SELECT waiting.id, waiting.body, things.body FROM waiting JOIN things ON {in_encounters}")
    for pending, body, was in found.fetchall():
        call, encounter = msgspec.json.decode(body), msgspec.json.decode(was)
        db.execute("UPDATE waiting SET body = ? WHERE id = ?", (_written(call | {"in_encounter": True}), pending))
        if call["action"] != "attack" and ruleset in ("osrplus", "searchers") and (blows := _blows_shown(call, ids)):
            encounter["declared"] = {who: {"target": target} for who, target in blows[::-1]} | encounter["declared"]
            for table, column in (("things", "body"), ("changes", "before"), ("changes", "after")):
                db.execute(f"UPDATE {table} SET {column} = ? WHERE {column} = ?", (_written(encounter), was))


def _blows_shown(call: Document, ids: dict[str, str]) -> list[tuple[str, str]]:
    """Who struck at whom, from the entries of searchers or the pairs of rolls of osrplus."""
    told = (entry["text"].removesuffix(".").partition(" attacks ") for entry in call.get("so_far", ()))
    blows = [(ids[who], ids[target]) for who, _, target in told if who in ids and target in ids]
    keys = (each["key"].split("|") for each in (*call["answers"].get("given", ()), call["question"]))
    rolls = [key[:2] for key in keys if key[1:2] in (["attack"], ["defence"])]
    pairs = [
        (who, target) for (who, first), (target, second) in pairwise(rolls) if (first, second) == ("attack", "defence")
    ]
    return blows or pairs


MIGRATIONS = [
    Migration(
        "One round for all rulesets, and treasure that is taken once", _to_format_2, _questions_belong_to_encounters
    )
]
"""The first leads from format 1 to format 2. Once released, none is changed or taken out."""


def present_format() -> int:
    return len(MIGRATIONS) + 1


def migrate(db: Connection, stored_format: int) -> None:
    """Rewrite every document, in the state, the undo history and elsewhere, within the caller's transaction."""
    (ruleset,) = db.execute("SELECT value FROM meta WHERE key = 'ruleset'").fetchone()
    for migration in MIGRATIONS[stored_format - 1 :]:
        db.create_function("rewritten", 2, partial(_rewritten, partial(migration.rewrite, ruleset)))
        db.execute("UPDATE things SET body = rewritten(shelf, body)")
        db.execute("UPDATE changes SET before = rewritten(shelf, before), after = rewritten(shelf, after)")
        db.execute("UPDATE entries SET body = rewritten(?, body)", (ENTRIES,))
        db.execute("UPDATE waiting SET body = rewritten(?, body)", (WAITING,))
        migration.finish(db, ruleset)
    db.execute(f"PRAGMA user_version = {present_format()}")


def _rewritten(rewrite: Callable[[str, Document], None], shelf: str, body: str | None) -> str | None:
    if body is None:
        return None
    document = msgspec.json.decode(body)
    rewrite(shelf, document)
    if shelf == WAITING:
        for entry in document.get("so_far", ()):
            rewrite(ENTRIES, entry)
        played = document.get("played") or {}
        for things in (played.get("read", []), *played.get("meanwhile", {}).values()):
            things[:] = [[at, id, _rewritten(rewrite, at, thing)] for at, id, thing in things]
    return _written(document)


def _written(document: Document) -> str:
    return msgspec.json.encode(document).decode()
