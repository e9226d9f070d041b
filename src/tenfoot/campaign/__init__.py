"""A campaign on disk: its store, journal and undo."""

from tenfoot.campaign.calls import Result
from tenfoot.campaign.campaign import Campaign

__all__ = ["Campaign", "Result"]
