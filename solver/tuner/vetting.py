"""Keeps out of the tuner's proposals whatever the level did not have wrong with it already."""

from collections import Counter
from dataclasses import replace

from tilewright.engine.level import Level
from tilewright.engine.placing import misplaced
from tilewright.solver.checks import Severity, check
from tilewright.solver.tuner.mirrors import silhouette
from tilewright.solver.tuner.needs import lacks


class Vetting:
    def __init__(self, level: Level) -> None:
        self._lacks = set(lacks(level))
        self._silhouette = silhouette(level)
        self._problems = _problems(level)

    def passes(self, version: Level) -> bool:
        """No problem is new or has spread, and no symmetry is lost, nor what anything needs."""
        if version.routes.faults or any(misplaced(version)):
            return False
        if not self._silhouette <= silhouette(version):
            return False
        return self._lacks.issuperset(lacks(version)) and _problems(version) <= self._problems


def _problems(level: Level) -> Counter[tuple[str, Severity]]:
    """With the number of cells that each sort is about."""
    found = check(_unpinned(level), plays=0).problems
    return Counter((it.code, it.severity) for it in found for _ in it.cells or [None])


def without_stale_route(version: Level) -> Level:
    """A pinned route seldom outlives a change, and one that fails is an error."""
    if not version.route:
        return version
    bare = _unpinned(version)
    return version if check(version, plays=0).errors == check(bare, plays=0).errors else bare


def _unpinned(level: Level) -> Level:
    return replace(level, route=(), route_outcome=None) if level.route else level
