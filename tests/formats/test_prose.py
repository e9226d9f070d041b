import pytest

from tenfoot.engine.views import Prose
from tenfoot.formats.prose import buttons_of


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        ("Orc: AC 6, HD 1, ML 8\nGoblin: AC 7, HD 1, ML 7", ["Meet Orc", "Meet Goblin"]),
        ("Orc: AC 6, HD 1, ML 8\n\n3 goblins (AC 7, HD 1, ML 7)", ["Meet Orc", "Meet 3 goblins"]),
        ("three\ngoblins (AC 7, HD 1, ML 7)", ["Meet 3 goblins"]),
    ],
)
def test_a_count_stands_before_a_name_and_is_no_figure_of_the_monster_above(text, labels):
    assert [button.label for button in buttons_of(Prose(text))] == labels
