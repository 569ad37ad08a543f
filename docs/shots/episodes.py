"""The pictures of episodes and of reviewing new budgets, on a copy of the bundled campaign."""

import shutil
from dataclasses import replace
from typing import Any

from tilewright.editor import folders
from tilewright.levels import load_pack, save_pack
from tilewright.levels.bundled import campaign_folder
from tilewright.levels.pack import Budgets, Episode, arranging, releases
from tilewright.levels.pack.tiers import Tier

_PATTERN = (Tier.NORMAL, Tier.NORMAL, Tier.HARD)


def take(studio: Any) -> None:
    pack = load_pack(shutil.copytree(campaign_folder(), folders.projects_dir() / "seasons"))
    pack = arranging.divided(
        replace(pack, name="Seasons"), {5: "Spring", 10: "Summer", 18: "Autumn"}
    )
    pack = arranging.with_episode(pack, replace(pack.episodes[0], name="Winter"), "Episode 1")
    pack = arranging.marked(pack, {entry.file for entry in pack.entries[18:]}, target=None)
    autumn = Episode("Autumn", pattern=_PATTERN, budgets=Budgets(20, 30))
    shipped = {pack.entries[at].file: releases.fingerprint(pack.level(at)) for at in range(10)}
    save_pack(arranging.released(arranging.with_episode(pack, autumn, "Autumn"), shipped))

    bench = studio.bench
    bench.open_path(pack.folder)
    studio.settle()
    bench.commands.run("pack.certify")
    studio.settle()
    studio.save("certify")
    bench.tabs.view("certify").accept.click()
    bench.notices.hide()
    studio.settle()
    studio.save("episodes")
