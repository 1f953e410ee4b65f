from axe_playwright_python.sync_playwright import Axe

TABLE = "corpus=travel&seed=I+like+Japanese+food.&rows=5&columns=4"
PAGES = [
    "/",
    f"/table?{TABLE}&second=fr",
    "/table?corpus=travel&seed=I+like+purple+food.&rows=3",
    "/table?corpus=travel&seed=Qwfp+zxcv.",
    f"/table/exercise?{TABLE}",
    f"/table/exercise?{TABLE}&choosing=true",
    "/lexicon/paradigm?corpus=verbs&lemma=cantar",
    "/lexicon/questions?corpus=verbs",
    "/lexicon/questions/list?corpus=verbs&limit=5",
    "/lexicon/suspects?corpus=verbs",
    "/lexicon?corpus=verbs&column_page=2",
    "/lexicon?corpus=travel",
    "/translate?corpus=travel&text=I+prefer+Mexican+food.",
    "/solve?a=wolf&b=wolves&c=leaf&d=leaves&method=edit",
    "/atlas",
    "/queue",
    "/verdicts",
    "/saved",
    "/corpora",
    "/corpus?corpus=verbs",
    "/substrings?text=walk+walked+talk+talked",
    "/meaning",
    "/api/docs",
]


def faults_of(page):
    violations = Axe().run(page).response["violations"]
    is_too_wide = page.evaluate("document.documentElement.scrollWidth > innerWidth")
    return [(each["id"], each["nodes"][0]["target"]) for each in violations] + ["too wide"] * is_too_wide


def test_pages_pass_axe_in_light_on_a_desk_and_in_dark_on_a_phone(page):
    found = {}
    for address in PAGES:
        assert page.goto(address).ok
        for scheme, width in (("light", 1400), ("dark", 390)):
            page.emulate_media(color_scheme=scheme)
            page.set_viewport_size({"width": width, "height": 900})
            found[address, scheme] = faults_of(page)
    assert {where: faults for where, faults in found.items() if faults} == {}


def test_so_do_the_pages_of_an_import_and_of_a_name_that_is_taken(page, file):
    page.goto("/corpora")
    page.locator("[type=file]").set_input_files(file("a.csv", "lemma,plural\ncat,cats\ndog,\n").path)
    for button, shown in (("Preview", ".preview"), ("Import", "#added")):
        page.get_by_role("button", name=button, exact=True).click()
        page.wait_for_selector(shown)
        assert faults_of(page) == []
    page.request.post(f"/table/save?{TABLE}", form={"name": "Drill"})
    assert page.goto(f"/table/taken?{TABLE}&taken=1").ok
    assert faults_of(page) == []
