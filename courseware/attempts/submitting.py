"""Checking answers, opening hints and giving up. Nothing is acknowledged before it is committed."""

import secrets
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from enum import Enum, auto

from courseware.attempts.drafts import unsaved, write_drafts
from courseware.attempts.loading import Work
from courseware.attempts.opening import open_variant
from courseware.attempts.records import Logged, attempt_rows
from courseware.attempts.retrying import retry_if_overtaken
from courseware.attempts.sittings import Student
from courseware.attempts.tallies import Standing, read_ledgers
from courseware.attempts.writing import scored, write_results, write_score
from courseware.db import Session, now, transaction
from courseware.engine.credit import Action, Entry
from courseware.engine.credit.actions import Command, perform
from courseware.engine.verdicts import Verdict
from courseware.web.errors import Refusal

MAX_TEXT = 20_000
MAX_ATTEMPTS = 2_000


@dataclass(frozen=True, slots=True)
class Submission:
    # None only saves drafts.
    command: Command | None
    # The answers by part. Reading a form takes the variant's controls.
    read: Callable[[Work], Mapping[str, str]]
    token: str = ""
    # `seen_count` of the page that sent it, if it came from one.
    seen: int | None = None


class Status(Enum):
    RECORDED = auto()
    # It was recorded before: `entries` are from then.
    REPEATED = auto()
    NOTHING_NEW = auto()
    TOO_LATE = auto()


@dataclass(frozen=True, slots=True)
class Outcome:
    work: Work
    status: Status
    # Without rechecks, which would give a quiz away.
    entries: Sequence[Entry]
    typed: Mapping[str, str]


def new_token() -> str:
    return secrets.token_hex(8)


def _own(entries: Iterable[Entry]) -> list[Entry]:
    return [entry for entry in entries if entry.action is not Action.RECHECKED]


def seen_count(work: Work) -> int:
    """How far the record had come. It leaves out rechecks, which would give a quiz away."""
    return len(_own(work.record.entries))


def submit(
    db: Session,
    student: Student,
    variant_id: int,
    submission: Submission,
    at: datetime | None = None,
) -> Outcome:
    moment = at or now()
    return retry_if_overtaken(lambda: _submit(db, student, variant_id, submission, moment))


def _submit(
    db: Session, student: Student, variant_id: int, submission: Submission, at: datetime
) -> Outcome:
    work = open_variant(db, student, variant_id, at)
    at = work.sitting.arrival(at)
    typed, repeated = _news(work, submission)
    if work.sitting.has_ended(at):
        return Outcome(work, Status.REPEATED if repeated else Status.TOO_LATE, repeated, typed)
    command, entries = submission.command, []
    if command and not any(_is_same_request(entry, command) for entry in repeated):
        entries = perform(work.problem, work.variant, work.progress, command, typed, student.style)
    if entries:
        withheld, style = work.sitting.policy.withholds, student.style
        token = submission.token or new_token()
        logged = [Logged(entry, at, token, style, withheld) for entry in entries]
        work = record_attempts(db, work, logged, lambda after: _keep_rest(db, after, typed, at))
        return Outcome(work, Status.RECORDED, _own(entries), typed)
    if drafts := unsaved(work, typed):
        with transaction(db):
            work = write_drafts(db, work, drafts, at)
    return Outcome(work, Status.REPEATED if repeated else Status.NOTHING_NEW, repeated, typed)


def _is_same_request(entry: Entry, command: Command) -> bool:
    return (command.name, command.target, entry.action) == ("hint", entry.part_id, Action.HINT)


def _news(work: Work, submission: Submission) -> tuple[dict[str, str], list[Entry]]:
    """The texts that the student means to send, and what this same form has already recorded."""
    typed = dict(submission.read(work))
    if any(len(text) > MAX_TEXT for text in typed.values()):
        raise Refusal(f"An answer can be up to {MAX_TEXT:,} characters long.", 413)
    repeated = _own(
        logged.entry
        for logged in work.record.log
        if submission.token and logged.token == submission.token
    )
    # A page left open in another tab still shows older answers, which must not replace newer ones.
    own = _own(work.record.entries)
    seen = len(own) if submission.seen is None else submission.seen
    then = {entry.part_id: entry.text for entry in own[:seen] if entry.judgement}
    stale = {
        (entry.part_id, then.get(entry.part_id, "")) for entry in own[seen:] if entry.judgement
    }
    stale.update((entry.part_id, entry.text) for entry in repeated if entry.judgement)
    return {id: text for id, text in typed.items() if (id, text) not in stale}, repeated


def _keep_rest(db: Session, work: Work, typed: Mapping[str, str], at: datetime) -> Work:
    """Save what was typed in other boxes, and have unreadable answers collected in the end."""
    drafts = unsaved(work, typed)
    unreadable = any(
        part.judgement and part.judgement.verdict is Verdict.UNREADABLE
        for part in work.progress.parts.values()
    )
    if drafts or (unreadable and work.stored_drafts is None):
        return write_drafts(db, work, drafts, at)
    return work


def record_attempts(
    db: Session, work: Work, added: Sequence[Logged], also: Callable[[Work], Work]
) -> Work:
    """Store attempts with the result and score that follow, and do `also`, in one transaction."""
    record, sitting, stored = work.record, work.sitting, len(work.record.log)
    if stored + len(added) > MAX_ATTEMPTS:
        raise Refusal(f"One version of a problem takes up to {MAX_ATTEMPTS:,} answers.", 429)
    late_factor = sitting.terms.late_factor
    added = [
        new._replace(entry=replace(new.entry, late_factor=factor))
        if (factor := late_factor(new.at)) < 1
        else new
        for new in added
    ]
    record = replace(record, log=[*record.log, *added])
    standing = Standing(record, record.progress(accepting=True))
    score = None
    if sitting.assignment_id is not None:
        ledgers = read_ledgers(db, sitting.assignment_id, {sitting.enrolment_id: sitting})
        score = scored(
            sitting.score, ledgers[sitting.enrolment_id].tally([standing]), standing.worked_at
        )
    with transaction(db):
        if score is not None:
            sitting = replace(sitting, score=write_score(db, sitting, score))
        write_results(db, [standing], attempt_rows(record, stored))
        record = replace(record, sitting=sitting)
        return also(replace(work, record=record, progress=standing.progress))
