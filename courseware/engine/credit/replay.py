"""From a variant's entries to its progress and credit."""

from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING

from courseware.engine.credit.policy import Policy
from courseware.engine.credit.progress import (
    Award,
    PartProgress,
    PartState,
    Progress,
    StepProgress,
)
from courseware.engine.credit.record import Action, Circumstances, Entry
from courseware.engine.verdicts import Judgement, Verdict

if TYPE_CHECKING:
    from courseware.engine.problems import Part, Problem

_ORDINARY = Circumstances()
_NOT_A_TRY = frozenset({Action.COLLECTED, Action.RECHECKED})
_FOR_A_MARKER = frozenset({Verdict.PENDING, Verdict.UNREADABLE})


def progress_of(
    problem: "Problem",
    policy: Policy,
    entries: Iterable[Entry] = (),
    circumstances: Circumstances = _ORDINARY,
) -> Progress:
    parts = {part.id: PartProgress(part.points) for part in problem.parts}
    touched = set()
    for entry in entries:
        if (part := parts.get(entry.part_id)) is not None:
            touched.add(entry.part_id)
            _apply(part, entry, policy, circumstances.chances.get(entry.part_id, 0.0))
    if circumstances.is_repeat and policy.doubts_repeats:
        _hold_choices(parts, circumstances)
    for asked in problem.parts:
        _settle(asked, parts[asked.id], policy, circumstances)
    reached = max((asked.step for asked in problem.parts if asked.id in touched), default=0)
    steps = tuple(_steps(problem, parts, reached, policy, circumstances))
    return Progress(policy, steps, parts, policy.withholds and not circumstances.released)


def merit_of(judgement: Judgement, policy: Policy) -> float:
    """What an answer is worth before tries, hints and lateness."""
    if judgement.verdict is Verdict.FOLLOW_THROUGH:
        return judgement.credit * policy.follow_through_credit / 100
    if judgement.verdict is Verdict.IMPRECISE and policy.withholds:
        return 1.0
    return judgement.credit


def _apply(part: PartProgress, entry: Entry, policy: Policy, chance: float) -> None:
    if entry.action is Action.HINT:
        part.hints_shown += 1
    elif entry.action is Action.GIVE_UP:
        # A regrade can find that an earlier try was right.
        part.state = part.state if part.state is PartState.RIGHT else PartState.GIVEN_UP
    elif (judgement := entry.judgement) is not None:
        part.text, part.judgement = entry.text, judgement
        unreadable = judgement.verdict is Verdict.UNREADABLE
        if not unreadable or entry.action is Action.COLLECTED or entry.kept:
            _answer(part, entry, judgement, policy, chance)


def _answer(
    part: PartProgress, entry: Entry, judgement: Judgement, policy: Policy, chance: float
) -> None:
    verdict = judgement.verdict
    earned = merit_of(judgement, policy)
    merit = max(entry.mark.credit if entry.mark else earned, entry.kept)
    if verdict is not Verdict.UNREADABLE:
        part.answer = entry.text
        if policy.withholds:
            part.merit, part.awards = 0.0, ()
    if merit > part.merit:
        # A rechecked answer is paid as the try that it was first given on.
        earlier_tries = max(0, part.tries_used - (entry.action is Action.RECHECKED))
        worth = policy.try_worth(earlier_tries, chance)
        hint_worth = policy.hint_worth(part.hints_shown)
        award = Award(earlier_tries + 1, merit - part.merit, worth, hint_worth, entry.late_factor)
        part.merit, part.awards = merit, (*part.awards, award)
    first_imprecise = verdict is Verdict.IMPRECISE and not part.imprecise_used
    part.imprecise_used |= first_imprecise
    part.tries_used += not (first_imprecise or entry.action in _NOT_A_TRY)
    part.mark = entry.mark
    # After a regrade, tries may follow one that is now right.
    if policy.withholds or part.state is not PartState.RIGHT:
        part.state = _state_after(entry, verdict, earned)


def _state_after(entry: Entry, verdict: Verdict, earned: float) -> PartState:
    if entry.mark:
        return PartState.MARKED
    if verdict in _FOR_A_MARKER and not entry.kept:
        return PartState.AWAITING_MARK
    if earned >= 1:
        return PartState.RIGHT
    return PartState.KEPT if entry.kept >= 1 else PartState.TRYING


def _hold_choices(parts: Mapping[str, PartProgress], given: Circumstances) -> None:
    """Whoever draws variants for long enough meets one on which every guess is right."""
    typed = parts.keys() - given.chances.keys()
    if any(parts[id].merit for id in typed) or (typed and typed <= given.voided):
        return
    for id, part in parts.items():
        part.held = id not in typed


def _settle(asked: "Part", part: PartProgress, policy: Policy, given: Circumstances) -> None:
    chance = given.chances.get(asked.id, 0.0)
    part.credit = 0.0 if part.held else sum(award.credit for award in part.awards)
    if asked.manual and not given.has_markers:
        part.points = 0.0
    if part.state is PartState.AWAITING_MARK and not part.points:
        part.state = PartState.SUBMITTED
    if not policy.withholds and not asked.manual:
        part.tries_left = policy.tries_left(part.tries_used, given.extra_tries, chance)
        if part.tries_left == 0 and not part.finished:
            part.state = PartState.OUT_OF_TRIES
    if asked.id in given.voided:
        part.state, part.credit = PartState.VOIDED, 1.0
    worth = policy.try_worth(part.tries_used, chance)
    part.next_worth = worth * policy.hint_worth(part.hints_shown)


def _steps(
    problem: "Problem",
    parts: dict[str, PartProgress],
    reached: int,
    policy: Policy,
    given: Circumstances,
) -> Iterator[StepProgress]:
    all_open = policy.withholds or given.released or given.all_open
    all_solved = given.released and policy.solutions != "never"
    solves_finished = policy.solutions == "when_finished" and not policy.withholds
    earlier_finished = True
    for index, step in enumerate(problem.steps):
        # A regrade or an extra try can reopen a part; the steps already begun stay open.
        is_open = all_open or earlier_finished or index <= reached
        finished = is_open and all(_is_done(parts[asked.id], policy) for asked in step.parts)
        solved = all_solved or (finished and solves_finished)
        for asked in step.parts:
            _permit(asked, parts[asked.id], policy, is_open and given.accepting, solved)
        earlier_finished = finished
        yield StepProgress(is_open, finished, solved)


def _is_done(part: PartProgress, policy: Policy) -> bool:
    # Where feedback is withheld, being done must not tell a right answer from a wrong one.
    return part.finished or (policy.withholds and bool(part.answer))


def _permit(asked: "Part", part: PartProgress, policy: Policy, open: bool, solved: bool) -> None:
    part.solution_visible = solved
    if policy.withholds:
        part.can_answer = open and not solved and part.state is not PartState.VOIDED
        return
    part.can_answer = part.can_give_up = open and not solved and not part.finished
    part.can_hint = part.can_answer and policy.hints and part.hints_shown < asked.hint_count
