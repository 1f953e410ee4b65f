import pytest

from paradigmata import LimitError, NotFoundError
from paradigmata.store.items import Item
from paradigmata.store.verdicts import Verdict
from paradigmata.workspace.corpora.exporting import export
from paradigmata.workspace.corpora.importing import add_files
from paradigmata.workspace.review import giving, listing
from paradigmata.workspace.review.cells import cell_reviews
from paradigmata.workspace.review.giving import Batch
from paradigmata.workspace.review.subcorpora import subcorpus
from paradigmata.workspace.translating.translators import direction, translate_with
from paradigmata.workspace.workspace import ANONYMOUS
from samples import ENGLISH, texts

HOLE, TEA = "I hate music.", "I like tea."
THREE = "en\tfr\tde\nGood night.\tBon nuit.\tGute Nacht.\n"


@pytest.fixture
def english(workspace):
    return lambda filter="", at=None: subcorpus(workspace, workspace.scope("phrases", "en", filter), at)


@pytest.fixture
def exported(workspace):
    def lines(corpus="phrases", content="with"):
        return b"".join(export(workspace, workspace.corpus(corpus), "tsv", content=content)).decode().splitlines()[1:]

    return lines


@pytest.fixture
def suggest(workspace):
    return lambda text: translate_with(workspace, direction(workspace, "phrases", "en", "fr"))(text, 5)


def disputes(workspace):
    return listing.agreement_record(workspace, workspace.corpus("phrases"))["disputes"]


def test_a_sentence_joins_while_someone_accepts_and_no_one_rejects(judge, english):
    steps = [
        ("Ann", "accepted", "accepted"),
        ("Bo", "rejected", "disputed"),
        ("Bo", "undecided", "accepted"),
        ("Ann", "rejected", "rejected"),
        ("Ann", "accepted", "accepted"),
        ("Ann", "undecided", "undecided"),
    ]
    for reviewer, verdict, standing in steps:
        assert judge(reviewer, HOLE, verdict).standing.status == standing
        assert (HOLE in english()) == (HOLE in english("music")) == (standing == "accepted")
        assert HOLE not in english("dogs")


def test_an_accepted_sentence_feeds_later_tables_but_not_pinned_ones(judge, english):
    judge("Ann", HOLE)
    assert HOLE in texts(english().table("I like dogs.").rows, "attested")
    assert HOLE in texts(english(at=0).table("I like dogs.").rows, "generated")


def test_two_different_corrections_are_a_dispute(workspace, judge, exported):
    judge("Ann", HOLE, to="I hate jazz.")
    standing, notice = judge("Bo", HOLE, to="I hate rock.")
    assert standing.status == "disputed"
    assert "Ann corrected it to “I hate jazz.”" in notice
    assert [[verdict["reviewer"] for verdict in dispute] for dispute in disputes(workspace)] == [["Ann", "Bo"]]
    assert exported(content="only") == []
    assert judge("Bo", HOLE, to="I hate  jazz.").notice is None
    assert exported(content="only") == ["I hate jazz.\t"]


def test_a_correction_and_its_reverse_end_where_they_began(judge, suggest):
    judge("Ann", "J'aime le thé.", to="J'adore le thé.", source=TEA)
    assert suggest(TEA)[0].text == "J'adore le thé."
    assert judge("Ann", "J'adore le thé.", to="J'aime le thé.", source=TEA).notice is None
    assert [each.text for each in suggest(TEA) if each.method == "stored"] == ["J'aime le thé."]


def test_a_correction_to_a_rejected_text_is_a_dispute_and_says_so(workspace, judge, english):
    judge("Bo", "I hate jazz.", "rejected")
    assert "“I hate jazz.” is disputed: Bo rejected it" in judge("Ann", HOLE, to="I hate jazz.").notice
    assert len(disputes(workspace)) == 1
    assert set(english()) == set(ENGLISH)


def test_a_disputed_correction_leads_nowhere(judge, english):
    judge("Ann", "A.", to="B.")
    judge("Bo", "B.", to="C.")
    assert set(english()) == set(ENGLISH)
    judge("Ann", "B.", to="C.")
    assert set(english()) == {*ENGLISH, "C."}


def test_a_disputed_imported_sentence_stays_only_if_someone_accepts_it(judge, english):
    judge("Ann", TEA, "rejected")
    judge("Bo", TEA, to="I love tea.")
    assert TEA not in english() and "I love tea." not in english()
    judge("Cy", TEA)
    assert TEA in english() and "I love tea." not in english()


@pytest.mark.parametrize(("verdict", "to"), [("rejected", ""), ("accepted", "J'aime la tisane.")])
def test_a_wrong_imported_pair_is_no_longer_an_example(judge, suggest, english, verdict, to):
    def examples(step):
        return {step[:2], *(pair for support in step.supports for pair in examples(support))}

    def is_used():
        near = (each for text in ("I like tea!", "I like tea", "I like green tea.") for each in suggest(text))
        return any((TEA, "J'aime le thé.") in examples(each.derivation) for each in near)

    assert is_used()
    judge("Ann", "J'aime le thé.", verdict, to, source=TEA)
    assert not is_used()
    assert TEA in english()


def test_a_correction_comes_before_a_pair_that_was_imported_often(workspace, file, judge, suggest):
    add_files(workspace, "phrases", [file("more.tsv", "en\tfr\n" + f"{TEA}\tLe thé me plaît.\n" * 9)])
    judge("Bo", "Le thé me plaît.", source=TEA)
    judge("Ann", "J'aime le thé.", to="J'adore le thé.", source=TEA)
    assert [each.text for each in suggest(TEA)][:2] == ["J'adore le thé.", "Le thé me plaît."]


def test_a_pair_stays_out_while_one_of_its_sentences_is_doubted(judge, exported):
    judge("Bo", "Hi.", "rejected")
    assert "because of its English, “Hi.”: Bo rejected it" in judge("Ann", "Salut.", source="Hi.").notice
    assert exported(content="only") == []
    judge("Bo", "Hi.", "undecided")
    assert exported(content="only") == ["Hi.\tSalut."]


@pytest.mark.parametrize("source", [("en", "Good night."), ("de", "Gute Nacht."), ("", "")])
def test_a_row_of_three_languages_is_corrected_in_place(workspace, file, exported, source):
    corpus = add_files(workspace, "three", [file("three.tsv", THREE)]).corpus
    giving.give(workspace, corpus, [Verdict(Item("fr", "Bon nuit.", *source), "Ann", "accepted", "Bonne nuit.")])
    assert exported("three") == exported("three", "only") == ["Good night.\tBonne nuit.\tGute Nacht."]
    assert exported("three", "without") == THREE.splitlines()[1:]


def test_a_pair_is_one_item_in_both_directions(workspace, judge, exported):
    backwards = Item("en", "Hi.", "fr", "Salut.")
    judge("Ann", "Salut.", source="Hi.")
    giving.give(workspace, workspace.corpus("phrases"), [Verdict(backwards, "Bo", "accepted")])
    assert exported(content="only") == ["Hi.\tSalut."]
    assert judge("Bo", "Salut.", "rejected", source="Hi.").standing.status == "disputed"
    assert len(disputes(workspace)[0]) == 2


def test_a_settlement_overrides_later_verdicts_until_it_is_withdrawn(workspace, judge, english):
    judge("Ann", HOLE)
    judge("Bo", HOLE, "rejected")
    assert judge("Ann", HOLE, settles=True).notice is None
    assert "is settled: Ann accepted it" in judge("Cy", HOLE, "rejected").notice
    assert HOLE in english() and not disputes(workspace)
    judge("Bo", HOLE, "undecided", settles=True)
    assert HOLE not in english() and len(disputes(workspace)[0]) == 3


def test_settling_on_a_correction_settles_the_new_text_too(workspace, judge, english):
    judge("Bo", "B.", "rejected")
    assert judge("Ann", "A.", to="B.", settles=True).notice is None
    assert judge("Cy", "B.", to="C.").notice == "“B.” is settled: Ann gave it as a correction of “A.”"
    assert judge("Cy", "B.").notice is None
    assert set(english()) == {*ENGLISH, "B."} and not disputes(workspace)


def test_a_dispute_is_not_settled_twice_from_a_stale_page(workspace, judge, english):
    judge("Ann", HOLE)
    judge("Bo", HOLE, "rejected")
    giving.settle(workspace, workspace.corpus("phrases"), 1, "accepted", "", ANONYMOUS)
    with pytest.raises(NotFoundError, match="been settled"):
        giving.settle(workspace, workspace.corpus("phrases"), 1, "rejected", "", ANONYMOUS)
    assert HOLE in english()


def test_correcting_a_sentence_says_which_accepted_translations_it_leaves_behind(judge):
    judge("Bo", "J'aime le thé.", source=TEA)
    judge("Bo", "Le thé me plaît.", source=TEA)
    assert judge("Ann", TEA, to="I love tea.").notice.endswith("leaves the corpus with it: “Le thé me plaît.”")


def test_a_notice_names_the_side_of_a_pair_that_was_corrected(workspace, judge):
    judge("Ann", "Oui.", to="Ouais.", source="Yes.")
    backwards = Verdict(Item("en", "Yes.", "fr", "Oui."), "Bo", "accepted", "Yeah.")
    [(_, notice)] = giving.give(workspace, workspace.corpus("phrases"), [backwards])
    assert "Ann corrected “Oui.” to “Ouais.” An administrator" in notice


def test_a_cell_shows_ones_own_choice_and_names_a_colleagues(workspace, judge):
    judge("Ann", "Second.")
    judge("Bo", "First.")
    [review] = cell_reviews(
        workspace, workspace.corpus("phrases"), [[Item("en", "First."), Item("en", "Second.")]], "Ann"
    )
    assert (review.chain, review.summary) == (["Second."], "You accepted it. Bo accepted “First.”")


def test_rejecting_a_colleagues_correction_is_a_disagreement(workspace, judge):
    judge("Ann", "A.", to="B.")
    judge("Bo", "B.", "rejected")
    [pair] = listing.agreement_record(workspace, workspace.corpus("phrases"))["pairs"]
    assert (pair["shared"], pair["alike"]) == (1, 0)


def test_agreement(workspace, judge):
    for number, pair in enumerate(["AA", "AA", "AA", "RR", "AR", "RA"]):
        for reviewer, letter in zip(("Ann", "Bo"), pair, strict=True):
            judge(reviewer, f"Sentence {number}.", "accepted" if letter == "A" else "rejected")
    judge("Cy", "Sentence 5.", settles=True)
    [pair] = listing.agreement_record(workspace, workspace.corpus("phrases"))["pairs"]
    assert list(pair.values()) == [("Ann", "Bo"), 6, pytest.approx(4 / 6), pytest.approx(0.25)]
    assert [dispute[0]["text"] for dispute in disputes(workspace)] == ["Sentence 4."]


@pytest.mark.parametrize("later", ["rejected", "undecided"])
def test_a_verdict_that_waited_replaces_no_later_one(workspace, judge, later):
    judge("Ann", HOLE, later)
    waiting = [Verdict(Item("en", HOLE), "Ann", "accepted")]
    [(standing, notice)] = giving.give(workspace, workspace.corpus("phrases"), waiting, batch=Batch("a", "tab", 60))
    assert standing.status == later and "judged it again since" in notice


def test_one_senders_batches_keep_their_order_and_are_stored_once(workspace):
    def send(name, verdict, age):
        given = [Verdict(Item("en", HOLE), "Ann", verdict)]
        return giving.give(workspace, workspace.corpus("phrases"), given, batch=Batch(name, "tab", age))[
            0
        ].standing.status

    assert [send("a", "accepted", 1), send("b", "rejected", 5), send("a", "accepted", 0)] == [
        "accepted",
        "rejected",
        "rejected",
    ]


def test_undoing_leaves_what_was_judged_again_since(workspace, judge, english):
    judge("Ann", HOLE)
    corpus = workspace.corpus("phrases")
    giving.give(workspace, corpus, [Verdict(Item("en", HOLE), "Ann", "rejected")], batch=Batch("a"))
    judge("Ann", HOLE, to="I hate jazz.")
    giving.undo(workspace, corpus, "a", ANONYMOUS)
    assert set(english()) == {*ENGLISH, "I hate jazz."}


def test_a_sentence_that_is_too_long_once_normalised_is_refused(judge):
    with pytest.raises(LimitError):
        judge("Ann", "\u0958" * 1100)
