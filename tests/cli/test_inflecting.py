import json

WORDS = "walk\nwalked\ntalk\ntalked\n"


def test_inflect_prints_a_form_and_says_how_sure_it_is(run):
    status, out, err = run("inflect", "bailar", "future 1pl", "-c", "verbs")
    assert (status, out) == (0, "bailaremos\n")
    assert "Generated, as " in err
    assert "is likely" in err
    assert "Nothing in the lexicon shows" in run("inflect", "bailar", "dative", "-c", "verbs")[2]
    assert "no labelled forms" in run("inflect", "go", "-c", "travel")[2]


def test_each_line_in_gives_one_line_out(run):
    status, out, err = run("inflect", "-c", "verbs", stdin="bailar\t\tgerund\nbailar\nbailar\tbailo\tpresent 1sg\n")
    assert (status, out) == (1, "bailar\tbailando\tgerund\nbailar\nbailar\tbailo\tpresent 1sg\n")
    assert "Line 2" in err


def test_questions_are_marked_as_generated(run):
    lines = run("questions", "-c", "verbs", "--limit", 3)[1].splitlines()
    assert [line.split("\t")[3].split()[0] for line in lines] == ["generated"] * 3


def test_grids_are_printed_as_nlg_prints_them_or_as_json(run):
    rows = [row.split(" : ") for row in run("grids", stdin=WORDS)[1].strip().split(" :: ")]
    assert sorted([*row for row in rows]) == sorted(WORDS.split())
    assert json.loads(run("grids", "--format", "json", stdin=WORDS)[1])["grids"][0]["rows"] == rows


def test_words_serve_in_place_of_sentences(run):
    text = "We walk, and she talked.\nThey talk; I walked home!\n"
    assert "Try --words" in run("grids", stdin=text)[2]
    assert run("analogies", "--words", "--count", stdin=text)[1] == "1\n"
