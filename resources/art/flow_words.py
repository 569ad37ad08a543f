"""A cell's flow in words. It says what the board draws, and so not what goes without saying."""

from collections.abc import Iterator

from tilewright.engine.elements import plural_of
from tilewright.engine.flow import STRAIGHT, Spawn, Supply
from tilewright.engine.grid import Cell, Direction, name_cells
from tilewright.engine.level import Level
from tilewright.engine.rulebook import Rulebook
from tilewright.resources.art.flow_scene import has_cargo, has_routes, is_rerouted, portal_numbers
from tilewright.resources.sentences import listed

Said = tuple[str, str]  # a name, and a sentence on what it does


def flow_at(level: Level, cell: Cell) -> list[Said]:
    flow, cargo = level.flow, has_cargo(level)
    if (flow == STRAIGHT and not cargo) or not has_routes(level):
        return []
    routes, said = level.routes, list[Said]()
    if cell not in routes.cells:
        return []
    if is_rerouted(flow) and cell in routes.spawns:
        said.append(_spawn_point(routes.spawns[cell], level.rulebook))
    elif cell in routes.default_spawns - routes.spawns.keys():
        said.append(("closed spawn point", "No pieces enter here."))
    said += _portals(level, cell)
    if target := flow.conveyors.get(cell):
        name = f"conveyor going {way}" if (way := cell.direction_to(target)) else None
        does = f"After each move it carries what is here to {target}."
        said.append((name or f"conveyor jumping to {target}", does))
    if cell in flow.currents or flow.gravity is not Direction.DOWN:
        way, what = flow.gravity_at(cell), "current" if cell in flow.currents else "gravity"
        said.append((f"{what} going {way}", f"Pieces fall {way} from here."))
    if cell in routes.exits and (cargo or flow.exits is not None):
        said.append(("exit", "Cargo that comes here is delivered."))
    return said


def name_supply(supply: Supply, rulebook: Rulebook) -> str:
    """In the plural: "acorns", "bursts"."""
    if supply.charge is not None and supply.either_way:
        twins = rulebook.with_twin(supply.charge)
        return " or ".join(plural_of(rulebook.charge_name(each)) for each in twins)
    if supply.charge is not None:
        return plural_of(rulebook.charge_name(supply.charge))
    element = supply.element or ""
    return rulebook[element].called(2) if element in rulebook else element


def describe_supply(supply: Supply, rulebook: Rulebook) -> str:
    """What it gives, and when: "acorns (one every 3 moves, 10 in all)"."""
    element = supply.element or ""
    unit = "moves" if element in rulebook and rulebook[element].counts_down else "hits"
    hits = f" with {supply.hits} {unit}" * (supply.hits > 1)
    wraps = " on whatever else it gives" * supply.wraps
    return f"{name_supply(supply, rulebook)}{hits}{wraps} ({_terms(supply)})"


def _terms(supply: Supply) -> str:
    every = "one each move" if supply.every == 1 else f"one every {supply.every} moves"
    terms = [f"enough to keep {supply.keep} on the board"] * bool(supply.keep)
    terms += [every + ", counted from the last" * supply.restarts] * bool(supply.every)
    chance = (
        "likelier as moves run out" if supply.rising else f"{supply.chance * 100:.3g}% of its draws"
    )
    terms += [chance + ", in the deal too" * supply.dealt] * bool(supply.chance or supply.rising)
    terms = terms or ["never due"]
    terms += [f"at most {supply.most} on the board"] * bool(supply.most)
    terms += [f"{supply.total or 0:,} in all"] * bool(supply.total)
    return ", ".join(terms + ["shared"] * supply.shared)


def describe_spawn(spawn: Spawn, rulebook: Rulebook) -> str:
    """All that it gives: "a queue of 4 and tiles"."""
    gives = [describe_supply(each, rulebook) for each in spawn.supplies]
    gives += [f"a queue of {len(spawn.queue):,}"] * bool(spawn.queue)
    gives += ["tiles" if spawn.weights is None else "tiles by its own weights"] * spawn.tiles
    return listed(gives) if gives else "nothing"


def _spawn_point(spawn: Spawn, rulebook: Rulebook) -> Said:
    names = list(dict.fromkeys(name_supply(each, rulebook) for each in spawn.supplies))
    name = f"dispenser of {listed(names)}" if names else "spawn point"
    return name, f"It gives {describe_spawn(spawn, rulebook)}."


def _portals(level: Level, cell: Cell) -> Iterator[Said]:
    portals, numbers = level.routes.portals, portal_numbers(level)
    if entries := [entry for entry, exit_ in portals.items() if exit_ == cell]:
        name = f"portal {numbers[cell]} from {name_cells(entries)}"
        yield name, f"Pieces that fall out of {name_cells(entries)} arrive here."
    if exit_ := portals.get(cell):
        yield f"portal {numbers[exit_]} to {exit_}", f"Pieces fall from here into {exit_}."
    for lone, missing in (((cell, None), "exit"), ((None, cell), "entry")):
        if lone in level.flow.portals:
            yield f"portal with no {missing}", "The level cannot be played until it has one."
