from pathlib import Path

from playwright.sync_api import expect

TEXTS = ["Where is my red bicycle?", "I have lost my %s.\\n", "I would like 7 green tickets.", "I like tea and trains."]


def test_a_catalogue_is_downloaded_with_the_corrections_made_in_the_queue(page, file):
    page.goto("/translate?corpus=travel&source=en&target=fr")
    page.get_by_text("Translate a file").click()
    page.locator("[type=file]").set_input_files(
        file("app.po", "".join(f'msgid "{text}"\nmsgstr ""\n\n' for text in TEXTS)).path
    )
    page.get_by_label("Send the new translations").check()
    page.get_by_role("button", name="Translate the file").click()
    expect(page.get_by_role("link", name="Download the translation")).to_be_visible(timeout=60_000)
    job = page.url
    page.get_by_role("link", name="Review them in the queue").click()
    corrections = {
        "bicycle": "Où est donc mon vélo ?",
        "lost": "J'ai égaré mon %s.",
        "green": "Il me faut 7 billets verts.",
    }
    for word, correction in corrections.items():
        page.locator("#grid .cell", has_text=word).first.click(position={"x": 3, "y": 3})
        page.keyboard.press("c")
        page.locator(".editor").fill(correction)
        page.keyboard.press("Enter")
        expect(page.locator("#save-state")).to_have_text("Saved", timeout=15_000)
    page.goto(job)
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the translation").click()
    done = Path(download.value.path()).read_text("utf-8")
    assert download.value.suggested_filename == "app.po"
    assert all(f'msgstr "{text}' in done for text in corrections.values())
    assert ('mon %s.\\n"' in done, done.count("#, fuzzy")) == (True, 1)


def test_unknown_words_are_marked(page):
    page.goto("/translate?corpus=travel&source=en&target=fr&text=Where+is+the+zxcv?")
    expect(page.locator("#grid mark.unknown").first).to_have_text("zxcv", timeout=60_000)
