"""A script that stands between the host and an outside program: `keeper.py FD COMMAND`.

A library may not take over its host's signals, and SIGKILL cannot be caught at all. So this process
watches the pipe FD, which the system closes however the host ends. Then, or as soon as the program
exits, it kills everything that the program started. It imports nothing of ours, to start quickly.
"""

import os
import select
import signal
import sys

_PR_SET_CHILD_SUBREAPER = 36
_CANNOT_RUN = 127
_KILLED = 128


def keep(lifeline: int, command: list[str]) -> int:
    """Run the command until it exits or the lifeline stirs. Return its status as a shell would."""
    os.set_inheritable(lifeline, False)
    signals = _signals_as_pipe(signal.SIGCHLD, signal.SIGTERM, signal.SIGINT, signal.SIGHUP)
    _adopt_orphans()
    try:
        # Python ignores these two signals, and the program would inherit that.
        ignored = (signal.SIGPIPE, signal.SIGXFSZ)
        program = os.posix_spawn(command[0], command, os.environ, setpgroup=0, setsigdef=ignored)
    except OSError as error:
        print(f"cannot run {command[0]}: {error.strerror}", file=sys.stderr)
        return _CANNOT_RUN
    try:
        # The host must see the streams close when the program closes them.
        os.close(0)
        os.close(1)
        return _watch(program, lifeline, signals)
    finally:
        _kill(-program)
        while children := _children():
            for child in children:
                _kill(child)
            os.wait()


def _signals_as_pipe(*numbers: int) -> int:
    reading, writing = os.pipe()
    os.set_blocking(writing, False)
    signal.set_wakeup_fd(writing)
    for number in numbers:
        signal.signal(number, lambda *_: None)
    return reading


def _watch(program: int, lifeline: int, signals: int) -> int:
    watched = select.poll()  # Unlike select(), it takes descriptors above 1023.
    watched.register(lifeline, select.POLLIN)
    watched.register(signals, select.POLLIN)
    while lifeline not in dict(watched.poll()) and os.read(signals, 1)[0] == signal.SIGCHLD:
        ended, status = os.waitpid(program, os.WNOHANG)
        if ended:
            code = os.waitstatus_to_exitcode(status)
            return code if code >= 0 else _KILLED - code
    return _KILLED + signal.SIGKILL


def _adopt_orphans() -> None:
    """On Linux, become the parent of descendants that leave the program's process group."""
    if sys.platform == "linux":
        try:
            import ctypes
        except ImportError:
            return
        ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, *map(ctypes.c_ulong, (1, 0, 0, 0)))


def _children() -> list[int]:
    try:
        with open(f"/proc/self/task/{os.getpid()}/children") as listed:  # noqa: PTH123
            return [int(child) for child in listed.read().split()]
    except OSError:
        return []


def _kill(target: int) -> None:
    try:  # noqa: SIM105 - importing contextlib would slow every start
        os.kill(target, signal.SIGKILL)
    except (ProcessLookupError, PermissionError):
        pass


if __name__ == "__main__":
    sys.exit(keep(int(sys.argv[1]), sys.argv[2:]))
