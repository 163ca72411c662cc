"""A report in the format that was asked for."""

from contest.printouts.after.report import TabularReport, shown
from contest.printouts.after.spreadsheets import as_csv, as_xlsx
from contest.printouts.after.web_page import as_html
from contest.printouts.document import Document
from contest.printouts.order import Format
from contest.printouts.typeset import typeset
from contest.words import Words

_WRITERS = {"csv": as_csv, "xlsx": as_xlsx, "html": as_html}


def formatted(report: TabularReport, format: Format, words: Words) -> Document:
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
