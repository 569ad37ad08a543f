"""The dialog that defines a studio's own fields."""

import shutil
import tempfile
from dataclasses import replace
from pathlib import Path

from tilewright.editor.features.properties.fields.dialog import FieldsDialog
from tilewright.levels import save
from tilewright.levels.bundled import campaign_folder
from tilewright.levels.pack import load_pack, save_pack
from tilewright.levels.pack.studio_fields import FieldType, StudioField, with_field

FIELDS = (
    StudioField("coins", FieldType.NUMBER, default=10),
    StudioField("music", FieldType.CHOICE, ("calm", "playful", "tense"), "calm"),
    StudioField("boss", FieldType.FLAG),
    StudioField("author"),
)


def take(studio):
    with tempfile.TemporaryDirectory() as scratch:
        pack = load_pack(shutil.copytree(campaign_folder(), Path(scratch, "pack")))
        save_pack(replace(pack, fields=FIELDS))
        for index in range(4, len(pack.entries), 5):
            save(with_field(pack.level(index), "music", "tense"), pack.path_of(index))
        studio.bench.open_path(pack.folder)
        studio.bench.commands.run("pack.fields")
        dialog = studio.bench.window.findChild(FieldsDialog)
        dialog.fields.list.setCurrentRow(1)
        studio.settle()
        studio.save("fields", dialog)
        dialog.reject()
