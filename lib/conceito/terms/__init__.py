"""From tokens to terms: candidates, their counts, the measures that weigh them, and the selection."""
