"""`contest results`, `diplomas`, `take-home` and `statistics`."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from contest.cli import document_io
from contest.cli.document_io import Lang, Names, Teams
from contest.errors import BadInputError
from contest.events.events import Phase
from contest.history.reading import Reading
from contest.projections.state import State
from contest.words import Words


def results(*ids: str, out: Path, lang: Lang = "en", category: str | None = None) -> None:
    """Write the standings, overall and by category, from a verified replay.

    Parameters
    ----------
    ids
        Contests' ids or exported logs. Several sites are ranked together.
    out
        The file to write: .csv, .xlsx, .html or .pdf.
    category
        Only this category.
    """
    from contest.printouts.after.formats import formatted
    from contest.printouts.after.results import results_report

    format, words = document_io.format_of(out, ids), Words(lang)
    sites = document_io.read_logs(ids, _replayed)
    document = formatted(results_report(sites, words, category), format, words)
    document_io.write_document(document, out, _not_final(sites))


def diplomas(
    *ids: str,
    out: Path = Path("diplomas.pdf"),
    lang: Lang = "en",
    teams: Teams = None,
    top: int | None = None,
    names: Names = (),
) -> None:
    """Write a diploma for each team, with its place in its category.

    Parameters
    ----------
    ids
        Contests' ids or exported logs. Several sites are ranked together.
    out
        The PDF to write.
    top
        Teams placed below this get a certificate, which names no place.
    """
    from contest.printouts.after.diplomas import diplomas

    if top is not None and top < 1:
        raise BadInputError(f"--top must be 1 or more, not {top}.")
    document_io.format_of(out, ids, ["pdf"])
    numbers, sites = document_io.team_numbers(teams), document_io.read_logs(ids, _replayed)
    members = document_io.members_of(ids, [site.setup.id for site in sites], names)
    document_io.write_document(
        diplomas(sites, members, Words(lang), numbers, top), out, _not_final(sites)
    )


def take_home(
    id: str,
    /,
    *,
    out: Path = Path("take-home.pdf"),
    lang: Lang = "en",
    teams: Teams = None,
    names: Names = (),
) -> None:
    """Write a keepsake for each team: its sheets, score breakdown and timeline.

    Parameters
    ----------
    id
        A contest's id or an exported log.
    out
        The PDF to write.
    """
    from contest.printouts.after.site_history import SiteHistory
    from contest.printouts.after.take_home import take_home

    document_io.format_of(out, [id], ["pdf"])
    numbers, (site,) = document_io.team_numbers(teams), document_io.read_logs([id], SiteHistory)
    contest_id = site.state.setup.id
    members = document_io.members_of([id], [contest_id], names).get(contest_id, {})
    document_io.write_document(
        take_home(site, members, Words(lang), numbers), out, _not_final([site.state])
    )


def statistics(*ids: str, out: Path = Path("statistics.pdf"), lang: Lang = "en") -> None:
    """Write each problem's solves, wrong tries, give-ups and time to solve.

    Parameters
    ----------
    ids
        Contests' ids or exported logs. Several sites are counted together.
    out
        The file to write: .csv, .xlsx, .html or .pdf.
    """
    from contest.printouts.after.formats import formatted
    from contest.printouts.after.site_history import SiteHistory
    from contest.printouts.after.statistics import statistics_report

    format, words = document_io.format_of(out, ids), Words(lang)
    sites = document_io.read_logs(ids, SiteHistory)
    document = formatted(statistics_report(sites, words), format, words)
    document_io.write_document(document, out, _not_final([site.state for site in sites]))


def _replayed(lines: Iterator[bytes]) -> State:
    return Reading(lines).finish()


def _not_final(sites: Sequence[State]) -> list[str]:
    return [
        f"The contest {site.setup.id!r} is not final, so this is marked provisional."
        for site in sites
        if site.clock.phase is not Phase.FINAL
    ]
