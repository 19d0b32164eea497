"""The game. Nothing here knows of Telegram."""
