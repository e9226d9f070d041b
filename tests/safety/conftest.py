import pytest

from tenfoot.campaign import Campaign
from tests.support import ledger


@pytest.fixture
def folder(tmp_path):
    """A closed campaign in which one payment has been made."""
    made = ledger.begin(tmp_path / "game")
    with Campaign(made) as campaign:
        ledger.pay(campaign, "first")
    return made
