"""The way in for `tgbot`: handling events, running timers and drawing messages."""
