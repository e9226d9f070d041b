import pytest

from tenfoot.game.powers.naming import named_in, unnamed_in
from tenfoot.game.statblock import StatBlock


@pytest.mark.parametrize(
    ("ability", "powers"), [("Its reek: save vs poison or retch.", ()), ("Save vs poison or die.", ("Poison",))]
)
@pytest.mark.parametrize("colon", [":", ","])
def test_a_save_against_poison_is_not_always_a_poison(ability, powers, colon):
    block = StatBlock("Bog thing", abilities=(ability.replace(":", colon),))
    assert (named_in(block), bool(unnamed_in(block))) == (powers, not powers)
