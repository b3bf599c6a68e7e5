"""Waiting for a PostgreSQL server on the same machine.

It needs the cores that the workers use, so turning to another request gains nothing while it
computes, and costs both sides their processor caches. A worker therefore waits in place for a
moment. It still turns away from a slow statement, a lock and the disk.
"""

from ipaddress import ip_address
from typing import Any, TypeVar

import psycopg
from gevent.monkey import get_original
from psycopg.abc import PQGen
from psycopg.waiting import Ready, Wait
from sqlalchemy import Engine, event

T = TypeVar("T")
IN_PLACE_MILLISECONDS = 1
_new_poller, _READABLE = get_original("select", ["poll", "POLLIN"])


class _Connection(psycopg.Connection[Any]):
    poller: Any = None

    def wait(self, gen: PQGen[T], *timing: Any, **options: Any) -> T:
        return super().wait(self._in_place(gen) if self.poller else gen, *timing, **options)

    def commit(self) -> None:
        poller, self.poller = self.poller, None
        try:
            super().commit()
        finally:
            self.poller = poller

    def _in_place(self, steps: PQGen[T]) -> PQGen[T]:
        try:
            awaited = next(steps)
            while awaited == Wait.R and self.poller.poll(IN_PLACE_MILLISECONDS):
                awaited = steps.send(Ready.R)
            while True:
                awaited = steps.send((yield awaited))
        except StopIteration as end:
            result: T = end.value
            return result


def install(engine: Engine) -> None:
    @event.listens_for(engine, "do_connect")
    def connect(_dialect: Any, _record: Any, arguments: Any, options: Any) -> _Connection:
        connection = _Connection.connect(*arguments, **options)
        # A Unix socket has no address.
        if not (address := connection.info.hostaddr) or ip_address(address).is_loopback:
            connection.poller = _new_poller()
            connection.poller.register(connection.fileno(), _READABLE)
        return connection
