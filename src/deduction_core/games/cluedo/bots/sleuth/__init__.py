"""The bot `sleuth`."""
