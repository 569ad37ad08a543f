from dataclasses import replace

from tilewright.levels import load, save
from tilewright.levels.pack import load_pack, save_pack
from tilewright.levels.rulebook_file import load_rulebook, save_rulebook
from tilewright.levels.text import dump_json, parse_json
from tilewright.levels.text.comments import with_comments_of

LEVEL = """// by the pond
{"format": 1, // ticket 42
"board": ["???", /* open */
  "?1?",
  "???"], "name": "a // b",
/* a gift */ "seed": 7,
"moves": 9 // no more
}"""


def test_a_levels_comments_stay_with_what_they_are_about(tmp_path):
    path = tmp_path / "a.json"
    path.write_text(LEVEL, encoding="utf-8")
    for moves in (12, 14):
        save(changed := replace(load(path), moves=moves, seed=0), path)
    lines = [line.strip() for line in path.read_text("utf-8").splitlines()]
    assert load(path) == changed
    assert lines[:4] == ["// by the pond", "/* a gift */", "{", '"format": 1, // ticket 42']
    assert {'"???", /* open */', '"moves": 14 // no more'} <= set(lines)


def test_a_manifests_comment_follows_its_level(tmp_path):
    for name in "ab":
        (tmp_path / f"{name}.json").write_text(LEVEL, encoding="utf-8")
    manifest = tmp_path / "pack.json"
    manifest.write_text('{"format": 1, "levels": [\n"a.json", // boss\n"b.json"]}', "utf-8")
    pack = load_pack(tmp_path)
    save_pack(replace(pack, entries=pack.entries[::-1]))
    assert '"b.json",\n    "a.json" // boss\n' in manifest.read_text("utf-8")


def test_a_rulebook_keeps_its_comments(tmp_path):
    path = tmp_path / "rulebook.json"
    path.write_text('// ask first\n{"format": 1, "preset": "classic"}', encoding="utf-8")
    book = load_rulebook(path)
    save_rulebook(replace(book, rules=replace(book.rules, fall="rest")), path)
    assert path.read_text("utf-8").startswith("// ask first\n")
    assert load_rulebook(path).rules.fall == "rest"


def test_a_comment_at_any_place_never_swallows_a_value(tmp_path):
    path, plain = tmp_path / "a.json", '{ "a" : [ 1 , { } , [ ] ] , "b" : { "c" : 2 } }'
    parts = plain.split(" ")
    new = {"b": {"c": 3}, "a": [[], 1]}
    for cut in range(len(parts) + 1):
        text = " ".join([*parts[:cut], "/* x\ny */ // one\n// two\n", *parts[cut:]])
        path.write_text(text, encoding="utf-8")
        kept = with_comments_of(path, dump_json(new))
        assert parse_json(kept, "f") == new
        assert all(kept.count(words) == 1 for words in ("/* x\ny */", "// one", "// two"))
