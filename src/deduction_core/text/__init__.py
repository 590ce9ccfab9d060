"""Words for people: the story of a game, phrase books, and names."""
