"""Telling a table's results from the numbered steps of a procedure, which look just like them."""

import re

from tenfoot.formats.markup import plain
from tenfoot.formats.tables import rolls
from tenfoot.formats.tables.drafts import Draft, Setting
from tenfoot.formats.tables.lists import Listing

_STEPS = re.compile(
    r"(?i)\b(?:sequence|procedures?|steps?|how to|example|reference|contents|checklist|instructions|overview)\b"
)
_ORDER = re.compile(
    r"(?i)(?:roll|choose|pick|determine|check|note|record|repeat|use|select|decide|describe|create|write|compare"
    r"|consult|calculate|resolve|declare|assign|the (?:referee|warden|gm))\b"
)


def is_prose(draft: Draft) -> bool:
    """A few whole sentences, which beside tables headed by dice are more likely rules than results."""
    return len(draft.rows) <= 10 and all(row.cells[0].rstrip(')"”').endswith((".", ":")) for row in draft.rows)


def are_labelled(listing: Listing) -> bool:
    labels = sum(bool(re.match(r"\*\*[^*]+(?::\*\*|\*\*:)", item.text)) for item in listing.items)
    return labels > len(listing.items) / 2


def are_orders(texts: list[str], setting: Setting) -> bool:
    """Steps that happen to be as many as the sides of a die which the text above mentions in passing."""
    announced = re.search(r"(?i)(?:roll (?:an? )?|\()\d*d\d+\W*$", setting.prose)
    return not announced and sum(bool(_ORDER.match(text)) for text in texts) >= len(texts) / 2


def are_steps(listing: Listing, setting: Setting) -> bool:
    texts = [plain(item.text) for item in listing.items]
    orders = sum(bool(_ORDER.match(text)) for text in texts)
    labelled = are_labelled(listing)
    if len(texts) < 3 or listing.items[0].low > 11 or orders > len(texts) / 3:
        return True
    announced = _STEPS.search(f"{setting.title} {setting.parent if labelled else ''} {setting.prose[-60:]}")
    return bool(announced and len(texts) <= 12) or (labelled and len(texts) not in rolls.USUAL_SIDES)
