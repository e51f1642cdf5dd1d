"""The store: immutable runs and segments of annotation, published by numbered commits."""
