"""Stage 6: views that a learner can change, built from ipywidgets."""
