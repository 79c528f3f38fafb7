"""Read workbooks in the formats of Excel and LibreOffice."""

import json
import subprocess
import sys
from pathlib import Path

from rules.basics import limits
from rules.basics.refusal import Refusal

SECONDS = 20  # allowed for the process that reads a workbook
_READER = Path(__file__).with_name("workbook_reader.py")
_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"  # the first bytes of each kind of file
_REMEDY = "Copy the table to a new workbook, or save it as CSV, and send that."


def is_workbook(data: bytes) -> bool:
    """Tell whether a file starts as an .xlsx, .ods or .xls file does."""
    return data.startswith((_ZIP, _OLD_EXCEL))


def sheets_of(data: bytes) -> dict[str, str]:
    """Return each visible sheet by name, as tab-separated text. Refuse a workbook that is too large or unreadable."""
    most = limits.FILE_MB * 2**20
    try:
        command = [sys.executable, "-P", str(_READER), str(most)]
        result = subprocess.run(command, input=data, capture_output=True, timeout=SECONDS, check=True)
    except subprocess.SubprocessError:
        raise Refusal(
            "That file cannot be read as a workbook. It may be damaged, need a password, or have cells far outside "
            "its table.",
            _REMEDY,
            code="workbook_unreadable",
        ) from None
    found: dict[str, str] | None = json.loads(result.stdout)
    if found is None:
        raise Refusal(
            f"That workbook unpacks to more than {limits.FILE_MB} MB, which is the limit.",
            _REMEDY,
            code="workbook_too_large",
        )
    return found
