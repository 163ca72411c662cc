"""The certificate that HTTPS is served with: the operator's own, or a self-signed one."""

import socket
import ssl
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address
from pathlib import Path
from typing import NamedTuple

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from contest.errors import BadInputError
from contest.hosting.addresses import EVERY_ADDRESS, LOOPBACK, hall_addresses
from contest.hosting.disk import written_whole
from contest.hosting.folders import data_folder

LIFE = timedelta(days=397)  # Some browsers refuse a longer one.
SLOW_CLOCK = timedelta(days=1)
RENEWED_BEFORE = timedelta(days=7)


class Certificate(NamedTuple):
    """Two PEM files, or one that holds both. `names` are its host names and addresses."""

    path: Path
    key: Path
    names: list[str]
    expires: datetime
    fingerprint: str
    is_self_signed: bool = False

    def as_flags(self) -> list[str]:
        """For `contest web`, which can make a self-signed one again if its files are deleted."""
        if self.is_self_signed:
            return ["--tls=self-signed"]
        return [f"--tls-cert={self.path}", f"--tls-key={self.key}"]


def load_certificate(path: Path, key: Path) -> Certificate:
    """Whatever would keep the web server from starting with it raises `BadInputError`."""

    def no_password() -> str:
        raise BadInputError(f"{key} has a password. `openssl pkey` writes the key without one.")

    try:
        found = x509.load_pem_x509_certificates(path.read_bytes())[0]
    except ValueError:
        raise BadInputError(f"{path} holds no certificate in the PEM format.") from None
    if b"PRIVATE KEY" not in key.read_bytes():
        raise BadInputError(f"{key} holds no private key in the PEM format. Name it in --tls-key.")
    try:
        ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(path, key, no_password)
    except ssl.SSLError as error:
        cause = (error.reason or "it is damaged").lower().replace("_", " ")
        raise BadInputError(f"The key {key} cannot be used with {path}: {cause}.") from None
    names = []
    with suppress(x509.ExtensionNotFound):
        listed = found.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
        names = [str(n.value) for n in listed if isinstance(n, x509.DNSName | x509.IPAddress)]
    fingerprint = found.fingerprint(hashes.SHA256()).hex(":").upper()
    return Certificate(path, key, names, found.not_valid_after_utc, fingerprint)


def self_signed(host: str) -> Certificate:
    """The one kept in the data folder. A new one makes every phone warn again, so it is replaced
    only when it is about to expire, or lacks the address that the phones will use."""
    folder = data_folder() / "tls"
    path, key = folder / "certificate.pem", folder / "key.pem"
    names = [] if host in EVERY_ADDRESS + LOOPBACK else [host]
    names += [*(address.host for address in hall_addresses()), *LOOPBACK]
    with suppress(FileNotFoundError, BadInputError):
        kept = load_certificate(path, key)
        if names[0] in kept.names and kept.expires > datetime.now(UTC) + RENEWED_BEFORE:
            return kept._replace(is_self_signed=True)
        names += kept.names  # The laptop may go back to an earlier network.
    if (own_name := socket.gethostname().partition(".")[0].lower()).isascii():
        names.append(f"{own_name}.local")
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    for file, content in zip((path, key), _make(list(dict.fromkeys(names))), strict=True):
        with written_whole(file) as stored:
            stored.write(content)
    return load_certificate(path, key)._replace(is_self_signed=True)


def _make(names: list[str]) -> tuple[bytes, bytes]:
    """A certificate and its key. It is not a CA, so a phone that trusts it trusts no other site."""
    key = ec.generate_private_key(ec.SECP256R1())
    subject = x509.Name.from_rfc4514_string("CN=MaSo contest")
    start = datetime.now(UTC) - SLOW_CLOCK
    serial = x509.random_serial_number()
    certificate = (
        x509.CertificateBuilder(subject, subject, key.public_key(), serial, start, start + LIFE)
        .add_extension(x509.SubjectAlternativeName(map(_general_name, names)), critical=False)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .add_extension(x509.ExtendedKeyUsage([x509.OID_SERVER_AUTH]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem, pkcs8 = serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8
    private = key.private_bytes(pem, pkcs8, serialization.NoEncryption())
    return certificate.public_bytes(pem), private


def _general_name(name: str) -> x509.GeneralName:
    with suppress(ValueError):
        return x509.IPAddress(ip_address(name))
    try:
        return x509.DNSName(name.encode("idna").decode())
    except ValueError:
        raise BadInputError(f"{name!r} is neither an address nor a host name.") from None
