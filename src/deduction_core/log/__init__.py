"""Logs and data files as bytes and on disk: the only file I/O of the library."""
