"""Reading what follows a die or a group: keep, drop, count, reroll, explode and clamp."""

from __future__ import annotations

from tenfoot.dice.die import Die
from tenfoot.dice.operators import COMPARISONS, Condition
from tenfoot.dice.scanner import Scanner
from tenfoot.dice.tree import Selection

_CUTS = {"kh": "kh", "kl": "kl", "k": "kh", "dh": "dh", "dl": "dl", "d": "dl"}


def read_group_modifiers(scanner: Scanner) -> Selection:
    selection = Selection()
    while _read_selection(scanner, selection):
        pass
    return selection


def read_die_modifiers(scanner: Scanner, die: Die) -> Selection:
    """Put the die's own modifiers on `die`, and return those of its pool."""
    selection, start = Selection(), scanner.at
    while scanner.peek() and (
        _read_selection(scanner, selection)
        or _read_reroll(scanner, die)
        or _read_explosion(scanner, die)
        or _read_clamp(scanner, die)
    ):
        pass
    if scanner.at == start:
        return selection
    if die.explodes and not die.compounds and not selection.cuts:
        # Nothing joins this die to its extra rolls, so each can be a success of its own.
        die.success, selection.success = selection.success, None
    die.finish()
    landings = die.landings()
    if not landings:
        raise scanner.error("This roll would never end: every face is rerolled. Leave one that stands.", start)
    if all(face in die.exploding for face in landings):
        raise scanner.error("This roll would never end: every face explodes. Leave one that stops it.", start)
    return selection


def _read_selection(scanner: Scanner, selection: Selection) -> bool:
    start = scanner.at
    if word := scanner.take(*_CUTS):
        count = scanner.number()
        selection.cuts.append((_CUTS[word], 1 if count is None else count))
    elif scanner.take("cs"):
        if selection.success:
            raise scanner.error("Successes are already being counted. Give cs once.", start)
        selection.success = scanner.required_condition("10d10cs>=8")
    return scanner.at > start


def _read_reroll(scanner: Scanner, die: Die) -> bool:
    start = scanner.at
    word = scanner.take("ro", "rr", "r")
    if not word:
        return False
    if word == "r":
        raise scanner.error(
            "A bare r means different things in different tools. Use ro to reroll once, or rr to reroll until clear.",
            start,
        )
    if die.rerolls and die.reroll_once != (word == "ro"):
        raise scanner.error("A die is rerolled either once (ro) or until clear (rr). Choose one.", start)
    die.reroll_once = word == "ro"
    die.rerolls.append(scanner.required_condition(f"2d6{word}1"))
    return True


def _read_explosion(scanner: Scanner, die: Die) -> bool:
    start = scanner.at
    word = scanner.take("!!", "!=", "!")
    if not word:
        return False
    if word == "!=":
        raise scanner.error("This could mean two things. Write 1d6!3 to explode on 3, or 1d6 != 3 to compare.", start)
    if die.explodes:
        raise scanner.error("This die already explodes. Give ! or !! once.", start)
    die.compounds = word == "!!"
    die.explodes = scanner.condition("1d6!>=5") or Condition(COMPARISONS["="], die.shape.faces[-1])
    return True


def _read_clamp(scanner: Scanner, die: Die) -> bool:
    start = scanner.at
    word = scanner.take("min", "mi", "max", "ma")
    if not word:
        return False
    lower = word.startswith("mi")
    if (die.minimum if lower else die.maximum) is not None:
        raise scanner.error(f"This die already has a {'minimum' if lower else 'maximum'}. Give it once.", start)
    if lower:
        die.minimum = scanner.signed_number("3d6min2")
    else:
        die.maximum = scanner.signed_number("3d6max5")
    if die.minimum is not None and die.maximum is not None and die.minimum > die.maximum:
        raise scanner.error("The minimum is above the maximum. Swap them, or leave one out.", start)
    return True
