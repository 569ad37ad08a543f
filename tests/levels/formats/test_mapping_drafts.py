import json

import pytest
from msgspec.structs import replace

from tilewright.levels import FileError, Input
from tilewright.levels.formats.mapping import Survey, as_format, drafting
from tilewright.levels.formats.mapping.drafting import Place, Verdict, filled, verdicts


def drafted(text):
    file = Input((text if isinstance(text, str) else json.dumps(text)).encode(), "1.txt")
    survey = Survey([file])
    return survey, drafting.drafted(survey), file


def test_a_flat_grid_that_no_field_measures_gets_a_fixed_width():
    _, mapping, file = drafted({"moves": 20, "stuff": ["r", "g", "b", *["any"] * 9]})
    assert as_format(mapping).read(file)[0].level.board == ("RGB", "???", "???", "???")
    assert list(verdicts(mapping, [file])) == [Verdict()]


def test_a_numbered_code_beyond_its_elements_hits_is_listed_by_itself():
    survey, mapping, _ = drafted({"board": [["Box1", "Box2", "Box40"]] * 3})
    uses = filled(survey, mapping).uses[Place("layers")]
    assert [(it.code, it.meaning, it.times) for it in uses] == [
        ("Box40", None, 3),
        ("Box{n}", "crate {n}", 6),
    ]


def test_a_list_of_kinds_in_other_codes_gets_a_table_of_its_own():
    survey, mapping, file = drafted({"board": [["any"] * 3] * 3, "uses": ["bl", "rd", "pu"]})
    mapping = filled(survey, replace(mapping, kinds="uses")).mapping
    assert as_format(mapping).read(file)[0].level.kinds == "BRP"


def test_mixed_line_endings_are_not_called_equal():
    _, mapping, file = drafted("moves: 9\r\nRd Gn Bl\nGn Bl Rd\nRd Rd Gn\n")
    assert "line endings" in next(verdicts(mapping, [file])).unequal


def test_a_board_that_a_blank_line_cuts_short_is_told_so():
    _, mapping, _ = drafted("Rd Gn Bl\nGn Bl Rd\nRd Rd Gn\n")
    with pytest.raises(FileError, match=r"a blank line .* 'Gn Bl Rd'"):
        as_format(mapping).read(Input(b"Rd Gn Bl\n\nGn Bl Rd\nRd Rd Gn\n", "2.txt"))
