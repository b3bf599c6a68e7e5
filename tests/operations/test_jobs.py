from threading import Event

from courseware.db import transaction
from courseware.operations import jobs
from courseware.operations.models import Secret
from courseware.web.context import Site


def test_a_job_gives_way_after_each_commit_and_outside_the_write_lock(
    settings, engine, db, monkeypatch
):
    seen, done = [], Event()

    def add(session, name):
        with transaction(session):
            session.add(Secret(name=name, value=""))

    def long_job(session, _settings):
        if not done.is_set():
            for name in ("one", "two"):
                add(session, name)
                seen.append(name)
            done.set()
        return False

    def rest(_seconds):
        add(db, f"student {len(seen)}")
        seen.append("student")

    monkeypatch.setattr(jobs, "feature_modules", lambda _name: [])
    monkeypatch.setattr(jobs, "sleep", rest)
    with jobs.running_jobs(Site(settings, engine), long_job):
        assert done.wait(30)
    assert seen == ["student", "one", "student", "two"]
