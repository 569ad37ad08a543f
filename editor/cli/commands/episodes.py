"""`tilewright episode` and `tilewright release`"""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import typer

from tilewright.editor.cli import console, options
from tilewright.editor.cli.opening import open_pack
from tilewright.editor.cli.runner import Result, Status, run_each
from tilewright.engine.level import MAX_MOVES
from tilewright.levels.errors import FileError, quote, suggest
from tilewright.levels.limits import MAX_PACK_LEVELS
from tilewright.levels.pack import (
    Budgets,
    Episode,
    Pack,
    TargetCurve,
    arranging,
    load_pack,
    releases,
    save_pack,
)
from tilewright.levels.pack.tiers import read_pattern
from tilewright.levels.text import parse_int
from tilewright.solver.campaign.plan_words import describe_episode
from tilewright.solver.watch import Watch
from tilewright.solver.wording import counted

Folder = Annotated[Path, typer.Argument(help="A pack's folder.", metavar="PACK")]
Members = Annotated[
    list[Path] | None, typer.Argument(help="Level files in the pack's folder.", metavar="LEVEL")
]


def _text(tip: str, metavar: str) -> object:
    return typer.Option(help=tip, metavar=metavar)


def episode(
    pack: Folder,
    name: Annotated[str | None, typer.Argument(help="The episode to add or change.")] = None,
    levels: Members = None,
    pattern: Annotated[str | None, _text("Tiers to repeat: normal,normal,hard.", "TIERS")] = None,
    curve: Annotated[str | None, _text("Its first and last targets: 90%-60%.", "RATES")] = None,
    length: Annotated[
        int | None, options.whole("The levels over which its curve runs.", 1, MAX_PACK_LEVELS)
    ] = None,
    budgets: Annotated[str | None, _text("The moves to certify within: 20-30.", "MOVES")] = None,
    begin: Annotated[
        int | None, options.whole("Begin the new episode at this level.", 2, MAX_PACK_LEVELS)
    ] = None,
    as_json: options.Json = False,
) -> Status:
    """List a pack's episodes. With a name, add that one or change it, and put LEVELs last in it.

    A new episode comes last, is planned like the one before, and changes no other's targets.
    """
    asked, name = _plan(pattern, curve, length, budgets), name and " ".join(name.split())
    if name is None and (asked or begin):
        raise typer.BadParameter("name the episode after the pack", param_hint="NAME")

    def work(path: Path, _: Watch) -> Result:
        opened = load_pack(path)
        if name is not None:
            files = _members(opened, levels or ())
            opened = _with(opened, name, begin, asked)
            save_pack(arranging.placed(opened, files, episode=name).as_listed())
            opened = load_pack(path)
        return _listing(opened)

    return run_each([pack], work, as_json=as_json)


def _plan(
    pattern: str | None, curve: str | None, length: int | None, budgets: str | None
) -> dict[str, Any]:
    if pattern and curve:
        raise typer.BadParameter("an episode has a --pattern or a --curve, not both")
    asked: dict[str, Any] = {"length": length} if length else {}
    try:
        if pattern is not None:
            asked |= {"pattern": read_pattern(pattern), "curve": None}
            if not asked["pattern"]:
                raise ValueError("a pattern needs a tier; write it like normal,normal,hard")
        if curve:
            first, last = map(options.parse_rate, _ends(curve, "90%-60%"))
            asked |= {"curve": TargetCurve(first, last, 0), "pattern": ()}
        if budgets:
            asked["budgets"] = found = Budgets(*map(parse_int, _ends(budgets, "20-30")))
            if not 1 <= found.least <= found.most <= MAX_MOVES:
                raise ValueError(f"budgets rise, from 1 to {MAX_MOVES:,}; write them like 20-30")
    except ValueError as error:
        raise typer.BadParameter(str(error)) from None
    return asked


def _ends(text: str, example: str) -> list[str]:
    if len(ends := re.split(r"\s*(?:-|–|:|\.\.|to)\s*", text.strip())) != 2:
        raise ValueError(f"{quote(text)} is not two numbers; write them like {example}")
    return ends


def _with(pack: Pack, name: str, begin: int | None, asked: dict[str, Any]) -> Pack:
    if begin is not None:
        starts = {span.start + 1 for span in pack.spans.values()}
        if begin > len(pack.entries) or begin in starts:
            cause = "an episode begins there already" if begin in starts else "there is none"
            raise FileError(pack.folder, f"no episode can begin at level {begin}: {cause}")
        pack = arranging.divided(pack, {begin - 1: name})
    episodes = arranging.in_episodes(pack).episodes if pack.entries else pack.episodes
    if (like := next((each for each in episodes if each.name == name), None)) is None:
        like = arranging.next_episode(pack, name)
        like = replace(like, length=Episode.length) if asked.get("curve") else like
    return arranging.with_episode(pack, replace(like, name=name, **asked), name)


def _listing(pack: Pack) -> Result:
    episodes = [
        {
            "name": each.name,
            "first": pack.spans[each.name].start + 1,
            "count": len(pack.spans[each.name]),
            "plan": describe_episode(pack, each),
        }
        for each in pack.episodes
    ]
    lines = [f"{pack.folder}: {counted(len(episodes), 'episode')}"]
    table = [("episode", "from", "levels", "targets"), *(list(it.values()) for it in episodes)]
    lines += [console.table(table)] if episodes else []
    return Result({"episodes": episodes}, "\n".join(lines))


def release(
    pack: Folder,
    levels: Members = None,
    episode: Annotated[str | None, _text("All the levels of this episode.", "NAME")] = None,
    undo: Annotated[bool, typer.Option("--undo", help="Take the mark off.")] = False,
    as_json: options.Json = False,
) -> Status:
    """Mark levels as released, as they now stand: by default, all that the pack lists.

    Nothing rewrites them in bulk from then on, and `verify` and `diff` call out a change.
    """

    def work(path: Path, watch: Watch) -> Result:
        opened = open_pack(path, "release PACK LEVEL")
        named = set(_members(opened, levels or ()))
        files = set(named)
        if episode is not None:
            if episode not in opened.spans:
                cause = f"it has no episode called {quote(episode)}"
                raise FileError(
                    path, f"{cause}; {suggest(episode, opened.spans)}" if opened.spans else cause
                )
            files |= {opened.entries[index].file for index in opened.spans[episode]} - opened.strays
        elif not files:
            files = {entry.file for entry in opened.as_listed().entries}
        marks = (
            dict.fromkeys(files, "")
            if undo
            else releases.fingerprints_of(opened, files, watch.report)
        )
        # Only naming a level accepts a change to it, which the weekly run must not hide.
        changed = [] if undo else sorted({*releases.changed_among(opened, marks)} - named)
        for file in changed:
            del marks[file]
            console.note(f"warning: {file} has changed since its release; name it to mark it again")
        save_pack(arranging.released(opened, marks).as_listed())
        done = "no longer marked" if undo else "marked"
        text = f"{path}: {counted(len(marks), 'level')} {done} as released"
        return Result({"released": not undo, "levels": list(marks), "changed": changed}, text)

    return run_each([pack], work, as_json=as_json)


def _members(pack: Pack, paths: Sequence[Path]) -> list[str]:
    """A bare name is looked for in the pack's folder."""
    known, home = {entry.file for entry in pack.entries}, pack.folder.resolve()
    for path in paths:
        if path.name not in known or not (path.name == str(path) or path.resolve().parent == home):
            raise FileError(path, "this is no level of the pack; `tilewright import` brings one in")
    return [path.name for path in paths]
