"""What a seat can deduce about the murder."""
