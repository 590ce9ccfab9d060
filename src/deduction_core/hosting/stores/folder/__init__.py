"""Matches as journals in a folder, which one process owns at a time.

    tables/ID.dlog     the log; the match exists as long as this file does
    tables/ID.notes    the notes beside it, one JSON object a line
    slots/HASH.json    what front ends keep
    lock               held by the process that owns the folder

The state folders of release 1.0.0 have `tables/ID.json` and `host.json` as well. These are read,
and never changed.
"""
