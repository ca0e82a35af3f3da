"""Where a player's data lives."""

import os
from pathlib import Path


def data_folder() -> Path:
    """The folder that MONTECARLO_HOME names, or else the platform's."""
    if home := os.environ.get("MONTECARLO_HOME"):
        return Path(home)
    from platformdirs import user_data_path  # the web app does not carry it

    return user_data_path("montecarlo-solitaire", appauthor=False)
