"""The commands that installing the package provides."""
