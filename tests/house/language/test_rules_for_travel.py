"""House rules for the open country: weather, getting lost, food and watches."""

from tenfoot.engine.creatures import Item
from tenfoot.world.overworld.food import forage, take_ration
from tenfoot.world.overworld.journey import journey_of
from tenfoot.world.overworld.lost import gets_lost
from tenfoot.world.overworld.plan import miles_a_day
from tests.support.overworld import FAIR, QUIET, RAIN
from tests.support.own_rules import abroad, keep, run
from tests.support.recipes import told
from tests.support.tables import do, scripted


def test_rain_slows_the_march():
    table, _ = abroad('on = "overland speed"', 'when = "weather is Rain or Storm"', 'use = "usual / 2"')
    dry = miles_a_day(table)
    do(table, "day --rest --dawn", *RAIN)
    assert miles_a_day(table) == dry / 2


def test_fog_and_forest_lose_the_way():
    table, _ = abroad('on = "getting lost"', 'when = "terrain is forest or swamp"', 'with = { chance = "chance + 2" }')
    assert scripted(table, gets_lost, "forest", 1, dice=[3])
    assert not scripted(table, gets_lost, "hills", 1, dice=[3])
    assert "Ours" not in told(table)


def test_a_compass_keeps_the_way():
    table, ada = abroad('on = "getting lost"', "when = \"any(party where they carry 'Compass')\"", "use = false")
    ada.gain(Item(name="Compass"))
    assert not scripted(table, gets_lost, "swamp", 6)


def test_weather_of_your_own():
    table, _ = abroad('on = "weather"', 'use = "if(terrain is grassland and 2-in-6, Gale, usual)"')
    do(table, "day --rest --dawn", 2)
    assert journey_of(table).day.weather == "Gale"


def test_foraging_by_terrain():
    table, _ = abroad('on = "forage"', 'when = "terrain is grassland"', 'add = "count(party)"')
    assert scripted(table, forage, 1, dice=[6]) == 1


def test_fewer_checks_by_night():
    table, _ = abroad('on = "travel check"', 'when = "watch is not night"', "use = false")
    do(table, "day --rest", *FAIR, 6)


def test_days_in_the_open_tire():
    table, ada = abroad(
        'on = "travel day"', 'each = "party"', "then = { change = { Fatigue = 1 } }", more="[figures.Fatigue]"
    )
    do(table, "day --rest", *FAIR, *QUIET)
    assert ada.tracks == {"Fatigue": 1}


def test_halflings_eat_twice():
    table, ada = keep('on = "meal"', 'when = "who is Halfling"', 'use = "usual and again"', class_="Halfling")
    ada.gain(Item(name="Rations", count=3))
    assert [take_ration(table, ada), take_ration(table, ada)] == [True, False]


def test_xp_for_each_new_hex_at_a_fast_pace():
    table, ada = abroad(
        'on = "hex entered"', 'when = "first visit and pace is fast"', 'then = { xp = 1, to = "party" }'
    )
    run(table, "travel --heading north --pace fast", "day --skip --navigation kept")
    assert ada.tallies["XP"] == len(journey_of(table).track) - 1 > 0
