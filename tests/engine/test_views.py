from typing import get_args, get_type_hints

from msgspec import Struct

from tenfoot.engine import views


def test_the_types_of_every_view_can_be_looked_up():
    declared = [each for each in vars(views).values() if isinstance(each, type) and issubclass(each, Struct)]
    hints = {view: get_type_hints(view) for view in declared}
    (block,) = get_args(hints[views.Panel]["blocks"])
    assert {views.Text, views.Sheet} < set(get_args(block))
