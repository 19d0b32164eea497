"""What a table does, one thing to a file. `play` is the way in."""
