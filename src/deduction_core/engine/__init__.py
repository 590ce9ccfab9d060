"""The part that knows no game: rules protocol, match, choices, chance and plain data."""
