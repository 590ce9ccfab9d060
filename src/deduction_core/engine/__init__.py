"""The part that knows no game: the rules protocol, the match, its history, choices and chance."""
