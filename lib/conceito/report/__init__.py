"""A run's `report.html`: one file that works offline."""
