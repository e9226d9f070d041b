import pytest

from tests.support.tables import table_for


@pytest.fixture
def table():
    return table_for("cairn")
