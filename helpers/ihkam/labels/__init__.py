"""Columns of labels in memory become class numbers."""
