import csv
import io
from pathlib import Path

from markdown_it import MarkdownIt

import tenfoot
from tenfoot.campaign import Campaign
from tenfoot.engine.table_rolls import get_table, table_names

BOG = "Bog wight: AC 6 [13], HD 2 (9hp), Att 1 × claw (1d8)"


def test_tables_are_imported_with_their_warnings_and_undone_in_one_step(game):
    Path("sky.txt").write_text("d6 Sky\n1-2 Rain\n4-6 Sun\n\nd2 Sea\n1 Calm\n2 Gale\n", "utf-16")
    assert "No row covers 3" in game.text("table import sky.txt")
    assert game.json("do table Sea --result 2")["outcome"] == "Gale"
    game.text("undo")
    game.text("undo")
    assert "Sky" in game.refusal("do table Sky")


def test_monsters_are_converted_or_imported(game):
    Path("bog.md").write_text(BOG, "utf-8")
    (made,) = game.json("monster convert bog.md --to odd")
    assert (made["name"], made["assumed"]) == ("Bog wight", ["No morale is stated: 7 is assumed."])
    assert "Assumed: No morale" in game.text("monster convert bog.md --to bx")
    assert "--to" in game.refusal("monster convert bog.md")
    game.text("monster import bog.md")
    assert "Bog wight" in game.text("do meet 1 bog wight")


def test_the_players_journal_holds_no_secret(game):
    game.text("do note 'The door creaks'")
    game.text("do note 'The butler did it' --secret")
    game.text("do meet 1 orc --hidden")
    referee, players = game.text("export journal"), game.text("export journal --player")
    assert all(words in referee for words in ("## Day 1", "The door creaks", "butler", "Orc"))
    assert "The door creaks" in players
    assert not any(words in players for words in ("butler", "Orc", "secret"))


def test_what_people_typed_stays_text_in_markdown(game):
    for note in ("1. <script>x</script> **b** [a](b) ![[c]]\n# h", "- `d` {{ e }} ~~f~~"):
        game.text("do note", note)
    html = MarkdownIt().enable("strikethrough").render(game.text("export journal").partition("# Keep")[2])
    assert "<li>1. &lt;script&gt;x&lt;/script&gt; **b** [a](b) ![[c]] # h</li>" in html
    assert "<li>- `d` {{ e }} ~~f~~</li>" in html


def test_characters_as_text_and_csv(game):
    game.text("do add-character '=Évil()'")
    assert "HP 6/6" in game.text("export characters 'Ada Grey'")
    game.text("export characters --out party.csv")
    ada, evil = csv.DictReader(io.StringIO(Path("party.csv").read_text("utf-8-sig")))
    assert (ada["Name"], ada["HP"], ada["Max HP"], evil["Name"]) == ("Ada Grey", "6", "6", "'=Évil()")


def test_exported_tables_read_back_the_same(game):
    with Campaign(".") as campaign, campaign.looking() as table:
        kept = [get_table(table, name) for name in table_names(table)]
    for name in ("all.md", "all.csv"):
        game.text("export tables --out", name)
        assert [(each.table.name, each.table.rows) for each in tenfoot.read_tables(name)] == [
            (t.name, t.rows) for t in kept
        ]
