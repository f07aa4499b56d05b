"""A real WordPress on loopback. The `wordpress` fixture gives it without any posts."""

import getpass
import json
import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

import httpx
import pytest
from tenacity import Retrying, retry_if_exception_type, stop_after_delay, wait_fixed

PACKAGE = Path("/opt/copydesk-wordpress/usr/share/wordpress")
MARIADB = shutil.which("mariadbd") or shutil.which("mariadbd", path="/usr/sbin")
MISSING = "These tests need WordPress. On Debian, `sh scripts/install-wordpress.sh` installs it."


@dataclass
class Site:
    url: str
    secrets: dict[str, str]
    """Application passwords. Each user is named for their role, and logs in with `password`."""
    http: httpx.Client

    def entry(self, user="editor"):
        """Its entry in a destinations file."""
        secret_env = f"WORDPRESS_{user.upper()}"
        return {"kind": "wordpress", "url": self.url, "user": user, "secret_env": secret_env}

    @property
    def environment(self):
        return {self.entry(user)["secret_env"]: secret for user, secret in self.secrets.items()}

    def call(self, method, route, json=None, **query):
        """Uses the REST API as the administrator."""
        query["rest_route"] = f"/wp/v2/{route}"
        return self.http.request(method, "/", params=query, json=json).raise_for_status().json()

    def visit(self, address):
        """What the public gets."""
        return self.http.get(address, auth=None).text

    def posts(self):
        found, query = [], {"status": "any,trash", "context": "edit", "orderby": "id"}
        while more := self.call("GET", "posts", offset=len(found), per_page=100, **query):
            found += more
            if len(more) < 100:
                break
        return found

    def empty(self):
        for route, query in {"posts": {"status": "any,trash"}, "media": {}, "tags": {}}.items():
            for each in self.call("GET", route, per_page=100, _fields="id", **query):
                self.call("DELETE", f"{route}/{each['id']}", force=True)


def is_installed():
    return bool(PACKAGE.exists() and MARIADB and shutil.which("php"))


@contextmanager
def running():
    # pytest's own temporary paths can be too long for a Unix socket.
    with tempfile.TemporaryDirectory(prefix="copydesk-", dir="/tmp") as name, ExitStack() as stack:

        def start(*command, **options):
            quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
            stack.callback(stack.enter_context(subprocess.Popen(command, **quiet, **options)).kill)

        folder = Path(name)
        (folder / "data").mkdir()
        start(
            *(MARIADB, "--no-defaults", f"--user={getpass.getuser()}", "--skip-grant-tables"),
            *(f"--datadir={folder}/data", f"--socket={folder}/mariadb.sock", "--skip-networking"),
            *("--skip-innodb", "--default-storage-engine=MyISAM", "--skip-sync-frm"),
        )
        site = _laid_out(folder / "site")
        with socket.create_server(("127.0.0.1", 0)) as free:
            host, port = free.getsockname()
        url = f"http://{host}:{port}"
        php = ["php", "-d", f"auto_prepend_file={site}/root.php"]
        there = {"cwd": site, "env": {"PATH": os.environ["PATH"], "SITE_URL": url}}
        _wait_for(socket.AF_UNIX, f"{folder}/mariadb.sock")
        secrets = json.loads(subprocess.check_output([*php, "install.php"], **there))
        start(*php, "-S", f"{host}:{port}", **there)
        _wait_for(socket.AF_INET, (host, port))
        auth = ("administrator", secrets["administrator"])
        with httpx.Client(base_url=url, auth=auth, timeout=60, trust_env=False) as http:
            yield Site(url, secrets, http)


def _laid_out(site):
    """Links to the package's files, which are too many to copy, beside settings of our own."""
    shutil.copytree(Path(__file__).parent, site)
    (site / "wp-content").mkdir()
    for file in [*PACKAGE.iterdir(), PACKAGE / "wp-content/themes"]:
        if not (link := site / file.relative_to(PACKAGE)).exists():
            link.symlink_to(file)
    (site / "root.php").write_text("<?php define('ABSPATH', __DIR__ . '/');")
    return site


def _wait_for(family, address):
    refused = retry_if_exception_type(OSError)
    for attempt in Retrying(retry=refused, wait=wait_fixed(0.02), stop=stop_after_delay(60)):
        with attempt, socket.socket(family) as probe:
            probe.connect(address)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """One xdist worker runs all of these tests, so the site starts once."""
    for item in items:
        if "wordpress_server" in item.fixturenames and not item.get_closest_marker("xdist_group"):
            item.add_marker(pytest.mark.xdist_group("wordpress"))


@pytest.fixture(scope="session")
def wordpress_server():
    if not is_installed():
        pytest.skip(MISSING)
    with running() as site:
        yield site


@pytest.fixture
def wordpress(wordpress_server, monkeypatch):
    for name, secret in wordpress_server.environment.items():
        monkeypatch.setenv(name, secret)
    wordpress_server.empty()
    return wordpress_server
