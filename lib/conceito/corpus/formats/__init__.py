"""One parser for each format. They are plain Python over streams, and know nothing of Spark."""
