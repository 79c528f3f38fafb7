"""Read a workbook from standard input, and print its sheets as tab-separated text in JSON.

A small workbook can ask for any amount of memory, with one cell in its far corner or one long text in many cells. So
this runs as a program of its own, and imports nothing of Purser's.
"""

import csv
import io
import json
import sys
import zipfile

from python_calamine import CalamineWorkbook, SheetVisibleEnum

MOST_MEMORY = 512 * 2**20


def _as_typed(cell: object) -> str:
    """Write a cell as a user would type it: on one line, and with no needless decimals."""
    if isinstance(cell, float):
        return f"{cell:.6f}".rstrip("0").rstrip(".")
    return " ".join(str(cell).splitlines()).replace("\t", " ")


def _with_errors_as_text(data: bytes) -> io.BytesIO:
    """Mark error cells such as #DIV/0! as text, since calamine would give them as empty."""
    if not zipfile.is_zipfile(io.BytesIO(data)):
        return io.BytesIO(data)
    repacked = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(repacked, "w") as target:
        for name in source.namelist():
            part = source.read(name)
            if name.endswith(".xml"):
                part = part.replace(b' t="e"', b' t="str"').replace(b' office:string-value=""', b"")
            target.writestr(name, part)
    repacked.seek(0)
    return repacked


def _unpacked_size(data: bytes) -> int:
    if not zipfile.is_zipfile(io.BytesIO(data)):
        return len(data)
    with zipfile.ZipFile(io.BytesIO(data)) as package:
        return sum(part.file_size for part in package.infolist())


def main(most_characters: int) -> None:
    """Print each visible sheet by its name, or null if together they have more than `most_characters`."""
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, MOST_MEMORY))
    data = sys.stdin.buffer.read()
    if _unpacked_size(data) > most_characters:
        json.dump(None, sys.stdout)
        return
    workbook = CalamineWorkbook.from_filelike(_with_errors_as_text(data))
    found = {}
    for sheet in workbook.sheets_metadata:
        if sheet.visible == SheetVisibleEnum.Visible:
            text = io.StringIO()
            rows = workbook.get_sheet_by_name(sheet.name).to_python(skip_empty_area=False)
            csv.writer(text, delimiter="\t", lineterminator="\n").writerows(map(_as_typed, row) for row in rows)
            found[sheet.name] = text.getvalue()
    json.dump(found if sum(map(len, found.values())) <= most_characters else None, sys.stdout)


if __name__ == "__main__":
    main(int(sys.argv[1]))
