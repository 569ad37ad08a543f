"""A wave's second half, beat by beat: delivery, steps, draws and slides."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import count

from .board import holds, travels
from .drawing import draw, draw_again, settings
from .ways import number, one_of


@dataclass
class Journey:
    path: list
    beats: list
    spawn: object = None
    supply: object = None
    delivered: bool = False
    portals: set = field(default_factory=set)  # the entries that it has been through


class Falling:
    def __init__(self, board):
        self.board, self.ways = board, board.ways
        self.journeys = {}  # by piece
        self.beat = self.beats_with_a_step = 0
        self.fresh = set()  # the plain tiles drawn at random in this turn, until they move
        self.barred = {
            cell for cell in board.cells if board.blocked(cell) or board.has(cell, holds)
        }

    def play(self):
        """Returns the journey of each piece that moved, came or went."""
        board, rules, entered = self.board, self.board.level.rules, False
        board.given_in_wave, board.run_out = Counter(), set()
        for turn in count():
            self.fresh.clear()
            while any([self.deliver(), self.step(), self.draw()]):
                self.beat += 1
            if board.run_out:
                board.outcome = "queue_empty"
                return list(self.journeys.values())
            if not entered and (door := self.enter_core()):
                entered = True
                if door in self.ways.exits:
                    continue
            if rules.clears == "sliding":
                self.look_at_draws()
                if board.any_shape():
                    board.met.add("cleared while sliding")
                    break
            right = rules.slides == "right" or board.pick(2, board.wave * 4096 + turn) >> 31
            if rules.fall != "slide" or not self.slide(1 if right else -1):
                break
            self.beat += 1
        self.look_at_draws()
        return list(self.journeys.values())

    def look_at_draws(self):
        if self.board.level.rules.draws != "weighted":
            drawn = {piece: it for piece, it in self.journeys.items() if piece.at_random}
            draw_again(self.board, {it.path[-1]: it.spawn for it in drawn.values()})
        for piece in self.journeys:
            piece.at_random = False

    def obstacle(self, cell):
        piece = self.board.pieces.get(cell)
        return cell in self.barred or bool(
            piece and piece.things and any(not thing.element.falls for thing in piece.things)
        )

    def empty(self, cell):
        return cell is not None and cell not in self.board.pieces and cell not in self.barred

    def journey(self, cell):
        return self.journeys.setdefault(self.board.pieces[cell], Journey([cell], [0]))

    def move(self, moves):
        """All at once, from each cell to its own."""
        for cell, to in moves.items():
            self.journey(cell).path.append(to)
            self.journey(cell).beats.append(self.beat + 1)
        for to, piece in [(to, self.board.pieces.pop(cell)) for cell, to in moves.items()]:
            self.board.land(piece, to)
            self.fresh.discard(piece)

    def clear_below(self, cell):
        board = self.board
        below = (each for each in board.cells if each.col == cell.col and each.row > cell.row)
        clear = not any(
            each in board.pieces
            or board.has(each, lambda it: it.layer == "block" and not it.permanent)
            for each in below
        )
        board.note({"an exit waited": not clear})
        return clear

    def deliver(self):
        board = self.board
        ready = [
            thing
            for cell in self.ways.exits
            if cell in board.pieces
            for thing in board.pieces[cell].things
            if thing.element.cargo and not board.has(cell, lambda it: holds(it) or travels(it))
            if board.level.rules.exits == "open" or self.clear_below(cell)
        ]
        for cargo in ready:
            self.journey(cargo.cells[0]).delivered = True
            del board.pieces[cargo.cells[0]]
            board.done["deliver", cargo.element.id] += 1
            board.done["score"] += cargo.element.points
        return bool(ready)

    def onward(self, cell):
        """Where a step from a cell leads, if anywhere, and the portals on the way."""
        passed = [cell]
        while (to := self.ways.step(passed[-1], self.board.walls)) and self.obstacle(to):
            if self.board.level.rules.fall != "through" or to in passed:
                return None, set()
            passed.append(to)
        return to, self.ways.portals.keys() & passed

    def step(self):
        board, wanting, portals = self.board, defaultdict(list), {}
        for cell, piece in board.pieces.items():
            to, portals[cell] = (None, None) if self.obstacle(cell) else self.onward(cell)
            if to and piece in self.journeys and portals[cell] & self.journeys[piece].portals:
                board.met.add("waited at a portal")
            elif to:
                wanting[to].append(cell)
            elif board.level.rules.portals == "own":
                ahead = (it for it in self.ways.ahead[cell][:1] if it in self.ways.portals.values())
                board.note({"kept out of a portal's exit": any(map(self.empty, ahead))})
        moves, free = {}, [cell for cell in wanting if self.empty(cell)]
        while free:
            to = free.pop()
            if rivals := wanting.get(to):
                index = 256 * (4096 * board.wave + self.beats_with_a_step) + number(to)
                free.append(cell := one_of(rivals, board.pick(9, index)))
                moves[cell] = to
                self.journey(cell).portals |= portals[cell]
                board.note({"streams met": len(rivals) > 1, "portal": portals[cell]})
        self.move(moves)
        self.beats_with_a_step += bool(moves)
        return bool(moves)

    def mouth(self, point):
        """The cell that a spawn point draws into, and the portals on the way."""
        passes = self.board.level.rules.fall == "through" and self.obstacle(point)
        return self.onward(point) if passes else (point, set())

    def draw(self):
        board, drew = self.board, False
        able = [point for point in self.ways.spawn_points if self.empty(self.mouth(point)[0])]
        waiting, order = [point for point in able if settings(board, point).supplies], []
        board.note({"dispensers took turns": len(waiting) > 1})
        while waiting:
            order.append(one_of(waiting, board.pick(10, 256 * board.wave + len(waiting))))
            waiting.remove(order[-1])
        for point in dict.fromkeys([*order, *able]):
            cell, portals = self.mouth(point)
            if self.empty(cell) and (given := draw(board, point, cell)):
                piece, supply = given
                self.journeys[piece] = Journey([cell], [self.beat + 1], point, supply)
                self.journeys[piece].portals |= portals
                if piece.at_random and not supply:
                    self.fresh.add(piece)
                board.note({"drawn past an obstacle": cell != point})
                drew = True
        return drew

    def enter_core(self):
        board, cores = self.board, self.board.level.cores
        if not cores or board.appeared >= cores.total:
            return None
        doors = [
            cell
            for cell, piece in board.pieces.items()
            if piece in self.fresh and (cores.columns is None or cell.col in cores.columns)
        ]
        if not doors or len(board.things(board.level.rulebook["core"])) >= cores.at_once:
            return None
        door = one_of(doors, board.pick(1, board.wave))
        journey = self.journeys.pop(board.pieces[door])
        board.add_core(door)
        self.journeys[board.pieces[door]] = journey
        board.met.add("a core entered")
        return door

    def slide(self, first_side):
        board, ways, moves = self.board, self.ways, {}
        if not (hungry := set(filter(self.empty, board.cells))):
            return False
        for side in (first_side, -first_side):
            for cell in board.pieces:
                if cell in moves or self.obstacle(cell) or ways.slide(cell, side, ()) not in hungry:
                    continue
                if not (to := ways.slide(cell, side, board.walls)):
                    board.met.add("a wall stopped a slide")
                elif ways.leads_back(to, cell):
                    board.met.add("a slide could have led back")
                else:
                    moves[cell] = to
                    hungry.remove(to)
                    board.met.add("slide")
        self.move(moves)
        return bool(moves)
