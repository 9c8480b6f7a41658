"""matplotlib figures, each with alternative text."""
