"""Speed and memory, as ratios to a peer in the same run. Run them with `nox -s bench`."""
