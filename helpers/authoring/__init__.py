"""Turns notebooks/source into the course's notebooks, and checks what they state."""
