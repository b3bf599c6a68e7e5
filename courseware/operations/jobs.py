"""Background work: each feature's jobs, repeated until the server stops."""

import logging
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from threading import Event, Thread

from courseware.db import Session, open_session
from courseware.schema import feature_modules
from courseware.settings import Settings
from courseware.web.context import Site

log = logging.getLogger(__name__)

Job = Callable[[Session, Settings], bool]
"""Does a little work, and says whether there is more."""

_IDLE_SECONDS = 0.25
_AFTER_FAILURE_SECONDS = 5
# Between batches, so that students' writes and the other jobs get their turn.
_BREATH_SECONDS = 0.001
_LONG_WORK_SECONDS = 0.5


@dataclass
class _Shift:
    site: Site
    stopping: Event = field(default_factory=Event)
    busy: set[Job] = field(default_factory=set)
    # Processor time, not counting the looks that found nothing to do.
    worked: float = 0.0

    def repeat(self, job: Job) -> None:
        while not self.stopping.is_set():
            try:
                pause = _BREATH_SECONDS if self._turn(job) else _IDLE_SECONDS
            except Exception:
                log.exception("The background job %s failed, and will run again", job.__name__)
                pause = _AFTER_FAILURE_SECONDS
            self.stopping.wait(pause)

    def _turn(self, job: Job) -> bool:
        self.busy.add(job)
        started = time.process_time()
        with open_session(self.site.engine) as db:
            has_more = job(db, self.site.settings)
        if has_more:
            self.worked += time.process_time() - started
        else:
            self.busy.discard(job)
        return has_more


def run_jobs(site: Site, carry_on: Callable[[], bool], *, replaceable: bool = False) -> None:
    """Each job has a thread, so that a slow LMS can't hold up a quiz's timer.

    A `replaceable` process stops once long work is over, which frees all the memory that it took.
    """
    shift = _Shift(site)
    threads = [
        Thread(target=shift.repeat, args=(job,), daemon=True)
        for views in feature_modules("views")
        for job in getattr(views, "jobs", ())
    ]
    for thread in threads:
        thread.start()
    while carry_on() and not (replaceable and shift.worked > _LONG_WORK_SECONDS and not shift.busy):
        time.sleep(0.25)
    shift.stopping.set()
    for thread in threads:
        thread.join()
