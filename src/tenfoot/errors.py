"""The one exception that a user's mistake raises."""

from collections.abc import Iterable


class TenfootError(Exception):
    """A mistake the user can mend. The message names the cause and the fix, and is shown as it is."""


class Unreadable(TenfootError):
    """Something stored is damaged."""


HOW_TO_RESTORE = "`tenfoot restore latest` puts back the latest sound backup, and `tenfoot restore` lists them all."


class Stale(TenfootError):
    """It was asked for from a screen that no longer shows how things stand."""

    def __init__(self) -> None:
        super().__init__("Things changed just before that, so nothing was done. Look again, and repeat it if need be.")


def warn(message: str) -> None:
    """Tell of a mishap that does not stop play. Unless a program says otherwise, it goes to standard error."""
    import logging  # Slow to load, and seldom wanted.

    logging.getLogger("tenfoot").warning(message)


def unknown(what: str, name: str, known: Iterable[str], hint: str = "") -> TenfootError:
    """The error for a name that is not among `known`, with the nearest names if any is near."""
    names = list(dict.fromkeys(known))
    if near := _nearest(name, names):
        fix = "Did you mean " + " or ".join(f"“{match}”" for match in near) + "?"
    elif names and (len(names) <= 12 or not hint):
        fix = "Choose from: " + ", ".join(names[:12]) + (", …" if len(names) > 12 else ".")
    else:
        fix = hint or "There are none yet."
    return TenfootError(f"There is no {what} “{name[:80]}”. {fix}")


def _nearest(name: str, names: list[str]) -> list[str]:
    """A slip of the fingers first; failing that, names that share a good part with it."""
    from rapidfuzz import fuzz, process, utils
    from rapidfuzz.distance import OSA

    for scorer, least in ((OSA.normalized_similarity, 0.66), (fuzz.WRatio, 70 if name[2:] else 100)):
        near = process.extract(name, names, scorer=scorer, processor=utils.default_process, limit=3, score_cutoff=least)
        if near:
            return [match for match, score, _ in near if score >= near[0][1] * 0.95]
    return []


class OutOfTurn(TenfootError):
    """It is someone else's turn. The message holds no secret, so a player may be told it."""


class RoundWaits(OutOfTurn):
    """Someone has yet to answer a question in the fight."""
