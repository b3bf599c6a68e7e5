"""The editor keeps an author's text, and its preview keeps up."""

import pytest
from playwright.sync_api import expect

from tests.authoring.builders import make_problem
from tests.browser.network import Held
from tests.factories import instructor_of, make_course, sign_in_browser
from tests.render.examples import EXPLORATIONS, QUESTIONS, source


@pytest.fixture
def edit(page, server, db):
    def open_editor(*text, **options):
        course = make_course(db, slug="stats")
        problem = make_problem(db, course, *text)
        sign_in_browser(page, server, db, instructor_of(db, course))
        page.goto(f"{server.url}/courses/stats/problems/{problem.id}/edit", **options)

    return open_editor


def test_the_editor_saves_what_is_typed_before_it_has_loaded(edit, page):
    library = Held(page, "**/codemirror*")
    edit(wait_until="commit")
    route = library.next()
    page.locator("#text").press("Control+End")
    page.keyboard.type("Typed early.")
    route.continue_()
    expect(page.locator("#saved")).to_have_text("Draft saved")
    page.keyboard.type(" And on.")
    expect(page.locator("#preview")).to_contain_text("Typed early. And on.")


def test_the_editor_holds_unsent_text_until_the_server_has_it(edit, page):
    edit()
    page.route("**/edit", lambda route: route.abort(), times=1)
    page.locator(".cm-content").press("Control+End")
    page.keyboard.insert_text("Typed offline.")
    expect(page.locator("#saved")).to_contain_text("Not saved")
    page.once("dialog", lambda dialog: dialog.accept())
    page.reload()
    expect(page.locator("#rescue")).to_be_visible()
    seed = page.locator("#seed").input_value()
    page.get_by_role("button", name="Another variant").click()
    expect(page.locator("#seed")).not_to_have_value(seed)
    page.reload()
    page.get_by_role("button", name="Bring them back").click(timeout=5000)
    expect(page.locator("#preview")).to_contain_text("Typed offline.")


def test_the_editor_carries_on_after_a_submission_that_is_stopped(edit, page):
    edit()
    # As with the browser's Stop button, a 204 leaves the page where it is.
    page.route(
        "**/edit*",
        lambda route: (
            route.fulfill(status=204) if route.request.is_navigation_request() else route.fallback()
        ),
    )
    page.locator(".cm-content").wait_for()
    with page.expect_response(lambda response: response.status == 204):
        page.get_by_role("button", name="Run the checker").click()
    page.locator(".cm-content").press("Control+End")
    page.keyboard.insert_text("A second thought.")
    expect(page.locator("#saved")).to_have_text("Draft saved")


def test_an_exploration_in_the_preview_follows_its_axis_names(edit, page):
    text = source(f"{{{{ {EXPLORATIONS[0]} }}}}\n\n{QUESTIONS['choice']}")
    edit(text)
    expect(page.locator("[data-explore]")).to_contain_text("Protein")
    page.locator(".cm-content").press("Control+a")
    page.keyboard.insert_text(text.replace("Protein", "Fibre"))
    expect(page.locator("[data-explore]")).to_contain_text("Fibre")
