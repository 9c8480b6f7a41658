"""Stage 1: a file becomes rows of text, and the rows become columns or a grid of numbers."""
