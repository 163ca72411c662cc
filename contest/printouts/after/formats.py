"""A report in the format that was asked for."""

from collections.abc import Iterator

from contest.printouts.after.report import TabularReport, shown
from contest.printouts.after.spreadsheets import as_csv, as_xlsx
from contest.printouts.after.web_page import as_html
from contest.printouts.document import Document
from contest.printouts.order import Format
from contest.printouts.typeset import typeset_in_parts
from contest.words import Words

ROWS_AT_ONCE = 1_000

_WRITERS = {"csv": as_csv, "xlsx": as_xlsx, "html": as_html}


def formatted(report: TabularReport, format: Format, words: Words) -> Document:
    name = f"{report.name}.{format}"
    if format != "pdf":
        return Document(name, _WRITERS[format](report, words))
    data = {
        "heading": report.heading,
        "title": report.title,
        "note": report.note,
        "proof": report.proof,
        "rows": len(report.tables[0].rows),
    }
    parts = [{"is_first": n == 0, "tables": each} for n, each in enumerate(_parts(report, words))]
    return typeset_in_parts(name, "report", words, data, parts)


def _parts(report: TabularReport, words: Words) -> Iterator[list[object]]:
    """A table is cut only if it is longer than a part. It goes on under its title again."""
    part: list[object] = []
    count = 0
    for table in report.tables:
        for start in range(0, len(table.rows) or 1, ROWS_AT_ONCE):
            rows = table.rows[start : start + ROWS_AT_ONCE]
            if part and count + len(rows) > ROWS_AT_ONCE:
                yield part
                part, count = [], 0
            texts = [[shown(value, words) for value in row] for row in rows]
            part.append({"title": table.title, "columns": table.columns, "rows": texts})
            count += len(rows) + 1  # Its header.
    yield part
