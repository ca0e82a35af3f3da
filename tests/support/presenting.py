"""Drive a presenter as a front end does, by what its screen shows."""

from support.sessions import finish_jobs_elsewhere


def offered(presenter):
    """The actions of the page, or else of the table, by their labels."""
    screen = presenter.screen
    if not screen.page:
        return {action.label: action for action in screen.table.actions}
    actions = [*(each for row in screen.page.rows for each in row.choices), *screen.page.buttons]
    return {action.label: action for action in actions}


def press(presenter, *labels, text=""):
    """Press the action whose label begins so, for each in turn, and let the jobs finish."""
    for label in labels:
        actions = offered(presenter)
        begun = [action for name, action in actions.items() if name.startswith(label)]
        assert begun, f"{label!r} is not among {list(actions)}"
        action = actions.get(label, begun[0])
        assert action.enabled, f"{label!r} is disabled"
        presenter.press(action.id, text)
        settle(presenter)
    return presenter.screen


def settle(presenter):
    finish_jobs_elsewhere(presenter.session)
    presenter.update()
    return presenter.screen


def tap(presenter, *moves):
    for move in moves:
        for cell in move.cells:
            presenter.pick(str(cell))
        if move.is_deal:
            presenter.press("deal")
    return settle(presenter)


def words_on(page):
    """All the text of a page's rows."""
    return "\n".join(
        text
        for row in page.rows
        for text in (
            row.heading,
            row.text,
            *(f"{fact.label}: {fact.value}" for fact in row.facts),
            *(f"{each.label} | {each.value} | {each.about}" for each in row.choices),
        )
        if text
    )
