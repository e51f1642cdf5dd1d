import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from conceito.errors import UserError
from conceito.text import decoding
from conceito.text.decoding import decode, decode_stream, whole_lines
from conceito.text.delimited import read_rows

TEXT = "“Ação” – 5 €\r\nÁgua\n"


@pytest.mark.parametrize(
    "data",
    [
        *(TEXT.encode(e) for e in ("utf-8", "utf-8-sig", "utf-16", "cp1252")),
        ("\ufeff" + TEXT).encode("utf-16-be"),
    ],
)
def test_usual_encodings_need_no_setting(data):
    assert decode(data) == "".join(decode_stream(io.BytesIO(data))) == TEXT


@pytest.mark.parametrize("encoding", ["cp850", "mac-roman", "utf-16-le"])
def test_another_encoding_is_named(encoding):
    data = "ação\nsó".encode(encoding)
    assert decode(data, encoding) == "".join(decode_stream(io.BytesIO(data), encoding)) == "ação\nsó"


def test_a_line_in_another_encoding_does_not_garble_the_rest():
    data = "ação\n".encode() + "pão\n".encode("cp1252") + "Água".encode()
    assert "".join(decode_stream(io.BytesIO(data))) == "ação\npão\nÁgua"


@given(st.lists(st.sampled_from(["ação ", "😀 ", "a", "\n"]), max_size=60))
def test_long_lines_are_never_cut_inside_a_character(words):
    text = "".join(words)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(decoding, "_PIECE", 8)
        assert list(whole_lines(decode_stream(io.BytesIO(text.encode())), 1000)) == text.splitlines(True)


@pytest.mark.parametrize(
    ("content", "rows"),
    [
        (
            "termo;classe\r\n\r\n ação ;economia\r\n;\r\n".encode("cp1252"),
            [["termo", "classe"], ["ação", "economia"]],
        ),
        ("Lista\n\na\tb, c\nd\te, f\n".encode("utf-16"), [["a", "b, c"], ["d", "e, f"]]),
        (b'sep=,\n# note\n"a,b",c\nd,e', [["a,b", "c"], ["d", "e"]]),
        (b"gol\n1,5 litro\n#metoo\n", [["gol"], ["1,5 litro"], ["#metoo"]]),
        (b"gol\nbola\tx\njogo\n", [["gol"], ["bola", "x"], ["jogo"]]),
        (b"", []),
    ],
)
def test_small_files(save, content, rows):
    assert read_rows(str(save({"a.txt": content}) / "a.txt"), "list") == rows


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("gone.csv", "Cannot read the gold list"),
        ("quote.csv", "Line 2 .* quote"),
        ("a.xlsx", "not plain text"),
    ],
)
def test_small_files_that_cannot_be_read(save, name, message):
    folder = save({"quote.csv": 'a,b\n"c,d\ne,f\n', "a.xlsx": b"PK\3\4..."})
    with pytest.raises(UserError, match=message):
        read_rows(str(folder / name), "gold list")
