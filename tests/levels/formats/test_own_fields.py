"""A studio's own fields and the lock on a budget, on their way through other formats."""

import json
from dataclasses import replace

import pytest

from tilewright.engine import Level, Objective
from tilewright.engine.level import Goal
from tilewright.levels import FileError, on_save, save
from tilewright.levels.available import formats_for
from tilewright.levels.converting import conversions, convert
from tilewright.levels.destination import Destination
from tilewright.levels.formats import WRITABLE, read_data, read_file
from tilewright.levels.formats.mapping import as_format, parse_mapping, save_mapping
from tilewright.levels.level_file import dumps, loads
from tilewright.levels.pack import load_pack, save_pack
from tilewright.levels.pack.studio_fields import FieldType, StudioField, with_field
from tilewright.levels.transfer import Import

TIES = [
    {"name": "coins", "path": "reward", "type": "number"},
    {"name": "music", "path": "track"},
    {"name": "biome", "path": "land", "type": "choice", "codes": {"0": "forest", "1": "cave"}},
    {"name": "boss", "path": "boss", "type": "flag"},
]
READ = {"coins": 25, "music": "waltz", "biome": "forest", "boss": False}
EDITED = {"coins": 2.5, "music": "polka", "biome": "cave", "boss": True}
# Each container's file, with gaps for the values; how it spells them as read, and as edited.
FILES = {
    "json": (
        '{"grid": ["rgb", "gbr", "brg"], "reward": %s,  "track": "%s", "land": %s, "boss": %s}\n',
        ("25.0", "waltz", "0", "false"),
        ("2.5", "polka", "1", "true"),
    ),
    "yaml": (
        "grid:\n- rgb\n- gbr\n- brg\nreward: %s  # gold\ntrack: %s\nland: %s\nboss: %s\n",
        ("25", "waltz", "0", "0"),
        ("2.5", "polka", "1", "1"),
    ),
    "xml": (
        "<l><grid>rgb</grid><grid>gbr</grid><grid>brg</grid><reward>%s</reward>"
        "<track>%s</track><land>%s</land><boss>%s</boss></l>\n",
        ("25", "waltz", "0", "False"),
        ("2.5", "polka", "1", "True"),
    ),
    "text": (
        "reward = %s\ntrack: %s\nland: %s\nboss: %s\n\nrgb\ngbr\nbrg\n",
        ("25", "waltz", "0", "no"),
        ("2.5", "polka", "1", "yes"),
    ),
}
PLAIN = Level(("???",) * 3, moves=9, objectives=(Objective(Goal.SCORE, 900),))
every_container = pytest.mark.parametrize("container", FILES)


def mapping_of(container="json", ties=TIES, **more):
    layer = {"path": "grid", "split": "", "codes": {"r": "red", "g": "green", "b": "blue"}}
    given = {"format": 1, "name": "studio", "container": container, "layers": [layer]}
    given |= {"fields": ties, "defaults": {"moves": 9}} | more
    return parse_mapping(json.dumps(given).encode(), "mapping")


def read(mapping, text):
    found = read_data(text, "file", own=[as_format(mapping, insist=True)])[0]
    return replace(found, level=loads(dumps(found.level)))


def written(mapping, level):
    return as_format(mapping).write(level, None).data.decode()


def file_of(**values):
    return json.dumps({"grid": ["rgb", "gbr", "brg"]} | values)


def imported(folder, *texts, mapping=None):
    (folder / "game").mkdir(exist_ok=True)
    for number, text in enumerate(texts, 1):
        (folder / "game" / f"{number}.json").write_text(text)
    save_mapping(mapping or mapping_of(), folder / "pack")
    batch = Import([folder / "game"], Destination(folder / "pack"))
    warnings = [warning for task in batch.tasks for warning in task.run().warnings]
    batch.finish()
    return load_pack(folder / "pack"), warnings


@every_container
def test_tied_values_are_read_and_only_edits_are_respelt(container):
    mapping, (text, before, after) = mapping_of(container), FILES[container]
    level = read(mapping, text % before).level
    assert level.fields == READ
    assert written(mapping, level) == text % before
    assert written(mapping, replace(level, fields=EDITED)) == text % after


@every_container
def test_a_cleared_value_leaves_the_file_and_can_be_set_again(container):
    mapping, (text, before, _) = mapping_of(container), FILES[container]
    cleared = written(mapping, replace(read(mapping, text % before).level, fields={}))
    bare = read(mapping, cleared).level
    assert bare.fields == {"boss": False}
    assert read(mapping, written(mapping, replace(bare, fields=EDITED))).level.fields == EDITED


def test_json_keeps_its_own_types():
    level = read(mapping_of(), file_of(reward="25", track=7, boss=0)).level
    assert level.fields == {"coins": 25, "music": "7", "boss": False}
    level = replace(level, fields={"coins": 30, "music": "8", "boss": True})
    assert written(mapping_of(), level) == file_of(reward="30", track=8, boss=1)


def test_a_value_that_does_not_fit_is_told_and_kept():
    text = file_of(reward="lots", land=5, track={"a": 1}, boss="maybe")
    found = read(mapping_of(), text)
    assert found.level.fields == {"coins": "lots", "biome": "5", "boss": "maybe"}
    assert found.warnings[-4:] == (
        "reward does not fit the field coins: 'lots' is not a number.",
        "track is not a single value, so it is only kept for writing back.",
        "land does not fit the field biome: '5' is not one of forest, cave.",
        "boss does not fit the field boss: 'maybe' is not true or false.",
    )
    assert written(mapping_of(), found.level) == text


def test_a_level_that_missed_a_renaming_leaves_its_file_as_it_is():
    text = file_of(reward=25, land=0)
    level = read(mapping_of(), text).level
    ties = [TIES[0] | {"name": "gold"}, TIES[2] | {"codes": {"0": "wood"}}]
    assert written(mapping_of(ties=ties), level) == text


def test_a_new_level_does_not_take_the_templates_values():
    mapping = mapping_of(template=[file_of(reward=25, track="waltz", boss=1, other=3)])
    level = Level(("RGB", "GBR", "BRG"), moves=9, fields={"biome": "cave"})
    assert json.loads(written(mapping, level)) == json.loads(file_of(boss=0, other=3, land=1))


@pytest.mark.parametrize(
    ("tie", "cause"),
    [
        ({"name": "a", "path": "grid.0"}, "another use for 'grid.0'"),
        ({"name": "a", "path": "reward"}, "another use for 'reward'"),
        ({"name": "Coins", "path": "a"}, "two fields called 'Coins'"),
        ({"name": "a", "path": "a", "type": "flag", "default": 1}, "its default '1'"),
        ({"name": "a", "path": "a", "choices": ["b"]}, "only a choice"),
    ],
)
def test_a_faulty_tie_is_refused(tie, cause):
    with pytest.raises(FileError, match=cause):
        mapping_of(ties=[*TIES, tie])


def test_an_import_defines_what_the_pack_lacks_and_goes_by_what_it_has(tmp_path):
    (tmp_path / "pack").mkdir()
    own = StudioField("Music", FieldType.CHOICE, ("waltz", "polka"), "polka")
    save_pack(replace(load_pack(tmp_path / "pack"), fields=(own,)))
    ties = [*TIES, {"name": "sky", "path": "sky", "type": "choice"}]
    files = file_of(track="waltz", sky="dusk"), file_of(track="jig", sky="noon")
    pack, warnings = imported(tmp_path, *files, mapping=mapping_of(ties=ties))
    assert pack.fields == (
        own,
        StudioField("coins", FieldType.NUMBER),
        StudioField("biome", FieldType.CHOICE, ("forest", "cave")),
        StudioField("boss", FieldType.FLAG),
        StudioField("sky", FieldType.CHOICE, ("dusk", "noon")),
    )
    assert pack.level(0).fields == {"Music": "waltz", "sky": "dusk"}
    assert "track does not fit the field Music: 'jig' is not one of waltz, polka." in warnings

    save(with_field(pack.level(0), "Music", None), pack.path_of(0))
    studio = formats_for(pack.folder).writable["studio"]
    for task in conversions([pack.folder], studio, Destination(tmp_path / "out")):
        assert task.run().warnings == ()
    assert (tmp_path / "out" / "1.json").read_text() == file_of(track="polka", sky="dusk")
    assert (tmp_path / "out" / "2.json").read_text() == files[1]


def test_a_folder_that_gets_fields_still_takes_new_files_in_their_natural_order(tmp_path):
    pack, _ = imported(tmp_path, file_of(reward=1))
    save(PLAIN, pack.folder / "0.json")
    pack = load_pack(pack.folder)
    assert (pack.fields[0].name, pack.entries[0].file, pack.strays) == ("coins", "0.json", set())


def test_saving_writes_an_edit_but_not_over_a_value_that_was_tied_after_the_import(tmp_path):
    text = file_of(reward=25, track="waltz")
    pack, _ = imported(tmp_path, text, mapping=mapping_of(ties=TIES[:1]))
    save_mapping(mapping_of(), pack.folder)
    on_save.set_on_save(pack.folder, "studio", tmp_path / "game")
    for coins, after in (
        (25, text),
        (30, text.replace("25", "30")),
        (None, file_of(track="waltz")),
    ):
        assert on_save.write_for(pack.path_of(0), with_field(pack.level(0), "coins", coins)) == ()
        assert (tmp_path / "game" / "1.json").read_text() == after


@pytest.mark.parametrize("key", ["tmx", "tmj"])
@pytest.mark.parametrize("odd", [{}, {"x as JSON": 1, "a\nb": "c"}])
def test_a_tiled_map_carries_them_there_and_back(tmp_path, key, odd):
    texts = {"Text": "7", "a.b": "[1]", "empty": "", "padded": " a\n", "word": "true"}
    fields = texts | odd | {"one": 1, "on": True, "share": 0.1, "big": -(2**40)}
    level, path = replace(PLAIN, fields=fields, budget_locked=True), tmp_path / f"a.{key}"
    assert convert(level, WRITABLE[key], path, "a").warnings == ()
    (back,) = read_file(path)
    assert (back.level, back.warnings) == (level, ())
    assert back.level != replace(level, fields=fields | {"one": True})


def test_each_is_a_typed_property_in_tiled(tmp_path):
    convert(replace(PLAIN, fields={"boss": True}), WRITABLE["tmj"], path := tmp_path / "a.tmj", "a")
    data = json.loads(path.read_text())
    assert {"name": "fields.boss", "type": "bool", "value": True} in data["properties"]
    data["properties"].append({"name": "fields.pace", "type": "float", "value": 1.5})
    path.write_text(json.dumps(data))
    assert read_file(path)[0].level.fields == {"boss": True, "pace": 1.5}


def test_a_format_that_cannot_hold_them_says_so(tmp_path):
    level = replace(PLAIN, fields={"coins": 1, "sky": "dusk"}, budget_locked=True)
    said = convert(level, WRITABLE["candy-kit"], tmp_path / "a.json", "a").warnings
    assert said[-2:] == (
        "The format cannot hold the lock on its budget.",
        "The format has no place for its own fields: coins, sky.",
    )
    level = replace(read(mapping_of(), file_of()).level, fields=level.fields)
    said = convert(level, as_format(mapping_of()), tmp_path / "b.json", "b").warnings
    assert said == ("The format has no place for its own fields: sky.",)
