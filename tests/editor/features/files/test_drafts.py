import json
from dataclasses import replace
from datetime import UTC, datetime

import pytest

from tilewright.editor.features.files.recovery.drafts import Draft, read_draft, write_draft
from tilewright.levels import load, save_rulebook

from support.files import DATA, FULL
from support.orchard import HARVEST, ORCHARD, orchard_pack


def kept(level, tmp_path):
    write_draft(Draft(level, "Harvest", None, datetime.now(UTC)), file := tmp_path / "draft.json")
    return file


@pytest.mark.parametrize("spoil", ["delete", "shrink"])
def test_a_draft_returns_to_its_packs_rulebook_while_that_fits(tmp_path, spoil):
    level = load(orchard_pack(tmp_path / "pack") / "1.json")
    file, rules = kept(level, tmp_path), level.rulebook.path
    assert read_draft(file).level.rulebook is level.rulebook
    rules.unlink()
    if spoil == "shrink":
        save_rulebook(ORCHARD.without("shed"), rules)
    assert read_draft(file).level == replace(HARVEST, rulebook=ORCHARD.without("seeder"))


def test_a_draft_keeps_all_the_rules_that_no_file_holds(tmp_path):
    assert read_draft(kept(HARVEST, tmp_path)).level == HARVEST
    assert json.loads(kept(FULL, tmp_path).read_bytes())["format"] == 1


def test_the_stored_sample_with_rules_opens_whole():
    level = read_draft(DATA / "formats" / "recovery-2.json").level
    assert level == replace(HARVEST, rulebook=ORCHARD.without("seeder"))
