"""Everything that is built from ipywidgets."""
