"""`deduction play`: people at one keyboard. All that it shows comes from the game's wording."""
