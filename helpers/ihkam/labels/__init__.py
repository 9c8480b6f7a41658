"""Stage 2: columns of labels become classes and a class number for each item."""
