"""The device's own certificate. A browser lends its camera only to a page that came over HTTPS."""

import ssl
import time
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from device.files.writing import drafting
from device.system.addresses import local_name

FILE = ".certificate.pem"  # hidden, so that backups leave its private key out and a restore leaves it be
LIFE = timedelta(days=800)  # Apple's systems refuse one of more than 825 days


def _new_pem() -> bytes:
    """Return a private key, and a certificate that it has signed for itself."""
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, "Umpire")])
    yesterday = datetime.now(UTC) - timedelta(days=1)
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), x509.random_serial_number())
        .not_valid_before(yesterday)
        .not_valid_after(yesterday + LIFE)
        .add_extension(x509.SubjectAlternativeName([x509.DNSName(local_name().encode("idna").decode())]), False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return private + certificate.public_bytes(pem)


def tls_context(data: Path) -> ssl.SSLContext:
    """Load the certificate, making one if it is missing or old. It is kept, since a phone warns of each new one."""
    path, context = data / FILE, ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    with suppress(OSError):  # it is missing or damaged
        if time.time() - path.stat().st_mtime < LIFE.total_seconds():
            context.load_cert_chain(path)
            return context
    with drafting(path) as draft:
        draft.touch(mode=0o600)
        draft.write_bytes(_new_pem())
    context.load_cert_chain(path)
    return context
