"""What is typed while a request is on its way, or can't get through."""

import re
from datetime import timedelta

import pytest
from playwright.sync_api import expect
from sqlalchemy import delete, select, update

from courseware.accounts.models import BrowserSession
from courseware.attempts.models import Attempt, Draft, Score
from courseware.db import now, transaction
from courseware.engine.credit import QUIZ
from tests.attempts.builders import FAT, make_assignment
from tests.browser.network import Held
from tests.factories import enrol, make_course, sign_in_browser
from tests.servers import wait_until

ANSWER, DRAFTS = re.compile(r"/variants/\d+$"), "**/drafts"
TICKS = """---
title: Units
---
Which have units? [[ choice | id: units ]]
- [x] The slope
- [x] The intercept
- [ ] The correlation
"""
HIDE = """() => {
  Object.defineProperty(document, "hidden", { value: true, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
  delete document.hidden;
}"""
WARNS_ON_LEAVING = "!dispatchEvent(new Event('beforeunload', { cancelable: true }))"


@pytest.fixture
def course(db):
    return make_course(db, slug="stats")


@pytest.fixture
def start(page, server, db, course):
    """Opens a problem. The page's timers run only when the test moves its clock."""

    def open_problem(text=FAT, **columns):
        assignment = make_assignment(db, course, text, **columns)
        sign_in_browser(page, server, db, enrol(db, course))
        page.clock.install(time=0)
        page.clock.pause_at(3600)
        if assignment.time_limit:
            page.goto(f"{server.url}/courses/stats/work/assignments/{assignment.id}")
            page.get_by_role("button", name="Start").click()
        page.goto(f"{server.url}/courses/stats/work/items/{assignment.items[0].id}")

    return open_problem


@pytest.fixture
def quiz(start, page, db):
    """A quiz with ten seconds left."""
    start(policy=QUIZ, time_limit=30, due_at=now() + timedelta(days=1))
    leave_seconds(db, 10)
    page.reload()


def leave_seconds(db, seconds):
    with transaction(db):
        db.execute(update(Score).values(started_at=now() - timedelta(minutes=30, seconds=-seconds)))


def box(page, part):
    return page.locator(f'[name="answer-{part}"]')


def let_through(page, checks):
    """Let the next Check go, and wait for its reply to be shown."""
    token = page.locator("[name=token]")
    before = token.input_value()
    checks.next().continue_()
    expect(token).not_to_have_value(before)


def test_a_slow_reply_leaves_the_caret_where_the_student_has_put_it(start, page):
    start()
    checks, keys = Held(page, ANSWER), page.keyboard
    box(page, "slope").fill("5")
    keys.press("Enter")
    box(page, "intercept").focus()
    let_through(page, checks)
    keys.type("68")
    expect(box(page, "intercept")).to_have_value("68")

    page.get_by_role("button", name="Hint for Slope").click()
    box(page, "intercept").fill("18")
    keys.press("ArrowLeft")
    let_through(page, checks)
    keys.type(".")
    expect(box(page, "intercept")).to_have_value("1.8")

    keys.press("Enter")
    keys.press("Alt+c")
    let_through(page, checks)
    expect(page.locator("#calculation")).to_be_focused()


def test_a_check_that_waits_its_turn_sends_what_was_there_when_it_was_pressed(start, page, db):
    start()
    drafts = Held(page, DRAFTS)
    box(page, "slope").fill("0.97")
    page.clock.run_for(1000)
    slow = drafts.next()
    page.keyboard.press("Enter")
    box(page, "intercept").fill("6")
    slow.continue_()
    expect(page.locator("#verdict-slope")).to_contain_text("Correct")
    assert db.scalars(select(Attempt.text)).all() == ["0.97"]
    expect(box(page, "intercept")).to_have_value("6")


def test_a_slow_reply_keeps_what_was_typed_before_a_look_at_another_tab(start, page):
    start()
    checks = Held(page, ANSWER)
    box(page, "slope").fill("5")
    page.keyboard.press("Enter")
    check = checks.next()
    reply = check.fetch()
    box(page, "intercept").fill("6.8")
    with page.expect_response(DRAFTS):
        page.evaluate(HIDE)
    check.fulfill(response=reply)
    expect(page.locator("#verdict-slope")).to_be_visible()
    expect(box(page, "intercept")).to_have_value("6.8")


def test_a_draft_that_is_overtaken_does_not_have_the_last_word(start, page, db):
    start()
    drafts = Held(page, DRAFTS)
    box(page, "slope").fill("0.")
    page.clock.run_for(1000)
    slow = drafts.next()
    box(page, "slope").fill("0.97")
    page.evaluate(HIDE)
    for route in (drafts.next(), slow):
        with page.expect_response(DRAFTS):
            route.continue_()
    page.unroute(DRAFTS)
    wait_until(
        lambda: page.clock.run_for(1000) or db.scalar(select(Draft.answers))["slope"][0] == "0.97"
    )


def test_a_tick_taken_back_just_before_a_check_stays_off(start, page):
    start(TICKS)
    with page.expect_response(DRAFTS):
        page.get_by_label("The slope").check()
        page.clock.run_for(1000)
    page.get_by_label("The slope").uncheck()
    page.get_by_role("button", name="Check").click()
    expect(page.locator(".said")).to_contain_text("Give an answer first")
    expect(page.get_by_label("The slope")).not_to_be_checked()


def test_leaving_is_questioned_for_as_long_as_saving_fails(start, page, db):
    start()
    drafts = Held(page, DRAFTS)
    box(page, "slope").fill("5")
    assert not page.evaluate(WARNS_ON_LEAVING)
    page.context.set_offline(True)
    wait_until(lambda: not page.evaluate("navigator.onLine"))
    assert page.evaluate(WARNS_ON_LEAVING)
    page.context.set_offline(False)
    page.route(ANSWER, lambda route: route.abort())
    page.keyboard.press("Enter")
    expect(page.locator(".said")).to_be_visible()
    assert page.evaluate(WARNS_ON_LEAVING)

    page.clock.run_for(5000)
    drafts.next().abort()
    expect(page.locator(".save-trouble")).to_be_visible()
    page.clock.run_for(5000)
    retry = drafts.next()
    assert page.evaluate(WARNS_ON_LEAVING)
    retry.continue_()
    expect(page.locator(".save-trouble")).to_be_hidden()
    assert not page.evaluate(WARNS_ON_LEAVING)

    # The sign-in page would carry only this button's form, which has no answers.
    page.unroute(DRAFTS)
    with transaction(db):
        db.execute(delete(BrowserSession))
    box(page, "slope").fill("6")
    page.once("dialog", lambda dialog: dialog.dismiss())
    with page.expect_event("dialog", timeout=5000):
        page.get_by_role("button", name="Try another").click(no_wait_after=True)
    expect(box(page, "slope")).to_have_value("6")


def test_what_is_typed_before_the_script_arrives_is_saved(start, page, db):
    start()
    script = Held(page, "**/*problem.js*")
    page.goto(page.url + "?", wait_until="commit")
    box(page, "slope").fill("0.97")
    script.next().continue_()
    page.wait_for_load_state()
    with page.expect_response(DRAFTS, timeout=5000):
        page.clock.run_for(1000)
    assert list(db.scalar(select(Draft.answers))) == ["slope"]


def test_an_answer_that_never_got_through_stays_on_the_page_when_time_is_up(quiz, page):
    drafts = Held(page, DRAFTS)
    box(page, "slope").fill("0.97")
    page.clock.run_for(1000)
    drafts.next().abort()
    expect(page.locator(".save-trouble")).to_be_visible()
    page.clock.run_for(9500)
    for _ in range(2):
        drafts.next().abort()
        page.wait_for_timeout(100)
        page.clock.run_for(250)
    hanging = drafts.next()
    page.clock.run_for(7000)
    expect(page.locator(".save-trouble")).to_contain_text("Copy them")
    hanging.abort()
    page.wait_for_timeout(100)
    page.clock.run_for(10_000)
    expect(page.locator(".save-trouble")).to_contain_text("Copy them")
    expect(box(page, "slope")).to_have_value("0.97")
    assert not drafts.routes


def test_an_answer_that_arrives_too_late_stays_to_be_copied(quiz, page, db):
    checks = Held(page, ANSWER)
    box(page, "slope").fill("0.97")
    page.keyboard.press("Enter")
    page.clock.run_for(10_500)
    leave_seconds(db, -60)
    checks.next().continue_()
    expect(page.locator("#unsent")).to_contain_text("0.97")
    page.clock.run_for(10_000)
    page.wait_for_timeout(500)
    expect(page.locator("#unsent")).to_contain_text("0.97")
