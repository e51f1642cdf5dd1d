"""Made-up runs, as the `manifest` and `read` that look-up, the report and the exports take."""

import random
from typing import NamedTuple

from conceito.lookup.vocabulary import Read
from conceito.tables import concepts, corpus, domains, relations, terms
from conceito.tables.declare import Table

DECLARED = {
    table.name: table
    for module in (concepts, corpus, domains, relations, terms)
    for table in vars(module).values()
    if isinstance(table, Table)
}
# Ids start here, where neighbours are one and the same as floats.
FIRST_ID = 2**62

HOSTILE = [
    "</script><script>window.hacked = 1</script>",
    "<!--<script>",
    '<img src="https://example.invalid/x" onerror="window.hacked = 1">',
    "=1+1",
    "<r><t>rich</t></r>",
    "[bold red]markup[/] [/oops] :smile:",
    "esc\x1b[31mape\x07 nul\x00 \x9b \u202e \ufffe end",
    "a, b => c\\",
    "#not a comment",
    'line\nbreak """ $data & 100% (a/b',
    "__proto__",
]


class Run(NamedTuple):
    manifest: dict
    read: Read


def made_up(words, groups=None, links=(), sentences=(), manifest=None, **tables):
    """A run from short descriptions.

    `words` are "key|label|other form|...", best first. `groups` is {theme: [members of a concept, ...]},
    where all but the last of several are core. `links` are (source, kind, target), surest first.
    `sentences` are (term, sentence, form). Any other table is given by name, as rows.
    """
    rows = {"terms": [_term(rank, *word.split("|")) for rank, word in enumerate(words)]}
    labels = {row["term"]: row["label"] for row in rows["terms"]}
    rows |= _groups(groups or {}, labels)
    rows["relations"] = [
        {"source": source, "kind": kind, "target": target, "confidence": 0.9 ** (at + 1), "evidence": "seen"}
        for at, (source, kind, target) in enumerate(links)
    ]
    rows["examples"] = [{"term": t, "id": "d1", "sentence": s, "form": form} for t, s, form in sentences]
    rows |= tables
    built = {name: table.of_rows(rows.get(name, [])) for name, table in DECLARED.items()}
    return Run(_manifest(rows) | (manifest or {}), built.__getitem__)


def football():
    return made_up(
        [
            "jogador|jogador|jogadores|Jogadores",
            "goleiro|goleiro|Goleiro|Goleiros",
            "cartão|cartão|cartões",
            "cartão amarelo|cartão amarelo|cartões amarelos",
            "zagueiro",
            "guarda-redes|guarda-redes|guarda redes",
            "país|país|países",
            "pai|pai|pais",
            "avô",
            "avó",
            "seleção",
            "pará|Pará",
            "goleiro reserva",
            "confederação brasileiro de futebol|Confederação Brasileira de Futebol",
            "cbf|CBF",
            "falta",
        ],
        {
            "jogo, campo": [["goleiro", "zagueiro", "guarda-redes", "jogador"], ["cartão", "cartão amarelo"]],
            "família": [["pai", "avô", "avó"]],
        },
        [
            ("guarda-redes", "synonym", "goleiro"),
            ("cbf", "synonym", "confederação brasileiro de futebol"),
            ("goleiro", "broader", "jogador"),
            ("goleiro reserva", "broader", "goleiro"),
            ("cartão amarelo", "broader", "cartão"),
            ("cartão", "related", "falta"),
        ],
        [
            ("goleiro", "O goleiro passou para o zagueiro.", "goleiro"),
            ("cartão amarelo", "Levou dois cartões amarelos.", "cartões amarelos"),
        ],
        manifest={
            "previous": "000001",
            "domains": {"domains": ["futebol", "lar"], "source": "labels", "documents": [60, 30]},
            "warnings": ["Some documents are very short."],
        },
        concept_relations=[
            {"source": FIRST_ID + 1, "target": FIRST_ID, "kind": "related", "confidence": 0.5}
        ],
        domain_terms=[{"domain": "lar", "term": f"casa{n}", "affinity": 1 - n / 100} for n in range(40)]
        + [{"domain": "futebol", "term": "goleiro", "affinity": 0.9}],
        domain_curves=[
            {"example": 0, "position": at, "word": word, "domain": domain, "probability": abs(start - at / 2)}
            for at, word in enumerate(["goleiro", "e", "pai"])
            for domain, start in [("futebol", 1), ("lar", 0)]
        ],
        factor_sweep=[
            {"factor": factor, "terms": count, "similarity": similarity, "chosen": factor == 0.5}
            for factor, count, similarity in [(0, 30, 0.1), (0.5, 16, 0.2), (3, 1, float("nan"))]
        ],
        k_sweep=[{"k": k, "cohesion": k / 10, "quality": 1 / k, "chosen": k == 3} for k in (2, 3, 4)],
        changes=[
            {"kind": "new", "term": "zagueiro", "concept_id": FIRST_ID, "label": "zagueiro"},
            {"kind": "gone", "term": "líbero", "label": "líbero"},
            {"kind": "merged", "concept_id": 7, "other_concept_id": FIRST_ID, "label": "defesa"},
        ],
        rejected=[{"source": "notícias.csv", "line": 12, "id": "d9", "reason": "empty text"}],
    )


def hostile():
    """Awkward text in every place where a user's text can stand."""
    first = HOSTILE[0]
    everything = " ".join(HOSTILE)
    return made_up(
        [f"{text}|{text}|{text}s" for text in HOSTILE],
        {everything: [HOSTILE]},
        [(text, "related", first) for text in HOSTILE[1:]],
        manifest={
            "previous": first,
            "warnings": HOSTILE,
            "rejections": dict.fromkeys(HOSTILE, 1),
            "settings": {"curation": first},
            "domains": {"domains": HOSTILE, "source": "labels"},
        },
        examples=[
            {"term": text, "id": text, "sentence": f"Eis {text} aqui.", "form": text} for text in HOSTILE
        ],
        domain_terms=[{"domain": text, "term": text, "affinity": 1} for text in HOSTILE],
        domain_curves=[
            {"example": 0, "position": 0, "word": t, "domain": t, "probability": 1} for t in HOSTILE
        ],
        changes=[{"kind": "new", "term": text, "label": text} for text in HOSTILE],
        rejected=[{"source": text, "id": text, "reason": text} for text in HOSTILE],
    )


def large(size):
    """`size` terms in concepts of eight, each with three sentences and three links."""
    words = [f"opção {n}" for n in range(size)]
    eights = [words[start : start + 8] for start in range(0, size, 8)]
    kinds = {1: "related", 2: "related", 9: "broader"}
    return made_up(
        [f"{word}|{word}|{word}s" for word in words],
        {f"tema {n}": eights[n::30] for n in range(30)},
        [(words[n], kind, words[n - back]) for n in range(9, size) for back, kind in kinds.items()],
        [(word, f"Uma frase com {word}" + " e mais palavras" * 9, word) for word in words for _ in range(3)],
    )


def _term(rank, key, *forms):
    frequency = 100_000 // (rank + 1)
    return {
        "term_id": FIRST_ID + rank,
        "term": key,
        "label": (forms or [key])[0],
        "forms": forms or [key],
        "kind": "noun",
        "frequency": frequency,
        "document_frequency": rank + 1,
        "tfidf": frequency / 2,
        "cvalue": 1.5,
        "score": 10 / (rank + 1),
        "selected": True,
    }


def _groups(groups, labels):
    rows = {"themes": [], "concepts": [], "concept_terms": []}
    place = random.Random(0).random
    for theme_id, (theme, memberships) in enumerate(groups.items(), FIRST_ID):
        rows["themes"].append({"theme_id": theme_id, "label": theme, "size": len(memberships)})
        for members in memberships:
            concept_id = FIRST_ID + len(rows["concepts"])
            names = {"concept_id": concept_id, "label": labels[members[0]], "theme_id": theme_id}
            measures = {"size": len(members), "cohesion": 0.6, "separation": 0.9, "x": place(), "y": place()}
            rows["concepts"].append(names | measures | {"domains": []})
            rows["concept_terms"] += [
                {"concept_id": concept_id, "term": term, "similarity": 0.5, "core": term != members[-1]}
                for term in members
            ]
    return rows


def _manifest(rows):
    counts = {
        "read": 1100,
        "used": 1090,
        "rejected": 10,
        "documents": 1090,
        "tokens": 50_000,
        "candidates": 900,
    }
    counts |= {"added": 5, "changed": 2, "deleted": 1, "unchanged": 1083}
    return {
        "format": 1,
        "version": "0.1.0",
        "run": "000002",
        "created": "2027-01-02T03:04:05+00:00",
        "previous": None,
        "language": "pt",
        "annotator": "builtin",
        "settings": {"terms": {"factor": 0.5, "top": None}},
        "counts": counts | {name: len(rows[name]) for name in ("terms", "concepts", "themes", "relations")},
        "rejections": {"too long": 1, "empty text": 4, "duplicate": 3, "another language": 2},
        "seconds": {"annotate": 1.5, "terms": 0.5},
        "domains": {"domains": [], "source": "none"},
        "warnings": [],
    }
