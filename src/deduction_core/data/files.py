"""Reads and replaces files, so that no reader sees half of one and no writer loses another's."""

import os
import secrets
import shutil
import stat
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from io import FileIO
from itertools import count
from pathlib import Path
from typing import TypeAlias

from deduction_core.data.errors import BadData, FileError, LimitExceeded, check_argument, quote
from deduction_core.data.parsing import MAX_DATA_BYTES, parse_data
from deduction_core.data.plain import Plain

PathLike: TypeAlias = str | os.PathLike[str]

_CHUNK = 1 << 16


@contextmanager
def file_errors(doing: str, path: PathLike) -> Iterator[None]:
    if not isinstance(path, str | os.PathLike):
        raise FileError(f"cannot {doing} {quote(path)}: a path is needed")
    try:
        yield
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        name = os.fspath(path)
        shown = name if name and str(name).isprintable() else quote(name)
        raise FileError(f"cannot {doing} {shown}: {cause}") from error


def read_bytes(path: PathLike, limit: int) -> bytes:
    with file_errors("read", path), FileIO(path) as file:
        return read_all(file, limit)


def read_all(file: FileIO, limit: int) -> bytes:
    # A pipe or device has no size to ask for, so the count is kept as well.
    chunks, size, stated = [], 0, os.fstat(file.fileno()).st_size
    while max(size, stated) <= limit:
        chunks.append(file.read(max(stated - size, _CHUNK)))
        if not chunks[-1]:
            return b"".join(chunks)
        size += len(chunks[-1])
    raise LimitExceeded(f"{file.name!s} is larger than the limit of {limit >> 20} MiB")


def read_data(path: PathLike) -> Plain:
    """Read a deck, scenario or notes from a TOML or JSON file, as told by its content."""
    data = read_bytes(path, MAX_DATA_BYTES)
    try:
        return parse_data(data)
    except (BadData, LimitExceeded) as error:
        raise type(error)(f"{os.fspath(path)}: {error}") from None


def claim(path: PathLike, *, create: bool = False) -> FileIO:
    """Open a file as its only writer. The claim ends when it is closed or the process dies."""
    while True:
        with ExitStack() as undo:
            file = undo.enter_context(FileIO(path, "a+" if create else "r+"))
            if not _lock(file):
                raise FileError(f"cannot write {os.fspath(path)}: another writer has it open")
            # Whoever held the lock before may have put a new file in this one's place.
            if os.path.samestat(os.fstat(file.fileno()), Path(path).stat()):
                undo.pop_all()
                return file


if sys.platform == "win32":  # pragma: no cover
    import msvcrt

    def _lock(file: FileIO) -> bool:
        # Locks bar readers too, so take a byte far beyond the end of any log.
        file.seek(1 << 30)
        try:
            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        except OSError:
            return False
        file.seek(0)
        return True

    def sync_folder(path: Path) -> None:
        """Windows has no way to do this."""

else:
    import fcntl

    def _lock(file: FileIO) -> bool:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return False
        return True

    def sync_folder(path: Path) -> None:
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def write_all(file: FileIO, data: bytes) -> None:
    rest = memoryview(data)
    while rest:
        rest = rest[file.write(rest) :]


def replace_file(path: PathLike, data: bytes) -> None:
    """Write a file whole or not at all. A file that a journal has open is refused."""
    check_argument(data, bytes | bytearray | memoryview, "bytes to write")
    with file_errors("write", path):
        if not os.path.basename(path):  # noqa: PTH119 - pathlib drops a slash at the end
            raise ValueError("the name of a file is needed, not of a folder")
        if Path(path).exists() and not Path(path).is_file():
            # Renaming would put a file in the place of a pipe or a device.
            Path(path).write_bytes(data)
        elif Path(path).exists():
            with claim(path) as held:
                swap_in(path, data, held)
        else:
            swap_in(path, data, None)


def swap_in(path: PathLike, data: bytes, held: FileIO | None) -> None:
    """Put new content in the place of the claimed file `held`, keeping its permissions."""
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".{secrets.token_hex(8)}.tmp")
    try:
        with FileIO(draft, "x") as file:
            if held is not None:
                draft.chmod(stat.S_IMODE(os.fstat(held.fileno()).st_mode))
            write_all(file, data)
            os.fsync(file.fileno())
        if sys.platform == "win32" and held is not None:  # pragma: no cover
            held.close()
        draft.replace(target)
    finally:
        with suppress(OSError):
            draft.unlink()
    with suppress(OSError):  # Not every file system can, and the content is in place.
        sync_folder(target)


def numbered_copy(path: Path, held: FileIO) -> Path:
    """Copy the claimed file to the first free name like `game.1.dlog`, with its permissions."""
    names = (path.with_name(f"{path.stem}.{number}{path.suffix}") for number in count(1))
    copy = next(name for name in names if not os.path.lexists(name))
    with copy.open("xb") as file, ExitStack() as undo:
        undo.callback(copy.unlink)
        copy.chmod(stat.S_IMODE(os.fstat(held.fileno()).st_mode))
        held.seek(0)
        shutil.copyfileobj(held, file)
        file.flush()
        os.fsync(file.fileno())
        undo.pop_all()
    return copy
