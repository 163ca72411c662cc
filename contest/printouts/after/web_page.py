"""A report as one HTML file that needs nothing else and runs nothing."""

from html import escape
from pathlib import Path

from contest.printouts.after.report import ReportColumn, ReportTable, TabularReport, shown
from contest.words import Words

_STYLE = Path(__file__).parents[1] / "templates" / "report.css"


def as_html(report: TabularReport, words: Words) -> bytes:
    proof = report.proof
    sources = "".join(
        f"<p>{escape(source.label)} <code>{source.hash}</code></p>" for source in proof.sources
    )
    return f"""<!doctype html>
<html lang="{words.language}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{escape(report.heading)} – {escape(report.title)}</title>
<style>
{_STYLE.read_text("utf-8")}</style>
</head>
<body>
<header>
<h1>{escape(report.heading)} <small>{escape(report.title)}</small></h1>
<p class="{"settled" if proof.final else "open"}">{escape(proof.note)}</p>
</header>
{"".join(_table(table, words) for table in report.tables)}
<footer><p>{escape(report.note)}</p>{sources}</footer>
</body>
</html>
""".encode()


def _table(table: ReportTable, words: Words) -> str:
    header = _row("th", table.columns, [column.label for column in table.columns])
    rows = "".join(_row("td", table.columns, [shown(v, words) for v in row]) for row in table.rows)
    return (
        f"<section>\n<h2>{escape(table.title)}</h2>\n"
        f"<table>\n<thead>{header}</thead>\n<tbody>\n{rows}</tbody>\n</table>\n</section>\n"
    )


def _row(tag: str, columns: list[ReportColumn], texts: list[str]) -> str:
    cells = (
        f'<{tag} class="{_class(column)}">{escape(text)}</{tag}>'
        for column, text in zip(columns, texts, strict=True)
    )
    return f"<tr>{''.join(cells)}</tr>\n"


def _class(column: ReportColumn) -> str:
    return "text" if column.width else "number strong" if column.strong else "number"
