"""Writes new content beside a file, so that it can take the file's place in one step."""

import os
import stat
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from hashlib import sha256
from io import FileIO
from pathlib import Path

from deduction_core.data.claims import (
    Claimed,
    claim,
    is_at,
    sync_file,
    sync_folder,
    taken_error,
    try_claim,
    write_all,
)

_PATIENCE_SECONDS = 10


def put_in_place(draft: Path, file: FileIO, target: Path) -> FileIO:
    if sys.platform == "win32":  # pragma: no cover
        file.close()  # An open file cannot be renamed there.
        draft.replace(target)
        return claim(target)
    draft.replace(target)
    with suppress(OSError):  # Not every file system can, and the content is in place.
        sync_folder(target)
    return file


@contextmanager
def written_draft(target: Path, data: bytes, like: FileIO | None) -> Iterator[tuple[Path, FileIO]]:
    """A claimed file with this content beside the target. It is removed unless it is renamed.

    A target's draft always has the same name. So its writers take turns, and each clears away
    what a killed one has left.
    """
    draft = target.with_name(f".{sha256(os.fsencode(target.name)).hexdigest()[:16]}.tmp")

    def fill(file: FileIO) -> None:
        if like is not None:
            where = file.fileno() if os.chmod in os.supports_fd else draft
            os.chmod(where, stat.S_IMODE(os.fstat(like.fileno()).st_mode))  # noqa: PTH101
        write_all(file, data)
        sync_file(file)

    unnamed = _unnamed_draft(draft, fill)
    file = unnamed or _when_free(draft, partial(try_claim, draft, "x+"))
    try:
        if unnamed is None:
            fill(file)
        yield draft, file
    finally:
        if not file.closed and is_at(file, draft):
            _remove(draft, file)


def _unnamed_draft(draft: Path, fill: Callable[[FileIO], None]) -> FileIO | None:
    """On Linux a file can get its name once it is whole, so a kill while writing leaves nothing.
    None where that cannot be done."""
    if sys.platform != "linux":  # pragma: no cover
        return None
    try:
        file = Claimed(os.open(draft.parent, os.O_TMPFILE | os.O_RDWR, 0o666), "r+")
    except OSError:
        return None

    def link() -> FileIO:
        # Only with a descriptor does `link` follow the entry in /proc to the file.
        os.link(f"/proc/self/fd/{file.fileno()}", draft, src_dir_fd=file.fileno())
        return file

    with ExitStack() as undo:
        undo.enter_context(file).lock()
        fill(file)
        try:
            _when_free(draft, link)
        except OSError:
            return None
        undo.pop_all()
        return file


def _when_free(draft: Path, create: Callable[[], FileIO | None]) -> FileIO:
    """Create the draft as soon as no living writer has one."""
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while time.monotonic() < deadline:
        with suppress(FileExistsError):
            if file := create():
                return file
        with suppress(FileNotFoundError):
            if abandoned := try_claim(draft, "r+"):
                _remove(draft, abandoned)
        time.sleep(0.001)
    raise taken_error(draft)


def _remove(path: Path, claimed: FileIO) -> None:
    with claimed, suppress(OSError):
        if sys.platform == "win32":  # pragma: no cover
            claimed.close()
        path.unlink()
