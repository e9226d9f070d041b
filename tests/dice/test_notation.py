import pickle
import random
from collections import Counter

import pytest

import tenfoot
from tenfoot.dice import BadFace, DiceError, Faces, OutOfFaces, parse, random_draw


@pytest.mark.parametrize(
    ("text", "faces", "shown"),
    [
        ("3", [], "3 = 3"),
        ("0d6", [], "0d6 () = 0"),
        ("4d6kh3+1", [4, 2, 2, 6], "4d6kh3 (4, ~2~, 2, 6) + 1 = 13"),
        ("1d6!-1", [6, 6, 2], "1d6! (6!, 6!, 2) - 1 = 13"),
        ("2d6kh1!", [5, 6, 1], "2d6kh1! (~5~, 6!, 1) = 7"),
        ("2d6ro1", [1, 1, 3], "2d6ro1 (~1~, 1, 3) = 4"),
        ("2d6MIN3", [1, 4], "2d6min3 (1→3, 4) = 7"),
        ("{1d6,1d8}kl", [2, 7], "{1d6 (2), 1d8 (7)}kl (2, ~7~) = 2"),
        ("(1d4)d6", [2, 3, 4], "(1d4 (2))d6 (3, 4) = 7"),
        ("4df", [-1, 0, 1, 1], "4dF (-1, 0, 1, 1) = 1"),
        ("d66", [3, 5], "d66 (35) = 35"),
        ("2 in 6", [2], "2-in-6 (2) = 1"),
        ("1D8[Fire #1]x2 # To hit + 5", [3], "1d8 (3) [Fire #1] × 2 = 6  # To hit + 5"),
        ("1[\x1b[2J] #\x07a", [], "1 [ [2J] = 1  #  a"),
    ],
)
def test_a_roll_shows_its_arithmetic(text, faces, shown):
    assert str(tenfoot.roll(text, dice=faces)) == shown


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("d%", [0], 100),
        ("d10", [0], 10),
        ("d666", [1, 2, 6], 126),
        ("1d66", [40], 40),
        ("4d6d1", [1, 2, 3, 4], 9),
        ("5d6dh2", [1, 2, 3, 4, 5], 6),
        ("5d6dl1dh1", [5, 2, 3, 4, 1], 9),
        ("2d6kh5", [1, 2], 3),
        ("2d6dl5", [1, 2], 0),
        ("1d6!>=5", [5, 6, 4], 15),
        ("1d6! >= 5", [6, 1], 1),
        ("1d6rr1rr2", [1, 2, 1, 3], 3),
        ("1d6!rr1", [6, 1, 2], 8),
        ("1dFro-1", [-1, 1], 1),
        ("1d6!max4", [6, 5], 8),
        ("1d6!!max4", [6, 5], 4),
        ("2d10!cs>=8", [10, 8, 7], 2),
        ("2d10!!cs>=8", [10, 8, 7], 1),
        ("2d10!kh1cs>=8", [10, 8, 7], 1),
        ("3d6>10", [3, 3, 4], 0),
        ("3d6>=10", [3, 3, 4], 1),
        ("1+2-in-6", [3], 1),
        ("2+3×4−1", [], 13),
        ("10-2-3", [], 5),
        ("-7/2", [], -4),
        ("ceil(7/2)", [], 4),
        ("ceil(-7/2)", [], -3),
        ("ceil(floor(7/2)/2)+7/2", [], 5),
        ("max(1, 1d4-3, min(0, 9))", [2], 1),
        ("1+" * 499 + "1", [], 500),
        ("(" * 50 + "1" + ")" * 50, [], 1),
    ],
)
def test_notation_means_what_the_manual_says(text, faces, total):
    assert tenfoot.roll(text, dice=faces).total == total
    assert parse(text).total(Faces(faces)) == total


@pytest.mark.parametrize(
    ("text", "position", "cause"),
    [
        ("", 0, "needs a number"),
        ("# hello", 0, "needs a number"),
        ("1d2 0", 4, "operator"),
        ("1d6 fire", 4, "operator"),
        ("4d6 kh3", 4, "without spaces"),
        ("1d6+", 4, "too soon"),
        ("(1d6", 4, "closing"),
        ("1d6)", 3, "Cannot read"),
        ("1.5", 1, "Cannot read"),
        ("٣d6", 0, "Cannot read"),
        ("1d6²", 3, "Cannot read"),
        ("1d6\x00", 3, "U+0000"),
        ("1d6[fire", 3, "never closed"),
        ("1d6r1", 3, "ro to reroll once, or rr"),
        ("1d6ro", 5, "number"),
        ("1d6ro1rr2", 6, "Choose one"),
        ("1d6!=3", 3, "two things"),
        ("1d6!!!", 5, "already"),
        ("1d6min2min3", 7, "already"),
        ("1d6cs1cs2", 6, "already"),
        ("1d6min5max2", 7, "above the maximum"),
        ("1<2<3", 3, "one comparison"),
        ("{4d6}kh3", 5, "4d6kh3"),
        ("max(2d6)", 0, "two or more"),
        ("1d6/0", 3, "zero"),
        ("(0-1)d6", 0, "negative"),
        ("d0", 1, "sides"),
        ("d1000001", 1, "sides"),
        ("10001d6", 0, "10,000 dice"),
        ("6000d6+6000d6", 7, "10,000 dice"),
        ("(200d100)d6", 0, "10,000 dice"),
        ("1" * 1001, 1000, "1,000 characters"),
        ("(" * 51 + "1" + ")" * 51, 50, "50 deep"),
        ("-" * 999 + "1", 50, "50 deep"),
    ],
)
def test_what_cannot_be_read_is_pointed_at(text, position, cause):
    with pytest.raises(DiceError) as refusal:
        parse(text)
    assert refusal.value.position == position
    assert cause in str(refusal.value)


def test_the_caret_stands_under_the_fault_in_a_long_expression():
    with pytest.raises(DiceError) as refusal:
        parse("1 +\n" * 100 + "?" + "+1" * 100)
    _, line, caret = str(pickle.loads(pickle.dumps(refusal.value))).splitlines()
    assert line[caret.index("^")] == "?"
    assert len(line) < 80


@pytest.mark.parametrize(
    "text",
    ["d1!", "d1!!", "1d6!>=1", "1d6rr<=6", "d2rr1rr2", "d6rr<6!", "d6!>3rr<=3", "dF!>-2", "d66!>=11", "d999999!>0"],
)
def test_a_roll_that_could_never_end_is_refused(text):
    with pytest.raises(DiceError, match="never end"):
        parse(text)


@pytest.mark.parametrize("text", ["1d6!", "1d6rr6", "6000d6ro6", "(1d6!)d6"])
def test_rerolls_and_explosions_count_towards_the_limit_on_dice(text):
    for roll in (parse(text).roll, parse(text).total):
        with pytest.raises(DiceError, match="10,000 dice"):
            roll(lambda sides: sides)


def test_the_limits_themselves_are_allowed():
    assert parse("10000d1000000").roll(lambda sides: sides).total == 10**10


@pytest.mark.parametrize(("text", "cause"), [("6/(1d2-1)", "zero"), ("(1d2-2)d6", "negative")])
def test_a_fault_that_depends_on_the_dice_is_refused_when_rolled_and_in_the_odds(text, cause):
    with pytest.raises(DiceError, match=cause):
        tenfoot.roll(text, dice=[1])
    with pytest.raises(DiceError, match=cause):
        tenfoot.odds(text)


@pytest.mark.parametrize(
    ("text", "sides", "bounds"),
    [
        ("3", (), (3, 3)),
        ("2d6+1d4", (6, 6, 4), (3, 16)),
        ("1d6!+1d4", (6,), (2, None)),
        ("-1d6!", (6,), (None, -1)),
        ("d66x10", (6, 6), (110, 660)),
        ("4d6kh3-1d4", (6, 6, 6, 6, 4), (-1, 17)),
        ("(1d4)d6", (4, 6), (1, 24)),
        ("{1d6,1d8+1}kh1", (6, 8), (2, 9)),
        ("1d6rr1", (6,), (2, 6)),
    ],
)
def test_dice_know_their_first_draws_and_their_bounds(text, sides, bounds):
    assert (parse(text).sides, parse(text).bounds) == (sides, bounds)


def test_a_roll_keeps_its_draws_in_order():
    assert tenfoot.roll("d%+1d4!+dF", dice=[0, 4, 1, -1]).faces == ((100, 100), (4, 4), (4, 1), (3, 1))


@pytest.mark.parametrize(("text", "face"), [("d6", 7), ("d6", 0), ("d3", -1), ("dF", 2), ("d66", 35)])
def test_a_face_that_is_not_on_the_die_is_refused(text, face):
    with pytest.raises(BadFace, match=f"cannot show {face}"):
        tenfoot.roll(text, dice=[face])


def test_too_few_or_too_many_faces_are_refused():
    with pytest.raises(OutOfFaces) as short:
        tenfoot.roll("1d6+1d8", dice=[1])
    assert short.value.sides == 8
    with pytest.raises(tenfoot.TenfootError, match="Too many"):
        tenfoot.roll("1d6", dice=[1, 2])


def test_a_seed_repeats_a_roll():
    assert tenfoot.roll("20d20", seed=0).faces == tenfoot.roll("20d20", seed=0).faces != tenfoot.roll("20d20").faces


def test_random_faces_are_even():
    draw = random_draw(random.Random(1))
    counts = Counter(draw(6) for _ in range(6000))
    assert sorted(counts) == [1, 2, 3, 4, 5, 6]
    assert all(900 < count < 1100 for count in counts.values())


@pytest.mark.parametrize(("text", "faces"), [(20, None), (["1d6"], None), ("1d6", [2.5]), ("1d6", ["3"]), ("1d6", 3)])
def test_dice_or_faces_of_the_wrong_type_are_refused(text, faces):
    with pytest.raises(tenfoot.TenfootError, match="Give the"):
        tenfoot.roll(text, dice=faces)
