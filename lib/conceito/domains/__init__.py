"""What a text is about: affinities of terms with domains, curves along a text, and passages."""
