"""The real Caddy, on loopback, with the Caddyfile of docs/https.md."""

import shutil
import subprocess
from contextlib import contextmanager
from types import SimpleNamespace

from contest.hosting.conda import install
from tests.support.docs import blocks
from tests.support.processes import free_port, is_healthy, wait_until

# Its own certificates, kept in the test's folder: it asks nobody, and the machine trusts nothing.
CONFINED = """{{
	admin off
	persist_config off
	local_certs
	skip_install_trust
	ocsp_stapling off
	auto_https disable_redirects
	default_bind 127.0.0.1
	storage file_system {folder}
	grace_period 1s
	servers {{
		protocols h1 h2
	}}
}}
"""


@contextmanager
def caddy(folder, upstream_port):
    """Yields its `url`, and `root`, the certificate that a client must trust."""
    program = shutil.which("caddy") or install("caddy", "caddy >=2.6") / "caddy"
    [recipe] = blocks("docs/https.md", "caddyfile")
    url = f"https://127.0.0.1:{free_port()}"
    site = recipe.replace("127.0.0.1:8000 {", f"127.0.0.1:{upstream_port} {{")
    site = site.replace("maso.example.org {", f"{url} {{")
    assert site.startswith(url), "the page names another host"
    assert f"reverse_proxy 127.0.0.1:{upstream_port} " in site, "the page names another server"
    (folder / "Caddyfile").write_text(CONFINED.format(folder=folder) + site)
    with (
        (folder / "caddy.log").open("wb") as log,
        subprocess.Popen([program, "run"], cwd=folder, env={"HOME": folder}, stderr=log) as process,
    ):
        try:
            wait_until(lambda: process.poll() is not None or is_healthy(url))
            assert process.poll() is None, (folder / "caddy.log").read_text()
            yield SimpleNamespace(url=url, root=folder / "pki/authorities/local/root.crt")
        finally:
            process.kill()
