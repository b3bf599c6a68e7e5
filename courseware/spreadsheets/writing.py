"""Writing CSV and xlsx. Pass numbers as numbers: a string is text, and never becomes a formula."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from itertools import islice
from typing import Any, Literal

Cell = str | int | float | Decimal | None
Rows = Iterable[Sequence[Cell]]

CSV_TYPE = "text/csv"
XLSX_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"

_SIGNS = "=+-@＝＋－＠"
_SUSPECT_STARTS = frozenset(_SIGNS + " \t\r\n")
_FORMULA = re.compile(rf"\s*[{re.escape(_SIGNS)}]")
# A lone dash or a negative number computes nothing, and an LMS must get it unchanged.
_HARMLESS = re.compile(r"-(?:[0-9]*\.?[0-9]+)?")
_ROWS_PER_CHUNK = 1000


def _as_text(cell: str) -> str:
    return f"'{cell}" if _FORMULA.match(cell) and not _HARMLESS.fullmatch(cell) else cell


def unescape(cell: str) -> str:
    """Undo the apostrophe that this module, and Moodle, put before a sign."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell, 1) else cell


def csv_chunks(
    rows: Rows, *, quote_all: bool = False, bom: bool = False, newline: str = "\r\n"
) -> Iterator[bytes]:
    """UTF-8, a thousand rows at a time. Excel needs the `bom` to read accents."""
    if bom:
        yield "\ufeff".encode()
    quoting: Literal[0, 1] = csv.QUOTE_ALL if quote_all else csv.QUOTE_MINIMAL
    safe = (
        [_as_text(c) if isinstance(c, str) and c[:1] in _SUSPECT_STARTS else c for c in row]
        for row in rows
    )
    while True:
        lines = _Lines()
        # Written with CRLF whatever `newline` is, so that a cell holding either half is quoted.
        csv.writer(lines, quoting=quoting).writerows(islice(safe, _ROWS_PER_CHUNK))
        if not lines:
            return
        ended = lines if newline == "\r\n" else [line[:-2] + newline for line in lines]
        yield "".join(ended).encode(errors="replace")


class _Lines(list[str]):
    write = list.append


def write_csv(
    rows: Rows, *, quote_all: bool = False, bom: bool = False, newline: str = "\r\n"
) -> bytes:
    return b"".join(csv_chunks(rows, quote_all=quote_all, bom=bom, newline=newline))


def write_xlsx(rows: Rows, *, title: str = "Sheet1") -> bytes:
    """One sheet, whose first row is a header that stays in view."""
    from xlsxwriter import Workbook

    output = io.BytesIO()
    with Workbook(output, {"in_memory": True, "nan_inf_to_errors": True}) as workbook:
        sheet = workbook.add_worksheet(re.sub(r"[^\w .,()-]", " ", title)[:31].strip() or None)
        sheet.freeze_panes(1, 0)
        heading = workbook.add_format({"bold": True, "text_wrap": True, "valign": "top"})
        for line, row in enumerate(rows):
            if line == 0:
                sheet.set_column(0, max(len(row) - 1, 0), 18)
            style = heading if line == 0 else None
            for column, cell in enumerate(row):
                if isinstance(cell, str):
                    _write_text(sheet, line, column, cell, style)
                elif cell is not None:
                    sheet.write_number(line, column, float(cell), style)
    return output.getvalue()


def _write_text(sheet: Any, line: int, column: int, text: str, style: object) -> None:
    # XlsxWriter copies a string of this shape into the file as markup.
    if text.startswith("<r>") and text.endswith("</r>"):
        text += " "
    if text:
        sheet.write_string(line, column, text, style)
