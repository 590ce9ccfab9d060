"""The Coup: a hand of seven-card stud for the right to investigate."""
