"""Basic/Expert with house rules: fights in phases, splintered shields, and XP for silver spent."""

from tenfoot.kit import Ruleset
from tenfoot.kit.foes import basegame
from tenfoot.kit.world import contents
from tenfoot.rulesets.bx.fight.state import Fight
from tenfoot.rulesets.bx.state import DATA, NIGHTS_SLEEP, Adventurer

RULESET = Ruleset(
    name="bx",
    title="Basic/Expert with house rules",
    summary="Seven classes, fights in phases, splintered shields, and XP for silver spent.",
    credit=f"“OSR House Rules” at marius.vision, on top of the 1981 Basic/Expert game. {basegame.NOTICE}",
    modules=("tenfoot.procedures.sleep", __name__),
    creature=Adventurer,
    encounter=Fight,
    tests=("attack", "save", "skill", "reaction"),
    without={"check roll": "skill roll", "defence roll": "attack roll"},
    modifiable=("damage", "armour", "missile", "morale", "sleep"),
    conditions=("Unconscious", "Weary"),
    endings=(NIGHTS_SLEEP,),
    first_choices=("ascending_ac",),
)
CONTENTS = contents(DATA / "contents.toml")
