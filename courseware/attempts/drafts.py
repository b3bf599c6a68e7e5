"""What is typed but not yet submitted."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime

from courseware.attempts.loading import Work
from courseware.attempts.models import Draft
from courseware.attempts.statements import put_if_unchanged
from courseware.attempts.writing import Overtaken
from courseware.db import Session

_PUT_DRAFT = put_if_unchanged(Draft)


def unsaved(work: Work, typed: Mapping[str, str]) -> dict[str, str]:
    """Those of the texts that reloading the page would not bring back."""
    parts, drafts = work.progress.parts, work.drafts
    return {
        id: text
        for id, text in typed.items()
        if parts[id].can_answer and (text or parts[id].text) != drafts.get(id, parts[id].text)
    }


def write_drafts(db: Session, work: Work, typed: Mapping[str, str], at: datetime) -> Work:
    """Inside a transaction. With nothing typed, it still books the variant for collection."""
    after = len(work.record.log)
    answers = {
        **(work.stored_drafts or {}),
        **{id: [text, after, at.timestamp()] for id, text in typed.items()},
    }
    values = {
        "variant_id": work.id,
        "answers": answers,
        "collect_at": work.sitting.ends_at,
        "version": work.drafts_version + 1,
        "read_version": work.drafts_version,
    }
    if _PUT_DRAFT.write(db, values) != 1:
        raise Overtaken
    return replace(work, stored_drafts=answers, drafts_version=work.drafts_version + 1)
