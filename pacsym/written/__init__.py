"""Written derivations: which line is wrong, and why."""
