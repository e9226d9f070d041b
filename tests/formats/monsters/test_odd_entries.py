import pytest

from tenfoot.formats.monsters import read_monsters

FAMILY = """\
# Bog Folk
- Copied out by the miller.
- **Hide:** Can only be harmed by silver.
- **Voice:** Croaks.

## Bog Child
AC 7, HD 1, ML 6

## Bog Elder
AC 5, HD 4, ML 9
- **Voice:** Sings.

# Otter
AC 7, HD 1
- **Swims:** Fast.

## Giant Otter
AC 6, HD 3
"""


def test_a_family_shares_its_abilities_unless_a_member_has_its_own():
    child, elder, otter, giant = read_monsters(FAMILY)
    assert child.abilities == ("Hide: Can only be harmed by silver.", "Voice: Croaks.")
    assert elder.abilities == ("Voice: Sings.", "Hide: Can only be harmed by silver.")
    assert (child.harmed_only_by, otter.harmed_only_by, giant.abilities) == (("silver",), (), ())


@pytest.mark.parametrize(
    ("figures", "doubt"),
    [
        ("Armor Class: Always hit\nHit Dice: 2\nMorale: N/A", "armour class"),
        ("**HD 2 | AC — | HP 8**", "armour class"),
        ("HD [1d3+1] AC 7 1d6 F2", "hit dice"),
        ("Armor Class: 7\nHit Dice: varies", "hit dice"),
        ("~ HP, 4 STR, 3 DEX, slap (d4)", "hit protection"),
        ("2-6 HP, 1 Armor, 12 STR, slap (d4)", "range"),
    ],
)
def test_a_vague_figure_is_a_warning_and_loses_no_monster(figures, doubt):
    (block,) = read_monsters(f"## Mire\n{figures}")
    assert block.name == "Mire"
    assert any(doubt in warning for warning in block.warnings)


def test_hit_protection_may_be_rolled_or_stand_alone():
    rolled, alone = read_monsters("## Tinker\nd6 HP, 12 STR, pan (d4)\n\n## Hare\n3 HP\n\nThe salve restores\n2 HP")
    assert (rolled.hp, rolled.hp_roll, alone.name, alone.hp) == (None, "d6", "Hare", 3)


def test_the_line_that_opens_a_block_is_its_name_however_long():
    name = "Eel, Giant, Young of the Cold and Sunless Northern Sea"
    found = read_monsters(f"Eel\nArmor Class: 12\nHit Dice: 1\n\n@@\n\n{name}\nArmor Class: 14\nHit Dice: 3")
    assert [block.name for block in found] == ["Eel", name]


@pytest.mark.parametrize(
    "figures",
    [
        "6 HP, +1 Armor, 12 STR, axe (d8)",
        "- 6 HP\n- 1 Armor\n- 12 STR\n- Attack: axe (d8)",
        "6 HP, 1 Armor, 12 STR, lullaby (lasts 1d4+1 hours), axe (d8)",
    ],
)
def test_other_ways_to_write_one_raider(figures):
    (block,) = read_monsters(f"## Raider\n{figures}")
    assert (block.hp, block.armor, block.scores, block.attacks[0][0].damage) == (6, 1, {"str": 12}, "1d8")
