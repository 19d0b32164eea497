"""The local Bot API server, and the practice table that shows it in a browser."""
