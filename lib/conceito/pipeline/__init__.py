"""The order of the stages, and what can be reused. Only this layer reads and writes the store."""
