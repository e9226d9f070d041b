import pytest

from tenfoot.formats.tables import read_tables

FOES = ["Goblins", "Dragon", "Wolves", "Bandits"]


def shares(text, name=""):
    (found,) = read_tables(text, name)
    return {row.cells[0]: row.high - row.low + 1 for row in found.table.rows}, " ".join(found.warnings)


@pytest.mark.parametrize("weights", [(3, 1, 5, 2), (10, 5, 5, 1), (1, 1, 2, 4), (1, 1, 1, 4)])
@pytest.mark.parametrize(
    ("line", "name"),
    [("{0}\t{1}", ""), ("{0}\t{1}", "a.tsv"), ("{1}\t{0}", ""), ("{0},{1}", "a.csv"), ("|{0}|{1}|", "")],
)
def test_numbers_that_no_die_gives_are_weights_and_it_says_so(weights, line, name):
    found, warnings = shares("\n".join(map(line.format, weights, FOES)), name)
    assert found == dict(zip(FOES, weights, strict=True))
    assert "weight" in warnings


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        ("1\tAsh\n2\tElm\n3\tOak\n3\tYew\n5\tFir\n6\tBox", "No row covers 4"),
        ("3\tAsh\n1\tElm\n4\tOak\n2\tYew", "1d4"),
        ("d6\tTree\n3\tAsh\n1\tElm\n5\tOak\n1\tYew", "More than one row covers 1"),
    ],
)
def test_rolls_out_of_order_or_with_a_slip_are_still_rolls(text, doubt):
    found, warnings = shares(text)
    assert set(found.values()) == {1}
    assert doubt in warnings


def test_a_number_that_only_a_space_parts_from_its_text_is_an_amount():
    assert shares("3 goblins\n1 dragon\n5 wolves")[0] == {"3 goblins": 1, "1 dragon": 1, "5 wolves": 1}


@pytest.mark.parametrize(
    "text",
    [
        "50% Sun\n30% Rain\n20% Fog",
        "# Sky\n- Sun (50%)\n- Rain (30%)\n- Fog: 20 %",
        "| Chance | Sky |\n|-|-|\n| 50% | Sun |\n| 30% | Rain |\n| 20% | Fog |",
        "Sky,%\nSun,50\nRain,30\nFog,20",
    ],
)
def test_percentages_are_rolled_on_d100(text):
    assert shares(text) == ({"Sun": 50, "Rain": 30, "Fog": 20}, "")


def test_fractions_are_scaled_and_what_does_not_add_up_is_reported():
    found, warnings = shares("Chance;Sky\n12,5%;Sun\n50%;Rain\n0%;Snow\n25%;Fog", "sky.csv")
    assert found == {"Sun": 25, "Rain": 100, "Fog": 50}
    assert "87.5%" in warnings
    assert "Snow" in warnings


def test_a_weight_among_other_columns_might_be_a_load_so_it_is_reported():
    assert "“Weight”" in shares("Item,Weight,Cost\nRope,5,1 gp\nLamp,2,10 gp", "gear.csv")[1]


def test_a_lookup_of_chances_is_passed_over():
    lookup = "# Climbing\n| Level | Chance |\n|-|-|\n| 1 | 20% |\n| 2 | 30% |\n| 3 | 50% |\n"
    assert [found.table.name for found in read_tables(lookup + "\n# Coin (d2)\n1. Heads\n2. Tails")] == ["Coin"]
