import random
import re

import pytest
from playwright.sync_api import expect

SEED = "I like Japanese food."
TABLE = "/table?corpus=travel&seed=I+like+Japanese+food."


def shown(page):
    """What the user reads in each cell."""
    return page.evaluate(
        """() => [...document.querySelectorAll("#grid tr")].map((row) => [...row.cells].map((cell) => {
            const text = cell.querySelector("a.text");
            return text?.checkVisibility({ visibilityProperty: true }) ? text.textContent : "";
        }))"""
    )


def follow(page, target):
    with page.expect_navigation():
        target.click()


def press_link(page, name):
    follow(page, page.get_by_role("link", name=name, exact=True))


def exported(page, label="TSV"):
    page.get_by_text("Export", exact=True).click()
    with page.expect_download() as download:
        page.get_by_role("link", name=label, exact=True).click()
    page.keyboard.press("Escape")
    return download.value.path().read_text("utf-8")


def exported_rows(page):
    return [line.split("\t") for line in exported(page).splitlines()]


def save_as(page, name):
    page.get_by_text("Save", exact=True).click()
    page.get_by_label("Name").fill(name)
    follow(page, page.get_by_role("button", name="Save this table"))


def choose_row(page, number):
    page.locator("#grid th[scope=row] .score").nth(number).click()
    expect(page.locator("#panel:not([inert]) h2")).to_have_text(shown(page)[number + 1][0])


def add_line(page, text, side):
    page.get_by_text("Add a line").click()
    page.get_by_role("textbox", name="Sentence").fill(text)
    follow(page, page.get_by_role("button", name=f"Add as a {side}"))


def test_a_random_walk_always_finds_each_state_as_it_was_first_shown(page):
    choose = random.Random(4)
    page.goto(TABLE)
    history = [(shown(page), [])]  # each state, with the states that its trail should lead to
    steps = ["recurse"] * 2 + ["swap", "hide", "recurse", "back", "trail", "reload", "save", "export"] * 4
    choose.shuffle(steps)
    for number, step in enumerate(["swap", "recurse", "trail", *steps]):
        cells, trail = history[-1]
        row = choose.randrange(len(cells) - 2) if len(cells) > 2 else None
        if step in ("swap", "hide") and row is not None:
            choose_row(page, row)
            press_link(page, "Swap down" if step == "swap" else "Hide this row")
            moved = [cells[row + 2], cells[row + 1]] if step == "swap" else [cells[row + 2]]
            history.append((cells[: row + 1] + moved + cells[row + 3 :], trail))
        elif step == "recurse":
            follow(page, choose.choice(page.locator("#grid td.attested a").all()))
            history.append((shown(page), [*trail, cells][-6:]))
        elif step == "back" and len(history) > 1:
            page.go_back()
            history.pop()
        elif step == "trail" and trail:
            place = choose.randrange(len(trail))
            follow(page, page.get_by_label("Trail").get_by_role("link").nth(place + 1))
            history.append((trail[place], trail[:place]))
        elif step == "reload":
            page.reload()
        elif step == "save":
            save_as(page, f"Table {number}")
            history.append((cells, trail))
        elif step == "export":
            assert exported_rows(page) == cells
        assert shown(page) == history[-1][0], (number, step)


def test_back_shows_a_corpus_with_its_own_languages(page):
    page.goto("/")
    page.get_by_label("Corpus").select_option("conjugation")
    expect(page.locator("#language option")).to_have_text(["French"])
    page.get_by_label("Seed").fill("chanter")
    follow(page, page.get_by_role("button", name="Build the table"))
    page.go_back()
    expect(page.get_by_label("Corpus")).to_have_value("conjugation")
    expect(page.locator("#language option")).to_have_text(["French"])


def test_what_is_hidden_is_not_exported(page):
    page.goto(TABLE)
    unlikely = page.locator("#grid td.unlikely a").all_inner_texts()
    page.get_by_label("Hide unlikely").check()
    assert exported_rows(page) == shown(page)
    for label in ("Handout", "LaTeX", "HTML"):
        written = exported(page, label)
        assert unlikely and [text for text in unlikely if text in written] == []


def test_a_table_too_large_to_export_says_so(page, run, file):
    rows = "".join(f"{stem}{ending}\n" for stem in map(chr, range(0x4E00, 0x5000)) for ending in ("a", "b"))
    run("corpus", "add", "large", file("large.en.txt", rows).path)
    page.goto("/table?corpus=large&seed=一a&view=symmetric")
    page.get_by_text("Export", exact=True).click()
    expect(page.locator(".menu[open]")).to_contain_text("at most 250,000")


def test_a_seed_with_no_analogy_says_so_and_leads_to_better_ones(page):
    page.goto("/table?corpus=travel&seed=I+like+purple+food.")
    assert len(shown(page)) > 2
    follow(page, page.locator("#no-analogy a").first)
    expect(page.locator("#no-analogy")).to_have_count(0)
    page.goto("/table?corpus=travel&seed=Qwfp+zxcv+bnmk.")
    expect(page.get_by_role("heading", name="No table for")).to_be_visible()


def test_a_saved_table_is_extended_and_replaced_only_on_request(page):
    page.goto(TABLE + "&rows=4")
    save_as(page, "Drill")
    first = shown(page)
    press_link(page, "More rows")
    larger = shown(page)
    assert len(larger) > 4 and larger[:4] == first
    save_as(page, "Drill")
    follow(page, page.get_by_role("button", name="Replace it"))
    press_link(page, "Saved")
    press_link(page, "Drill")  # it would fail if there were two
    assert shown(page) == larger
    page.evaluate("history.go(-4)")  # to where the rows were asked for, which must not add them again
    expect(page.get_by_role("status").first).to_contain_text("has been replaced")
    assert shown(page) == larger


def test_the_solver_checks_an_answer_by_the_chosen_method(page):
    page.goto("/solve?a=abc&b=abd&c=ijk&d=ijl&method=edit&alphabet=latin")
    expect(page.locator("h2").first).to_have_text("This is an analogy by edit distance")
    page.get_by_label("D", exact=True).fill("ijd")
    follow(page, page.get_by_role("button", name="Solve or check"))
    expect(page.locator("h2").first).to_have_text("This is not an analogy by edit distance")


@pytest.mark.parametrize(
    ("words", "search", "arrow"), [("he she sings runs sleeps", "he she", "→"), ("הוא אני שר רץ ישן", "הוא אני", "←")]
)
def test_a_change_is_found_in_the_atlas_and_opens_a_table_that_holds_it(page, run, file, words, search, arrow):
    one, other, *verbs = words.split()
    lines = "".join(f"{who} {verb}\n" for who in (one, other) for verb in verbs)
    run("corpus", "add", "small", file("small.txt", lines).path)
    page.goto("/atlas?corpus=small")
    page.get_by_role("button", name="Build the atlas").click()
    page.get_by_label("Search the names").fill(search, timeout=60_000)
    follow(page, page.get_by_role("button", name="Search"))
    change = page.locator(".list a").first
    assert set(change.inner_text().split()) == {one, other, arrow, "…"}
    follow(page, change)
    assert any(one in title and other in title and arrow in title for title in page.locator(".title").all_inner_texts())


def test_lines_are_added_titled_multiplied_and_undone(page):
    page.goto(TABLE + "&rows=3&columns=3")
    first = shown(page)
    add_line(page, "I like Peruvian food.", "row")
    add_line(page, "I adore Japanese food.", "column")
    assert shown(page)[-1][-1] == "I adore Peruvian food."
    expect(page.locator("#grid tr").first.locator(".title").last).to_have_text("like → adore")
    expect(page.locator("#grid tr").first.locator(".cell").last).not_to_have_class(re.compile("unlikely"))
    choose_row(page, 2)
    page.get_by_label("Title of this row").fill("Peru <b>")
    follow(page, page.get_by_role("button", name="Set title"))
    assert exported_rows(page)[-1][:2] == ["Peru <b>", "I like Peruvian food."]
    assert "Peru &lt;b&gt;" in exported(page, "Handout")
    press_link(page, "More rows like this")
    added = [row[0] for row in shown(page)[4:]]
    assert added and all(re.fullmatch(r"I like [\w ]+\.", head) for head in added)
    for _ in range(4):
        press_link(page, "Undo edit")
    assert shown(page) == first


def test_a_second_language_is_shown_and_its_pairs_are_judged_apart(page):
    page.goto(TABLE)
    with page.expect_navigation():
        page.get_by_label("Second language").select_option("fr")
    expect(page.locator("#grid .seed .second:not(.suggested)")).to_contain_text("japonaise", timeout=30_000)
    hole = page.locator("#grid td.generated").first
    expect(hole.locator(".second.suggested")).to_be_visible()
    text, translation = hole.locator("a").inner_text(), hole.locator(".words").inner_text()
    assert translation in exported(page)
    hole.locator(".score").click()
    page.keyboard.press("p")
    expect(page.locator("#save-state")).to_have_text("Saved")
    [verdict] = page.request.get("/api/verdicts?corpus=travel").json()["verdicts"]
    assert (verdict["source_text"], verdict["text"], verdict["verdict"]) == (text, translation, "accepted")
    page.keyboard.press("t")
    page.locator(".editor").fill("Autre chose.")
    page.keyboard.press("Enter")
    expect(hole.locator(".second .chosen")).to_have_text("Autre chose.")
    page.keyboard.press("c")
    page.locator(".editor").fill("Where is the station?")
    page.keyboard.press("Enter")
    expect(hole.locator(".second")).to_contain_text("gare")


def test_an_exercise_is_chosen_practised_and_printed(page):
    page.goto(TABLE + "&rows=4&columns=3")
    cells = shown(page)
    press_link(page, "Practise")
    assert page.locator("textarea").count() > 2
    press_link(page, "Choose the blanks")
    press_link(page, "None")
    for text in (cells[1][1], cells[2][1]):
        page.get_by_label(text).check()
    follow(page, page.get_by_role("button", name="Use these blanks"))
    page.locator("textarea").first.click()
    for answer, said in (
        ("No idea", "Not yet"),
        (cells[1][1].upper(), "Nearly"),
        (cells[1][1], "Right"),
        ("", "The answer"),
    ):
        page.locator("textarea:focus").fill(answer)
        page.keyboard.press("Enter")
        expect(page.locator("#panel h2")).to_have_text(said)
    expect(page.locator("#panel .analogy bdi")).to_have_text([SEED, cells[0][1], cells[2][0], cells[2][1]])
    expect(page.locator("#score")).to_have_text("1 of 2 right")
    page.reload()
    expect(page.locator("#score")).to_have_text("1 of 2 right")
    with page.expect_download() as download:
        page.get_by_role("link", name="Handout to print").click()
    drill = download.value.path().read_text("utf-8").partition("Key: ")[0]
    assert [text in drill for text in (cells[1][1], cells[2][1], cells[3][1])] == [False, False, True]


def test_the_start_page_shows_a_real_table_and_leads_to_each_job(page):
    page.goto("/")
    expect(page.locator(".sample .seed")).to_have_text(SEED)
    expect(page.locator(".sample .generated").first).to_be_in_viewport()
    for job, path in (("Review", "/queue"), ("Inflect", "/lexicon"), ("Translate", "/translate")):
        follow(page, page.get_by_label("What you can do").get_by_role("link", name=job))
        assert path in page.url
        page.go_back()
