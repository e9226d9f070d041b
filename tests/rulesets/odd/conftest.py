import pytest

from tests.support.tables import join, table_for


@pytest.fixture
def table():
    return table_for("odd")


@pytest.fixture
def ada(table):
    return join(table, "Ada", hp=4, max_hp=4, strength=12, max_strength=12, spells=["Stolen voice"])


@pytest.fixture
def bram(table):
    return join(table, "Bram", hp=6, max_hp=6)
