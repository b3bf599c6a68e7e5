"""What the grader says about one answer."""

from dataclasses import dataclass
from enum import StrEnum


class Verdict(StrEnum):
    CORRECT = "correct"
    IMPRECISE = "imprecise"
    FOLLOW_THROUGH = "follow-through"
    PARTIAL = "partial"
    INCORRECT = "incorrect"
    UNREADABLE = "unreadable"
    PENDING = "pending"


@dataclass(frozen=True, slots=True)
class Mistake:
    """A wrong method that the grader can recognise."""

    id: str
    name: str
    feedback: str


def by_id(*mistakes: Mistake) -> dict[str, Mistake]:
    return {mistake.id: mistake for mistake in mistakes}


@dataclass(frozen=True, slots=True)
class Judgement:
    """A verdict, its credit from 0 to 1 before any policy, and feedback in Markdown."""

    verdict: Verdict
    credit: float
    feedback: str = ""
    mistake: str | None = None
    mistake_name: str | None = None
    echo: str | None = None
    """The answer as it was read, so that a student can see a misreading."""

    @classmethod
    def mistaken(cls, mistake: Mistake, echo: str | None = None) -> "Judgement":
        return cls(Verdict.INCORRECT, 0.0, mistake.feedback, mistake.id, mistake.name, echo)
