"""The player's hand: which card is picked up, and what the next tap means."""

from montecarlo_core import Cell, Grid, Move, Position, Rules


class Hand:
    def __init__(self) -> None:
        self.held: Cell | None = None
        self.cursor = Cell(0, 0)
        self.uses_keys = False

    def tap(self, rules: Rules, position: Position, cell: Cell | None) -> Move | None:
        """The move that a tap completes, if any.

        Raises IllegalMove for a wrong partner, which is then held instead.
        """
        held, self.held = self.held, None
        if cell is None or position.cells[rules.grid.index(cell)] is None:
            return None
        legal = rules.moves(position)
        alone = Move((cell,)) if Move((cell,)) in legal else None
        if held == cell:
            return alone
        if held and Move((held, cell)) in legal:
            return Move((held, cell))
        # A card that could also pair is picked up first, and leaves at a second tap.
        if alone and sum(cell in move.cells for move in legal) == 1:
            return alone
        self.held = cell
        if held:
            rules.play(position, Move((held, cell)))
        return None

    def drop(self, rules: Rules, position: Position, start: Cell, end: Cell | None) -> Move | None:
        """The move that a drag makes; None for a drop on nothing. May raise IllegalMove."""
        self.held = None
        if end is None or not all(position.cells[rules.grid.index(cell)] for cell in (start, end)):
            return None
        move = Move((start, end))
        rules.play(position, move)
        return move

    def step(self, grid: Grid, rows: int, cols: int) -> None:
        """Move the cursor, stopping at the edges."""
        self.uses_keys = True
        if (cell := Cell(self.cursor.row + rows, self.cursor.col + cols)) in grid:
            self.cursor = cell
