"""Draw the cards of a scene: the layout, the stock and the waste, at rest or moving."""

from rich.cells import cell_len
from textual.geometry import Offset

from montecarlo_core.display import Highlight, Motion, Phrase, Spot
from montecarlo_textual_ui.drawing import sprites
from montecarlo_textual_ui.drawing.arrangement import STOCK, Arrangement
from montecarlo_textual_ui.drawing.canvas import Canvas, Ink, Sprite, inks
from montecarlo_textual_ui.drawing.motion import moving_cards
from montecarlo_textual_ui.drawing.palettes import Appearance
from montecarlo_textual_ui.drawing.scene import Drag, Scene, front_of
from montecarlo_textual_ui.drawing.sprites import Marks, Outline
from montecarlo_textual_ui.drawing.text import centred, shortened
from montecarlo_textual_ui.keys import key_of

_LIFTED = (Highlight.PICKED,)
_STOCK = Phrase.in_context("the pile that is dealt from", "Stock")


class CardPainter:
    def __init__(
        self, canvas: Canvas, scene: Scene, arrangement: Arrangement, appearance: Appearance
    ) -> None:
        self._canvas, self._scene, self._arrangement = canvas, scene, arrangement
        self._appearance, self._palette = appearance, appearance.palette
        self._stacking = arrangement.spread.folding.stacking

    def draw_at_rest(self, drag: Drag | None) -> None:
        scene, arrangement = self._scene, self._arrangement
        self._draw_slots()
        for place in (*arrangement.spread.corners, *arrangement.piles):
            spot, corner = scene.spots[place], arrangement.corner(place)
            if drag and drag.place == place:
                if spot.size > 1:
                    self._lay(place, corner, self._sprite(None, place))
            elif place in scene.occupied:
                self._lay(place, corner, self._sprite(spot.card, place, self._marks(spot, drag)))
        self._draw_stock()
        if cursor := drag.target if drag else scene.cursor:
            self._draw_cursor(cursor)
        if drag and (card := scene.faces.get(drag.place)):
            held = sprites.card_face(card, self._outline(drag.place), self._appearance, _LIFTED)
            self._canvas.paste(*arrangement.corner(drag.place) + drag.by, held)

    def draw_moving(self, motion: Motion, progress: float) -> None:
        self._draw_slots()
        self._draw_stock()
        face_down = [spot.id for spot in self._scene.table.cards.places if spot.face_down]
        for each in moving_cards(motion, self._arrangement, progress, face_down):
            if self._arrangement.deal and each.corner == self._arrangement.deal.offset:
                continue  # a card in the stock does not show
            sprite = self._sprite(each.card, each.place, _LIFTED if each.lifted else ())
            if each.clipped:
                self._canvas.paste(*each.corner, sprite, self._arrangement.board)
            elif each.width < 1:
                area = self._arrangement.region(each.place)
                hidden = round(area.width * (1 - each.width) / 2 - 0.1)
                self._canvas.paste(*each.corner, sprite, area.shrink((0, hidden, 0, hidden)))
            else:
                self._lay(each.place, each.corner, sprite)

    def _lay(self, place: str, corner: Offset, sprite: Sprite) -> None:
        """A card casts a shadow to each side on those it covers, which keeps their edges clear."""
        self._canvas.paste(*corner, sprite)
        if place not in self._stacking.covering or self._appearance.outlined:
            return
        palette, (size, is_flush) = self._palette, self._outline(place)
        whole, half = Ink(" ", palette.shadow, palette.shadow), Ink("▄", palette.shadow)
        for x in corner.x - 1, corner.x + size.width:
            for row in range(size.height):
                beneath = self._canvas.ink_at(x, corner.y + row)
                if not beneath:
                    continue
                is_back = beneath.colour == palette.back_pattern
                if is_back or (beneath.char == " " and beneath.background in palette.covered):
                    self._canvas.paste(x, corner.y + row, [[whole if row or is_flush else half]])

    def _outline(self, place: str) -> Outline:
        arrangement = self._arrangement
        is_flush = arrangement.spread.flush and place not in arrangement.piles
        return Outline(arrangement.region(place).size, is_flush)

    def _is_covered(self, place: str) -> bool:
        return self._stacking.is_covered(place, self._scene.occupied)

    def _sprite(self, code: str | None, place: str, marks: Marks = ()) -> Sprite:
        """A card as it looks at a place. With no card's code, it is a card's back."""
        stacking, outline, appearance = self._stacking, self._outline(place), self._appearance
        is_odd_layer = stacking.depth(place) % 2 == 1
        if code is None:
            return sprites.card_back(outline, appearance, is_odd_layer)
        table = self._scene.table
        card = front_of(code, table.cards)
        if self._is_covered(place):
            at_foot = place in stacking.shows_foot
            return sprites.covered_card(card, outline, appearance, marks, not is_odd_layer, at_foot)
        # The cards of a lost game turn grey, except among covered ones, which are grey already.
        is_spent = table.is_over and not stacking.covering
        return sprites.card_face(card, outline, appearance, marks, is_spent)

    def _marks(self, spot: Spot, drag: Drag | None) -> Marks:
        """During a drag, the card under the finger is the one that looks picked."""
        if not drag:
            return spot.marks
        others = tuple(mark for mark in spot.marks if mark is not Highlight.PICKED)
        return _LIFTED + others if spot.id == drag.target else others

    def _draw_slots(self) -> None:
        """The outline that shows where the last card of a pile has left."""
        arrangement = self._arrangement
        slots = list(arrangement.piles)
        if not self._scene.table.celebrate:
            slots += [p for p in arrangement.spread.corners if p not in self._stacking.covering]
        for place in slots:
            if not self._is_covered(place):
                slot = sprites.empty_slot(self._outline(place), self._appearance)
                self._canvas.paste(*arrangement.corner(place), slot)

    def _draw_stock(self) -> None:
        """The back that deals. Beside a waste the counts go under the piles, and else on it."""
        scene, arrangement = self._scene, self._arrangement
        deal, stock = scene.table.deal, scene.spots.get(STOCK)
        if not (stock and arrangement.deal):
            return
        can_deal = deal is not None and deal.enabled
        if not arrangement.piles:
            name = deal.label if deal and can_deal else self._appearance.language.say(_STOCK)
            self._draw_deal_button([name, str(stock.size)], stock.size > 0, stands_out=can_deal)
            return
        name = deal.label if deal and (can_deal or deal.marks) else ""
        key = f"({key_of(deal)})" if deal and can_deal and self._appearance.shows_keys else ""
        self._draw_deal_button([name, key], bool(name or stock.size), bool(deal and deal.primary))
        self._draw_captions()

    def _draw_captions(self) -> None:
        """Each lies under its pile, or as near as the others allow. Short of room, only counts."""
        scene, arrangement = self._scene, self._arrangement
        row = arrangement.readout.grow((0, 1, 0, 1))
        passes = {arrangement.passes: scene.table.cards.passes}
        piles = {area: scene.spots[pile] for pile, area in arrangement.piles.items()}
        captions = passes | {area: spot.caption for area, spot in piles.items()}
        if cell_len(" ".join(captions.values())) > row.width:
            captions = passes | {area: str(spot.size) for area, spot in piles.items()}
        left, areas = row.x, sorted(captions)
        for number, area in enumerate(areas):
            text, rest = captions[area], " ".join(captions[each] for each in areas[number:])
            centred_at = area.x + (area.width - cell_len(text)) // 2
            left = min(max(centred_at, left), row.right - cell_len(rest))
            self._canvas.write(left, area.bottom, text, self._palette.muted)
            left += cell_len(text) + 2

    def _draw_deal_button(self, lines: list[str], has_cards: bool, stands_out: bool) -> None:
        deal, region, palette = self._scene.table.deal, self._arrangement.deal, self._palette
        pile = sprites.card_back if has_cards else sprites.empty_slot
        self._canvas.paste(*region.offset, pile(Outline(region.size), self._appearance))
        ink, fill = (palette.face, palette.back) if has_cards else (palette.muted, palette.slot)
        if deal and deal.marks:
            lines[0] = sprites.marked(lines[0], deal.marks, region.width)
            ink, fill = palette.black, sprites.fill_for(deal.marks, palette)
        elif stands_out:
            ink, fill = palette.black, palette.picked
        for y, text in enumerate(filter(None, lines), region.y + region.height // 2):
            fitted = centred(shortened(text, region.width), region.width)
            self._canvas.paste(region.x, y, [inks(fitted, ink, fill, bold=True)])

    def _draw_cursor(self, place: str) -> None:
        card, palette = self._arrangement.region(place), self._palette
        left, right, rows = "┃", "┃", range(card.y + (not self._outline(place).flush), card.bottom)
        if self._appearance.outlined:
            left, right, rows = ">", "<", range(card.y, card.bottom)[card.height // 2 :][:1]
        if self._is_covered(place):  # only the end with the label is in sight
            at_foot = place in self._stacking.shows_foot
            row = sprites.label_row(self._outline(place), self._appearance, at_foot)
            rows = range(card.y + row, card.y + row + 1)
        for y in rows:
            for x, sign in (card.x - 1, left), (card.right, right):
                self._canvas.paste(x, y, [inks(sign, palette.accent, palette.felt, bold=True)])
