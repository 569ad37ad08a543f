import io
import zipfile
from datetime import datetime

import openpyxl
import pytest

from tilewright.levels.limits import MAX_FILE
from tilewright.levels.text import (
    Row,
    decode,
    parse_int,
    parse_json,
    parse_number,
    parse_sheets,
    read_bytes,
    stream_sheets,
)

from support.files import refusal


@pytest.mark.parametrize(
    "text",
    [
        "1200",
        " 1200 ",
        "1,200",
        "1 200",
        "1\u202f200",
        "1200.0",
        "1200,00",
        "'1200",
        "1.2e3",
        "1.200,0",
    ],
)
def test_whole_numbers(text):
    assert parse_int(text) == 1200


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("0,7", 0.7),
        ("70 %", 0.7),
        ("0,125", 0.125),
        ("1.200", 1.2),
        ("1,200.5", 1200.5),
        ("−2", -2),
    ],
)
def test_fractions(text, value):
    assert parse_number(text) == value


@pytest.mark.parametrize(
    ("parse", "text", "said"),
    [
        (parse_int, "1.200", "could mean"),
        (parse_number, "1,200", "could mean"),
        (parse_int, "2.5", "not a whole number"),
        (parse_int, "2 5", "not a number"),
        (parse_number, "nan", "not a number"),
        (parse_number, "1e999", "too large"),
    ],
)
def test_doubtful_numbers_are_refused(parse, text, said):
    with pytest.raises(ValueError, match=said):
        parse(text)


def test_liberties_are_taken_only_outside_strings():
    text = '```json\n{"a": "//,]", /* " */ "b":\u00a0[1, 2, ], // }\n}\n```'
    assert parse_json(text, "f") == {"a": "//,]", "b": [1, 2]}


@pytest.mark.parametrize(
    ("data", "said"),
    [
        ("", "the file is empty"),
        ('My level\n{"a": 1}', "line 1, column 1: not JSON: it should begin with {"),
        ('{\n/* \n */ "a": 1; "b": 2}', "line 3, column 11: not JSON: JSON separates with commas"),
        ("{“a”: 1}", "straight double quotes"),
        ('{"a": [1', "ends too soon"),
        ('{\n<<<<<<< HEAD\n"a": 1}', "line 2: a merge conflict"),
        ('{"a": 1, "a": 2}', "'a' is given twice"),
        ('{"a": {"b:": 1,\n"\\u0062:": 2}}', "line 2, column 1: 'b:' is given twice"),
        ("{a: 1, /* : */ 'a': 2}", "'a' is given twice"),
        ('{"a": "C:\\levels"}', "line 1, column 7: not JSON: \\l means nothing"),
        ('{"a": 1\n "b": 2}', "line 2, column 2: not JSON: a comma or a bracket is missing"),
        ('{"a": NaN}', "not a finite number"),
        ('{"a": 1e999}', "not a finite number"),
        ('{"a": "\\ud800"}', "half of a"),
        pytest.param("[" * 100_000, "nested too deeply", id="deep"),
        pytest.param("9" * 5000, "too large", id="long"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a text file"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\x81\x8d", "not a text file"),
    ],
)
def test_broken_json_names_the_cause(data, said):
    assert said in refusal(parse_json, data, "f")


def test_a_file_past_the_limit_is_refused(tmp_path):
    with (tmp_path / "big").open("wb") as stream:
        stream.truncate(MAX_FILE + 1)
    assert "8 MB" in refusal(read_bytes, tmp_path / "big")
    assert "is a folder" in refusal(read_bytes, tmp_path)


@pytest.mark.parametrize(
    "text",
    [
        'Title\n\na,b\n"0,5",2\n',
        "Title;;\n;;\na;b;\n0,5;2;\n",
        "Title\n\na\tb\n0,5\t2",
        "Title\n\n a | b \n0,5|2",
    ],
)
def test_the_delimiter_is_found(text):
    (sheet,) = parse_sheets(text, "f")
    assert sheet.rows == [Row(1, ("Title",)), Row(3, ("a", "b")), Row(4, ("0,5", "2"))]


def workbook(*rows):
    book, stream = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.create_sheet("Empty")
    book.save(stream)
    return stream.getvalue()


def test_a_workbooks_cells_are_text():
    (sheet,) = parse_sheets(workbook([], [None, 2.0, 0.5, datetime(2026, 1, 2), " a "]), "f")
    assert sheet.rows == [Row(2, ("", "2", "0.5", "2026-01-02", "a"))]


def test_entities_in_a_workbook_are_not_expanded():
    stream = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(workbook(["word"]))) as old,
        zipfile.ZipFile(stream, "w") as new,
    ):
        for name in old.namelist():
            data = old.read(name)
            if b">word<" in data:
                data = b'<!DOCTYPE x [<!ENTITY e "word">]>' + data.replace(b">word<", b">&e;<")
            new.writestr(name, data)
    assert "damaged" in refusal(parse_sheets, stream.getvalue(), "f")


@pytest.mark.parametrize("number", ["1e400", "NaN", "-Infinity", "9" * 50])
def test_a_number_that_cannot_be_read_is_given_its_place(number):
    text = f'{{"name": "{number}", // {number}\n "moves": {number},}}'
    assert "line 2, column 11" in refusal(parse_json, text, "level")


@pytest.mark.parametrize("workbook", [False, True])
def test_reading_a_long_table_can_be_stopped(workbook, tmp_path):
    data = b"a,b\n" * 2500
    if workbook:
        book, stream = openpyxl.Workbook(), io.BytesIO()
        for _ in range(2500):
            book.active.append(["a"])
        book.save(stream)
        data = stream.getvalue()

    def stop(number):
        raise LookupError(number)

    (path := tmp_path / "table").write_bytes(data)
    with pytest.raises(LookupError, match="1000"):
        list(stream_sheets(path, on_row=stop)[0][1])


def test_what_only_looks_like_a_fault_is_read():
    text = '[{"a": "NaN: \\\\l", "b": {"a": "two\nlines"}}, {"a": "' + "9" * 50 + '"}] /* open'
    assert parse_json(text, "f") == [{"a": "NaN: \\l", "b": {"a": "two\nlines"}}, {"a": "9" * 50}]


@pytest.mark.parametrize(
    ("name", "page"),
    [
        *((name, "cp1252") for name in ("é", "Café", "Päivää", "äöü", "£5 ×2", "“Big” – one…")),
        *((name, "cp1251") for name in ("Пруд", "Уровень 1", "Лесная поляна", "Рівень")),
    ],
)
def test_a_short_file_in_any_usual_encoding(name, page):
    for text in (f"name {name}\nRGB\nGBR\nBRG\n", f'{{"name": "{name}", "moves": 5}}'):
        for encoding in (page, "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"):
            assert decode(text.encode(encoding), "f") == text, encoding
