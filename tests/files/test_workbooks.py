"""Test that every table is read from .xlsx and .ods as from CSV."""

import csv
import io
import re
import zipfile

import openpyxl
import pytest
from odf import opendocument, table, text

from tests.harness import contents


def as_number(cell):
    return float(cell) if re.fullmatch(r"\d+(\.\d+)?", cell) else cell


def xlsx(**sheets):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name == "Hidden" else "visible"
        for row in rows:
            sheet.append(row if isinstance(row, dict) else [as_number(cell) for cell in row])
    book.save(saved)
    return saved.getvalue()


def ods(repeated=1, **sheets):
    book, saved = opendocument.OpenDocumentSpreadsheet(), io.BytesIO()
    for name, rows in sheets.items():
        sheet = table.Table(name=name)
        for row in rows:
            line = table.TableRow(numberrowsrepeated=repeated)
            for typed in row:
                kind = {"valuetype": "string"} if as_number(typed) is typed else {"valuetype": "float", "value": typed}
                cell = table.TableCell(numbercolumnsrepeated=repeated, **kind)
                cell.addElement(text.P(text=typed))
                line.addElement(cell)
            sheet.addElement(line)
        book.spreadsheet.addElement(sheet)
    book.save(saved)
    return saved.getvalue()


BOTH = pytest.mark.parametrize("save", [xlsx, ods])
CREW = [["Name", "Role", "Admin"], ["Nerys", "pilot 2", "1"]]
CARGO = [["The hold"], [], ["Name", "Tons", "Value"], ['"Fine" wool', "1.125", "6000"], ["Total", "1.125", "6000"]]


@BOTH
@pytest.mark.parametrize(
    ("hand_out", "take_back"),
    [
        ("/books table goods", "/books table goods file:"),
        ("/books table rates", "/books table rates file:"),
        ("/books table traffic", "/books table traffic file:"),
        ("/campaign table", "/campaign table file:"),
        ("/world export", "/world import file:"),
    ],
)
async def test_a_table_that_is_saved_as_a_workbook_comes_back_the_same(books, save, hand_out, take_back):
    written = contents(await books(hand_out))
    rows = csv.reader(io.StringIO(written.decode("utf-8-sig")), delimiter="\t" if "world" in hand_out else ",")
    await books(take_back + books.file("book", save(Notes=[["Mine"]], Table=[["My table"], [], *rows])))
    assert contents(await books(hand_out)) == written


@BOTH
async def test_one_workbook_holds_both_the_crew_and_the_cargo(books, save):
    book = books.file("ship", save(Crew=CREW, Cargo=CARGO))
    await books(f"""
        /setup
        press crew
        fill file:{book}
        = state.crew.2.skills.0.level 1
        press cargo
        fill file:{book}
        = hold 1.125
        = state.vessel.cargo.0.name "\\"Fine\\" wool"
    """)


async def load_cargo(game, data, check):
    await game(f"/setup\npress cargo\nfill file:{game.file('book', data)}\n{check}")


async def test_two_sheets_that_fit_are_refused_unless_one_is_hidden(books):
    await load_cargo(books, xlsx(Old=CARGO, New=CARGO), "= refused ambiguous_sheet")
    await load_cargo(books, xlsx(Hidden=CARGO, New=CARGO), "= hold 1.125")


@BOTH
async def test_a_bad_row_is_named_by_its_row_in_the_sheet(books, save):
    await load_cargo(books, save(Cargo=[[""], *CARGO[2:4], ["Gin", "lots"]]), "= refused bad_line\n= shows 4")


async def test_an_error_cell_is_not_taken_for_an_empty_one(books):
    await load_cargo(books, xlsx(Cargo=[CARGO[2], ["Gin", "#DIV/0!"]]), "= refused bad_line\n= shows #DIV/0!")


def padded(data, megabytes):
    packed = io.BytesIO(data)
    with zipfile.ZipFile(packed, "a", zipfile.ZIP_DEFLATED) as package:
        package.writestr("padding.xml", " " * megabytes * 2**20)
    return packed.getvalue()


TOO_MUCH = {
    "unpacks too far": (lambda: padded(xlsx(Cargo=CARGO), 6), "workbook_too_large"),
    "one text in many cells": (lambda: xlsx(Cargo=[["x" * 15_000]] * 400), "workbook_too_large"),
    "a cell in the far corner": (lambda: xlsx(Cargo=[*CARGO, *[[]] * 100_000, {"XFD": 1}]), "workbook_unreadable"),
    "repeated cells": (lambda: ods(repeated=9_000, Cargo=[["Name"]]), "workbook_unreadable"),
    "too many rows": (
        lambda: xlsx(Cargo=[CARGO[2], *([f"Lot {number}", "0"] for number in range(2_001))]),
        "too_many_rows",
    ),
    "cut short": (lambda: xlsx(Cargo=CARGO)[:900], "workbook_unreadable"),
}


@pytest.mark.parametrize(("make", "code"), TOO_MUCH.values(), ids=TOO_MUCH)
async def test_a_workbook_past_the_limits_is_refused(books, make, code):
    await load_cargo(books, make(), f"= refused {code}")
