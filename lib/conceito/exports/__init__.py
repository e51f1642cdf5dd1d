"""A run's thesaurus in the formats that other tools read."""
