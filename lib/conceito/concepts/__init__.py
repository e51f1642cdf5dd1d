"""Vectors to concepts: bisecting clustering, the choice of k, labels, and identity across runs."""
