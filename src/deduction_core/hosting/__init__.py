"""Hosts real games: a store, screens, clocks and seated bots. See docs/hosting.md."""

from deduction_core.hosting.host import Host
from deduction_core.hosting.presenter import Presenter
from deduction_core.hosting.screen import (
    FieldLabels,
    LabelledChoice,
    LabelledVoice,
    OpenRule,
    Place,
    Screen,
)
from deduction_core.hosting.stores import open_store
from deduction_core.hosting.stores.protocol import Change, Store, Stored
from deduction_core.hosting.table import Outcome, Summary

__all__ = [
    "Change",
    "FieldLabels",
    "Host",
    "LabelledChoice",
    "LabelledVoice",
    "OpenRule",
    "Outcome",
    "Place",
    "Presenter",
    "Screen",
    "Store",
    "Stored",
    "Summary",
    "open_store",
]
