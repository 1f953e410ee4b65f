"""Any run of verdicts leaves the product as it leaves the model, wherever one looks."""

import copy
import itertools

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule, run_state_machine_as_test

from paradigmata.formats.options import ReadOptions
from paradigmata.formats.reading import open_files
from paradigmata.formats.registry import CORPUS_WRITERS, FORMATS
from paradigmata.formats.rows import ImportCounts, rows_of
from paradigmata.store.items import Item
from paradigmata.store.verdicts import Verdict
from paradigmata.workspace.corpora.concordance import concordance
from paradigmata.workspace.corpora.exporting import export
from paradigmata.workspace.corpora.importing import add_files
from paradigmata.workspace.review import giving, listing
from paradigmata.workspace.review.reviewed import reviewed_corpus
from paradigmata.workspace.review.subcorpora import subcorpus
from paradigmata.workspace.tables.exporting import table_as_json
from paradigmata.workspace.tables.opening import TableRequest
from paradigmata.workspace.translating.translators import direction, translate_with
from paradigmata.workspace.workspace import ANONYMOUS, Workspace
from review_model import SETTLEMENT, Model, corrected, parts_of

# The first row is never judged, so that there is always something to translate with.
ROWS = [
    {"en": "c z", "fr": "C Z"},
    {"en": "a x", "fr": "A X", "de": "1 7"},
    {"en": "a x", "fr": "A Y"},
    {"en": "b x", "fr": "B X"},
    {"en": "a y", "fr": "A Y"},
]
TEXTS = {"en": ["a x", "b x", "b y"], "fr": ["A X", "A Y", "B Y"], "de": ["1 7", "2 8"]}
REVIEWERS = st.sampled_from(["Ann", "Bo", "Cy"])
NUMBERS = itertools.count()


@st.composite
def verdicts(draw):
    language, source = draw(
        st.sampled_from([("en", ""), ("en", ""), ("fr", ""), ("fr", "en"), ("fr", "en"), ("en", "fr"), ("fr", "de")])
    )
    texts = draw(st.permutations(TEXTS[language]))
    item = Item(language, texts[0], source, draw(st.sampled_from(TEXTS[source][:2])) if source else "")
    word, correction = draw(
        st.sampled_from([("accepted", ""), ("rejected", ""), ("undecided", ""), *[("accepted", texts[1])] * 2])
    )
    return Verdict(item, draw(REVIEWERS), word, correction)


def leaves(step):
    return [step, *(leaf for support in step.supports for leaf in leaves(support))]


class Review(RuleBasedStateMachine):
    def __init__(self, file):
        super().__init__()
        self.file = file
        self.name = f"run {next(NUMBERS)}"
        self.workspace, self.other_worker = Workspace(), Workspace()
        lines = ["en\tfr\tde", *("\t".join(row.get(tag, "") for tag in TEXTS) for row in ROWS)]
        add_files(self.workspace, self.name, [file("rows.tsv", "\n".join(lines))])
        self.model = Model(ROWS)
        self.undoable = []
        self.earlier = {}

    def teardown(self):
        self.workspace.database.close()
        self.other_worker.database.close()

    @property
    def corpus(self):
        return self.workspace.corpus(self.name)

    def apply(self, given, workspace):
        batch = giving.Batch(f"batch-{next(NUMBERS)}")
        self.undoable.append((batch.name, copy.deepcopy(self.model)))
        receipts = giving.give(workspace, self.corpus, given, batch=batch)
        for verdict in given:
            language, text = verdict.item.language, verdict.item.text
            said = (verdict.verdict, (language, text), (language, verdict.correction) if verdict.correction else None)
            self.model.give(verdict.reviewer, frozenset(verdict.item.key), said, verdict.settles)
        # Whoever gives a verdict is told if it does not take effect.
        item, (standing, notice) = frozenset(verdict.item.key), receipts[-1]
        assert standing.status == self.model.standing(item)
        if verdict.correction:
            new = corrected(item, said)
            is_about_others = notice is not None and notice.startswith("What was accepted as a translation")
            assert (notice is None or is_about_others) == (
                self.model.all_opinions(item) == {new} and new in self.model.accepted()
            )
        elif verdict.verdict != "undecided":
            is_in_effect = item in self.model.accepted() if verdict.approves else standing.status == "rejected"
            assert (notice is None) == is_in_effect

    @rule(given=st.lists(verdicts(), min_size=1, max_size=4), elsewhere=st.booleans())
    def judge(self, given, elsewhere):
        self.apply(given, self.other_worker if elsewhere else self.workspace)

    @rule(verdict=verdicts())
    def settle(self, verdict):
        self.apply([verdict._replace(settles=True)], self.workspace)

    @precondition(lambda self: self.undoable)
    @rule()
    def undo(self):
        name, self.model = self.undoable.pop()
        giving.undo(self.workspace, self.corpus, name, ANONYMOUS)

    @rule()
    def restart(self):
        self.workspace.database.close()
        self.workspace = Workspace()

    def exported(self, format="tsv", content="with"):
        pieces = export(self.workspace, self.corpus, format, content=content)
        source = self.file(f"export.{FORMATS[format].extension}", b"".join(pieces))
        with open_files([source], ReadOptions(likely=["en"])) as plans:
            return [frozenset(row.texts.items()) for row in rows_of(plans, ImportCounts())]

    @invariant()
    def the_verdicts_and_standings_are_the_models(self):
        listed = listing.verdict_records(self.workspace, self.corpus, slice(0, 1000))["verdicts"]
        holders = [SETTLEMENT if each["settles"] else each["reviewer"] for each in listed]
        assert sorted(holders) == sorted(holder for holder, _ in self.model.verdicts)
        found = reviewed_corpus(self.workspace, self.corpus).standings.by_key
        expected = {item: self.model.standing(item) for item in self.model.items()}
        assert {frozenset(key): standing.status for key, standing in found.items()} == {
            item: standing for item, standing in expected.items() if standing != "undecided"
        }
        disputes = listing.agreement_record(self.workspace, self.corpus)["disputes"]
        assert len(disputes) == list(expected.values()).count("disputed")

    @invariant()
    def the_rows_follow_the_rules_and_everything_uses_them(self):
        rows, model = self.exported(), self.model
        held = {part for row in rows for part in parts_of(row)}
        imported = {part for row in model.imported for part in parts_of(row)}
        assert model.accepted() <= held
        assert {row for row in model.imported if model.is_untouched(row)} <= set(rows)
        assert len(set(rows)) == len(rows)
        for part in held:
            assert model.may_stay(part) if part in imported else model.standing(part) in ("accepted", "undecided")
        for row in set(rows) - set(model.imported):
            assert not any(row < other for other in rows)
        # A sentence comes from an import or from a reviewer, and is lost only by a verdict on it or on its translation.
        written = {verdict[2] for verdict in model.verdicts.values()} | {*item for item in model.accepted()}
        assert all(frozenset([side]) in imported or side in written for row in rows for side in row)
        faulted = {side for word, side, new in model.verdicts.values() if word == "rejected" or new}
        assert all(frozenset([side]) in held or side in faulted for row in model.imported for side in row)
        self.check_tables(rows)
        self.check_translation(rows)

    def check_tables(self, rows):
        english = {text for row in rows for language, text in row if language == "en"}
        scope = self.workspace.scope(self.name, "en")
        assert set(subcorpus(self.workspace, scope)) == english
        assert set(subcorpus(self.workspace, scope._replace(filter="b"))) == {text for text in english if "b" in text}
        table = table_as_json(self.workspace, TableRequest(corpus=self.name, seed="a y", view="symmetric"), 1)
        for cell in (cell for row in table["rows"] for cell in row if cell["kind"] in ("attested", "generated")):
            assert (cell["kind"] == "attested") == (cell["text"] in english)
        shown = [frozenset(texts.items()) for texts in concordance(self.workspace, scope, 1).rows]
        assert shown == [row for row in rows if "en" in dict(row)][: len(shown) or None]
        # An open table keeps the sentences that it had.
        self.earlier[self.corpus.verdict_revision] = english
        for at, sentences in list(self.earlier.items())[::3]:
            assert set(subcorpus(self.workspace, scope, at)) == sentences

    def check_translation(self, rows):
        pairs = {(texts["en"], texts["fr"]) for texts in map(dict, rows) if {"en", "fr"} <= texts.keys()}
        translate = translate_with(self.workspace, direction(self.workspace, self.name, "en", "fr"))
        for text in TEXTS["en"]:
            found = translate(text, 9)
            assert {(text, each.text) for each in found if each.method == "stored"} == {
                p for p in pairs if p[0] == text
            }
            used = (step for each in found for step in leaves(each.derivation) if step.kind == "stored")
            assert {(step.source, step.target) for step in used} <= pairs

    @rule()
    def export_in_every_way(self):
        rows = self.exported()
        for format in CORPUS_WRITERS.keys() - {"text"}:
            assert self.exported(format) == rows
        assert set(self.exported("text")) == {frozenset([side]) for row in rows for side in row if side[0] == "en"}
        assert self.exported(content="without") == self.model.imported
        new = self.exported(content="only")
        assert set(new) <= set(rows)
        assert all(any(item <= row for row in new + self.model.imported) for item in self.model.accepted())
        accepted = b"".join(listing.export_verdicts(self.workspace, self.corpus, "text")).decode().splitlines()
        assert len(set(accepted)) == len(accepted) <= len(self.model.accepted())
        assert all(any(text in accepted for _, text in item) for item in self.model.accepted())


def test_review_follows_the_model(file):
    run_state_machine_as_test(lambda: Review(file), settings=settings(max_examples=25, stateful_step_count=20))
