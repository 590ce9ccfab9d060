"""`deduction convert`"""

from pathlib import Path
from typing import Annotated

import typer

from deduction_core import BadOptions, read_log, save
from frontends.cli.overwriting import make_room
from frontends.cli.viewpoint import SeatFlag, SpectatorFlag, as_seen


def convert(
    source: Annotated[Path, typer.Argument(metavar="IN", help="A full log, or one seat's log.")],
    target: Annotated[
        Path, typer.Argument(metavar="OUT", help="JSON lines if it ends in .jsonl, else .dlog.")
    ],
    seat: SeatFlag = None,
    spectator: SpectatorFlag = False,
) -> None:
    """Change a log's encoding, or export what one seat saw."""
    whole = read_log(source)
    log = as_seen(whole, seat, spectator)
    if log is not whole and target.exists() and target.samefile(source):
        raise BadOptions("the export would overwrite the full log; give OUT another name")
    make_room(target, log, [source])
    save(log, target)
