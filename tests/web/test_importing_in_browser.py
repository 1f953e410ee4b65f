from playwright.sync_api import expect

FIELD_NOTES = (
    "no\tspeaker\tKuuk Yak Nagal\tEnglish\n1\tA\tNgay yan?\tWhat? Shall I go?\n2\tB\tNhunt yarr.\tWhat a day.\n"
)


def upload(page, source, corpus=""):
    page.goto(f"/corpus?corpus={corpus}" if corpus else "/corpora")
    page.locator("[type=file]").set_input_files(source.path)
    page.get_by_role("button", name="Preview").click()


def test_unclear_columns_are_put_right_and_a_double_click_imports_once(page, file):
    upload(page, file("notes.tsv", FIELD_NOTES))
    assert [box.input_value() for box in page.locator("[name=roles]").all()] == ["-", "-", "", "en"]
    page.get_by_label("column 3").fill("Kuuk Yak Nagal")
    page.get_by_role("button", name="Import").click()
    expect(page.get_by_role("alert")).to_contain_text("is not a language")
    page.get_by_label("column 3").fill("x-kuuk")
    form = {"name": "notes", "roles": "-"}
    address = page.url.split("?")[0]
    page.get_by_role("button", name="Import").dblclick()
    expect(page.locator("#read, #added")).to_have_text(["2", "2"])
    assert page.request.post(address, form=form).url == page.url
    page.get_by_role("link", name="See the corpus").click()
    page.locator("[name=language]").first.select_option("en")
    page.get_by_label("Search for").fill("What?")
    page.keyboard.press("Enter")
    expect(page.locator(".list td")).to_have_text(["What? Shall I go?", "Ngay yan?"])

    upload(page, file("copy.tsv", FIELD_NOTES))
    expect(page.locator("[name=name]")).to_have_value("notes")
    expect(page.locator("#imported")).to_contain_text("is in notes already")


def test_the_preview_asks_about_a_variant_and_its_encoding_can_be_changed(page, file):
    upload(page, file("a.tsv", "en\tfr-CA\nDinner is ready.\tLe souper est prêt.\n", "mac-roman"), "travel")
    expect(page.locator("legend")).to_contain_text("Are they the same?")
    page.get_by_label("Encoding").fill("mac-roman")
    page.get_by_role("button", name="Preview again").click()
    expect(page.locator("main")).to_contain_text("in mac-roman")
    expect(page.locator(".preview")).to_contain_text("est prêt.")
    page.get_by_label("keep them apart").check()
    page.get_by_role("button", name="Import").click()
    expect(page.locator("#added")).to_have_text("1")
    assert page.request.get("/api/corpora").json()["corpora"][0]["languages"]["fr-CA"] == 1


def test_a_jobs_page_outlasts_failed_polls(page, file):
    failures = [lambda route: route.abort(), lambda route: route.fulfill(status=502, body="Bad gateway")]

    def answer(route):
        return failures.pop()(route) if failures and route.request.resource_type != "document" else route.continue_()

    page.route("**/jobs/*", answer)
    upload(page, file("many.en.txt", "".join(f"It is number {n} now.\n" for n in range(250_000))))
    page.get_by_role("button", name="Import").click()
    expect(page.locator("#added")).to_have_text("250,000", timeout=60_000)
    assert not failures


def test_a_line_break_is_shown_and_never_joins_two_words(page, file):
    upload(page, file("lines.csv", 'en,fr\n"Shut the\ngate.",Fermez.\n'))
    page.get_by_role("button", name="Import").click()
    page.get_by_role("link", name="See the corpus").click()
    assert page.locator(".list a").inner_text() == "Shut the\ngate."
    page.locator(".list a").click()
    expect(page.get_by_label("Seed")).to_have_value("Shut the gate.")


def test_unnamed_text_is_asked_about_when_an_existing_corpus_is_typed_in(page, file):
    upload(page, file("lines.txt", "Go on.\n"))
    page.locator("[name=name]").fill("travel")
    page.get_by_role("button", name="Import").click()
    expect(page.locator(".unsettled")).to_have_value("")
