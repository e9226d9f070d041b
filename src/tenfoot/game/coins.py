"""Sums of money, as so many of each coin, and the one reader of them."""

import re
import unicodedata
from collections.abc import Mapping, MutableMapping
from fractions import Fraction

from tenfoot.engine.numerals import in_digits
from tenfoot.errors import TenfootError

_METALS = {"platinum": "pp", "gold": "gp", "electrum": "ep", "silver": "sp", "copper": "cp"}
NAMED = ("coin", "shilling", "guilder", "crown", "pip", "ducat", "florin", "groat", "credit", "dollar")
"""Coins that go by a name, and not by their metal."""
_TENTHS = {"gp": "sp", "sp": "cp"}
"""The coin that is a tenth of another. Beyond this, what a coin is worth is a ruleset's business."""
_MOST = 10**12
_APART = "[ '’_\u00a0\u2009\u202f]"
_FIGURES = rf"(?:\d{{1,3}}(?:{_APART}\d{{3}}(?!\d)){{1,6}}|\d{{1,20}})(?:[.,]\d{{1,20}}){{0,6}}"
_PART = r"\d{1,2}[/\u2044]\d{1,3}|[½¼¾]"
_UNIT = (
    rf"(?P<metal>{'|'.join(_METALS)})(?: pieces?\b| coins?\b|(?=\s*(?:[,;.&+]|and\b|\d|$)))"
    rf"|(?P<coin>[pgesc]\.?p|{'|'.join(NAMED)})s?(?![^\W\d])"
)
COINS = re.compile(
    rf"(?:(?<![\w.,/])|(?<=[\d ][pgesc]p))"
    rf"(?P<amount>(?:\d{{1,20}} ?)??(?:{_PART})|{_FIGURES}(?: ?k)?|\.\d{{1,20}})\s*(?:{_UNIT})",
    re.IGNORECASE,
)
_WHOLE = re.compile(r"\d+|[1-9]\d{0,2}(?:\.\d{3})+|[1-9]\d{0,2}(?:,\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3}")
_BETWEEN_SUMS = re.compile(r"\band\b|[\s,;.&+]", re.IGNORECASE)
_ATTEMPT = re.compile(rf"(?:[-−+~\d\s.,/'’_dkx×*]{{1,40}}(?<=[\dk\s])(?:{_UNIT})){{1,10}}\.?", re.IGNORECASE)


def is_money(text: str) -> bool:
    """It is one or more sums, and nothing else."""
    return bool(COINS.search(text)) and not _BETWEEN_SUMS.sub("", COINS.sub("", text))


def read_coins(text: str) -> dict[str, int]:
    """Nothing, unless the whole text is a sum of money. One that is money and cannot be counted is refused."""
    coins, text = dict[str, int](), in_digits(text)
    if is_money(text):
        for found in COINS.finditer(text):
            coin = (found["coin"] or "").lower().replace(".", "")
            unit = _METALS[found["metal"].lower()] if found["metal"] else coin if len(coin) == 2 else f"{coin}s"
            add_coins(coins, _in_whole_coins(_amount(found["amount"], found[0]), unit, found[0]))
    elif re.search(r"\d", text) and _ATTEMPT.fullmatch(text.strip()):
        raise _uncountable(text)
    return coins


def must_be_coins(text: str) -> dict[str, int]:
    if coins := read_coins(text):
        return coins
    raise TenfootError(f"“{text[:40]}” is not a sum of money. Name the coins, as in “120 gp” or “3 gp 5 sp”.")


def _amount(figures: str, sum_: str) -> Fraction:
    """A point or a comma marks thousands if three digits follow it, and decimals otherwise."""
    if mixed := re.fullmatch(rf"(\d*?) ?({_PART})", figures):
        over, _, under = unicodedata.normalize("NFKC", mixed[2]).replace("\u2044", "/").partition("/")
        if not int(under):
            raise _uncountable(sum_)
        return int(mixed[1] or 0) + Fraction(int(over), int(under))
    plain = "".join(str(unicodedata.decimal(char, char)) for char in re.sub(_APART, "", figures.lower()))
    times, plain = 1000 if plain.endswith("k") else 1, plain.removesuffix("k")
    if _WHOLE.fullmatch(plain) and (times == 1 or plain.isdecimal()):
        return Fraction(re.sub("[.,]", "", plain)) * times
    whole, mark, decimals = plain.rpartition("." if plain.rfind(".") > plain.rfind(",") else ",")
    if mark in whole or not _WHOLE.fullmatch(whole or "0"):
        raise _uncountable(sum_)
    return Fraction(f"{re.sub('[.,]', '', whole)}.{decimals}") * times


def _in_whole_coins(amount: Fraction, unit: str, sum_: str) -> dict[str, int]:
    if amount >= _MOST:
        raise TenfootError(f"“{sum_[:40]}” is too much to count. Give less than {_MOST:,} coins.")
    count, rest = divmod(amount, 1)
    if not rest:
        return {unit: count}
    if unit not in _TENTHS:
        raise TenfootError(f"“{sum_[:40]}” does not come to whole coins. Give whole numbers, as in “12 gp 5 sp”.")
    return ({unit: count} if count else {}) | _in_whole_coins(rest * 10, _TENTHS[unit], sum_)


def _uncountable(text: str) -> TenfootError:
    return TenfootError(f"The amount in “{text[:40]}” cannot be counted. Give a plain number, as in “1,200 gp”.")


def show_coins(coins: Mapping[str, int]) -> str:
    return " ".join(f"{count:,} {unit}" for unit, count in coins.items() if count) or "nothing"


def add_coins(purse: MutableMapping[str, int], coins: Mapping[str, int]) -> None:
    for unit, count in coins.items():
        purse[unit] = purse.get(unit, 0) + count
