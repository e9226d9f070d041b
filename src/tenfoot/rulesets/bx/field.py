"""Who is up and fighting, and who faces whom."""

from tenfoot.common.extras.creep import prey
from tenfoot.engine.creatures import ACTIVE, ANIMAL, PARTY
from tenfoot.engine.options import Option
from tenfoot.engine.rules import held
from tenfoot.rulesets.bx.fight import Mark, is_hostile, marked
from tenfoot.rulesets.bx.state import BX, Adventurer

FRONT = Option("front_rank", 3, "bx.round", "How many at the head of the marching order meet a foe first.", least=1)


@held
def _combatants(table: BX) -> list[Adventurer]:
    return [who for who in table.everyone() if who.role is not ANIMAL and not who.parked]


class Field:
    """Who is up and fighting at one moment, worked out once for everyone's plans."""

    def __init__(self, table: BX) -> None:
        self.up: list[Adventurer] = []
        self.sides: dict[str, list[Adventurer]] = {}
        for who in _combatants(table):
            if who.standing is ACTIVE and (not who.effects or who.able):
                self.up.append(who)
                self.sides.setdefault(who.side, []).append(who)
        self.front = FRONT(table)
        self.tactical = table.answerer.has_tactic("target")
        self._attended = table.answerer.attended
        self._seen: dict[str, list[Adventurer]] = {}

    def seen_by(self, side: str) -> list[Adventurer]:
        """The hostile foes that a side can see."""
        seen = self._seen.get(side)
        if seen is None:
            seen = self._seen[side] = [
                foe
                for foe in self.up
                if foe.side != side
                and not foe.hidden
                and (not foe.effects or (is_hostile(foe) and not marked(foe, Mark.INVISIBLE)))
            ]
        return seen

    def foes(self, who: Adventurer) -> list[Adventurer]:
        """Those they could go for. The invisible come last, and so do the charmed if no referee can end the fight."""
        if seen := prey(who, self.seen_by(who.side)):
            return seen
        rest = [foe for foe in self.up if foe.side != who.side and not foe.hidden]
        return prey(who, [foe for foe in rest if is_hostile(foe) or not self._attended])

    def place(self, who: Adventurer) -> int:
        """In their side's marching order, from 0."""
        try:
            return self.sides[who.side].index(who)
        except (KeyError, ValueError):  # One who has fallen, and yet acts.
            return 0

    def facing(self, who: Adventurer, foes: list[Adventurer]) -> Adventurer:
        """The one opposite them in the line. Only the head of the party's marching order is met at first."""
        front = foes if who.side == PARTY else foes[: self.front]
        return front[self.place(who) % len(front)]
