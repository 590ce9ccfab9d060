"""The `deduction` command. Each subcommand is a function in the group `deduction.frontends`."""

from frontends.cli.program import main

__all__ = ["main"]
