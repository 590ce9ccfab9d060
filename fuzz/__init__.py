"""Coverage-guided fuzzers of our own readers. Run them with `nox -s fuzz`.

A target is a module with `seeds() -> list[bytes]` and `run(data)`, which raises on a fault.
"""
