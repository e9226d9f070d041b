"""Staging a Basic/Expert fight."""

from tenfoot.engine.creatures import Item
from tests.support.tables import do, join, table_for


def bx(**options):
    lines = [
        f"{name} = {str(value).lower() if isinstance(value, bool) else repr(value)}" for name, value in options.items()
    ]
    return table_for("bx", "[options]\n" + "\n".join(lines))


def hero(table, name="Ada", class_="Fighter", gear=("Sword",), hp=20, scores=None, **figures):
    """Everything in `gear` is in hand or worn."""
    items = [Item(name=each, ready=True) if isinstance(each, str) else each for each in gear]
    who = join(table, name, class_=class_, hp=hp, max_hp=hp, items=items, **figures)
    who.scores |= scores or {}
    return who


def foes(table, text, hp=None, fight=True):
    before = len(table.others())
    do(table, f'meet "{text}"' + " --fight" * fight)
    met = table.others()[before:]
    for who in met:
        who.hp = who.max_hp = hp or who.hp
    return met
