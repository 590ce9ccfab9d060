"""The investigations and the Hypothesis: the questions that get a colour."""
