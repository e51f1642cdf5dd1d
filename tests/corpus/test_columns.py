import pytest

from conceito.config.corpus import CorpusSettings
from conceito.corpus.columns import ColumnError, choose


@pytest.mark.parametrize(
    ("names", "settings", "expected"),
    [
        (["ID", "Título", "CONTEÚDO"], {}, (("CONTEÚDO",), "ID", None)),
        (["_id", "id", "resumo", "body"], {}, (("body",), "id", None)),
        (["Doc ID", "full_text"], {}, (("full_text",), "Doc ID", None)),
        (["id", "text"], {"id_column": "none"}, (("text",), None, None)),
        (["Body", "Title"], {"text_column": "title, body"}, (("Title", "Body"), None, None)),
        (["a,b", "Seção"], {"text_column": "a,b", "label_column": "secao"}, (("a,b",), None, "Seção")),
        (["Text", "text"], {"text_column": "text"}, (("text",), None, None)),
    ],
)
def test_choice(names, settings, expected):
    assert choose(names, CorpusSettings(**settings)) == expected


@pytest.mark.parametrize("names", [["text", "body"], ["Text", "text"], ["id", "words"]])
def test_doubt_lists_the_columns(names):
    with pytest.raises(ColumnError, match=f"Columns: '{names[0]}', '{names[1]}'.*--text-column"):
        choose(names, CorpusSettings())
