"""Speed and memory, beside release 1.0.0 and the peers in the same run: `nox -s bench`."""
