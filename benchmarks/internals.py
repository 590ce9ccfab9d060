"""The only private names that probes use. They lie in other modules in the release."""

from pathlib import Path

import deduction_core
from benchmarks import release

if Path(deduction_core.__file__).is_relative_to(release.FOLDER):
    from deduction_core.games.cluedo.deduce import puzzle_of
    from deduction_core.notebook.facts import ASIDE, Puzzle

    from deduction_core.notebook.counting import Deals
else:
    from deduction_core.games.cluedo.deduction.evidence import puzzle_of
    from deduction_core.notebook.counting.deals import Deals
    from deduction_core.notebook.counting.facts import ASIDE, Puzzle

__all__ = ["ASIDE", "Deals", "Puzzle", "puzzle_of"]
