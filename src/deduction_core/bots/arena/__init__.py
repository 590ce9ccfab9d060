"""Tournaments of bots, in several processes or on a cluster."""
