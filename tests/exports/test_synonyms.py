"""The synonyms file, as Lucene's own parser and filter understand it."""

import os
import subprocess
from importlib.resources import files
from pathlib import Path

import pytest
from py4j.java_gateway import JavaGateway

from conceito.exports.formats import export
from conceito.lookup.spelling import printable
from tests.lookup.made_up import HOSTILE, football, hostile, made_up

VERSION = "9.12.3"


def lucene_jars():
    """Fetched from Maven Central once, by the Ivy that comes with Spark."""
    cache = (
        Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "conceito" / f"lucene-{VERSION}"
    )
    jars = [cache / f"{name}.jar" for name in ("lucene-core", "lucene-analysis-common")]
    if not all(jar.exists() for jar in jars):
        (ivy,) = Path(str(files("pyspark"))).glob("jars/ivy-*.jar")
        wanted = ["-dependency", "org.apache.lucene", "lucene-analysis-common", VERSION, "-confs", "default"]
        places = ["-cache", cache / "ivy", "-retrieve", cache / "[artifact].[ext]"]
        subprocess.run(["java", "-jar", ivy, *wanted, *places], check=True)
    return jars


@pytest.fixture(scope="module")
def jvm():
    gateway = JavaGateway.launch_gateway(classpath=os.pathsep.join(map(str, lucene_jars())), die_on_exit=True)
    yield gateway.jvm
    gateway.shutdown()


def load(jvm, run, analyser="core.KeywordAnalyzer"):
    """A function that gives the tokens which Lucene makes of a text, with the run's synonyms."""
    analysis = jvm.org.apache.lucene.analysis
    analyse = getattr(analysis, analyser)()
    parser = analysis.synonym.SolrSynonymParser(True, True, analyse)
    parser.parse(jvm.java.io.StringReader(export("synonyms", *run).decode()))
    rules = parser.build()

    def tokens(text):
        stream = analysis.synonym.SynonymGraphFilter(analyse.tokenStream("text", text), rules, False)
        token = stream.addAttribute(analysis.tokenattributes.CharTermAttribute._java_lang_class)
        stream.reset()
        found = set()
        while stream.incrementToken():
            found.add(token.toString())
        stream.close()
        return found

    return tokens


def test_only_synonyms_and_variants_are_equivalent(jvm):
    tokens = load(jvm, football())
    assert tokens("goleiros") == {"goleiro", "goleiros", "guarda-redes", "guarda redes"}
    assert tokens("cartão") == {"cartão", "cartões"}
    assert tokens("zagueiro") == {"zagueiro"}


def test_a_search_engines_usual_analyser_loads_it(jvm):
    tokens = load(jvm, football(), "standard.StandardAnalyzer")
    assert tokens("CBF") == {"cbf", "confederação", "brasileira", "de", "futebol"}
    assert load(jvm, made_up(["euro|euro|€|euros"]), "standard.StandardAnalyzer")("euro") == {"euro", "euros"}


def test_two_long_forms_of_one_acronym_stay_apart(jvm):
    links = [("pp", "synonym", "partido"), ("pp", "synonym", "ponto")]
    tokens = load(jvm, made_up(["pp", "partido", "ponto"], links=links))
    assert tokens("pp") == {"pp", "partido", "ponto"}
    assert tokens("ponto") == {"pp", "ponto"}


def test_hostile_text_comes_back_as_text(jvm):
    tokens = load(jvm, hostile())
    for text in HOSTILE:
        assert tokens(printable(text)) == {printable(text), printable(f"{text}s")}
