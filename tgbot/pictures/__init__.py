"""The pictures that the bot draws, or puts inside a file."""
