"""One action each in a round."""

from tenfoot.errors import TenfootError
from tenfoot.rulesets.odd.state import Adventurer, Fight, Odd


def may_act(table: Odd, who: Adventurer) -> bool:
    fight = table.fight(Fight)
    return who.able if fight is None else (who.able or who.id in fight.fell) and who.id not in fight.acted


def take_action(table: Odd, who: Adventurer) -> None:
    fight = table.fight(Fight)
    if fight and who.id in fight.acted:
        raise TenfootError(f"{who.name} has acted this round. Play the round first, or deal the damage yourself.")
    if not may_act(table, who):
        raise TenfootError(f"{who.name} is out of action. End the condition first, or choose someone else.")
    if fight:
        fight.acted.append(who.id)


def note_fall(table: Odd, who: Adventurer) -> None:
    """Call this just before someone goes down, so that they still act in this round."""
    if who.able and (fight := table.fight(Fight)):
        fight.fell.append(who.id)
