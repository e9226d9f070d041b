"""The one exception that a user's mistake raises."""

from collections.abc import Iterable


class TenfootError(Exception):
    """A mistake the user can mend. The message names the cause and the fix, and is shown as it is."""


def unknown(what: str, name: str, known: Iterable[str], hint: str = "") -> TenfootError:
    """The error for a name that is not among `known`, with the nearest names if any is near."""
    from rapidfuzz import fuzz, process, utils

    names = list(dict.fromkeys(known))
    near = process.extract(name, names, scorer=fuzz.WRatio, processor=utils.default_process, limit=3, score_cutoff=70)
    if near:
        fix = "Did you mean " + " or ".join(f"“{match}”" for match, score, _ in near if score >= near[0][1] - 5) + "?"
    elif names and (len(names) <= 12 or not hint):
        fix = "Choose from: " + ", ".join(names[:12]) + (", …" if len(names) > 12 else ".")
    else:
        fix = hint or "There are none yet."
    return TenfootError(f"There is no {what} “{name[:80]}”. {fix}")
