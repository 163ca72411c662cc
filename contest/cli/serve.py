"""`contest web`: the web server alone."""

from contest.hosting.environment import redis_url
from contest.hosting.logs import configure_logs
from contest.hosting.web_server import listen, run_web_server


def web(*, host: str = "127.0.0.1", port: int = 8000) -> None:
    """Run the web server alone, as the Procfile does.

    Parameters
    ----------
    host
        The address to listen on. 0.0.0.0 lets the hall's phones in.
    port
        The port to listen on.
    """
    configure_logs()
    with listen(host, port) as listener, redis_url() as url:
        run_web_server(listener, url)
