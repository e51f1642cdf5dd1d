"""Scores a run against a user's own gold terms or groups."""
