"""The certificate authorities that this computer trusts, in a form that libpq can use.

libpq's own "system" setting asks the OpenSSL inside psycopg-binary, which looks in a folder of the machine
that built it.
"""

import hashlib
import os
import sys
from pathlib import Path

from lexapp.files import replacing
from lexapp.folders import user_folder

# Where Debian and Arch, Fedora, openSUSE and Alpine keep the list that their administrator maintains.
LINUX_BUNDLES = (
    "/etc/ssl/certs/ca-certificates.crt",
    "/etc/pki/ca-trust/extracted/pem/tls-ca-bundle.pem",
    "/etc/ssl/ca-bundle.pem",
    "/etc/ssl/cert.pem",
)


def system_authorities() -> str:
    """A value for libpq's `sslrootcert`."""
    if any(os.environ.get(name) for name in ("SSL_CERT_FILE", "SSL_CERT_DIR")):
        return "system"  # OpenSSL follows these by itself.
    # On Linux wassima would also trust any certificate that merely lies under /etc/ssl.
    for bundle in LINUX_BUNDLES:
        if sys.platform == "linux" and Path(bundle).is_file():
            return bundle
    return _exported()


def _exported() -> str:
    import wassima

    content = wassima.generate_ca_bundle().encode()
    # Named by its content, so that a file which another connection is reading is never replaced.
    path = user_folder("cache") / f"authorities-{hashlib.sha256(content).hexdigest()[:16]}.pem"
    if not path.exists():
        with replacing(path) as draft:
            draft.write_bytes(content)
    if sys.platform == "win32":
        import ctypes

        # libpq reads a path in the system's code page, so a user's name may not survive. A short one does.
        short = ctypes.create_unicode_buffer(1024)
        if ctypes.windll.kernel32.GetShortPathNameW(str(path), short, len(short)):
            return short.value
    return str(path)
