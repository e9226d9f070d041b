"""Sums of money, as so many of each coin. What a coin is worth is a ruleset's business."""

import re
from collections.abc import Mapping

_METALS = {"platinum": "pp", "gold": "gp", "electrum": "ep", "silver": "sp", "copper": "cp"}
COINS = re.compile(
    r"(?<![\w.,])([0-9]{1,3}(?:,[0-9]{3}){1,3}|[0-9]{1,10})\s*"
    rf"(?:({'|'.join(_METALS)})(?: pieces?| coins?|(?=\s*(?:[,;.]|and\b|$)))"
    r"|([pgesc]p|coin|shilling|guilder|crown)s?\b)",
    re.IGNORECASE,
)


def read_coins(text: str) -> dict[str, int]:
    """Nothing, unless the whole text is a sum of money."""
    coins: dict[str, int] = {}
    if not re.sub(r"\band\b|[\s,;.]", "", COINS.sub("", text)):
        for count, metal, coin in COINS.findall(text.lower()):
            unit = _METALS.get(metal) or (coin if len(coin) == 2 else f"{coin}s")
            coins[unit] = coins.get(unit, 0) + int(count.replace(",", ""))
    return coins


def show_coins(coins: Mapping[str, int]) -> str:
    return " ".join(f"{count:,} {unit}" for unit, count in coins.items() if count) or "nothing"


def add_coins(purse: dict[str, int], coins: Mapping[str, int]) -> None:
    for unit, count in coins.items():
        purse[unit] = purse.get(unit, 0) + count
