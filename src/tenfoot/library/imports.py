"""Other people's tables and monsters, brought into a campaign."""

import base64
from pathlib import Path

from tenfoot.campaign import Campaign, Result
from tenfoot.formats.text import read_bytes
from tenfoot.library import Place
from tenfoot.workshop.importing import Kind


def import_file(campaign: Campaign, kind: Kind, file: Place, *, keep: bool = True) -> Result:
    """Keep a file's “tables” or “monsters”, as one action; or only put them in the preview on the Import page."""
    files = {Path(file).name: base64.b64encode(read_bytes(Path(file))).decode()}
    return campaign.do("import", {"kind": kind, "files": files, "keep": keep})
