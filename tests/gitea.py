"""A real Gitea on loopback. Mark its tests `xdist_group("gitea")`, so that only one starts."""

import os
import pwd
import shutil
import signal
import socket
import subprocess
import tempfile
from base64 import b64encode
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from uuid import uuid4

import httpx
import pytest
from tenacity import Retrying, retry_if_exception_type, stop_after_delay, wait_fixed

_TOOLS = Path(__file__).parents[1] / ".gitea-tools/bin"
_SETTINGS = """
RUN_MODE = prod
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = {port}
ROOT_URL = http://127.0.0.1:{port}/
LOCAL_ROOT_URL = http://127.0.0.1:{port}/
OFFLINE_MODE = true
DISABLE_SSH = true
[database]
DB_TYPE = sqlite3
SQLITE_JOURNAL_MODE = MEMORY
[security]
INSTALL_LOCK = true
[cron.update_checker]
ENABLED = false
[indexer]
ISSUE_INDEXER_TYPE = db
[queue]
TYPE = channel
[actions]
ENABLED = false
[i18n]
LANGS = en-US
NAMES = English
[log]
LEVEL = Warn
"""


def installed(name):
    return shutil.which(name, path=f"{_TOOLS}{os.pathsep}{os.environ['PATH']}")


def program(name):
    found = installed(name)
    return found or pytest.skip(f"There is no {name}. `sh scripts/install-gitea.sh` installs it.")


@dataclass
class GiteaSite:
    """A repository, as its owner sees it."""

    url: str
    repository: str
    api: httpx.Client

    @property
    def entry(self):
        """Its entry for the destinations file."""
        names = {"url": self.url, "repository": self.repository, "secret_env": "SITE_SECRET"}
        return {"kind": "gitea", "path": "content/posts/{slug}.md", **names}

    def call(self, method, path, **options):
        return self.api.request(method, f"repos/{self.repository}{path}", **options)

    def get(self, path, **query):
        return self.call("GET", path, params=query).raise_for_status().json()

    def pulls(self):
        return sorted(self.get("/pulls", state="all"), key=lambda pull: pull["number"])

    def branches(self):
        return sorted(branch["name"] for branch in self.get("/branches"))

    def commits(self, branch):
        return self.get("/commits", sha=branch, stat=False, verification=False, files=False)

    def paths(self, branch):
        tree = self.get(f"/git/trees/{branch}", recursive=True)["tree"]
        return {each["path"] for each in tree if each["type"] == "blob"} - {"README.md"}

    def read(self, path, branch):
        return self.call("GET", f"/raw/{path}", params={"ref": branch}).raise_for_status().content

    def write(self, path, text, branch="main"):
        old = self.call("GET", f"/contents/{path}", params={"ref": branch}).json().get("sha")
        sent = {"branch": branch, "content": b64encode(text.encode()).decode(), "sha": old}
        self.call("PUT" if old else "POST", f"/contents/{path}", json=sent).raise_for_status()

    def merge(self, number):
        sent = {"Do": "squash", "delete_branch_after_merge": True}
        # Gitea refuses until it has looked for conflicts, which it does in the background.
        _until_it_works(
            lambda: self.call("POST", f"/pulls/{number}/merge", json=sent).raise_for_status()
        )

    def close(self, number):
        self.call("PATCH", f"/pulls/{number}", json={"state": "closed"}).raise_for_status()


def _until_it_works(attempt):
    retry = retry_if_exception_type(httpx.HTTPError)
    Retrying(retry=retry, wait=wait_fixed(0.05), stop=stop_after_delay(60), reraise=True)(attempt)


@contextmanager
def running():
    """A server's address, and a token of its one user."""
    gitea = program("gitea")
    with tempfile.TemporaryDirectory(prefix="copydesk-gitea-", dir="/tmp") as folder:
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        settings = Path(folder, "app.ini")
        settings.write_text(_SETTINGS.format(port=port))
        # Gitea refuses to run as root, and nobody else may be able to read root's files.
        user = pwd.getpwnam("nobody") if os.getuid() == 0 else pwd.getpwuid(os.getuid())
        path = os.pathsep.join([os.defpath, os.environ["PATH"], str(_TOOLS)])
        env = {"HOME": folder, "USER": user.pw_name, "GITEA_WORK_DIR": folder, "PATH": path}
        options = {"cwd": folder, "env": env}
        if os.getuid() == 0:
            gitea = shutil.copy(gitea, folder)
            for each in (folder, settings):
                os.chown(each, user.pw_uid, user.pw_gid)
            options |= {"user": user.pw_uid, "group": user.pw_gid, "extra_groups": []}

        def run(words):
            command = [gitea, "--config", settings, *words.split()]
            return subprocess.check_output(command, text=True, **options)

        run("migrate")
        said = run(
            "admin user create --username editor --email editor@example.com --random-password"
            " --must-change-password=false --access-token"
        )
        token = next(line for line in said.splitlines() if "Access token" in line).split()[-1]
        url, command = f"http://127.0.0.1:{port}", [gitea, "--config", settings, "web"]
        with subprocess.Popen(
            command, stdout=subprocess.DEVNULL, start_new_session=True, **options
        ) as server:
            try:
                with httpx.Client(trust_env=False) as http:
                    _until_it_works(lambda: http.get(f"{url}/api/healthz").raise_for_status())
                yield url, token
            finally:
                os.killpg(server.pid, signal.SIGKILL)


@contextmanager
def new_repository(url, token):
    """A private one with a `main` branch."""
    headers = {"Authorization": f"token {token}"}
    with httpx.Client(base_url=f"{url}/api/v1/", headers=headers, timeout=60) as api:
        sent = {"name": uuid4().hex, "auto_init": True, "private": True, "default_branch": "main"}
        made = api.post("user/repos", json=sent).raise_for_status().json()
        yield GiteaSite(url, made["full_name"], api)


@pytest.fixture(scope="session")
def gitea_server():
    with running() as server:
        yield server


@pytest.fixture
def gitea(gitea_server, monkeypatch):
    """A new repository. `SITE_SECRET` holds a token for it."""
    monkeypatch.setenv("SITE_SECRET", gitea_server[1])
    with new_repository(*gitea_server) as site:
        yield site
