"""What a seat can deduce: its notebook, and the worlds that fit it."""
