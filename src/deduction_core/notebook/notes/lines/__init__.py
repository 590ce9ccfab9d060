"""Notes as short lines, one for each setting and each turn."""
