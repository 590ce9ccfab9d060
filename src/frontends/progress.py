"""A progress bar on stderr, shown only if that is a terminal."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_REDRAW_SECONDS = 0.1


@contextmanager
def progress_bar() -> Iterator[Callable[[int, int], None]]:
    """Gives a function that takes how much is done, and of how much. Lines that are printed
    meanwhile appear above the bar."""
    if not sys.stderr.isatty():
        yield lambda done, total: None
        return
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    from frontends.styling import rich_console

    console = rich_console(stderr=True)
    console.soft_wrap = True
    columns = BarColumn(), MofNCompleteColumn(), TimeRemainingColumn()
    # No thread redraws the bar, since workers may be forked while it shows.
    with Progress(
        *columns,
        console=console,
        auto_refresh=False,
        transient=True,
        redirect_stdout=sys.stdout.isatty(),
    ) as bar:
        task, next_redraw = bar.add_task("", total=None), 0.0

        def show(done: int, total: int) -> None:
            nonlocal next_redraw
            if done == total or time.monotonic() >= next_redraw:
                bar.update(task, completed=done, total=total, refresh=True)
                next_redraw = time.monotonic() + _REDRAW_SECONDS

        yield show
