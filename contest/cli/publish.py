"""`contest publish`: the results as a static site."""

from contextlib import closing
from itertools import chain
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from contest.audit.source import live_pages
from contest.cli.confirm import YesFlag, confirmed
from contest.cli.document_io import Lang
from contest.cli.tables import show
from contest.hosting.environment import redis_url


def publish(
    id: str,
    /,
    *,
    out: Path,
    lang: Lang = "en",
    log: bool = True,
    early: Annotated[bool, Parameter(negative="")] = False,
    yes: YesFlag = False,
) -> int:
    """Write a static site: the results, a page for each team, and a verifier for the diplomas.

    Parameters
    ----------
    id
        The contest's id.
    out
        A new folder, or that of an earlier site.
    log
        The log holds the chief's reasons and all messages. Without it, there is no verifier.
    early
        Publish results that are not final, or not yet revealed.
    """
    from contest.publishing.folder import check_folder, write_site
    from contest.publishing.site import make_site
    from contest.store.blocking import BlockingStore
    from contest.store.reveal import read_position

    check_folder(out)
    with redis_url() as url, BlockingStore(url) as blocking, closing(live_pages(url, id)) as pages:
        site = make_site(
            chain.from_iterable(pages),
            blocking.run(blocking.store.members(id)),
            lambda state: blocking.run(read_position(blocking.store, state)),
            lang,
            with_log=log,
            early=early,
        )
    if site.texts:
        show("The log makes these reasons and messages public:", *(f"  {t}" for t in site.texts))
        if not (yes or confirmed("Publish them?")):
            show("Nothing was written. For a site with no log, add --no-log.")
            return 1
    write_site(out, site.files)
    show(f"Wrote the site. Open {out / 'index.html'}, or copy the folder to a web server.")
    return 0
