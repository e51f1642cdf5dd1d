import csv
import gzip
import io
import json
import lzma
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from conceito.corpus.records import TOO_LARGE, batches

KILOBYTE = 1 / 1024
texts = st.lists(
    st.text(st.characters(codec="utf-8") | st.sampled_from('\r\n",;\\{}[] ')).map(
        "Um texto qualquer: {}.".format
    ),
    min_size=1,
    max_size=5,
)


def outline(records):
    """Each record's line, and its text or `!` if it is broken."""
    return [(record.line, "!" if record.broken else record.text) for record in records]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ('id,text\n1,"a\nb"\n\n2,c\n', [(2, "a\nb"), (5, "c")]),
        ("id,text\r1,a\r2,b", [(2, "a"), (3, "b")]),
        ("sep=;\nTexto\n;\nID;Texto\n1;a, b\n", [(5, "a, b")]),
        ('id,text\n1,"open\n2,b\n3,c\n', [(2, "!"), (3, "b"), (4, "c")]),
        ('id,text\n1,"open\n2,"b"\n3,"open too\n4,d', [(2, "!"), (3, "b"), (4, "!"), (5, "d")]),
        ("id,text\n1,a, b\n2,c\n", [(2, "!"), (3, "c")]),
        ("id,text\n1,a\nand more\n2,\n", [(2, "a"), (3, "!"), (4, "")]),
        ('id,text\n1,"say \\"no\\", then go"\n', [(2, 'say "no", then go')]),
        ('id,text\n1,"C:\\"\n', [(2, "C:\\")]),
        ('id\ttext\n1\t"No" he said\n2\t15" wide\n', [(2, '"No" he said'), (3, '15" wide')]),
        ('id , text\n1 , "a, b" \n', [(2, "a, b")]),
        ("texto\na, b; c\n", [(2, "a, b; c")]),
        (",text,\n0,a,note\n", [(2, "a")]),
        ("id,text\n1,a\nid,text\n2,b\n", [(2, "a"), (4, "b")]),
        ("kind,mode,text\nreview,text,a\n", [(2, "a")]),
        ("a,b\nx,review\ny,z\n", [(None, "!")]),
        ("text,text\na,b\n", [(None, "!")]),
    ],
)
def test_csv(parse, content, expected):
    assert outline(parse("a.csv", content)) == expected


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ('{"text": "a"}{"text": "b"} {"text": "c"}\n', [(1, "a"), (1, "b"), (1, "c")]),
        ('{"text": "a\n{"text": "b"}\n{"text":\n{"text": "c"}', [(1, "!"), (2, "b"), (3, "!"), (4, "c")]),
        ('{"text": "a"} junk\nmore\n\n42\n{"text": "b"}', [(1, "a"), (1, "!"), (2, "!"), (4, "!"), (5, "b")]),
        ('[\n {\n  "text": a\n },\n {\n  "text": "b"\n }\n]\n', [(2, "!"), (5, "b")]),
        ('[{"text": a}, {"text": "b"},{"text": c}]', [(1, "!"), (1, "b"), (1, "!")]),
        ('[\n{"text": "a"},\n{"text": b}\n]\n', [(2, "a"), (3, "!")]),
        ('[{"text": "a"}, {"text": "b', [(1, "a"), (1, "!"), (None, "!")]),
        ('["a", "", "b"]', [(1, "a"), (1, ""), (1, "b")]),
        ('{"count": 2, "articles": [{"text": "a"}, {"text": "b"}]}', [(1, "a"), (1, "b")]),
        ('{"text": "a", "comments": [{"text": "b"}]}', [(1, "a")]),
        ('{"id": {"0": 1, "1": 2}, "text": {"0": "a", "1": "b"}}', [(1, "a"), (1, "b")]),
        ('{"text": ["a", null, "b"]}\n{"Texto": "c"}\n{"text": NaN}', [(1, "a\n\nb"), (2, "c"), (3, "")]),
        ('{"id": 1, "text": "a"}\n{"id": 2}\n{"other": "b"}', [(1, "a"), (2, ""), (3, "!")]),
        ('{"id": 1, "text": {"pt": "a"}}', [(1, "!")]),
        ('{"text": ' + "[" * 100_000 + '\n{"text": "b"}', [(1, "!"), (2, "b")]),
    ],
    ids=lambda value: str(value)[:40],
)
def test_json(parse, content, expected):
    assert outline(parse("a.json", content)) == expected


def test_ids_of_any_type_are_strings(parse):
    ids = ["7", "8.0", '"x"', '{"$oid": "5f"}', "null"]
    records = parse("a.jsonl", "".join(f'{{"id": {each}, "text": "a"}}\n' for each in ids))
    assert [record.id for record in records] == ["7", "8", "x", "5f", None]


def test_half_an_emoji_keeps_the_offsets(parse):
    (table,) = batches(parse("a.jsonl", '{"text": "a\\ud83d b"}'))
    assert table["text"].to_pylist() == ["a\ufffd b"]


CONLLU = """# newdoc id = d1
# text = Saí  do avião.
1|Saí|sair|VERB|_|_|0|root|_|_
2-3|do|_|_|_|_|_|_|_|_
2|de|de|ADP|_|_|4|case|_|_
3|o|o|DET|_|_|4|det|_|_
4|avião|avião|NOUN|_|_|1|obl|_|SpaceAfter=No
4.1|fui|ir|VERB|_|_|_|_|_|_
5|.|.|PUNCT|_|_|1|punct|_|_

# newpar
1|Fim|_|_|N|_|_|_|_|SpaceAfter=No
2|!|!|PUNCT|_|_|1|punct|_|_

# newdoc
1|bad

# newdoc id = d3
1|Sim|sim|INTJ|_|_|0|root|_|_
""".replace("|", "\t")


def test_conllu_documents(parse):
    first, second, third = parse("a.conllu", CONLLU)
    assert (first.id, first.text) == ("d1", "Saí  do avião.\n\nFim!")
    assert first.parsed == [
        (0, 3, "sair", "VERB", "root", True),
        (5, 7, "de", "ADP", "case", False),
        (8, 13, "avião", "NOUN", "obl", False),
        (13, 14, ".", "PUNCT", "punct", False),
        (16, 19, None, "N", None, True),
        (19, 20, "!", "PUNCT", "punct", False),
    ]
    assert (second.broken, second.line, third.id, third.text) == (True, 16, "d3", "Sim")


def test_conllu_sentences_keep_names_but_not_serial_numbers(parse):
    sentence = "# sent_id = {}\n# text = other words\n1\tSim\tsim\tINTJ\t_\t_\t0\troot\t_\t_\n\n"
    records = parse("a.conllu", sentence.format("CF1-1") + sentence.format(2))
    assert [(record.id, record.text) for record in records] == [("CF1-1", "Sim"), (None, "Sim")]


def test_a_document_per_line(parse):
    assert outline(parse("a.txt", "a\r\n \n\nb", document_per="line")) == [(1, "a"), (4, "b")]


@pytest.mark.parametrize("name", ["49960", "notas.2024", "A.TXT", "a.md"])
def test_names_of_text_files(parse, name):
    assert [(record.id, record.text) for record in parse(name, "a\n")] == [(name, "a\n")]


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("a.pdf", b"%PDF-1.7", "format"),
        ("a.txt", b"%PDF-1.7", "not text"),
        ("a.txt", random.Random(1).randbytes(5000), "not text"),
        ("a.txt", "sem marca".encode("utf-16-le"), "corpus.encoding"),
        ("a.txt.gz", b"plain", "cannot be read"),
        ("a.txt.gz", gzip.compress(b"word " * 1000)[:-9], "cut short"),
        ("a.txt.gz", gzip.compress(b"\n" * 3_000_000), "max_expansion"),
        ("a.parquet", b"PAR1", "cannot be read"),
    ],
    ids=range(8),
)
def test_an_unreadable_file_is_one_broken_record(parse, name, content, reason):
    (record,) = parse(name, content, max_document_mb=1)
    assert (record.id, record.line, record.source, record.broken) == (None, None, f"/corpus/{name}", True)
    assert reason in record.reason


@pytest.mark.parametrize(("name", "compress"), [("a.jsonl.gz", gzip.compress), ("a.jsonl.xz", lzma.compress)])
def test_a_truncated_archive_keeps_its_whole_records(parse, name, compress):
    lines = [str(random.Random(number).random()) for number in range(5000)]
    packed = compress("".join(f'{{"text": "{line}"}}\n' for line in lines).encode())
    *kept, rest = parse(name, packed[: len(packed) // 2])
    assert len(kept) > 1000
    assert [record.text for record in kept] == lines[: len(kept)]
    assert (rest.broken, rest.id, rest.line) == (True, None, None)


@pytest.mark.parametrize(
    ("name", "content"),
    [("a.txt", "%s\nb\n"), ("a.csv", "text\n%s\nb\n"), ("a.jsonl", '{"text": "%s"}\n{"text": "b"}')],
)
def test_an_oversized_record_spares_the_next(parse, name, content):
    large, small = parse(name, content % ("word " * 500_000), max_document_mb=KILOBYTE, document_per="line")
    assert (large.reason, large.broken, small.text) == (TOO_LARGE, False, "b")


def test_an_array_on_one_line_may_pass_the_limit_for_a_document(parse):
    records = parse(
        "a.json", json.dumps([{"text": "ação " * 100}] * 5000, ensure_ascii=False), max_document_mb=KILOBYTE
    )
    assert [record.text for record in records] == ["ação " * 100] * 5000


@given(texts, st.sampled_from(",;\t|"), st.sampled_from(["utf-8", "utf-16"]))
def test_any_text_comes_back_from_csv(parse, given_texts, delimiter, encoding):
    saved = io.StringIO()
    csv.writer(saved, delimiter=delimiter).writerows([("id", "text"), *enumerate(given_texts)])
    assert [record.text for record in parse("a.csv", saved.getvalue().encode(encoding))] == given_texts


@given(texts, st.booleans(), st.sampled_from([None, 0, 2]), st.booleans())
def test_any_text_comes_back_from_json(parse, given_texts, as_array, indent, escaped):
    objects = [{"text": text} for text in given_texts]
    values = [objects] if as_array else objects
    saved = "\n".join(json.dumps(value, indent=indent, ensure_ascii=escaped) for value in values)
    assert [record.text for record in parse("a.json", saved)] == given_texts


FRAGMENTS = ["text", '"text"', *'",:{}[]\\\t\n\r é', "1\t", "1-2\t", "_\t" * 7, "# text = ", "# newdoc\n"]
noise = st.binary() | st.lists(st.sampled_from(FRAGMENTS) | st.text(max_size=2), max_size=40).map("".join)


@pytest.mark.parametrize("name", ["a.txt", "a.csv", "a.json", "a.conllu", "a.csv.gz", "a.parquet"])
@given(content=noise)
def test_anything_is_accounted_for(parse, name, content):
    records = parse(name, content)
    assert sum(map(len, batches(records))) == len(records) > 0
    assert all((record.text is None) != (record.reason is None) for record in records)


@given(
    st.lists(st.text(st.characters(categories=["L", "M", "S", "P", "N"]), min_size=1), min_size=1),
    st.text("ab "),
)
def test_conllu_offsets_slice_the_text(parse, forms, comment):
    lines = [f"{number}\t{form}\t_\tX\t_\t_\t0\tdep\t_\t_\n" for number, form in enumerate(forms, 1)]
    (record,) = parse("a.conllu", f"# text = {comment}\n" + "".join(lines))
    assert [record.text[start:end] for start, end, *_ in record.parsed] == forms


@pytest.mark.parametrize(
    ("name", "header", "line"), [("a.jsonl", "", '{"text": "%s"}\n'), ("a.csv", "id,text\n", '1,"%s"\n')]
)
def test_a_lost_disk_block_does_not_join_two_records(parse, name, header, line):
    texts = ["a"] * 4 + ["start" + "\0" * 512 + "end", "padded" + "\0" * 512]
    records = parse(name, header + "".join(line % text for text in texts))
    assert [record.broken for record in records] == [False] * 4 + [True, False]
