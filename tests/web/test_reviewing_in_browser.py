import json

import pytest
from playwright.sync_api import expect

TABLE = "/table?corpus=travel&seed=I+like+Japanese+food."
BATCH = "**/api/verdicts/batch"
HOLE, OTHER = "I love Italian food.", "I prefer Indian food."


def cell_of(page, text):
    return page.locator("#grid .cell").filter(has=page.get_by_role("link", name=text, exact=True, include_hidden=True))


def select(page, text):
    cell_of(page, text).focus()


def saved(page):
    expect(page.locator("#save-state")).to_have_text("Saved", timeout=15_000)


def give(page, reviewer, text, verdict="accepted", correction=""):
    data = {"corpus": "travel", "language": "en", "reviewer": reviewer, "text": text, "verdict": verdict}
    assert page.request.post("/api/verdicts", data=data | {"correction": correction}).ok


def mine(page, corpus="travel"):
    listed = page.request.get(f"/api/verdicts?corpus={corpus}").json()["verdicts"]
    return {each["text"]: each["correction"] or each["verdict"] for each in listed if each["reviewer"] == "anonymous"}


def disputes(page):
    return page.request.get("/api/agreement?corpus=travel").json()["disputes"]


def type_over(page, text):
    page.keyboard.press("c")
    page.keyboard.press("Control+a")
    page.keyboard.type(text)


def test_what_is_accepted_is_the_text_on_the_screen(page):
    give(page, "Bo", OTHER, correction="I prefer curry.")
    page.goto(TABLE)
    select(page, HOLE)
    type_over(page, "I love pasta.")
    page.get_by_role("button", name="Accept A", exact=True).click()
    select(page, OTHER)
    page.keyboard.press("a")
    saved(page)
    assert (mine(page), disputes(page)) == ({HOLE: "I love pasta.", "I prefer curry.": "accepted"}, [])

    # One's own correction is accepted again, changed, and changed back.
    select(page, HOLE)
    page.keyboard.press("a")
    select(page, HOLE)
    type_over(page, HOLE + "\n")
    saved(page)
    assert mine(page)[HOLE] == "accepted"
    page.keyboard.press("z")
    saved(page)
    assert mine(page)[HOLE] == "I love pasta."
    expect(cell_of(page, HOLE).locator(".chosen")).to_have_text("I love pasta.")


def test_a_colleagues_verdict_is_marked_and_left_alone_by_the_keys_for_many(page):
    give(page, "Bo", HOLE, "rejected")
    page.goto(TABLE + "&at=0")  # as it was before that verdict, when the cell was still likely
    expect(cell_of(page, HOLE).locator(".by")).to_have_text("by Bo")
    for key in ("w", "l"):
        select(page, HOLE)
        page.keyboard.press(key)
        saved(page)
        expect(page.locator("#passed")).to_contain_text("1 that a colleague judged")
    assert len(mine(page)) > 3 and not disputes(page)
    page.keyboard.press("a")
    expect(page.locator("#notices")).to_contain_text("is disputed: Bo rejected it")
    expect(cell_of(page, HOLE)).to_have_attribute("data-verdict", "disputed")

    page.get_by_role("link", name="Verdicts").click()
    page.get_by_role("button", name="Close").click()
    page.get_by_label("Another correction").fill("I love pasta.")
    page.get_by_role("button", name="Settle on that").click()
    page.get_by_text("settled: corrected").wait_for()
    assert not disputes(page)


def test_what_is_rejected_is_the_text_on_the_screen(page):
    give(page, "anonymous", HOLE, correction="I love pasta.")
    give(page, "Bo", "I love pasta.")
    page.goto(TABLE)
    select(page, HOLE)
    page.keyboard.press("r")
    expect(page.locator("#notices")).to_contain_text("“I love pasta.” is disputed: Bo accepted it")
    page.keyboard.press("z")
    expect(page.locator("#notices")).to_be_hidden()


def test_the_keys_for_many_leave_alone_what_was_judged_after_the_page_was_shown(page):
    page.goto(TABLE)
    give(page, "Bo", HOLE, "rejected")
    select(page, HOLE)
    page.keyboard.press("w")
    expect(page.locator("#notices")).to_contain_text("was left alone: Bo rejected it")
    expect(cell_of(page, HOLE)).to_have_attribute("data-verdict", "rejected")
    assert mine(page) and HOLE not in mine(page)


def test_a_correction_is_taken_back_where_only_its_new_text_shows(page):
    give(page, "anonymous", "I loves Italian food.", correction=HOLE)
    page.goto(f"{TABLE}&at=0")
    select(page, HOLE)
    page.keyboard.press("u")
    saved(page)
    assert mine(page) == {}


def test_a_second_opinion_sees_the_first_only_afterwards(page):
    page.request.post(TABLE.replace("/table", "/table/queue"))
    give(page, "Bo", HOLE, "rejected")
    page.goto("/queue?corpus=travel")
    expect(cell_of(page, HOLE)).to_contain_text("Bo rejected it.")
    page.get_by_label("Second opinion").click()
    page.get_by_text("stay hidden until").wait_for()
    select(page, OTHER)
    page.keyboard.press("a")
    saved(page)
    expect(page.locator("#grid")).not_to_contain_text("Bo ")
    select(page, HOLE)
    page.keyboard.press("r")
    expect(cell_of(page, HOLE)).to_contain_text("Bo rejected it. You rejected it.")


@pytest.fixture
def offline(page):
    """A table whose verdicts do not reach the server. Calling it ends the outage."""
    page.context.route(BATCH, lambda route: route.abort())
    page.goto(TABLE)
    return lambda: page.context.unroute(BATCH)


def accept_unsaved(page, text):
    select(page, text)
    page.keyboard.press("a")
    expect(cell_of(page, text)).to_have_attribute("data-unsaved", "")


def test_waiting_verdicts_follow_a_rename_and_replace_no_newer_one(page, offline):
    accept_unsaved(page, HOLE)
    accept_unsaved(page, OTHER)
    give(page, "anonymous", OTHER, "rejected")
    page.request.post("/corpus/rename?corpus=travel", form={"name": "phrasebook"})
    offline()
    saved(page)
    assert mine(page, "phrasebook") == {HOLE: "accepted", OTHER: "rejected"}
    expect(page.locator("#notices")).to_contain_text("You have judged it again since")
    expect(cell_of(page, OTHER)).to_have_attribute("data-verdict", "rejected")


def test_a_refused_verdict_holds_up_no_later_one(page):
    page.goto(TABLE)
    # As release 0.2 kept them.
    batches = [
        {
            "id": f"{1_700_000_000_000 + n}-0.5",
            "corpus": corpus,
            "verdicts": [{"language": "en", "text": HOLE, "verdict": "accepted"}],
        }
        for n, corpus in enumerate(["gone", "travel"])
    ]
    page.evaluate("(value) => localStorage.setItem('outbox:/:', value)", json.dumps(batches))
    page.reload()
    expect(page.locator("#unsaved")).to_contain_text("no corpus named “gone”")
    assert mine(page) == {HOLE: "accepted"}
    page.get_by_role("button", name="Discard").click()
    expect(page.locator("#unsaved")).to_be_hidden()


def test_two_tabs_lose_nothing_and_the_list_of_verdicts_catches_up(page, offline):
    second, listing = page.context.new_page(), page.context.new_page()
    second.goto(TABLE)
    holes = page.locator("#grid .generated a").all_inner_texts()[:8]
    for number, text in enumerate(holes):
        accept_unsaved((page, second)[number % 2], text)
    listing.goto("/verdicts?corpus=travel")
    offline()
    expect(listing.get_by_role("heading", level=1)).to_have_text("Verdicts 8", timeout=15_000)
    assert mine(page) == dict.fromkeys(holes, "accepted")
    for tab in (page, second):
        expect(tab.locator("#accepted")).to_have_text("8")
        expect(tab.locator("#unsaved")).to_be_hidden()


def test_what_is_typed_after_c_is_never_taken_for_shortcuts(page):
    page.goto(TABLE)
    hidden = page.locator("td.unlikely a").first.inner_text()
    page.get_by_label("Hide unlikely").check()
    for text in (hidden, "I like Italian food."):  # the second is attested
        select(page, text)
        type_over(page, f"{text} Really, all ours.\n")
        saved(page)
    expected = {text: f"{text} Really, all ours." for text in (hidden, "I like Italian food.")}
    assert mine(page) == expected
    page.goto(TABLE + "&view=symmetric")
    page.locator("td.impossible").first.focus()
    page.keyboard.type("call our row\n")
    assert mine(page) == expected


def test_a_digit_does_not_wait_for_the_panel(page):
    page.route("**/table/cell?*", lambda route: None)
    page.goto(TABLE)
    select(page, HOLE)
    page.keyboard.press("1")
    saved(page)
    assert mine(page) == {HOLE: "accepted"}


def test_at_phone_width_the_review_bar_is_in_reach(page):
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto(TABLE)
    bar = page.get_by_role("group", name="Review")
    expect(bar.get_by_role("button")).to_have_text(["Accept A", "Reject R", "Correct C", "Undo Z", "More"])
    bar.get_by_role("button", name="More").click()
    boxes = [button.bounding_box() for button in bar.get_by_role("button").all()]
    assert len(boxes) == 11
    assert all(
        box["height"] >= 40 and box["x"] + box["width"] <= 360 and box["y"] + box["height"] <= 700 for box in boxes
    )
