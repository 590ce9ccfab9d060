"""`deduction serve` and `deduction schema`"""

import json

from frontends.quick_start import Flag, quick_start


@quick_start(
    store=Flag(
        "URL",
        "Keep the matches in a database, which several servers can share: "
        "sqlite:///FILE or postgresql://USER@HOST/DATABASE.",
    ),
    allow_exec=Flag("", "Start the exec: programs that are seated at the matches in --store."),
)
def serve(store: str | None = None, *, allow_exec: bool = False) -> None:
    """Host games for another program: JSON-RPC on stdin and stdout."""
    from frontends.stdio.streams import answer_requests, take_standard_streams

    answer_requests(*take_standard_streams(), store, allow_exec=allow_exec)


def schema() -> None:
    """Print the OpenRPC document of `serve` and the installed games."""
    from frontends.diversion import stdout_to_stderr
    from frontends.stdio.openrpc import document

    with stdout_to_stderr():  # A plug-in may print as it loads.
        described = document()
    print(json.dumps(described, indent=2))
