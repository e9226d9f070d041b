import pytest

from tests.support.tables import table_for


@pytest.fixture
def table():
    return table_for("bx")


def test_a_paper_sheet_with_modifiers_and_short_words(table):
    cells = {"Name": "Wen", "Class": "M-U", "Int": "17 (+2)", "Gold": "12 gp 5 sp", "Spells": "Sleep"}
    table.rulebook.action("move-in").run(table, {"cells": {f"1.{heading}": it for heading, it in cells.items()}})
    wen = table.named("Wen")
    assert (wen.class_, wen.scores["int"], wen.coins["gp"], wen.coins["sp"]) == ("magic-user", 17, 12, 5)
    assert (wen.book, wen.notes) == (["Sleep"], "")
