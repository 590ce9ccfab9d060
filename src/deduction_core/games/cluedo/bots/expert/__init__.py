"""The bot `expert`.

All its arithmetic is exactly rounded (`fsum` and `sqrt`, but no `sum` of floats, `log` or `pow`),
and nothing depends on the order of a set, so that every platform picks the same move.
"""
