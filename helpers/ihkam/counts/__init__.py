"""Stage 3: items become counts, which is all that a score needs."""
