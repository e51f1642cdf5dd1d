import pickle
import subprocess
import sys
from itertools import pairwise

import pytest

from conceito.config.domains import DomainSettings
from conceito.domains.labelling import Labeller

SHARES = "Bolsa despenca e as ações dos bancos fecham em queda."
GRANTS = "Bolsa despenca e os pesquisadores do doutorado deixam o laboratório."
MATCH = "“O goleiro defendeu o pênalti e a torcida comemorou o gol no estádio!”"
NONSENSE = "Xqzt vrrk zzyx wqpl krrt bzzv qqwx zzkt vvbn xxcv ppqw kkjh rrtx."


def test_context_decides_the_papers_headline(learnt, label):
    tables = label(learnt, [SHARES, GRANTS], curves=True)
    assert tables["documents"]["domain"].to_pylist() == ["economia", "ciência"]
    at_bolsa = [row for row in tables["curves"].to_pylist() if row["word"] == "Bolsa"]
    best = [max((r for r in at_bolsa if r["id"] == id_), key=lambda r: r["probability"]) for id_ in "01"]
    assert [row["domain"] for row in best] == ["economia", "ciência"]


@pytest.mark.parametrize("passages", ["chain", "curve"])
def test_passages_follow_the_subject_and_keep_their_punctuation(learnt, label, passages):
    text = f"  🙂 {SHARES} A inflação e os juros sobem.\n\n{MATCH} O zagueiro marcou.\n"
    found = label(learnt, [text], passages=passages)["passages"].to_pylist()
    assert [(row["domain"], text[row["start"] : row["end"]]) for row in found] == [
        ("economia", f"🙂 {SHARES} A inflação e os juros sobem."),
        ("futebol", f"{MATCH} O zagueiro marcou."),
    ]
    assert {"goleiro", "gol", "torcida", "zagueiro"} & set(found[1]["words"])
    assert "o" not in found[1]["words"]


def test_no_evidence_is_unknown(learnt, label):
    tables = label(learnt, ["", " \n", "?!", "de o a que", NONSENSE], curves=True)
    assert [
        (r["domain"], r["probability"], r["domains"], r["words"]) for r in tables["documents"].to_pylist()
    ] == [("unknown", 0, [], [])] * 5
    assert set(tables["passages"]["domain"].to_pylist()) == {"unknown"}


@pytest.mark.parametrize("texts", [[], [""], ["..."]])
def test_a_batch_without_words(learnt, label, texts):
    sizes = {name: len(table) for name, table in label(learnt, texts, curves=True).items()}
    assert sizes == {"documents": len(texts), "passages": 0, "curves": 0}


def test_only_a_long_stretch_without_evidence_is_unknown(learnt, label):
    found = label(learnt, [f"{MATCH} {NONSENSE} {MATCH}", f"{MATCH} Xqzt. {MATCH}"])["passages"]
    assert found["domain"].to_pylist() == ["futebol", "unknown", "futebol", "futebol"]


def test_an_answer_does_not_depend_on_the_batch(learnt, label, articles):
    alone = label(learnt, [SHARES + " " + MATCH], curves=True)
    among = label(learnt, [SHARES + " " + MATCH, "", *(text for _, text, _ in articles[::20])], curves=True)
    for name, table in alone.items():
        assert among[name].slice(0, len(table)) == table


def test_a_long_document_is_covered_without_overlap(learnt, label):
    text = " ".join([MATCH] * 300 + [SHARES] * 300 + ["gol " * 500])
    found = label(learnt, [text])["passages"].to_pylist()
    assert [row["domain"] for row in found] == ["futebol", "economia", "futebol"]
    assert all(before["end"] + 1 == after["start"] for before, after in pairwise(found))


def test_likely_domains_are_listed_best_first(learnt, label):
    (document,) = label(learnt, [SHARES], likely=0)["documents"].to_pylist()
    probabilities = [entry["probability"] for entry in document["domains"]]
    assert document["domains"][0] == {"domain": "economia", "probability": document["probability"]}
    assert probabilities == sorted(probabilities, reverse=True)
    assert sum(probabilities) == pytest.approx(1)


def test_a_labeller_can_be_sent_to_executors(learnt):
    labeller = Labeller.load(learnt.tables.__getitem__, learnt.summary, DomainSettings())
    assert pickle.loads(pickle.dumps(labeller)).rule == labeller.rule


def test_labelling_imports_nothing_heavy():
    code = "import sys, conceito.domains.labelling, conceito.domains.plot; print(*sys.modules)"
    imported = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert not {"pyspark", "pandas", "sklearn"} & set(imported.split())
