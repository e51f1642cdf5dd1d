"""Which tables each command writes."""

from conceito.tables import concepts, corpus, domains, relations, terms, tokens

RUN = (
    terms.TERMS,
    terms.EXAMPLES,
    concepts.CONCEPTS,
    concepts.CONCEPT_TERMS,
    concepts.UNPLACED,
    concepts.THEMES,
    relations.RELATIONS,
    relations.CONCEPT_RELATIONS,
    concepts.DOCUMENT_CONCEPTS,
    domains.DOMAIN_TERMS,
    domains.DOMAIN_CURVES,
    terms.FACTOR_SWEEP,
    concepts.K_SWEEP,
    concepts.CHANGES,
    corpus.REJECTED,
    corpus.INVENTORY,
)
ANNOTATE = (tokens.TOKENS,)
DOMAINS = (domains.DOCUMENTS, domains.PASSAGES, domains.CURVES, domains.SENSES)
