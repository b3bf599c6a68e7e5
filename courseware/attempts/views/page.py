"""The problem page, whole or as the part that a script swaps in."""

from collections.abc import Mapping
from datetime import datetime, timedelta
from functools import lru_cache
from typing import Any
from urllib.parse import quote

import orjson
from flask import Response, current_app, g, render_template
from markupsafe import Markup

from courseware.attempts.flags import flags_on
from courseware.attempts.loading import Work
from courseware.attempts.submitting import new_token, seen_count
from courseware.courses.member import Member
from courseware.engine.numbers import NumberStyle
from courseware.render.body import BodyOptions, render_body
from courseware.web.context import get_db, shared_url

_SHOW_CLOCK = timedelta(hours=1)


def address_of(member: Member, work: Work) -> str:
    # The id comes last, so one remembered address serves for every variant.
    return shared_url("work.variant", slug=member.slug, variant_id=0)[:-1] + str(work.id)


def _context(member: Member, work: Work, at: datetime, story: bool) -> dict[str, Any]:
    sitting, address, csrf_token = work.sitting, address_of(member, work), member.user.csrf_token
    hidden = {
        "csrf_token": csrf_token,
        "token": new_token(),
        "seen": str(seen_count(work)),
    }
    options = BodyOptions(
        action=address,
        hidden=hidden,
        drafts=work.drafts,
        story=story,
        style=member.number_style,
        csv_url=lambda name: f"{address}/data.csv?name={quote(name)}",
        lesson_url=lambda skill: shared_url("practice.lesson", slug=member.slug, skill=skill),
    )
    left = ends_at - at if (ends_at := sitting.ends_at) else None
    ended = sitting.has_ended(at)
    return {
        "member": member,
        "work": work,
        "sitting": sitting,
        "progress": work.progress.shown,
        "address": address,
        "csrf": csrf_token,
        "body": render_body(work.problem, work.variant, work.progress, options),
        "ended": ended,
        "seconds_left": None if left is None or ended else round(left.total_seconds(), 1),
        "show_clock": left is not None and not ended and (sitting.is_timed or left < _SHOW_CLOCK),
        "late_factor": 1.0 if ended else sitting.terms.late_factor(at),
        "flags": flags_on(get_db(), work.id) if work.flagged else (),
    }


def _fragment(
    member: Member, work: Work, at: datetime, unsent: Mapping[str, str] | None, story: bool = True
) -> str:
    template = current_app.jinja_env.get_template("attempts/work.html")
    return template.render(_context(member, work, at, story), unsent=unsent)


def whole_page(
    member: Member, work: Work, at: datetime, unsent: Mapping[str, str] | None = None
) -> str:
    """`unsent` is what arrived too late to be taken, by the label of its part."""
    if work.source.item_id is None:
        g.tab = "practice"
    calculator = shared_url("practice.calculator", slug=member.slug)
    content = _fragment(member, work, at, unsent) + _tools(calculator, member.number_style)
    return render_template(
        "attempts/problem.html", title=work.problem.title, content=Markup(content)
    )


@lru_cache(maxsize=256)
def _tools(address: str, style: NumberStyle) -> str:
    return render_template("practice/tools.html", address=address, style=style)


def for_script(
    member: Member,
    work: Work,
    at: datetime,
    unsent: Mapping[str, str] | None = None,
    *,
    story: bool,
    **more: str | None,
) -> Response:
    """Without `story` it leaves out the situation and its figures, which the page already has."""
    reply = {"html": _fragment(member, work, at, unsent, story), **more}
    return Response(orjson.dumps(reply), mimetype="application/json")
