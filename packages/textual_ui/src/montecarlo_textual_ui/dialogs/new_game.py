"""Choose the next game."""

from textual.content import Content
from textual.widgets import Input, Static

from montecarlo_core import InputError, Rules, parse_seed
from montecarlo_textual_ui.context import Context
from montecarlo_textual_ui.dialogs.base import Dialog, Option, Tile, menu, paragraph, rows
from montecarlo_textual_ui.wording import sentence


class NewGameDialog(Dialog):
    """Closes with random, daily, seed or restart. `rules` is the variant that was chosen."""

    def __init__(self, context: Context, rules: Rules) -> None:
        self._shared, self.rules = context, rules
        self._variant = Tile(Option("variant", self._variant_label()))
        rest = [
            Option("daily", "Today's deal"),
            Option("seed", "Enter a seed"),
            Option("restart", "Restart deal"),
        ]
        body = [
            *rows(self._variant, Tile(Option("winnable", self._winnable_label()))),
            *rows(Tile(Option("random", "Random deal"), primary=True), *map(Tile, rest), of=2),
        ]
        super().__init__("New game", body, close="Cancel")

    def choose(self, tile: Tile) -> None:
        shared = self._shared
        if tile.value == "winnable":
            shared.change("winnable_only", not shared.settings.winnable_only)
            tile.label = Content(self._winnable_label())
        elif tile.value == "variant":
            options = [Option(each.name, each.title) for each in shared.registry.variants]
            self.app.push_screen(menu("Variant", options), self._use_variant)
        else:
            super().choose(tile)

    def _use_variant(self, name: str | None) -> None:
        if name:
            self.rules = self._shared.registry.rules(name)
            self._variant.label = Content(self._variant_label())
            self.query_one(".-main").focus()

    def _variant_label(self) -> str:
        return f"Variant: {self.rules.title}"

    def _winnable_label(self) -> str:
        return f"Winnable deals only: {'on' if self._shared.settings.winnable_only else 'off'}"


class SeedDialog(Dialog):
    """Closes with the seed's digits. The keypad is for phones, where no keyboard rises."""

    def __init__(self) -> None:
        self._entry = Input(placeholder="a whole number", compact=True, max_length=40)
        self._entry.select_on_focus = self._entry.cursor_blink = False
        self._error: Static = paragraph("", "error")
        keypad = rows(*(_key(digit, digit) for digit in "1234567890"), of=5)
        footer = [_key("delete", "Delete"), Tile(Option("deal", "Deal"), primary=True)]
        super().__init__("Enter a seed", [self._entry, self._error, *keypad], footer, "Cancel")

    def choose(self, tile: Tile) -> None:
        if tile.value == "deal":
            self.on_input_submitted()
        elif tile.value == "delete":
            self._entry.action_delete_left()
        elif tile.value:
            self._entry.insert_text_at_cursor(tile.value)
        else:
            super().choose(tile)

    def on_input_submitted(self) -> None:
        try:
            self.dismiss(str(parse_seed(self._entry.value)))
        except InputError as error:
            self._error.update(sentence(error))


def _key(value: str, label: str) -> Tile:
    tile = Tile(Option(value, label))
    tile.can_focus = False  # the caret stays in the field
    return tile
