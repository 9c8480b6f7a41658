"""Stage 4: counts become scores. This is the arithmetic; it knows no language, HTML or files."""
