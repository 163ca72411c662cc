"""`contest serve` runs everything. `contest web` runs the web server alone."""

import os
import socket
import sys
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from cyclopts import Parameter, validators

from contest.cli.common import with_store
from contest.errors import BadInputError, LogUnavailableError
from contest.hosting import environment

if TYPE_CHECKING:
    from contest.hosting.tls import Certificate

PORTS = validators.Number(gte=0, lte=65535)

Host = Annotated[str, Parameter(help="The address to listen on. 0.0.0.0 lets the phones in.")]
Port = Annotated[int, Parameter(help="The port to listen on.", validator=PORTS)]
Tls = Annotated[
    Literal["self-signed"] | None,
    Parameter(help="Serve HTTPS with a certificate that is made once, and kept. Phones will warn."),
]
TlsCert = Annotated[Path | None, Parameter(help="Serve HTTPS with this PEM certificate chain.")]
TlsKey = Annotated[Path | None, Parameter(help="Its private key, unless that is in the same file.")]


def serve(
    *,
    host: Host = "127.0.0.1",
    port: Port = 8000,
    backups: Path | None = None,
    tls: Tls = None,
    tls_cert: TlsCert = None,
    tls_key: TlsKey = None,
) -> None:
    """Run the web server, the workers and Redis, and restart any that dies.

    It does not start while a backup holds records that the log lacks.

    Parameters
    ----------
    backups
        A folder for rolling backups, best on a USB stick. Default: CONTEST_BACKUPS.
    """
    from contest.backups.start_up import check_backups
    from contest.hosting.logs import configure_logs
    from contest.hosting.supervisor import serving

    if not environment.is_posix() and environment.outside_redis_url():
        _say(environment.needs_posix("The worker"), "Only the web server is starting.")
        web(host=host, port=port, tls=tls, tls_cert=tls_cert, tls_key=tls_key)
        return
    configure_logs()
    certificate = _certificate(host, tls, tls_cert, tls_key)
    folder = environment.backup_folder(backups)
    variables = {environment.BACKUPS: str(folder or "")}
    check = partial(check_backups, folder=folder)
    with serving(host, port, check, variables, certificate) as served:
        _tell_addresses(host, served.port, certificate)
        _say(f"Backups go to {folder}." if folder else "For backups, add --backups FOLDER.")
        _tell_set_up_link(served.url)
        print(f"Serving at {served.url}/. Ctrl-C stops it.", flush=True)
        served.wait()


def web(
    *,
    host: Host = "127.0.0.1",
    port: Port = 8000,
    tls: Tls = None,
    tls_cert: TlsCert = None,
    tls_key: TlsKey = None,
) -> None:
    """Run the web server alone, as the Procfile does."""
    from contest.hosting.logs import configure_logs
    from contest.hosting.shutdown import stoppable
    from contest.hosting.start_up import greet_redis
    from contest.hosting.web_server import listen, run_web_server

    configure_logs()
    certificate = _certificate(host, tls, tls_cert, tls_key)
    if environment.is_supervised():
        listener = socket.socket(fileno=int(os.environ[environment.SUPERVISED]))
    else:
        listener = listen(host, port)
    with stoppable(), listener, environment.redis_url() as url:
        if not environment.is_supervised():
            try:
                greet_redis(url)
            except LogUnavailableError as error:
                _say(f"contest: {error}", "Until it answers, requests get 503.")
        run_web_server(listener, url, certificate)


def admin_key(*, replace: Annotated[bool, Parameter(negative="")] = False) -> None:
    """Print the key that may create contests: in a browser, open /new#KEY.

    Parameters
    ----------
    replace
        Make a new one. The old one stops working at once, and no contest's own keys change.
    """
    from contest.store.admin_key import admin_key

    print(with_store(lambda store: admin_key(store, replace=replace)))


def _tell_set_up_link(url: str) -> None:
    """Output that is no terminal may be a log, which must hold no key."""
    from contest.store.admin_key import admin_key

    if sys.stderr.isatty():
        _say(f"To set up a contest, open {url}/new#{with_store(admin_key)}")
    else:
        _say(f"To set up a contest, open {url}/new#KEY. `contest admin-key` prints the key.")


def _certificate(host: str, tls: Tls, cert: TlsCert, key: TlsKey) -> "Certificate | None":
    from contest.hosting.tls import load_certificate, self_signed

    if tls and (cert or key):
        raise BadInputError("Give either --tls self-signed, or --tls-cert and --tls-key.")
    if key and not cert:
        raise BadInputError("--tls-key needs --tls-cert, the certificate that it belongs to.")
    if cert:
        return load_certificate(cert.expanduser(), (key or cert).expanduser())
    return self_signed(host) if tls else None


def _tell_addresses(host: str, port: int, certificate: "Certificate | None") -> None:
    from contest.hosting.addresses import (
        EVERY_ADDRESS,
        LOOPBACK,
        hall_addresses,
        note_served,
        url_of,
    )

    scheme = "https" if certificate else "http"
    # A phone accepts a real certificate only under a name that it was issued for.
    names = certificate.names if certificate and not certificate.is_self_signed else []
    name = next((name for name in names if "*" not in name and name not in LOOPBACK), None)
    note_served(url_of(scheme, name or host, port))
    if host in LOOPBACK:
        _say("Only this machine can reach it. For the hall, add --host 0.0.0.0.")
    elif name:
        _say(f"Phones reach it at {url_of(scheme, name, port)}/.")
    elif host in EVERY_ADDRESS:
        for interface, address in hall_addresses():
            _say(f"Phones on {interface} reach it at {url_of(scheme, address, port)}/.")
    if certificate and certificate.is_self_signed:
        _say("Each phone will warn that the connection is not private, and must be told to go on.")
        _say(f"The certificate is {certificate.path}, with SHA-256 {certificate.fingerprint}.")
    elif certificate and certificate.expires < datetime.now(UTC):
        _say(f"{certificate.path} expired on {certificate.expires:%Y-%m-%d}, so phones will warn.")


def _say(*sentences: str) -> None:
    print(*sentences, file=sys.stderr, flush=True)
