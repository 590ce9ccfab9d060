"""A real PostgreSQL server on a free loopback port, run by an unprivileged user."""

import os
import shutil
import socket
import subprocess
import tempfile
from itertools import count
from pathlib import Path

PASSWORD = "s3cret-pw"


def find_programs():
    """The folder with initdb and pg_ctl, or None. Debian keeps them off the PATH."""
    on_path = shutil.which("initdb")
    found = [Path(on_path)] if on_path else sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    return found[-1].resolve().parent if found else None


class Postgres:
    def __init__(self, programs):
        self._programs, self._numbers = programs, count()
        # The server refuses to run as root, and another user cannot enter pytest's own folders.
        self._user = "nobody" if hasattr(os, "geteuid") and os.geteuid() == 0 else None
        self._folder = Path(tempfile.mkdtemp(prefix="deduction-postgres-"))
        (self._folder / "password").write_text(PASSWORD)
        if self._user:
            shutil.chown(self._folder, self._user)
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self._run(
            "initdb", "-U", "host", "--pwfile=password", "-A", "md5", "-E", "UTF8", "--no-sync"
        )
        self.start()

    def url(self):
        return f"postgresql://host:{PASSWORD}@127.0.0.1:{self.port}/postgres"

    def new_database(self):
        """The URL of an empty schema, which is much quicker to make than a database."""
        import psycopg

        name = f"games{next(self._numbers)}"
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE SCHEMA {name}")
        return f"{self.url()}?options=-csearch_path%3D{name}"

    def start(self):
        settings = f"-p {self.port} -c listen_addresses=127.0.0.1 -c unix_socket_directories="
        self._run("pg_ctl", "start", "-w", "-l", "server.log", "-o", settings)

    def stop(self):
        """As in a crash: no checkpoint is made, and no client is warned."""
        self._run("pg_ctl", "stop", "-w", "-m", "immediate")

    def close(self):
        try:
            self.stop()
        finally:
            shutil.rmtree(self._folder)

    def _run(self, program, *arguments):
        command = [self._programs / program, "-D", "data", *arguments]
        done = subprocess.run(
            command, cwd=self._folder, user=self._user, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stdout + done.stderr
