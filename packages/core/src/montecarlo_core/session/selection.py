"""Picked cards, and the move that they become."""

from montecarlo_core.rules.grid import Cell
from montecarlo_core.rules.moves import Move
from montecarlo_core.rules.position import Position
from montecarlo_core.rules.rules import Rules


class Selection:
    """The cards that are picked in one position. They gather while a legal move has them all."""

    def __init__(self, rules: Rules, position: Position) -> None:
        self._rules, self._position = rules, position
        self.picked: tuple[Cell, ...] = ()
        self._was_refused: Cell | None = None

    @property
    def is_a_move(self) -> bool:
        """Whether the picked cards could leave as they are, though more could join them."""
        return bool(self.picked) and Move(self.picked) in self._moves_with(self.picked)

    def clear(self) -> None:
        self.picked, self._was_refused = (), None

    def pick(self, cell: Cell | None) -> Move | None:
        """The move that picking a card completes, if any. No card puts the picked ones down.

        Raises IllegalMove for a card that is covered, or that cannot join the others. Such a
        card takes the place of a single picked one, but several stay picked.
        """
        self._refuse_if_covered(cell)
        if cell is None or not self._rules.card_at(self._position, cell):
            self.clear()
            return None
        if cell == self._was_refused:
            # Some players go on from the refused card, and others begin afresh by picking it.
            self.clear()
            self.picked = (cell,)
            return None
        if cell in self.picked:
            return self._pick_again(cell)
        held = self.picked
        for cells in ((*held, cell), (cell,)):
            moves = self._moves_with(cells)
            # Cards that could also leave with more are picked first, and leave when picked again.
            if moves == [Move(cells)]:
                self.clear()
                return Move(cells)
            if not held or (len(cells) > 1 and moves):
                self.picked, self._was_refused = cells, None
                return None
        self.picked = held if len(held) > 1 else (cell,)
        self._was_refused = cell
        self._refuse((*held, cell))
        return None

    def join(self, start: Cell, end: Cell | None) -> Move | None:
        """Drop one card on another: their move, or else both are picked. May raise IllegalMove."""
        held = self.picked
        self.clear()
        self._refuse_if_covered(start)
        self._refuse_if_covered(end)
        if end is None or end == start:
            return None
        pair = start, end
        if not all(self._rules.card_at(self._position, cell) for cell in pair):
            return None
        for cells in (tuple(dict.fromkeys((*held, *pair))), pair):
            if moves := self._moves_with(cells):
                if Move(cells) in moves:
                    return Move(cells)
                self.picked = cells
                return None
        self._refuse(pair)
        return None

    def _pick_again(self, cell: Cell) -> Move | None:
        held, is_a_move = self.picked, self.is_a_move
        self.clear()
        if is_a_move and cell == held[-1]:
            return Move(held)
        self.picked = tuple(other for other in held if other != cell)
        return None

    def _moves_with(self, cells: tuple[Cell, ...]) -> list[Move]:
        wanted = set(cells)
        return [move for move in self._rules.moves(self._position) if wanted.issubset(move.cells)]

    def _refuse_if_covered(self, cell: Cell | None) -> None:
        rules, position = self._rules, self._position
        if cell is None or not (rules.card_at(position, cell) or cell in rules.face_down(position)):
            return
        if rules.covering(position, cell) and not self._moves_with((cell,)):
            self._refuse((cell,))

    def _refuse(self, cells: tuple[Cell, ...]) -> None:
        """Have the rules say why these cards are no move."""
        self._rules.play(self._position, Move(cells))
