"""Finding a run's terms by any spelling, without Spark."""
