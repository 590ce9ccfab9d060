"""An outside program as a bot."""
