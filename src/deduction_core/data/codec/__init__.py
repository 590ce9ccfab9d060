"""The one boundary between frozen classes and plain data.

cattrs generates the code for each class. The leaves are ours, since its own would turn 3.9 into 3
and "false" into True.
"""

from deduction_core.data.codec.reading import from_plain, tagged_reader
from deduction_core.data.codec.writing import to_plain

__all__ = ["from_plain", "tagged_reader", "to_plain"]
