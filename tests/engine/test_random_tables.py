import pytest

from tenfoot import TenfootError
from tests.support.tables import do, table_for


@pytest.fixture
def table():
    return table_for("odd")


@pytest.mark.parametrize(("face", "text"), [(1, "Rain"), (3, "Rain"), (4, "Fog"), (6, "Hail")])
def test_ranges(table, face, text):
    do(table, 'add-table Sky "1-3 Rain; 4–5 Fog; 6 Hail"')
    assert do(table, "table Sky", face) == text


@pytest.mark.parametrize(
    ("row", "dice", "text"),
    [
        ("[2d6] wolves", [3, 4], "7 wolves"),
        ("Wolves (1d8+1)", [3], "Wolves (1d8+1 → 4)"),
        ("a [red|blue] hat", [2], "a blue hat"),
        ("[Hat [1d2]]!", [2, 1], "tall!"),
        ("[x|[1d4] y]", [2, 3], "3 y"),
        ("AC 6 [13], [see page 4]", [], "AC 6 [13], [see page 4]"),
        ("a | b] and [c", [], "a | b] and [c"),
        ("{who} <b>", [], "{who} <b>"),
    ],
)
def test_dice_choices_and_references_in_text(table, row, dice, text):
    do(table, 'add-table "Hat 2" tall')
    do(table, f'add-table Test "{row}"')
    assert do(table, "table Test --result 1", *dice) == text


def test_a_gap_is_reported(table):
    do(table, 'add-table Sky "1 Rain; 3 Fog"')
    with pytest.raises(TenfootError, match="no row for 2"):
        do(table, "table Sky", 2)


def test_a_circle_is_named(table):
    do(table, "add-table Hen [Egg]")
    do(table, 'add-table Egg "[Hen]; Omelette"')
    with pytest.raises(TenfootError, match="Hen → Egg → Hen"):
        do(table, "table Hen", *[1] * 60)
    with pytest.raises(TenfootError, match="Egg → Hen → Egg"):
        do(table, "add-table Egg [Hen]")


def test_a_result_that_fans_out_is_refused(table):
    for level in range(20):
        do(table, f'add-table "Fan {level}" "[Fan {level + 1}] [Fan {level + 1}]"')
    with pytest.raises(TenfootError, match="10,000 rolls"):
        do(table, "table Fan 0", *[1] * 10_001)
