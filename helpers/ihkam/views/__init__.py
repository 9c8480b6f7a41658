"""Stage 5: scores become text, HTML and figures, in the current language."""
