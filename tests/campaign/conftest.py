import pytest

from tenfoot.campaign import Campaign
from tests.support.tables import type_in


@pytest.fixture
def campaign(tmp_path):
    with Campaign.create(tmp_path / "game", "odd") as made:
        type_in(made, "add-character Ada --player Sam --figures HP=6")
        type_in(made, "add-character Bram --player Kim --figures HP=6")
        yield made
