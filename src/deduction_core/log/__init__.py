"""Logs as bytes and on disk: the two encodings, the journal, and verifying."""
