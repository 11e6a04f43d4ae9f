import datetime
import ipaddress
import sys
from pathlib import Path

import keyring
import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from lexapp.errors import LexappError
from lexapp.project.team import authorities
from lexapp.project.team.connecting import Login, LoginError, connected, log_in
from tests.team.server import PASSWORD, throwaway_server

# On loopback, but lexapp takes it for another machine.
HOST = "127.0.0.2"
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs a second loopback address")


class Authority:
    def __init__(self, name):
        self._key = ec.generate_private_key(ec.SECP256R1())
        self._name = x509.Name.from_rfc4514_string(f"CN={name}")
        self.pem = self._sign(self._name, self._key, x509.BasicConstraints(ca=True, path_length=None))

    def certify(self, host):
        """A server's certificate, with its key."""
        key = ec.generate_private_key(ec.SECP256R1())
        names = x509.SubjectAlternativeName([x509.IPAddress(ipaddress.ip_address(host))])
        return self._sign(x509.Name.from_rfc4514_string("CN=server"), key, names) + key.private_bytes(
            serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
        )

    def _sign(self, subject, key, extension):
        now = datetime.datetime.now(datetime.UTC)
        day = datetime.timedelta(days=1)
        builder = x509.CertificateBuilder(
            self._name, subject, key.public_key(), x509.random_serial_number(), now - day, now + day
        )
        signed = builder.add_extension(extension, critical=False).sign(self._key, hashes.SHA256())
        return signed.public_bytes(serialization.Encoding.PEM)


TRUSTED = Authority("trusted")


@pytest.fixture(autouse=True)
def no_ssl_variables(monkeypatch):
    monkeypatch.delenv("SSL_CERT_FILE", raising=False)
    monkeypatch.delenv("SSL_CERT_DIR", raising=False)


@pytest.fixture
def bundle(tmp_path):
    (tmp_path / "authorities.pem").write_bytes(TRUSTED.pem)
    return tmp_path / "authorities.pem"


@pytest.fixture
def trusting_system(monkeypatch, bundle):
    """A system whose list holds the test authority. The machine's own list is left alone."""
    monkeypatch.setattr(authorities, "LINUX_BUNDLES", (str(bundle.with_name("absent.pem")), str(bundle)))


@pytest.fixture(scope="module")
def certified():
    with throwaway_server(host=HOST, certificate=TRUSTED.certify(HOST)) as server:
        yield server.address("postgres")


def is_encrypted(address):
    with connected(Login(address)) as server:
        return server.pgconn.ssl_in_use


@on_linux
@pytest.mark.parametrize("ending", ["", "?sslrootcert=system"])
def test_a_certificate_from_one_of_the_systems_authorities_is_accepted(certified, trusting_system, ending):
    assert is_encrypted(certified + ending)


@on_linux
def test_a_system_without_a_list_in_a_file_has_its_store_exported(certified, monkeypatch):
    monkeypatch.setattr(authorities, "LINUX_BUNDLES", ())
    with pytest.raises(LexappError, match="not from an authority"):
        is_encrypted(certified)
    monkeypatch.setattr("wassima.generate_ca_bundle", TRUSTED.pem.decode)
    assert is_encrypted(certified)


def test_this_machines_real_authorities_are_found():
    assert Path(authorities.system_authorities()).read_bytes().count(b"BEGIN CERTIFICATE") > 20


@on_linux
def test_an_unknown_authority_is_refused_unless_the_user_names_it(certified, bundle, monkeypatch):
    with pytest.raises(LexappError, match="not from an authority that this computer trusts"):
        is_encrypted(certified)
    assert is_encrypted(f"{certified}?sslrootcert={bundle}")
    monkeypatch.setenv("SSL_CERT_FILE", str(bundle))
    assert is_encrypted(certified)


@on_linux
@pytest.mark.parametrize(
    ("certificate", "complaint"),
    [(TRUSTED.certify("127.0.0.3"), "in another server's name"), (None, "does not offer an encrypted")],
    ids=["wrong name", "no TLS"],
)
def test_a_server_that_cannot_prove_its_name_is_refused(trusting_system, certificate, complaint):
    with (
        throwaway_server(host=HOST, certificate=certificate) as server,
        pytest.raises(LexappError, match=complaint),
    ):
        is_encrypted(server.address("postgres"))


@pytest.mark.parametrize(
    "address", ["", "127.0.0.1/words", "me@127.0.0.1", "me:secret@127.0.0.1/words", "me@127.0.0.1:port/words"]
)
def test_a_malformed_address_is_explained(address):
    with pytest.raises(LexappError, match="login@host/database"):
        is_encrypted(address)


def test_only_a_password_that_works_is_remembered(postgres, monkeypatch):
    saved = {}
    monkeypatch.delenv("LEXAPP_TEAM_PASSWORD")
    monkeypatch.setattr(keyring, "set_password", lambda *given: saved.update({given[:2]: given[2]}))
    monkeypatch.setattr(keyring, "get_password", lambda *given: saved.get(given))
    address = postgres.address("postgres")
    for password in ("", "wrong"):
        with pytest.raises(LoginError):
            log_in(address, password)
    assert not saved
    log_in(address, PASSWORD)
    with connected(Login(address)) as server:
        assert server.info.user == "postgres"
    with pytest.raises(LexappError, match="could not be reached"):
        log_in(f"{address}x", PASSWORD)
