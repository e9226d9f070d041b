"""The built-in rulesets. Each is a package here with a `RULESET`."""

import importlib
import pkgutil
from functools import lru_cache

from tenfoot.common import procedures
from tenfoot.engine.house import read_house_rules
from tenfoot.engine.rulebook import Rulebook, Ruleset
from tenfoot.errors import unknown

_SHARED = ("tenfoot.world", "tenfoot.common.basegame", "tenfoot.common.play", "tenfoot.common.screens")


def names() -> list[str]:
    return [module.name for module in pkgutil.iter_modules(__path__) if module.ispkg]


def ruleset(name: str) -> Ruleset:
    if name not in names():
        raise unknown("ruleset", name, names())
    found: Ruleset = importlib.import_module(f"{__name__}.{name}").RULESET
    return found


@lru_cache(maxsize=32)
def rulebook(name: str, house_rules: str = "") -> Rulebook:
    """The rules in force under a ruleset and the text of a house-rules file."""
    base, house = ruleset(name), read_house_rules(house_rules)
    lendable = [module.name for module in pkgutil.iter_modules(procedures.__path__)]
    for wanted in house.borrow:
        if wanted not in lendable:
            raise unknown("procedure to borrow called", wanted, lendable)
    borrowed = [f"{procedures.__name__}.{wanted}" for wanted in house.borrow]
    return Rulebook(base, house, [*_SHARED, *borrowed, *base.modules])
