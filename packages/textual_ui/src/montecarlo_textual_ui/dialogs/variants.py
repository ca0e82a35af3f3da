"""Choose a variant."""

from collections.abc import Callable
from functools import partial

from textual.widget import Widget

from montecarlo_core import Rules, Session, Variant
from montecarlo_textual_ui.dialogs.base import Dialog, paragraph
from montecarlo_textual_ui.surroundings import Surroundings
from montecarlo_textual_ui.widgets.tile import Tile, rows


class VariantsDialog(Dialog):
    def __init__(
        self,
        session: Session,
        surroundings: Surroundings,
        current: Rules,
        then: Callable[[Rules], None],
    ) -> None:
        def choose(variant: Variant) -> None:
            then(session.registry.rules(variant.name))

        families: dict[str, list[Tile]] = {}
        for variant in session.registry.variants:
            is_current = variant.name == current.name.partition("+")[0]  # a mix has a longer name
            action = self.closing(partial(choose, variant))
            tile = Tile(variant.title, action, main=is_current, about=variant.summary)
            families.setdefault(variant.family, []).append(tile)
        body: list[Widget] = []
        for family, tiles in families.items():
            body += [paragraph(family, "heading"), *rows(*tiles, of=1)]
        super().__init__(session, surroundings, "Variant", body)
