"""Cluelo in words: its sentences, its panels, and the names that both are made of."""
