"""Background work: each feature's jobs, repeated until the server stops."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Event, Thread
from time import monotonic, sleep

from sqlalchemy import event

from courseware.attempts import regrade
from courseware.db import Session, open_session
from courseware.schema import feature_modules
from courseware.settings import Settings
from courseware.web.context import Site

log = logging.getLogger(__name__)

Job = Callable[[Session, Settings], bool]
"""Does a little work, and says whether there is more."""

_IDLE_SECONDS = 0.5
_AFTER_FAILURE_SECONDS = 5
_BREATH_SECONDS = 0.001
_LONGEST_BREATH_SECONDS = 0.05


def advance_regrades(db: Session, _settings: Settings) -> bool:
    return regrade.advance(db)


def _give_way_at_commits(db: Session) -> None:
    """A job shares its process with students, so it rests for as long as it has just worked."""
    rested = monotonic()

    @event.listens_for(db, "after_commit")
    def rest(_db: Session) -> None:
        nonlocal rested
        sleep(min(max(monotonic() - rested, _BREATH_SECONDS), _LONGEST_BREATH_SECONDS))
        rested = monotonic()


def _repeat(job: Job, site: Site, stopping: Event) -> None:
    while not stopping.is_set():
        try:
            with open_session(site.engine) as db:
                _give_way_at_commits(db)
                pause = _BREATH_SECONDS if job(db, site.settings) else _IDLE_SECONDS
        except Exception:
            log.exception("The background job %s failed, and will run again", job.__name__)
            pause = _AFTER_FAILURE_SECONDS
        stopping.wait(pause)


@contextmanager
def running_jobs(site: Site, for_regrades: Job) -> Iterator[None]:
    """Each job has a thread, so that a slow LMS can't hold up a quiz's timer."""
    stopping = Event()
    jobs = [job for views in feature_modules("views") for job in getattr(views, "jobs", ())]
    threads = [
        Thread(target=_repeat, args=(job, site, stopping), daemon=True)
        for job in (*jobs, for_regrades)
    ]
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        stopping.set()
    for thread in threads:
        thread.join()


def finish_regrades(site: Site, carry_on: Callable[[], bool], *, from_end: bool) -> None:
    """For a process that has nothing else to do. It returns once no regrade is running."""
    try:
        while carry_on():
            with open_session(site.engine) as db:
                took_a_turn = regrade.advance(db, from_end=from_end)
                if not (took_a_turn or regrade.is_running(db)):
                    return
            # A signal to stop is heard only here.
            sleep(_BREATH_SECONDS if took_a_turn else _IDLE_SECONDS)
    except Exception:
        log.exception("A regrade failed, and will go on")
        sleep(_AFTER_FAILURE_SECONDS)
