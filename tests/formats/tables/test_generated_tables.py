import textwrap

from hypothesis import given, settings
from hypothesis import strategies as st

from tenfoot.dice import parse
from tenfoot.engine.random_tables import RandomTable
from tenfoot.errors import TenfootError
from tenfoot.formats.tables import read_tables, table_csv, tables_markdown
from tenfoot.formats.tables.drafts import numbered

quick = settings(derandomize=True, deadline=None, max_examples=150)


def phrases(words, most=6):
    return st.lists(st.sampled_from(words), min_size=1, max_size=most).map(" ".join)


AWKWARD = phrases(
    [
        "rat",
        "Öl",
        "*",
        "_a_",
        "|",
        "[a|b]",
        "[[1d6] x]",
        "[x](y)",
        "<b>",
        "&amp;",
        "\\",
        '"',
        ",",
        ";",
        "=1",
        "-",
        "#",
        "7",
    ]
)
PIECES = [
    *"|,;\t\n\n\n #*-[]{}\"'.:()>", "d6", "d0", "2d6", "d66", "1", "2", "3", "00", "1-3", "5+", "999999", "rat", "---",
    "\n1. ", "\n2 ", "\n| 1 | ", "\n;t\n1,", "Weight", "min,max", "<table><tr><td>", '{"results":[', '{"range":[1,2]}',
]  # fmt: skip


@st.composite
def tables(draw):
    width = draw(st.integers(1, 3))
    results = draw(st.lists(st.tuples(*[AWKWARD] * width), min_size=1, max_size=6))
    rows = numbered(results, [draw(st.integers(1, 4)) for _ in results])
    columns = draw(st.sampled_from([(), ("Who", "What", "Why")[:width]]))
    name = draw(st.sampled_from(["Loot", "Loot, *rare*", "a|b"]))
    dice = draw(st.sampled_from([f"1d{rows[-1].high}", "2d20kl1", "1d4+1d6"]))
    return RandomTable(name, dice, tuple(rows), columns, draw(st.sampled_from(["", "The referee"])))


@quick
@given(tables())
def test_what_is_written_reads_back_the_same(table):
    assert [found.table for found in read_tables(tables_markdown([table]))] == [table]
    assert [found.table for found in read_tables(table_csv(table), "t.csv")] == [table]


@quick
@given(
    st.lists(
        phrases(["a", "lantern", "under", "3 coins", "2 rats", "1d6 bats", "the", "Duke"], 14), min_size=4, max_size=8
    ),
    st.integers(24, 60),
    st.sampled_from([" ", ". ", ") ", "\t"]),
)
def test_rows_survive_wrapping_at_any_width(texts, width, mark):
    texts = [f"Some {text} here." for text in texts]
    wrapped = ["\n".join(textwrap.wrap(text, width)) for text in texts]
    page = f"d{len(texts)} Finds\n" + "\n".join(f"{n}{mark}{text}" for n, text in enumerate(wrapped, 1))
    (found,) = read_tables(page)
    assert [row.cells[0] for row in found.table.rows] == texts


@quick
@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join), st.sampled_from(["", "t.csv"]))
def test_any_text_gives_rollable_tables_or_a_message(text, name):
    try:
        found = read_tables(text, name)
    except TenfootError:
        return
    for each in found:
        parse(each.table.dice)
        assert each.table.name
        assert all(row.low <= row.high and row.cells for row in each.table.rows)
