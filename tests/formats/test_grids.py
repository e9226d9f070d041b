import io
import zipfile
from datetime import date

import pytest
from openpyxl import Workbook

from tenfoot.errors import TenfootError
from tenfoot.formats import grids
from tenfoot.formats.grids import read_grid, write_csv


def workbook(rows, **cells):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    for place, value in cells.items():
        book.active[place] = value
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


@pytest.mark.parametrize(
    "text",
    [
        '1,"rats, bats, cats"\n2,owls\n',
        "1;rats, bats, cats;;\n2;owls;;\n",
        "1\trats, bats, cats\n2\towls",
        "1 | rats, bats, cats\n2 | owls",
        '="1", "rats, bats, cats"\n\'2, owls',
    ],
)
def test_separators_are_told_apart(text):
    assert read_grid(text.encode(), "a.csv") == [[["1", "rats, bats, cats"], ["2", "owls"]]]


def test_a_sep_line_names_the_separator_and_keeps_row_numbers():
    assert read_grid(b"sep=:\n1:a,b\n") == [[["", ""], ["1", "a,b"]]]


def test_whole_numbers_in_a_workbook_have_no_decimals():
    assert read_grid(workbook([[1, "rats"], [2.5, None]])) == [[["1", "rats"], ["2.5", ""]]]


@pytest.mark.parametrize("damaged", ["3-May", "May-03", "03. Mai", "3/5/2024", "2024-03-05"])
def test_a_range_turned_into_a_date_is_refused(damaged):
    with pytest.raises(TenfootError, match=r"row 2.*date"):
        read_grid(f"2,rats\n{damaged},bats\n6,cats".encode())


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (workbook([[1, "a"], [date(2024, 3, 5), "b"]]), "date"),
        (workbook([[1, "a"]], XFD1048576="far"), "spans more"),
        (workbook([[1, "a"], ["=A1+1", "b"]]), "never worked out"),
        (workbook([[1, "#NAME?"]]), "B1 has failed"),
        (workbook([[1, "a"]])[:900], "damaged"),
        (b'1,"rats\n2,bats\n3,cats\n', "never closed"),
        (b'1,"rats\n2,bats\n3,"cats"\n4,"owls\n', "never closed"),
    ],
    ids=range(7),
)
def test_damage_is_named(data, cause):
    with pytest.raises(TenfootError, match=cause):
        read_grid(data)


def test_unpacking_is_bounded(monkeypatch):
    monkeypatch.setattr(grids, "MAX_UNPACKED", 1000)
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/workbook.xml", " " * 1001)
    with pytest.raises(TenfootError, match="unpacks"):
        read_grid(out.getvalue())


def test_formulas_are_written_as_text_and_read_back():
    row = ["=1+1", "+1 sword", "@home", "-2 to hit", "'=kept"]
    assert write_csv([[*row, -2]]) == "'=1+1,'+1 sword,'@home,'-2 to hit,''=kept,-2\n"
    assert read_grid(write_csv([row])) == [[row]]
