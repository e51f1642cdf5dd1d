"""Everything that touches Spark's machinery: sessions, Arrow transfer, passes over blocks."""
