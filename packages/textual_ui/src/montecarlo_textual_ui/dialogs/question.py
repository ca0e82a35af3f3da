"""Ask the session's question."""

from functools import partial

from montecarlo_core import Session
from montecarlo_textual_ui.dialogs.base import Dialog, paragraph
from montecarlo_textual_ui.surroundings import Surroundings
from montecarlo_textual_ui.widgets.tile import Tile


class QuestionDialog(Dialog):
    def __init__(self, session: Session, surroundings: Surroundings) -> None:
        assert session.state.question
        title, text, yes, no = session.state.question
        agree = Tile(yes, self.closing(partial(session.answer, True)), main=True)
        super().__init__(session, surroundings, title, [paragraph(text)], [agree], close=no)

    def action_cancel(self) -> None:
        self.action_close()
        self.session.answer(False)
