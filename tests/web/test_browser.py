import re
from pathlib import Path

from playwright.sync_api import expect

TABLE = "/table?corpus=travel&seed=I+like+Japanese+food."


def press(page, keys):
    for key in keys.split():
        page.keyboard.press(key)


def saved(page):
    expect(page.locator("#save-state")).to_have_text("Saved", timeout=15_000)


def verdicts(page):
    return {v["text"]: v for v in page.request.get("/api/verdicts?corpus=travel").json()["verdicts"]}


def test_seed_table_recurse_accept_restart(page, server):
    page.goto("/")
    page.get_by_label("Reviewer").fill("Zoë")
    page.locator("#language").select_option("ja")
    page.get_by_label("Corpus").select_option("conjugation")
    expect(page.locator("#count")).to_contain_text("258 sentences")
    page.get_by_label("Corpus").select_option("travel")
    page.locator("#language").select_option("en")
    page.get_by_label("Filter").fill("(food")
    expect(page.locator("#count")).to_contain_text("not a valid pattern")
    page.get_by_label("Filter").fill("food")
    expect(page.locator("#count")).to_contain_text(re.compile(r"\d+ of 1,721 sentences"))
    page.get_by_label("Seed").fill("I like Jap")
    page.locator("#seeds").get_by_text("I like Japanese food.").click()

    link = page.locator("td.attested a").first
    chosen = link.inner_text()
    link.click()
    expect(page.locator("#grid .seed")).to_have_text(chosen)
    expect(page.get_by_label("Trail")).to_contain_text("I like Japanese food.")
    page.go_back()
    expect(page.locator("#grid .seed")).to_have_text("I like Japanese food.")

    hole = page.locator("td.generated").first
    text = hole.locator("a").inner_text()
    hole.locator(".score").click()
    expect(page.locator("#panel")).to_contain_text("Its equation")
    page.get_by_role("button", name="This one").first.click()
    saved(page)
    server.stop()
    server.start()
    page.goto(TABLE + "&view=symmetric")
    expect(page.locator("#grid [data-verdict=accepted] a").first).to_have_text(text)
    assert verdicts(page)[text]["reviewer"] == "Zoë"


def test_review_by_keyboard_alone(page):
    page.goto(TABLE)
    layout = page.locator("#grid a").all_inner_texts()
    holes = page.locator("#grid .generated a").all_inner_texts()
    press(page, "ArrowDown a a r a z c")
    expect(page.locator(".editor")).to_have_value(holes[2])
    page.keyboard.press("Control+a")
    page.keyboard.type("A corrected sentence.")
    press(page, "Enter")
    saved(page)
    given = {text: (v["verdict"], v["correction"]) for text, v in verdicts(page).items() if text in holes}
    assert given == {
        holes[0]: ("accepted", ""),
        holes[1]: ("rejected", ""),
        holes[2]: ("accepted", "A corrected sentence."),
    }
    for key in ("w", "Shift+O", "l"):
        press(page, key)
        expect(page.locator("#judged")).not_to_have_text("3")
        press(page, "z")
        expect(page.locator("#judged")).to_have_text("3")
    page.locator("#grid .cell:focus").dispatch_event("keydown", {"key": "a", "isComposing": True, "bubbles": True})
    saved(page)

    page.reload()
    assert page.locator("#grid a").all_inner_texts() == layout
    expect(page.locator("#measures")).to_contain_text("accepted 2 of 3 judged")
    page.get_by_text("Export").press("Enter")
    with page.expect_download() as download:
        press(page, "Tab Enter")
    assert "A corrected sentence." in Path(download.value.path()).read_text("utf-8")

    page.get_by_role("button", name="Send to queue").press("Enter")
    page.locator("#queued a").press("Enter")
    expect(page.locator("#left")).to_have_text(str(len(holes) - 3))
    expect(page.locator(".cell:focus")).to_be_visible()
    press(page, "a r a z")
    saved(page)
    page.reload()
    expect(page.locator("#left")).to_have_text(str(len(holes) - 5))
    expect(page.locator("#grid .cell")).to_have_count(len(holes) - 5)


def test_a_verdict_that_fails_to_save_is_not_lost(page, server):
    page.goto(TABLE)
    server.stop()
    press(page, "ArrowDown a a")
    expect(page.locator("#unsaved")).to_contain_text("1 verdict is not saved")
    expect(page.locator("[data-unsaved]")).to_have_count(1)
    server.start()
    page.reload()
    expect(page.locator("#grid [data-verdict=accepted]")).to_have_count(1)
    page.wait_for_load_state("networkidle")
    assert len(verdicts(page)) == 1


def test_arrange_save_and_reopen(page):
    page.goto(TABLE)
    heads = page.locator("#grid th[scope=row] a")
    first, second, third, *rest = heads.all_inner_texts()
    page.locator("#grid th[scope=row] .score").first.click()
    page.get_by_role("link", name="Swap down").click()
    expect(heads).to_have_text([second, first, third, *rest])
    page.get_by_role("link", name="Hide this row").click()
    expect(heads).to_have_text([second, third, *rest])
    page.get_by_label("Hide unlikely").check()
    expect(page.locator("#grid .unlikely a:visible")).to_have_count(0)
    page.get_by_label("Hide unlikely").uncheck()
    page.get_by_text("Save", exact=True).click()
    page.get_by_label("Name").fill("Drill <1>")
    page.get_by_role("button", name="Save this table").click()
    page.get_by_role("link", name="Saved").click()
    page.get_by_role("link", name="Drill <1>").click()
    expect(heads).to_have_text([second, third, *rest])


def test_from_a_request_to_an_accepted_pair(page):
    page.goto("/translate")
    page.get_by_label("Into").select_option("ja")
    page.get_by_role("textbox", name="Sentence").fill("I prefer Mexican food.")
    press(page, "Enter")
    first = page.locator("#grid .cell").first
    expect(first).to_contain_text("cube", timeout=20_000)
    text = first.locator(".text").inner_text()
    assert text.startswith("メキシコ料理")
    expect(page.get_by_label("Bilingual table").locator(".corner")).to_contain_text(text)
    expect(first).to_be_focused()
    press(page, "a")
    saved(page)
    page.reload()
    expect(first).to_contain_text("stored in the corpus")
    assert verdicts(page)[text]["source_text"] == "I prefer Mexican food."


def test_import_search_and_delete(page, file):
    page.goto("/corpora")
    page.locator("[type=file]").set_input_files(
        file("mine.csv", f"Yes;Oui\nThe café;Le café\nYes;Oui\n{'a' * 2001};b", "cp1252").path
    )
    page.get_by_role("button", name="Preview").click()
    expect(page.locator(".preview")).to_contain_text("Le café")
    page.get_by_label("column 1").fill("English")
    page.get_by_label("column 2").fill("fra")
    page.get_by_role("button", name="Import").click()
    expect(page.locator("#read, #added, #duplicate, #skipped")).to_have_text(["4", "2", "1", "1"])
    page.get_by_role("link", name="See the corpus").click()
    page.get_by_label("Search for").fill("CAF|caf")
    page.locator("[name=pattern]").select_option("An egrep pattern")
    press(page, "Enter")
    expect(page.locator(".list td")).to_have_text(["The café", "Le café"])
    page.get_by_role("link", name="Delete…").click()
    page.get_by_role("button", name="Delete the corpus").click()
    expect(page.locator(".list a")).to_have_text(["travel", "conjugation", "verbs"])


def test_the_atlas_is_cancelled_built_kept_and_outdated(page, server):
    page.goto("/atlas?corpus=conjugation")
    page.get_by_role("button", name="Build the atlas").click()
    page.get_by_role("button", name="Cancel").click()
    page.get_by_role("button", name="Build the atlas").click()
    expect(page.locator(".figures")).to_contain_text("among 258 sentences", timeout=60_000)
    server.stop()
    server.start()
    page.request.post(
        "/api/verdicts", data={"corpus": "conjugation", "language": "fr", "text": "x", "verdict": "accepted"}
    )
    page.get_by_label("Search the names").fill("nous")
    press(page, "Enter")
    expect(page.locator("main")).to_contain_text("out of date")
    page.locator(".list a").first.click()
    expect(page.locator("#grid")).to_contain_text("nous")
