"""Documents to tokens, with their tags, lemmas and roles."""
