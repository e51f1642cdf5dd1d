"""Themes, and the links between terms and between concepts."""
