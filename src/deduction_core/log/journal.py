"""Keeps a file in step with a live match: a record is in the file before the match takes it."""

import os
from contextlib import ExitStack, suppress
from io import FileIO
from pathlib import Path
from typing import Self

from deduction_core.data.errors import BadLog, FileError, check_argument
from deduction_core.data.files import (
    PathLike,
    claim,
    file_errors,
    read_all,
    swap_in,
    sync_folder,
    write_all,
)
from deduction_core.data.plain import Plain
from deduction_core.engine.match import AnyMatch, Match, swap_writer
from deduction_core.log.dlog import MAGIC
from deduction_core.log.entries import MAX_LOG_BYTES, check_log_size
from deduction_core.log.storage import (
    Encoding,
    check_next_record,
    encode,
    encoding_for,
    new_writer,
    read_log_data,
    whole_match,
)


class Journal:
    """Appends each step and remark of a match to a file, until it is closed.

    The file is new, or holds this very match so far: to resume, pass what `load(path)` gave.
    Without `fsync` a step outlives the process; with it, a power cut too.
    """

    def __init__(self, match: AnyMatch, path: PathLike, *, fsync: bool = False) -> None:
        check_argument(match, Match, "a Match to keep in the journal")
        self.match = match
        self.path = path
        self._fsync = fsync
        self._digest = match.digest
        with ExitStack() as undo, file_errors("write", path):
            former = swap_writer(match, self._append)
            undo.callback(swap_writer, match, former)
            if former is not None:
                raise FileError("this match has a journal already; close that one first")
            self._file = self._open()
            undo.pop_all()

    def close(self) -> None:
        """Release the file. The match goes on without it."""
        if not self._file.closed:
            swap_writer(self.match, None)
            self._file.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def _open(self) -> FileIO:
        if Path(self.path).exists() and not Path(self.path).is_file():
            raise FileError(f"cannot write {os.fspath(self.path)}: a journal needs a regular file")
        while True:
            with ExitStack() as undo:
                file = undo.enter_context(claim(self.path, create=True))
                file.seek(0)
                found = read_all(file, MAX_LOG_BYTES)
                self._encoding = self._check_content(found)
                wanted = self._catch_up()
                if found.startswith(wanted):
                    file.truncate(len(wanted))
                    if self._fsync:
                        os.fsync(file.fileno())
                        sync_folder(Path(self.path))
                    self._counts_links = os.fstat(file.fileno()).st_nlink > 0
                    undo.pop_all()
                    return file
                # New, behind, or re-saved by an editor: write it whole, then claim the new file.
                swap_in(self.path, wanted, file)

    def _check_content(self, found: bytes) -> Encoding:
        if not found:
            return encoding_for(self.path)
        with suppress(BadLog):
            held = whole_match(read_log_data(found, self.match.setup.rules, verify=False).content)
            if any(record["link"] == held.digest for record in self.match.records()):
                return "dlog" if found.startswith(MAGIC) else "jsonl"
        raise FileError(
            f"cannot write {os.fspath(self.path)}: it holds something other than this match "
            "so far, which would be lost"
        )

    def _catch_up(self) -> bytes:
        """Set the writer to the end of the match, and return all bytes up to there."""
        self._writer = new_writer(self._encoding)
        data = encode(self.match, self._writer)
        self._size, self._digest = len(data), self.match.digest
        return data

    def _check_untouched(self) -> None:
        """The lock stops no editor and no `rm`, and steps appended after those would be lost."""
        status = os.fstat(self._file.fileno())
        if status.st_size != self._size or (self._counts_links and not status.st_nlink):
            raise FileError(
                f"cannot write {os.fspath(self.path)}: another program has deleted, replaced or "
                "changed it; close this journal and open a new one"
            )

    def _append(self, record: Plain) -> None:
        check_next_record(self.match, record)
        with file_errors("write", self.path):
            if self._digest != self.match.digest:
                # The last append failed, or was interrupted before the match took its record.
                self._file.truncate(len(self._catch_up()))
            self._check_untouched()
            self._digest = ""
            data = self._writer.encode(record)
            check_log_size(self._size + len(data))
            try:
                write_all(self._file, data)
                if self._fsync:
                    os.fsync(self._file.fileno())
            except BaseException:
                with suppress(OSError):
                    self._file.truncate(self._size)
                raise
            self._size += len(data)
            self._digest = record["link"]
