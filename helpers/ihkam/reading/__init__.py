"""Files, pasted cells and named tables become a confusion matrix."""
