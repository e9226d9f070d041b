"""Dungeons, journeys, towns and the campaign's record."""

from tenfoot.chronicle import downtime, loot, paper_party, stocking, treasure
from tenfoot.chronicle.loot import Stash, coins_in, purse_of
from tenfoot.game.clock import Span, alarm
from tenfoot.game.extras import creep, infection
from tenfoot.game.extras.creep import break_free, held_by_creep, note_burn
from tenfoot.game.extras.infection import CONSUMED, INFECTED, hold_back, is_creep
from tenfoot.game.extras.potions import recipe_for
from tenfoot.game.prompts import prompt
from tenfoot.game.scenes import DUNGEON, OVERWORLD, TOWN, at_leisure, must_be_free
from tenfoot.game.search import Finding, Hit
from tenfoot.screens import town
from tenfoot.screens.book.contents import contents
from tenfoot.world.dungeon import turns
from tenfoot.world.dungeon.key import Dungeon, dungeon_here
from tenfoot.world.dungeon.moving import Going, LeftDungeon, darkness, leave
from tenfoot.world.dungeon.turns import pass_turn, wait_until
from tenfoot.world.encounter_tables import dungeon_foes, meeting
from tenfoot.world.groups import Rejoined
from tenfoot.world.hexes import Header, Hex, HexMap, generation
from tenfoot.world.hexes.key import Figures
from tenfoot.world.overworld import encounters, events, food, plan
from tenfoot.world.overworld.day import end_travel_day, keep_watch, something_happens
from tenfoot.world.overworld.events import roll_happening, stealth
from tenfoot.world.overworld.food import provision, take_ration
from tenfoot.world.overworld.hex_map import figures_of, grid_of, hex_at
from tenfoot.world.overworld.journey import (
    Day,
    EventKind,
    Journey,
    Pace,
    Plan,
    Purpose,
    Sizing,
    journey_of,
    must_be_on_map,
)
from tenfoot.world.overworld.known import learn, names_in
from tenfoot.world.overworld.making import install
from tenfoot.world.overworld.morning import Ruled, begin
from tenfoot.world.overworld.plan import effort
from tenfoot.world.overworld.watches import Watch, watches
from tenfoot.world.overworld.weather import Weather, roll_weather
from tenfoot.world.samples import add_dungeon, sample_party
