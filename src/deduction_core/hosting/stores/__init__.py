"""The four stores, and how one is named. Each is imported only when it is used."""

import os
from importlib.util import find_spec
from pathlib import Path

from deduction_core.data.errors import BadOptions, PluginError
from deduction_core.data.installation import install_hint
from deduction_core.hosting.stores.protocol import Store

_FORMS = "sqlite:///FILE, postgresql://USER@HOST/DATABASE, or a folder as a Path"


def open_store(where: str | os.PathLike[str] | None = None, *, read_only: bool = False) -> Store:
    """The store at a URL or in a folder, which is made if it is not there. None is in memory.

    With `read_only` nothing is made or locked, so another host may be using it.
    """
    if where is None:
        from deduction_core.hosting.stores.memory import MemoryStore

        return MemoryStore()
    if isinstance(where, os.PathLike):
        from deduction_core.hosting.stores.folder.store import FolderStore

        return FolderStore(Path(where), read_only=read_only)
    if not isinstance(where, str):
        raise BadOptions(f"a store is {_FORMS}, and this is of the type {type(where).__name__}")
    scheme, found, rest = where.partition("://")
    if scheme == "sqlite" and found:
        from deduction_core.hosting.stores.sqlite import SqliteStore

        if not rest.startswith("/") or rest in ("/", "/:memory:"):
            raise BadOptions(
                "write sqlite:///FILE, or sqlite:////FOLDER/FILE for an absolute path; "
                "to keep matches in memory, name no store"
            )
        return SqliteStore(Path(rest[1:]), read_only=read_only)
    if scheme in ("postgresql", "postgres") and found:
        if not (find_spec("psycopg") and find_spec("psycopg_pool")):
            raise PluginError(f'PostgreSQL needs the extra "postgres": {install_hint("postgres")}')
        from deduction_core.hosting.stores.postgres import PostgresStore

        return PostgresStore(where, read_only=read_only)
    # The rest is not quoted, since it may hold a password.
    known = (
        f"unknown kind of store {scheme[:20]!r}"
        if found and scheme.isalnum()
        else "this names no store"
    )
    raise BadOptions(f"{known}; a store is {_FORMS}")
