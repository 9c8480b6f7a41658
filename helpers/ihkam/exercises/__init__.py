"""Stage 6: exercises that say why an answer is wrong."""
