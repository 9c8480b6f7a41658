"""Scores become text, HTML and figures, in the current language."""
