"""`contest results`, `diplomas`, `take-home` and `statistics`."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from contest.audit.reader import LogReader
from contest.cli.document_io import (
    Lang,
    Names,
    Teams,
    format_of,
    outside_the_logs,
    read_logs,
    team_numbers,
    write_document,
)
from contest.errors import BadInputError
from contest.events.events import Phase
from contest.projections.state import State
from contest.projections.world_views import require_scores
from contest.words import Words


def results(
    *ids: str,
    out: Path,
    lang: Lang = "en",
    category: str | None = None,
    site: str | None = None,
    room: str | None = None,
) -> None:
    """Write the standings, overall and by category, from a verified replay.

    Parameters
    ----------
    ids
        Contests' ids or exported logs. Several sites are ranked together.
    out
        The file to write: .csv, .xlsx, .html or .pdf.
    category
        Only this category.
    site
        Only this site's teams, with their places within it.
    room
        Only this room's teams, with their places within it.
    """
    from contest.printouts.after.formats import formatted
    from contest.printouts.after.results import results_report
    from contest.printouts.selection import checked_scope

    format, sites = format_of(out, ids), read_logs(ids, _replayed)
    words = Words(lang, sites[0].setup.game)
    report = results_report(sites, words, category, checked_scope(sites, site, room))
    document = formatted(report, format, words)
    write_document(document, out, _not_final(sites))


def diplomas(
    *ids: str,
    out: Path = Path("diplomas.pdf"),
    lang: Lang = "en",
    teams: Teams = None,
    top: int | None = None,
    names: Names = (),
    each_pupil: Annotated[bool | None, Parameter(negative="--no-each-pupil")] = None,
    website: str = "",
    site: str | None = None,
    room: str | None = None,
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
    each_pupil
        One diploma for each pupil, or one for each team, whatever the contest file says.
    website
        The address of the published site. Each diploma gets a QR code that opens its verifier.
    site
        Only this site's teams, with their places within it.
    room
        Only this room's teams, with their places within it.
    """
    from contest.printouts.after.diplomas import diplomas
    from contest.printouts.selection import checked_scope

    if top is not None and top < 1:
        raise BadInputError(f"--top must be 1 or more, not {top}.")
    format_of(out, ids, ["pdf"])
    numbers, sites = team_numbers(teams), read_logs(ids, _replayed)
    members, designs = outside_the_logs(ids, sites, names, with_designs=True)
    words = Words(lang, sites[0].setup.game)
    scope = checked_scope(sites, site, room)
    document = diplomas(sites, members, words, numbers, top, designs, each_pupil, scope, website)
    lacking = [
        f"The design of {each.setup.id!r} is in its contest file, and in no log. Add --names FILE."
        for each in sites
        if each.setup.diplomas and each.setup.id not in designs
    ]
    write_document(document, out, lacking + _not_final(sites))


def take_home(
    id: str,
    /,
    *others: str,
    out: Path = Path("take-home.pdf"),
    lang: Lang = "en",
    teams: Teams = None,
    site: str | None = None,
    names: Names = (),
    room: str | None = None,
) -> None:
    """Write a keepsake for each team: its place, its score breakdown and its timeline.

    Parameters
    ----------
    id
        A contest's id or an exported log.
    others
        The other sites, so that places are the same as in the results.
    out
        The PDF to write.
    site
        Only this site's teams, with their places within it. The id of one of several contests
        gives its teams, with their places among all.
    room
        Only this room's teams, with their places within it.
    """
    from contest.printouts.after.site_history import SiteHistory
    from contest.printouts.after.take_home import take_home
    from contest.printouts.selection import checked_scope

    ids = (id, *others)
    format_of(out, ids, ["pdf"])
    numbers, sites = team_numbers(teams), read_logs(ids, SiteHistory)
    states = [each.state for each in sites]
    members, _ = outside_the_logs(ids, states, names)
    is_an_id = any(site == state.setup.id for state in states)
    scope = checked_scope(states, None if is_an_id else site, room)
    words = Words(lang, states[0].setup.game)
    document = take_home(sites, members, words, numbers, site if is_an_id else None, scope)
    write_document(document, out, _not_final(states))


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

    format, sites = format_of(out, ids), read_logs(ids, SiteHistory)
    words = Words(lang, sites[0].state.setup.game)
    document = formatted(statistics_report(sites, words), format, words)
    write_document(document, out, _not_final([site.state for site in sites]))


def _replayed(lines: Iterator[bytes]) -> State:
    state = LogReader(lines).finish()
    require_scores(state)
    return state


def _not_final(sites: Sequence[State]) -> list[str]:
    return [
        f"The contest {site.setup.id!r} is in practice, and this says so."
        if site.practice
        else f"The contest {site.setup.id!r} is not final, so this is marked provisional."
        for site in sites
        if site.practice or site.clock.phase is not Phase.FINAL
    ]
