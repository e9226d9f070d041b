"""A campaign may be a stranger's, so nothing is imported from one. This module loads before all others."""

import os
import sys


def keep_campaigns_off_the_path() -> None:
    """Python puts the current folder on its path, where a file could pass for any library that is yet to load."""
    for entry in [entry for entry in sys.path if os.path.isfile(os.path.join(entry, "campaign.sqlite"))]:  # noqa: PTH113, PTH118
        sys.path.remove(entry)


keep_campaigns_off_the_path()
