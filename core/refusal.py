class Refusal(Exception):
    """A move that can't be made. The message says why, and what to do instead."""
