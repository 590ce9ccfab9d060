"""`deduction serve` and `deduction schema`"""

import json
import sys
from contextlib import redirect_stdout


def serve() -> None:
    """Host games for another program: JSON-RPC on stdin and stdout."""
    from frontends.stdio.streams import answer_requests, take_standard_streams

    answer_requests(*take_standard_streams())


def schema() -> None:
    """Print the OpenRPC document of `serve` and the installed games."""
    from frontends.stdio.openrpc import document

    with redirect_stdout(sys.stderr):  # A plug-in may print as it loads.
        described = document()
    print(json.dumps(described, indent=2))
