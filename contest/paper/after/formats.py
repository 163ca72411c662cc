"""A report in the format that was asked for."""

from contest.paper.after.report import Report, shown
from contest.paper.after.spreadsheets import as_csv, as_xlsx
from contest.paper.after.web_page import as_html
from contest.paper.document import Document
from contest.paper.order import Format
from contest.paper.typeset import typeset
from contest.paper.words import Words

_WRITERS = {"csv": as_csv, "xlsx": as_xlsx, "html": as_html}


def formatted(report: Report, format: Format, words: Words) -> Document:
    name = f"{report.name}.{format}"
    if format != "pdf":
        return Document(name, _WRITERS[format](report, words))
    tables = [
        {
            "title": table.title,
            "columns": table.columns,
            "rows": [[shown(value, words) for value in row] for row in table.rows],
        }
        for table in report.tables
    ]
    data = {"heading": report.heading, "title": report.title, "note": report.note}
    return typeset(name, "report", words, {**data, "proof": report.proof, "tables": tables})
