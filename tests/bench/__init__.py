"""The benchmark: `python -m tests.bench`. It needs Linux, for /proc."""
