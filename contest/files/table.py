"""Any spreadsheet, as rows of text."""

import csv
import io
import re
from pathlib import Path

from contest.files.cells import Cell, Row, Table, check_size
from contest.files.faults import PlacedError
from contest.files.limits import MAX_LIST_BYTES
from contest.files.text import OLD_EXCEL, ZIP, decode, read_bytes
from contest.words.speaking import say

_SEPARATORS = ",;\t"
_DECLARATION = re.compile(r'\A\s*"?sep=([^\w\n" ])"?[,;\t ]*$', re.IGNORECASE | re.MULTILINE)


def read_tables(path: Path) -> list[Table]:
    """A workbook's visible sheets; or a text file's reading under each separator that it has,
    the likeliest first. The content tells the format, as the file's name may be wrong."""
    data = read_bytes(path, MAX_LIST_BYTES)
    if data.startswith((ZIP, OLD_EXCEL)):
        from contest.files.workbook import read_workbook

        return read_workbook(data, path)
    text = decode(data, path)
    if re.match(r"\s*<(\?xml|!doctype|html|table)", text, re.IGNORECASE):
        raise PlacedError(path, say("fault.web_page"))
    if declared := _DECLARATION.match(text):
        separators = [declared[1]]
        text = "\n" * declared[0].count("\n") + text[declared.end() :]
    else:
        separators = sorted(filter(text.__contains__, _SEPARATORS), key=text.count, reverse=True)
    check_size(path, text.count("\n"), sum(map(text.count, separators)))
    return [_separated(text, separator, path) for separator in separators or ","]


def _separated(text: str, separator: str, path: Path) -> Table:
    # The csv module takes no space after a closing quote.
    mark = re.escape(separator)
    in_quotes = rf'((?:^|{mark}) *+"(?:[^"]++|"")*+")[ \xa0]*+'
    text = re.sub(in_quotes, r"\1", text, flags=re.MULTILINE)
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    rows: list[Row] = []
    number = 0
    try:
        for number, texts in enumerate(reader, 1):
            if any(map(str.strip, texts)):
                rows.append(Row(number, [Cell(each) for each in texts]))
    except csv.Error as error:
        cause = say("fault.open_quote")
        if "field limit" in str(error):
            cause = say("fault.endless_cell")
        return Table(str(path), rows, separator=separator, broken=(number + 1, cause))
    return Table(str(path), rows, separator=separator)
