"""What the lessons draw on: their exercises, their data and the notebooks themselves."""
