"""Mentions to vectors: the contexts that each term occurs in, counted, weighted and reduced."""
