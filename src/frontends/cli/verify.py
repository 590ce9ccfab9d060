"""`deduction verify`"""

from functools import partial
from pathlib import Path
from typing import Annotated

import attrs
import typer

import deduction_core
from deduction_core import DeductionError, Verdict
from frontends.cli.batch import Jobs, find_logs, run_on_logs
from frontends.console import AsJson, complain, echo, echo_json


def verify(
    files: Annotated[
        list[Path],
        typer.Argument(metavar="FILE", help="One or more full logs, or folders of them."),
    ],
    digest: Annotated[
        str | None, typer.Option(metavar="D", help="The digest (hash) that the log must have.")
    ] = None,
    against: Annotated[
        Path | None,
        typer.Option(metavar="SEATLOG", help="A seat's log that must match the full log."),
    ] = None,
    as_json: AsJson = False,
    jobs: Jobs = None,
) -> None:
    """Check that a log follows from its seed, actions and rules."""
    reports = []
    job = partial(deduction_core.verify, digest=digest, against=against)
    for file, verdict in run_on_logs(job, find_logs(files), jobs):
        if isinstance(verdict, DeductionError):
            reports.append({"file": str(file), "ok": False, "error": str(verdict)})
            complain(str(verdict))
        else:
            reports.append({"file": str(file), "ok": True, **attrs.asdict(verdict)})
            if not as_json:
                echo(f"{file}: ok, {_summary(verdict)}")
    passed = all(report["ok"] for report in reports)
    if as_json:
        echo_json({"ok": passed, "files": reports})
    if not passed:
        raise typer.Exit(1)


def _summary(verdict: Verdict) -> str:
    seats = "seat" if len(verdict.winners) == 1 else "seats"
    won = f"won by {seats} {', '.join(map(str, verdict.winners))}"
    outcome = "unfinished" if not verdict.over else won if verdict.winners else "nobody won"
    parts = [verdict.game, f"{verdict.steps} steps", outcome, f"digest {verdict.digest}"]
    if verdict.agreed is not None:
        parts.append(f"agrees with all {verdict.agreed} events of the seat's log")
    return ", ".join(parts)
