"""Counts the deals that fit some facts. It knows cards and holders, but no game."""
