"""All that a ruleset or a plug-in needs from Tenfoot. These names stay put when the modules behind them move."""

from tenfoot.common import slots
from tenfoot.common.names import random_name
from tenfoot.common.play.characters import enlist
from tenfoot.common.play.encounters import must_be_fighting
from tenfoot.common.statblock import StatBlock, figures
from tenfoot.engine import timing
from tenfoot.engine.actions import action
from tenfoot.engine.catalogs import Catalog
from tenfoot.engine.chances import chance
from tenfoot.engine.creatures import Creature, Item, Role, Standing
from tenfoot.engine.effects import Effect
from tenfoot.engine.events import AfterRoll, BeforeRoll, on
from tenfoot.engine.figures import Mod
from tenfoot.engine.options import Option
from tenfoot.engine.parameters import Arg
from tenfoot.engine.rulebook import Ruleset
from tenfoot.engine.rules import check, fills, original, rule
from tenfoot.engine.table import Table
from tenfoot.engine.views import Button, Figure, Grid, Line, Panel, Row, Section, Sheet, panel
from tenfoot.errors import TenfootError

__all__ = [
    "AfterRoll",
    "Arg",
    "BeforeRoll",
    "Button",
    "Catalog",
    "Creature",
    "Effect",
    "Figure",
    "Grid",
    "Item",
    "Line",
    "Mod",
    "Option",
    "Panel",
    "Role",
    "Row",
    "Ruleset",
    "Section",
    "Sheet",
    "Standing",
    "StatBlock",
    "Table",
    "TenfootError",
    "action",
    "chance",
    "check",
    "enlist",
    "figures",
    "fills",
    "must_be_fighting",
    "on",
    "original",
    "panel",
    "random_name",
    "rule",
    "slots",
    "timing",
]
