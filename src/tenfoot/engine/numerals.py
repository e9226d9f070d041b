"""Numbers as people write them: “six”, “a dozen”, “1,200”."""

import re

_SMALL = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen"
NUMBER_WORDS = {"half a dozen": 6, "two dozen": 24, "a dozen": 12, "a hundred": 100}
NUMBER_WORDS |= {word: count for count, word in enumerate([*_SMALL.split(), "eighteen", "nineteen", "twenty"], 1)}
NUMBER_WORDS |= {"thirty": 30, "forty": 40, "fifty": 50}
_SPELT = re.compile(rf"(?ia)(?<![\w-])(?:{'|'.join(NUMBER_WORDS)})(?![\w-])")
_SO_MANY = re.compile(r"(?i)\b([0-9]{1,3}) (hundred|thousand)\b")
_THOUSANDS = re.compile(r"[-+−]?[0-9]{1,3}(?:,[0-9]{3})+")
_SPREAD = re.compile(r"([0-9]{1,9}) ?(?:[-–]|to) ?([0-9]{1,9})")


def in_digits(text: str) -> str:
    text = _SPELT.sub(lambda spelt: str(NUMBER_WORDS[spelt[0].lower()]), text)
    return _SO_MANY.sub(lambda found: found[1] + ("00" if found[2].lower() == "hundred" else "000"), text)


def bare_figure(text: str, *labels: str) -> str:
    """The number or dice in a field, without its label before or after: “HD 2”, “2 hit dice” and “two” are all “2”."""
    label = "|".join(re.escape(each.removesuffix("s")) for each in sorted(labels, key=len, reverse=True))
    before, after = rf"^(?:{label})s?(?![a-z])[ :=]*(?=.)", rf"(?<=.) ?(?<![a-z])(?:{label})s?$"
    figure = in_digits(re.sub(f"(?i){before}|{after}", "", text.strip()))
    return figure.replace(",", "") if _THOUSANDS.fullmatch(figure) else figure


def spread_dice(text: str) -> str:
    """The dice that old modules mean by “2-8”. Any other text is left as it is."""
    if not (spread := _SPREAD.fullmatch(text)):
        return text
    low, high = sorted(map(int, spread.groups()))
    if low and high % low == 0 and high // low in (3, 4, 6, 8, 10, 12, 20):
        return f"{low}d{high // low}"
    return one_die(low, high)


def one_die(low: int, high: int) -> str:
    """For which each total from `low` to `high` is as likely."""
    return f"1d{high - low + 1}" + (f"{low - 1:+}" if low != 1 else "")
