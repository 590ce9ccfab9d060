"""The table in the browser. This imports nothing: the replay page needs no server package."""
