import random
import subprocess
import sys
from collections import Counter
from decimal import Decimal
from fractions import Fraction

import icepool
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import tenfoot
from tenfoot.dice import DiceError, OverBudget, fraction_text, parse, random_draw, simulate

quick = settings(max_examples=150, derandomize=True, deadline=None, database=None)


class Unrolled(Exception):
    pass


def by_brute_force(dice, most_rolls=1500):
    """Roll every sequence of faces, shortest first. Gives the chances found, and the chance not reached."""
    chances, paths = Counter(), [((), 1)]
    for path, one_in in paths:
        if len(paths) > most_rolls:
            break
        faces = iter(path)

        def draw(sides, faces=faces):
            if face := next(faces, None):
                return face
            raise Unrolled(sides)

        try:
            chances[dice.total(draw)] += Fraction(1, one_in)
        except Unrolled as wanted:
            sides = wanted.args[0]
            paths.extend(((*path, face), one_in * sides) for face in range(1, sides + 1))
    return chances, 1 - sum(chances.values())


def optional(*choices):
    return st.sampled_from([""] * len(choices) + list(choices))


def joined(template, *parts):
    return st.builds(template.format, *parts)


cuts = optional("kh1", "kl1", "kh2", "kl2", "dl1", "dh1", "dl1dh1", "kh0", "kh9")
counting = optional("cs>=2", "cs=3")
modifiers = st.tuples(
    cuts, counting, optional("ro1", "ro>=2", "rr1", "rr2"), optional("!", "!!", "!1", "!!<2"), optional("min2", "max2")
).flatmap(st.permutations)
pools = joined(
    "{}d{}{}", st.sampled_from(["", "0", "2", "3", "(1d3-1)"]), st.sampled_from("234F"), modifiers.map("".join)
)
expressions = st.recursive(
    st.sampled_from(["2", "-3", "d2", "d3", "2d2", "1-in-3"]) | pools,
    lambda inner: (
        joined("({} {} {})", inner, st.sampled_from(["+", "-", "*", "/", ">=", "<", "=", "!="]), inner)
        | joined("{}({}, {})", st.sampled_from(["min", "max"]), inner, inner)
        | joined("ceil({}/2)", inner)
        | joined("{{{}}}{}{}", st.lists(inner, min_size=2, max_size=3).map(",".join), cuts, counting)
    ),
    max_leaves=3,
)


def solved(text):
    try:
        return parse(text), parse(text).odds()
    except (DiceError, OverBudget):
        assume(False)


@quick
@given(pools | expressions)
def test_odds_agree_with_rolling_every_face(text):
    dice, odds = solved(text)
    chances, unreached = by_brute_force(dice)
    assert 0 <= odds.omitted < Fraction(1, 10**12)
    for total in {*chances, *odds.weights}:
        assert -odds.omitted <= odds.chance(total) - chances[total] <= unreached


@quick
@given(pools | expressions, st.integers(0, 999))
def test_totals_records_bounds_and_first_draws_agree(text, seed):
    dice, odds = solved(text)
    rolled = dice.roll(random_draw(random.Random(seed)))
    assert rolled.total == dice.total(random_draw(random.Random(seed)))
    assert odds.chance(rolled.total) > 0
    assert tuple(sides for sides, _ in rolled.faces[: len(dice.sides)]) == dice.sides
    low, high = dice.bounds
    assert low is None or low <= min(odds.weights)
    assert high is None or high >= max(odds.weights)
    assert all(type(total) is int for total in (rolled.total, *odds.weights))


@quick
@given(st.lists(st.sampled_from([*"d126%F!khlr()+-x/<=,{}[]# ", "cs", "ro", "min", "ceil(", "in", "²"]), max_size=9))
def test_any_text_is_rolled_or_refused(pieces):
    try:
        rolled = tenfoot.roll("".join(pieces), seed=1)
    except DiceError:
        return
    assert str(rolled).startswith(f"{rolled.working} = {rolled.total}")


def chances_of(die):
    return {total: Fraction(weight, die.denominator()) for total, weight in die.items() if weight}


@quick
@given(
    st.integers(1, 12), st.integers(2, 12), st.integers(0, 6), st.integers(0, 6), st.sampled_from(["", "ro1", "min2"])
)
def test_keeping_any_slice_agrees_with_icepool(count, sides, low, high, modifier):
    assume(low + high < count)
    die = icepool.d(sides)
    die = {"": die, "ro1": die.reroll([1], depth=1), "min2": die.clip(2, None)}[modifier]
    expected = die.pool(count)[low : count - high].sum()
    assert tenfoot.odds(f"{count}d{sides}{modifier}dl{low}dh{high}").outcomes == chances_of(expected)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("30d6+20d8-10d4", lambda d: 30 @ d(6) + 20 @ d(8) - 10 @ d(4)),
        ("3-(2d6+1)+2d4kh1-2d6+3d1", lambda d: 5 - 4 @ d(6) + d(4).highest(2)),
        ("20d20kh10", lambda d: d(20).highest(20, 10)),
        ("(2d6)d8", lambda d: (2 @ d(6)) @ d(8)),
        ("10d6>8d8", lambda d: (10 @ d(6) > 8 @ d(8)).if_else(1, 0)),
        ("d66", lambda d: d(6) * 10 + d(6)),
        ("{d4,d6,d8,d10,d12}dl2dh1", lambda d: icepool.Pool([d(4), d(6), d(8), d(10), d(12)])[2:4].sum()),
    ],
)
def test_large_rolls_agree_with_icepool(text, expected):
    assert tenfoot.odds(text).outcomes == chances_of(expected(icepool.d))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("4d6!kh3", lambda die: die.highest(4, 3)),
        ("5d6!dl1dh2", lambda die: die.pool(5)[1:3].sum()),
        ("8d6!", lambda die: 8 @ die),
        ("(1d3)d6!-2d6!", lambda die: icepool.d(3) @ die - 2 @ die),
    ],
)
def test_exploding_pools_agree_with_icepool_up_to_what_is_omitted(text, expected):
    odds = tenfoot.odds(text)
    chances = chances_of(expected(icepool.d(6).explode(depth=22)))
    assert 0 < odds.omitted < Fraction(1, 10**12)
    assert all(abs(odds.chance(total) - chances.get(total, 0)) <= odds.omitted for total in {*chances, *odds.weights})


@pytest.mark.parametrize(
    ("text", "mean"), [("100d6!", 420), ("60d20dl10dh10", 420), ("300d20+300d12", 5100), ("20d6!kh10+20d6!kl10", 84)]
)
def test_large_pools_are_within_the_budget(text, mean):
    odds = tenfoot.odds(text)
    assert odds.omitted < Fraction(1, 10**12)
    assert abs(odds.mean - mean) <= odds.omitted * 1000


def test_a_distribution_answers_the_usual_questions():
    odds = tenfoot.odds("7-2d6")
    assert list(odds.weights) == list(range(-5, 6))
    assert (odds.mean, odds.omitted, odds.chance(0), odds.chance(9)) == (0, 0, Fraction(1, 6), 0)
    assert odds.at_least(4) == Fraction(1, 12)


@pytest.mark.parametrize(
    "text", ["9000d9000kh4000", "10000d6", "d1000000", "d9999*d9999", "(1d5000)d100", "100d100!>1"]
)
def test_odds_past_the_budget_offer_a_simulation_that_is_allowed(text):
    with pytest.raises(OverBudget, match=r"tenfoot odds .* --simulate \d+$") as refusal:
        tenfoot.odds(text)

    def stop(sides):
        raise Unrolled

    with pytest.raises(Unrolled):
        simulate(parse(text), int(str(refusal.value).split()[-1]), stop)


def test_simulation_comes_near_the_exact_odds():
    estimate = simulate(parse("4d6kh3"), 5000, random_draw(random.Random(1)))
    assert (estimate.denominator, estimate.omitted) == (5000, 0)
    assert abs(estimate.mean - tenfoot.odds("4d6kh3").mean) < 0.15


@pytest.mark.parametrize(("text", "runs"), [("3d6", 0), ("3d6", 10**9), ("d500rr>1", 10**6)])
def test_simulation_refuses_runs_it_cannot_make(text, runs):
    with pytest.raises(tenfoot.TenfootError, match="run"):
        simulate(parse(text), runs, random_draw(random.Random(1)))


@pytest.mark.parametrize("power", [0, 700, 6000])
def test_fractions_of_any_length_can_be_written(power):
    fraction = Fraction(-(10**power) - 1, 7**power * 10)
    assert fraction_text(fraction) == f"{Decimal(fraction.numerator)}/{Decimal(fraction.denominator)}"
    assert fraction_text(Fraction(10**power)) == "1" + "0" * power


def test_rolling_loads_nothing_heavy():
    script = (
        "import sys; before = set(sys.modules); import tenfoot; str(tenfoot.roll('4d6kh3'));"
        "print(*set(sys.modules) - before)"
    )
    loaded = subprocess.run([sys.executable, "-c", script], check=True, capture_output=True, text=True).stdout.split()
    assert "tenfoot.dice.tree" in loaded
    assert not {"re", "typing", "dataclasses", "fractions", "tenfoot.dice.odds"} & set(loaded)
