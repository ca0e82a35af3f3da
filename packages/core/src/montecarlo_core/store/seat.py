"""Whose rows of the store a query is about."""

from typing import Any

from montecarlo_core.store.database import Database, Statement

# The host's rows have the player ''. A guest's have the name of its seat, unless that seat
# plays as the host. Each query works this out itself: an answer kept from a moment when the
# store was locked would file games under the wrong player.
PLAYER = "coalesce((SELECT '' FROM host_seats WHERE seat = :guest), :guest)"


class Seat:
    """One place to play from. Its queries can use `:seat`, and `PLAYER`."""

    def __init__(self, database: Database, name: str, is_guest: bool) -> None:
        self.database, self.is_guest = database, is_guest
        self._names = {"seat": name, "guest": name if is_guest else ""}

    def read(self, query: str, **values: object) -> list[Any]:
        return self.database.read(query, **self._names, **values)

    def write(self, *statements: Statement) -> None:
        self.database.write(*((query, {**self._names, **values}) for query, values in statements))

    @property
    def plays_as_host(self) -> bool:
        return self.read(f"SELECT {PLAYER}") == [("",)]

    @plays_as_host.setter
    def plays_as_host(self, wanted: bool) -> None:
        join = "INSERT OR IGNORE INTO host_seats VALUES (:seat)"
        self.write((join if wanted else "DELETE FROM host_seats WHERE seat = :seat", {}))
