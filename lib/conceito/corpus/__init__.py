"""Files and DataFrames to records: one row for each piece of the input, usable or not."""
