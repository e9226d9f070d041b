import pytest

from tests.support.tables import join, table_for


@pytest.fixture
def table():
    """Ada has 4 HP and Bram 3, and each 3 fate points."""
    table = table_for("osrplus")
    tags = {"story_tags": ["Nimble", "Lucky"], "weakness_tags": ["Vain"]}
    join(table, "Ada", mighty=3, deft=4, smart=3, skills=["Stealth", "Lore", "Blades"], **tags)
    join(table, "Bram", mighty=2, deft=2, smart=6, calling="mage", skills=["Medicine", "Perception", "Survival"])
    return table


@pytest.fixture
def ada(table):
    return table.named("Ada")


@pytest.fixture
def bram(table):
    return table.named("Bram")
