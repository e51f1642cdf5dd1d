"""Times conceito and its peers in one run. Nothing else should be running.

DATA holds en/news, pt/news and pt/sports.parquet. scripts/peers/README.md says how to set the peers up.
"""

import argparse
import json
import shutil
import sys
import tempfile
from pathlib import Path
from typing import Any

import pyarrow.parquet as pq
from benchmarks import corpora
from benchmarks.timing import ROOT, conceito, measure, submit

PARTS = ROOT / "scripts" / "benchmarks"
EXAMPLES = ROOT / "examples" / "noticias"
_SMALL_SHARE = 0.15  # of en/news: two million tokens


def peers(options: argparse.Namespace, work: Path) -> None:
    news = options.data / "en" / "news"
    small = work / "small.parquet"
    table = pq.read_table(news, columns=["id", "text"])
    pq.write_table(table.take(corpora.sample(len(table), _SMALL_SHARE)), small)
    for name, corpus, share in (("2M", small, 1), ("en/news", news, options.sample)):
        ours = conceito("build", corpus, "-o", work / corpus.stem).seconds
        theirs = _peer_seconds(options.peers, "spacy_cvalue.py", corpus, share)
        _print(
            name,
            tokens=_manifest(work / corpus.stem)["counts"]["tokens"],
            conceito=ours,
            spacy=theirs,
            ratio=theirs / ours,
        )
    slow = {"jate": _peer_seconds(options.peers, "jate_cvalue.py", news, 0.01)}
    if options.spark_nlp:
        python, pipeline = options.spark_nlp
        slow["spark_nlp"] = _peer_seconds(python, "spark_nlp_tagger.py", news, 0.05, "--pipeline", pipeline)
    for name, seconds in slow.items():
        _print(f"en/news, {name} on a sample", seconds=seconds, ratio=seconds / ours)


def annotation(options: argparse.Namespace, work: Path) -> None:
    news = options.data / "en" / "news"
    ours = int(measure(sys.executable, PARTS / "annotation_rate.py", news, "en").output)
    theirs = _peer(options.peers, "spacy_cvalue.py", news, 0.03, "--annotate-only")["tokens_per_cpu_second"]
    portuguese = int(
        measure(sys.executable, PARTS / "annotation_rate.py", options.data / "pt/sports.parquet", "pt").output
    )
    _print("tokens per CPU second", conceito=ours, spacy=theirs, ratio=ours / theirs, portuguese=portuguese)


def overhead(options: argparse.Namespace, work: Path) -> None:
    ours = conceito("build", EXAMPLES, "-o", work / "store").seconds
    for how in ("plain", "tuned"):
        bare = measure(sys.executable, PARTS / "bare_job.py", EXAMPLES, work / how, how).seconds
        _print(f"examples, {how} bare job", conceito=ours, bare_job=bare, ratio=ours / bare)


def interfaces(options: argparse.Namespace, work: Path) -> None:
    sizes = {"examples": EXAMPLES, "2M": options.data / "pt/sports.parquet", "24M": options.data / "pt/news"}
    for name, corpus in sizes.items():
        edited = corpora.edited(corpus, work / name / "edited")
        for way, run in (("command", conceito), ("spark-submit", submit)):
            store, out = work / name / way / "store", work / name / way / "out"
            seconds = {
                "build": run("build", corpus, "-o", store).seconds,
                "refresh": run("build", edited, "-o", store).seconds,
                "annotate": run("annotate", corpus, "-o", out).seconds,
                "domains": run("domains", store, corpus, "-o", out).seconds,
            }
            if run is conceito:
                seconds["export"] = run(
                    "export", store, "--format", "skos", "-o", out / "thesaurus.ttl"
                ).seconds
                seconds["show"] = run("show", store, "jogador").seconds
                seconds["text"] = run("domains", store, "--text", "O goleiro defendeu o pênalti.").seconds
            _print(f"{name}, {way}", **seconds)
        size = "large" if name == "24M" else "small"
        output = measure(
            sys.executable, PARTS / "through_python.py", corpus, edited, work / name / "python", size
        ).output
        _print(f"{name}, Python", **json.loads(output))


def scale(options: argparse.Namespace, work: Path) -> None:
    news = options.data / "pt" / "news"
    for _ in range(options.rounds):
        _build_and_refresh("pt/news", news, work / "round")
    _build_and_refresh("ten times", corpora.multiplied(news, work / "copies", 10), work / "round")


def _build_and_refresh(name: str, corpus: Path, work: Path) -> None:
    store, edited = work / "store", corpora.edited(corpus, work / "edited")
    tonight = corpora.edited(corpus, work / "tonight", to_append=True)
    built = conceito("build", corpus, "-o", store)
    stored = {
        f"{folder}_gb": sum(file.stat().st_size for file in (store / folder).rglob("*.parquet")) / 1e9
        for folder in ("segments", "ledgers", "runs")
    }
    manifest, before = _manifest(store), _concepts(store)
    counts = {key: manifest["counts"][key] for key in ("tokens", "counted_tokens", "candidates", "terms")}
    _print(name, **counts, build=built.seconds, peak_gb=built.peak_gb, **stored)
    _print(f"{name}, stages", **manifest["seconds"])

    refresh = conceito("build", edited, "-o", store).seconds
    kept = sum(before.get(term) == concept for term, concept in _concepts(store).items()) / len(before)
    _print(f"{name}, 1% edited", refresh=refresh, ratio=refresh / built.seconds, kept_their_concept=kept)
    _print(f"{name}, 1% edited, stages", **_manifest(store)["seconds"])

    appended = conceito("build", tonight, "-o", store, "--append").seconds
    _print(f"{name}, another 1% appended", refresh=appended, ratio=appended / built.seconds)
    shutil.rmtree(work)


def _peer(python: object, script: str, corpus: Path, share: float, *more: object) -> dict[str, Any]:
    output = measure(python, ROOT / "scripts" / "peers" / script, corpus, "--sample", share, *more).output
    return json.loads(output.splitlines()[-1])


def _peer_seconds(python: object, script: str, corpus: Path, share: float, *more: object) -> float:
    """For the whole corpus. Start-up is not scaled."""
    found = _peer(python, script, corpus, share, *more)
    return found["startup_wall_seconds"] + (found["wall_seconds"] - found["startup_wall_seconds"]) / share


def _manifest(store: Path) -> dict[str, Any]:
    return json.loads((store / "latest" / "manifest.json").read_text())


def _concepts(store: Path) -> dict[str, int]:
    return {
        row["term"]: row["concept_id"]
        for row in pq.read_table(store / "latest" / "concept_terms").to_pylist()
    }


def _print(name: str, /, **figures: float) -> None:
    shown = (
        f"{key} {value:,}" if isinstance(value, int) else f"{key} {value:.2f}"
        for key, value in figures.items()
    )
    print(f"{name}: {', '.join(shown)}", flush=True)


def main() -> None:
    sections = {section.__name__: section for section in (peers, annotation, overhead, interfaces, scale)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, metavar="DATA")
    parser.add_argument("--only", nargs="+", choices=sections, default=list(sections))
    parser.add_argument("--peers", default=sys.executable, help="a Python that has spaCy and JATE")
    parser.add_argument(
        "--spark-nlp", nargs=2, metavar=("PYTHON", "PIPELINE"), help="time its English tagger too"
    )
    parser.add_argument("--sample", type=float, default=1, help="the share of en/news that spaCy is timed on")
    parser.add_argument("--rounds", type=int, default=3, help="how often pt/news is built and refreshed")
    options = parser.parse_args()
    for name in options.only:
        with tempfile.TemporaryDirectory() as work:
            sections[name](options, Path(work))


if __name__ == "__main__":
    main()
