"""The gunicorn processes: web workers, and one more that runs the background jobs.

gevent holds the connections, so a slow or idle client costs a socket and never a worker.
docs/performance.md has the measurements behind this model.
"""

import logging
import os
import resource
import socket
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import gevent
from flask import Flask, Response
from gunicorn.app.base import BaseApplication
from gunicorn.glogging import Logger
from gunicorn.http.errors import ParseException
from gunicorn.workers.ggevent import GeventWorker
from werkzeug.wsgi import ClosingIterator

from courseware.db import open_session
from courseware.operations import memory
from courseware.operations.jobs import run_jobs
from courseware.operations.startup import preload
from courseware.web.context import Site

CONNECTIONS_PER_WORKER = 2000
HEADER_SECONDS = 10
STALLED_SECONDS = 60
# A sleep of zero would let the other connections be heard only once in fifty times.
_MOMENT = 1e-6
_HEAVY_SECONDS = 0.03


class _Worker(GeventWorker):
    site: Site
    runs_jobs = False

    def run(self) -> None:
        # gunicorn would look a setting up afresh at each of a request's forty uses.
        vars(self.cfg).update({name: each.get() for name, each in self.cfg.settings.items()})
        if self.runs_jobs:
            for listener in self.sockets:
                listener.close()
            run_jobs(self.site, self._still_wanted, replaceable=True)
        else:
            super().run()

    def _still_wanted(self) -> bool:
        self.notify()
        return bool(self.alive)

    def handle(self, listener: Any, client: Any, addr: Any) -> None:
        started, served = time.process_time(), self.nr
        super().handle(listener, client, addr)
        # Only if no other request came meanwhile: the time was then this one's, and nobody waits.
        if self.nr == served + 1 and time.process_time() - started > _HEAVY_SECONDS:
            memory.hand_back()

    def handle_request(self, listener_name: Any, req: Any, sock: Any, addr: Any) -> bool:
        sock.settimeout(STALLED_SECONDS)
        # A kept connection would wait for this worker; a new one goes to whichever is free.
        req.force_close()
        if hasattr(socket, "TCP_CORK"):
            # Headers and body leave together, at the latest when the connection closes.
            sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_CORK, 1)
        try:
            return super().handle_request(listener_name, req, sock, addr)
        except StopIteration:
            # Closing on a body that was refused unread would reset the connection, refusal and all.
            with suppress(OSError, ParseException), gevent.Timeout(STALLED_SECONDS, False):
                sock.shutdown(socket.SHUT_WR)
                while req.body.read(2**16):
                    gevent.sleep(_MOMENT)
            raise


class _Logger(Logger):
    def setup(self, cfg: Any) -> None:
        self.error_log.setLevel(logging.WARNING)
        self.error_log.propagate = True

    def access(self, *_request: Any) -> None:
        """The gateway logs each request."""


class _Server(BaseApplication):
    def __init__(self, app: Flask, options: dict[str, Any]) -> None:
        self.app, self.options = app, options
        super().__init__()

    def load_config(self) -> None:
        for name, value in self.options.items():
            self.cfg.set(name, value)

    def load(self) -> Any:
        return self.app


def _share_the_worker(response: Response) -> Response:
    """A download to a fast client never waits, so it would keep every other request waiting."""
    if response.is_streamed:
        chunks = response.response
        response.response = ClosingIterator(map(_give_way, chunks), getattr(chunks, "close", None))
    return response


def _give_way(chunk: Any) -> Any:
    gevent.sleep(_MOMENT)
    return chunk


def _allow_many_connections() -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):
        wanted = max(soft, 2 * CONNECTIONS_PER_WORKER)
        resource.setrlimit(
            resource.RLIMIT_NOFILE, (min(wanted, hard) if hard > 0 else wanted, hard)
        )


def serve(app: Flask, site: Site, listener: socket.socket, on_ready: Callable[[], None]) -> None:
    def assign_duty(arbiter: Any, worker: _Worker) -> None:
        worker.site = site
        worker.runs_jobs = not any(other.runs_jobs for other in arbiter.WORKERS.values())

    app.after_request(_share_the_worker)
    _allow_many_connections()
    with open_session(site.engine) as db:
        preload(db)
    site.engine.dispose()
    if site.settings.database_url:
        from courseware.operations import nearby

        nearby.install(site.engine)
    memory.prepare_to_fork()
    options = {
        "bind": f"fd://{listener.detach()}",
        "workers": site.settings.workers + 1,
        "worker_class": _Worker,
        "worker_connections": CONNECTIONS_PER_WORKER,
        "keepalive": HEADER_SECONDS,
        "timeout": 120,
        "graceful_timeout": 20,
        "limit_request_line": 8190,
        "forwarded_allow_ips": "",
        "control_socket_disable": True,
        "worker_tmp_dir": "/dev/shm" if os.access("/dev/shm", os.W_OK) else None,
        "logger_class": _Logger,
        "pre_fork": assign_duty,
        "when_ready": lambda _arbiter: on_ready(),
    }
    _Server(app, options).run()
