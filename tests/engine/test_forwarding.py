import pytest

from tenfoot.engine.answerers import Chance
from tenfoot.engine.house import HouseRules
from tenfoot.engine.rulebook import Rulebook, Ruleset
from tenfoot.engine.rules import fills, original, rule, slot
from tenfoot.engine.table import Table


@rule("test.echo")
def echo(game, first, second=2, *more, third=3, **named):
    return first, second, more, third, named


@slot
def ask(table, who, loudly=False, *, times=1):
    return "unfilled", who, loudly, times


@pytest.fixture(params=[True, False], ids=["watched", "unwatched"])
def table(request):
    book = Rulebook(Ruleset(name="test", title="", summary="", credit="", modules=()), HouseRules(), ())
    return Table(book, Chance(1), journal=request.param)


def test_a_rule_is_called_as_it_is_written(table):
    assert echo(table, 1) == (1, 2, (), 3, {})
    assert echo(game=table, second=5, first=4) == (4, 5, (), 3, {})
    assert echo(table, 1, 2, 3, 4, third=5, sixth=6) == (1, 2, (3, 4), 5, {"sixth": 6})
    with pytest.raises(TypeError, match="first"):
        echo(table)


def test_a_replacement_is_given_the_defaults_and_can_build_on_the_original(table):
    table.rulebook.add(
        fills(ask)(lambda table, who, loudly, *, times: original(ask)(table, who * 2, loudly, times=times))
    )
    assert ask(table, "a") == ("unfilled", "aa", False, 1)


def test_a_replacement_written_before_a_rule_gained_parameters_still_works(table):
    table.rulebook.add(fills(ask)(lambda table, who: who))
    assert ask(table, "Ada", loudly=True, times=2) == "Ada"


def test_a_rule_may_be_wrapped_in_a_decorator_of_its_authors(table):
    assert rule("test.wrapped")(lambda *args, **kwargs: (args, kwargs))(table, 1, two=2) == ((table, 1), {"two": 2})


def test_a_rule_must_take_the_table():
    with pytest.raises(TypeError, match="must take the table first"):
        rule("test.nothing")(lambda: None)
