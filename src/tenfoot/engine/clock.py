"""Game time. A moment is the number of seconds since midnight before the campaign's first day."""

import re

from tenfoot.engine.numerals import in_digits, spread_dice
from tenfoot.engine.wording import so_many
from tenfoot.errors import TenfootError

MINUTE = 60
TURN = 10 * MINUTE
HOUR = 60 * MINUTE
DAY = 24 * HOUR
WEEK = 7 * DAY
MONTH = 30 * DAY
OPENING = 8 * HOUR

_UNITS = {"minute": MINUTE, "turn": TURN, "hour": HOUR, "day": DAY, "week": WEEK, "month": MONTH}
_DURATION = re.compile(r"(?P<amount>.*?)\s*(?P<unit>round|minute|turn|hour|day|week|month)s?", re.IGNORECASE)
_PART = r"([0-9]{1,6}(?:\.[0-9]{1,3})?) ?(minute|turn|hour|day|week|month)s?"
_SEVERAL = re.compile(rf"{_PART}(?:,? (?:and )?{_PART}){{0,3}}", re.IGNORECASE)
"""As in “1 hour 30 minutes” and “1.5 hours”."""
_OTHERWISE = {
    r"half an? hour": "30 minutes",
    r"half a day": "12 hours",
    r"an? fortnight": "2 weeks",
    r"^(?:for )?(?:an? )?": "",
    r"(?<![a-z])mins?$": "minutes",
    r"(?<![a-z])h(?:rs?)?$": "hours",
    r"(?<![a-z])rn?ds?$": "rounds",
}


def read_duration(text: str, round_length: int) -> tuple[str, int]:
    """Split “1d6 turns” into its amount, which may be dice, and the seconds in its unit."""
    plain = in_digits(text.strip())
    for said, meant in _OTHERWISE.items():
        plain = re.sub(said, meant, plain, flags=re.IGNORECASE)
    if _SEVERAL.fullmatch(plain) and not re.fullmatch(r"[0-9]+ ?[a-zA-Z]+", plain):
        seconds = sum(float(count) * _UNITS[unit.lower()] for count, unit in re.findall(_PART, plain, re.IGNORECASE))
        return str(round(seconds / MINUTE)), MINUTE
    found = _DURATION.fullmatch(plain)
    if not found:
        raise TenfootError(
            f"“{text}” is not a length of time. Write an amount and a unit, such as “3 rounds”, “1d6 turns” or "
            "“2 days”."
        )
    return spread_dice(found["amount"]) or "1", _UNITS.get(found["unit"].lower(), round_length)


def day_of(moment: int) -> int:
    return moment // DAY + 1


def time_of_day(moment: int) -> str:
    return f"{moment % DAY // HOUR:02}:{moment % HOUR // MINUTE:02}"


def next_at(moment: int, hour: int) -> int:
    """The first moment after this one at which the clock strikes `hour`."""
    return moment + ((hour * HOUR - moment) % DAY or DAY)


def describe_span(seconds: int, round_length: int) -> str:
    """A span in the unit that a referee would count it in, rounded up."""
    scale = (("day", DAY, DAY), ("hour", HOUR, 4 * HOUR + 1), ("turn", TURN, TURN // 2))
    name, unit = next(((name, unit) for name, unit, least in scale if seconds >= least), ("round", round_length))
    return so_many(-(-seconds // unit), name)
