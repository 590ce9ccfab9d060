"""The bot `notepad`."""
