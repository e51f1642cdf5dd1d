import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pyarrow.parquet as pq
import pytest

import conceito
from tests.samples import EXAMPLES, ROOT, articles, rows, save

BIN = Path(sys.executable).parent


def run(*arguments, **environment):
    command = [BIN / "conceito", *arguments]
    return subprocess.run(command, capture_output=True, text=True, env=os.environ | environment, check=False)


@pytest.mark.parametrize(
    ("arguments", "environment", "message"),
    [
        (["build", "x", "-o", "{tmp}/s", "--set", "terms.tpo=3"], {}, "Did you mean terms.top?"),
        (["build", "x", "-o", "{tmp}/s", "-c", "{tmp}/none.toml"], {}, "Cannot read the settings file"),
        (["build", "x", "-o", "{tmp}/s"], {"JAVA_HOME": "/nowhere"}, "apt install openjdk"),
        (["build", "{tmp}/missing", "-o", "{tmp}/s"], {}, "missing"),
        (["show", "{tmp}"], {}, "There is no run in"),
        (["show", "{store}", "golero"], {}, "goleiro"),
        (["domains", "{store}"], {}, "Give either"),
        (["export", "{store}", "--format", "pdf", "-o", "{tmp}/x"], {}, "skos"),
    ],
)
def test_a_mistake_gets_a_plain_message(examples_store, tmp_path, arguments, environment, message):
    done = run(
        *(argument.format(tmp=tmp_path, store=examples_store) for argument in arguments), **environment
    )
    assert (done.returncode, "Traceback" in done.stderr) == (2, False), done.stderr
    assert message in done.stderr


@pytest.mark.parametrize(
    ("text", "domain"),
    [
        ("Bolsa despenca e investidores vendem ações no pregão.", "economia"),
        ("Bolsa despenca e pesquisadores abandonam o doutorado.", "ciência"),
        ("", "unknown"),
    ],
)
def test_one_text_needs_no_java(examples_store, text, domain):
    assert run("domains", examples_store, "--text", text, JAVA_HOME="/nowhere").stdout.split()[0] == domain


def test_labelling_answers_for_every_document(examples_store, tmp_path):
    football = articles(each=1)[3]
    corpus = save(
        [football, football | {"id": "copy"}, {"id": "empty", "text": ""}], tmp_path / "corpus.jsonl"
    )
    assert run("domains", examples_store, corpus, "-o", tmp_path / "out", "--curves").returncode == 0
    found = {row["id"]: row["domain"] for row in pq.read_table(tmp_path / "out" / "documents").to_pylist()}
    assert found == {football["id"]: "futebol", "copy": "futebol", "empty": "unknown"}
    assert len(pq.read_table(tmp_path / "out" / "curves")) > 50


def test_evaluating_domains(examples_store):
    scores = json.loads(run("evaluate", examples_store, EXAMPLES / "noticias", "--json").stdout)["domains"]
    assert (scores["documents"], scores["confusion"]["futebol"]["futebol"]) == (200, 40)


def test_separate_executors_give_the_same_tables(examples_store, tmp_path):
    subprocess.run([sys.executable, ROOT / "scripts" / "bundle.py", "-o", tmp_path], check=True)
    assert "bs4/dammit.py" in zipfile.ZipFile(tmp_path / "conceito.zip").namelist()
    submit = [
        BIN / "spark-submit",
        "--master",
        "local-cluster[2,1,1024]",
        "--py-files",
        tmp_path / "conceito.zip",
    ]
    job = [
        ROOT / "jobs" / "build.py",
        EXAMPLES / "noticias",
        "-o",
        tmp_path / "store",
        "--label-column",
        "section",
    ]
    private = {
        "SPARK_LOCAL_IP": "127.0.0.1",
        "PYSPARK_PYTHON": sys.executable,
        "PATH": f"{BIN}:{os.environ['PATH']}",
    }
    quick = [
        "--conf=spark.ui.enabled=false",
        "--conf=spark.executor.extraJavaOptions=-XX:TieredStopAtLevel=1",
    ]
    done = subprocess.run(
        [*submit, *quick, *job], capture_output=True, text=True, env=os.environ | private, check=False
    )
    assert done.returncode == 0, done.stderr[-3000:]
    for table in ("terms", "concepts", "concept_terms", "relations", "domain_terms"):
        assert rows(conceito.open(tmp_path / "store"), table) == rows(conceito.open(examples_store), table)
