"""Draw the cards of a scene: the layout, the stock and the waste, at rest or moving."""

from textual.geometry import Offset

from montecarlo_core import STOCK, WASTE, Card, Cell, Status
from montecarlo_textual_ui.drawing import sprites
from montecarlo_textual_ui.drawing.arrangement import Arrangement
from montecarlo_textual_ui.drawing.canvas import Canvas, Ink, Sprite, inks
from montecarlo_textual_ui.drawing.motion import Motion
from montecarlo_textual_ui.drawing.palettes import Appearance
from montecarlo_textual_ui.drawing.scene import Drag, Scene, Waste
from montecarlo_textual_ui.drawing.sprites import Highlight, Outline


class CardPainter:
    def __init__(
        self, canvas: Canvas, scene: Scene, arrangement: Arrangement, appearance: Appearance
    ) -> None:
        self._canvas, self._scene, self._arrangement, self._appearance = (
            canvas,
            scene,
            arrangement,
            appearance,
        )
        self._stacking = arrangement.spread.folding.stacking
        self._cards = scene.cards
        self._occupied = self._cards.keys() | scene.face_down

    def draw_at_rest(self, drag: Drag | None) -> None:
        scene, arrangement = self._scene, self._arrangement
        self._draw_table()
        for cell in (*arrangement.spread.corners, *arrangement.piles):
            is_held = drag is not None and drag.cell == cell
            card = None if is_held else self._cards.get(cell)
            if cell in scene.face_down or (is_held and self._cards_in_pile(cell) > 1):
                is_shaded = self._stacking.depth.get(cell, 0) % 2 == 1
                back = sprites.card_back(self._outline(cell), self._appearance, is_shaded)
                self._lay(cell, arrangement.corner(cell), back)
            elif card:
                face = self._face(card, cell, self._highlight(cell, drag))
                self._lay(cell, arrangement.corner(cell), face)
        if cursor := drag.target if drag else scene.cursor:
            self._draw_cursor(cursor)
        if drag and (card := self._cards.get(drag.cell)):
            held = sprites.card_face(
                card, self._outline(drag.cell), self._appearance, Highlight.PICKED
            )
            self._canvas.paste(*arrangement.corner(drag.cell) + drag.by, held)

    def draw_moving(self, motion: Motion, progress: float) -> None:
        self._draw_table()
        for card, cell, corner, lifted, clipped in motion.cards(self._arrangement, progress):
            face = self._face(card, cell, Highlight.PICKED if lifted else Highlight.NONE)
            if clipped:
                self._canvas.paste(*corner, face, self._arrangement.board)
            else:
                self._lay(cell, corner, face)

    def _lay(self, cell: Cell, corner: Offset, sprite: Sprite) -> None:
        """A card casts a shadow to each side on those it covers, which keeps their edges clear."""
        self._canvas.paste(*corner, sprite)
        if cell not in self._stacking.covering or self._appearance.outlined:
            return
        palette, (size, is_flush) = self._appearance.palette, self._outline(cell)
        whole, half = Ink(" ", palette.shadow, palette.shadow), Ink("▄", palette.shadow)
        for x in corner.x - 1, corner.x + size.width:
            for row in range(size.height):
                beneath = self._canvas.ink_at(x, corner.y + row)
                if beneath and beneath.char == " " and beneath.background in palette.covered:
                    self._canvas.paste(x, corner.y + row, [[whole if row or is_flush else half]])

    def _outline(self, cell: Cell) -> Outline:
        arrangement = self._arrangement
        is_flush = arrangement.spread.flush and cell not in arrangement.piles
        return Outline(arrangement.region(cell).size, is_flush)

    def _cards_in_pile(self, cell: Cell) -> int:
        scene = self._scene
        return {STOCK: scene.stock, WASTE: scene.waste.size}.get(cell, 0) if scene.waste else 0

    def _is_covered(self, cell: Cell) -> bool:
        return self._stacking.is_covered(cell, self._occupied)

    def _face(self, card: Card, cell: Cell, highlight: Highlight) -> Sprite:
        stacking = self._stacking
        if self._is_covered(cell):
            depth, at_foot = stacking.depth[cell], cell in stacking.shows_foot
            return sprites.covered_card(
                card, self._outline(cell), self._appearance, depth % 2 == 0, at_foot
            )
        return sprites.card_face(card, self._outline(cell), self._appearance, highlight)

    def _highlight(self, cell: Cell, drag: Drag | None) -> Highlight:
        scene, is_hinted = self._scene, cell in self._scene.hinted
        if cell == drag.target if drag else cell in scene.picked:
            return Highlight.PICKED_AND_HINTED if is_hinted else Highlight.PICKED
        if is_hinted:
            return Highlight.HINTED
        # Among covered cards, a greyed one would no longer look free.
        is_spent = scene.status is Status.LOST and not self._stacking.covering
        return Highlight.SPENT if is_spent else Highlight.NONE

    def _draw_table(self) -> None:
        """What lies under the cards: the foot of each pile, and the stock."""
        scene, arrangement = self._scene, self._arrangement
        slots = list(arrangement.piles)
        if not scene.celebrate:
            slots += [c for c in arrangement.spread.corners if c not in self._stacking.covering]
        for cell in slots:
            if self._is_covered(cell):
                continue
            slot = sprites.empty_slot(self._outline(cell), self._appearance)
            self._canvas.paste(*arrangement.corner(cell), slot)
        if scene.waste:
            self._draw_waste_labels(scene.waste)
        elif arrangement.stock:
            self._draw_stock(bool(scene.stock), "Deal" if scene.can_deal else "Stock", scene.stock)

    def _draw_waste_labels(self, waste: Waste) -> None:
        scene, arrangement = self._scene, self._arrangement
        can_turn_over = waste.size > 0 and waste.this_pass < waste.passes
        name = "Turn" if scene.stock else "Again" if can_turn_over else ""
        self._draw_stock(bool(name), name if scene.status is Status.PLAYING else "")
        for region, caption in (
            (arrangement.stock, f"Pass {waste.this_pass}/{waste.passes}"),
            (arrangement.piles[STOCK], f"Stock {scene.stock}"),
            (arrangement.piles[WASTE], f"Waste {waste.size}"),
        ):
            wider = region.grow((0, 2, 1, 2))
            self._canvas.centre(wider, region.bottom, caption, self._appearance.palette.muted)

    def _draw_stock(self, has_cards: bool, name: str, count: int | None = None) -> None:
        scene, region, palette = self._scene, self._arrangement.stock, self._appearance.palette
        pile = sprites.card_back if has_cards else sprites.empty_slot
        self._canvas.paste(*region.offset, pile(Outline(region.size), self._appearance))
        ink, fill = (palette.face, palette.back) if has_cards else (palette.muted, palette.slot)
        if scene.stock_picked:
            name, ink, fill = f"[{name}]", palette.black, palette.picked
        elif scene.stock_hinted:
            name, ink, fill = sprites.HINT_SIGN + name, palette.black, palette.hinted
        elif scene.can_deal and not scene.waste:  # with a waste, it is seldom news
            ink, fill = palette.black, palette.picked
        lines = [name] if count is None else [name, str(count)]
        for y, text in enumerate(filter(None, lines), region.y + region.height // 2):
            self._canvas.paste(region.x, y, [inks(f"{text:^{region.width}}", ink, fill, bold=True)])

    def _draw_cursor(self, cell: Cell) -> None:
        card, palette = self._arrangement.region(cell), self._appearance.palette
        left, right, rows = "┃", "┃", range(card.y + (not self._outline(cell).flush), card.bottom)
        if self._appearance.outlined:
            left, right, rows = ">", "<", range(card.y, card.bottom)[card.height // 2 :][:1]
        for y in rows:
            for x, sign in (card.x - 1, left), (card.right, right):
                self._canvas.paste(x, y, [inks(sign, palette.accent, palette.felt, bold=True)])
