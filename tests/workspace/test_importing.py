import bz2
import http.server
import signal
import socket
import subprocess
import sys
import threading

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from paradigmata import ParadigmataError, matching_form
from paradigmata.formats import tatoeba_downloads
from paradigmata.formats.contents import CorpusExport
from paradigmata.formats.options import ReadOptions
from paradigmata.formats.reading import open_files
from paradigmata.formats.registry import CORPUS_WRITERS, FORMATS
from paradigmata.formats.roles import DETAILS, Details
from paradigmata.formats.rows import ImportCounts, rows_of
from paradigmata.store import corpora
from paradigmata.workspace.corpora import exporting
from paradigmata.workspace.corpora.importing import add_files, add_tatoeba
from paradigmata.workspace.translating.translators import direction, translate_with
from samples import PHRASES

AWKWARD = (
    'en\tja\tx-gloss\tcredit\n=1+1\t"二\t<r>b</r>\tAnn\n"Quoted."\t\t& <b>\t\n\t犬\u2028だ\t007\tBob\n'
    "A bell \x07 rings.\tベル\t_x0041_\t\nC’est\u00a0là.\t😀\t-ed\t\n"
)


def stored(workspace, name):
    with workspace.database.reading() as connection:
        return [(row.texts, row.credit) for row in corpora.read_rows(connection, workspace.corpus(name))]


@pytest.mark.parametrize(
    ("format", "name"),
    [("tsv", "a.tsv"), ("moses", "a.zip"), ("tmx", "a.tmx"), ("jsonl", "a.jsonl"), ("xlsx", "a.xlsx")],
)
def test_export_then_import_gives_the_same_corpus(workspace, file, format, name):
    add_files(workspace, "first", [file("first.tsv", AWKWARD)])
    add_files(
        workspace, "second", [file(name, b"".join(exporting.export(workspace, workspace.corpus("first"), format)))]
    )
    expected = stored(workspace, "first")
    if format == "tmx":  # XML has no way to write the bell
        expected[3][0]["en"] = "A bell   rings."
    if format == "moses":  # its credits are in a file of their own
        expected = [(texts, "") for texts, _ in expected]
    assert len(expected) == 5
    assert stored(workspace, "second") == expected
    assert list(workspace.corpus("second").languages) == ["en", "ja", "x-gloss"]


def test_quotes_that_look_like_a_spreadsheets_survive_an_export(workspace, file):
    corpus = add_files(workspace, "first", [file("a.en.txt", '"Yes, I do."\nGo.\n')]).corpus
    add_files(workspace, "second", [file("a.tsv", b"".join(exporting.export(workspace, corpus, "tsv")))])
    assert stored(workspace, "second") == stored(workspace, "first")


def test_spellings_of_one_sentence_are_one_row(workspace, file):
    spellings = ["Un café ?", "Un cafe\u0301 ?", "Un café\u00a0?", "Un \ufeffcafé ?"]
    report = add_files(workspace, "one", [file("a.fr.txt", "\n".join(spellings[::-1]))])
    assert (report.read, report.added, report.duplicate, report.corpus.languages) == (4, 1, 3, {"fr": 1})
    assert matching_form(b"".join(exporting.export(workspace, report.corpus, "text")).decode()) == spellings[0]


def test_a_repeated_import_changes_nothing(workspace, file):
    before = workspace.corpus("phrases")
    assert add_files(workspace, "phrases", [file("again.tsv", PHRASES)]).added == 0
    assert workspace.corpus("phrases") == before


def test_one_bad_file_keeps_all_out(workspace, file):
    before = workspace.corpora()
    with pytest.raises(ParadigmataError, match="cut short"):
        add_files(workspace, "phrases", [file("a.en.txt", "Go.\n"), file("b.po", 'msgid "a"\nmsgstr "b"\n!')])
    assert workspace.corpora() == before


def test_a_killed_import_leaves_the_database_as_it_was(workspace, file):
    source = file("many.en.txt", "".join(f"Sentence {number}.\n" for number in range(20_000)))
    script = f"""
import os, pathlib
from paradigmata.workspace.corpora.importing import Source, Workspace, add_files
source = Source("a.en.txt", pathlib.Path({str(source.path)!r}))
add_files(Workspace(), "phrases", [source], progress=lambda _: os.kill(os.getpid(), 9))
"""
    before = workspace.corpora(), stored(workspace, "phrases")
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == -signal.SIGKILL
    assert (workspace.corpora(), stored(workspace, "phrases")) == before


@pytest.fixture
def exports(workspace, monkeypatch):
    """Files laid out as Tatoeba's are, on a local server. A list holds the answers to one request after another."""
    monkeypatch.setattr(tatoeba_downloads, "PAUSES", (0, 0))
    tables = {
        "/eng/eng_sentences.tsv.bz2": '1\teng\t"Go.\n2\teng\tAlone.\n3\teng\tHi.\n',
        "/fra/fra_sentences.tsv.bz2": "11\tfra\tVa.\n12\tfra\tAllez.\n13\tfra\tSeul.\n",
        "/eng/eng-fra_links.tsv.bz2": "1\t11\n1\t12\n3\t99\n",
    }
    files = {path: bz2.compress(text.encode()) for path, text in tables.items()}

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200 if self.path in files else 404)
            self.end_headers()
            answer = files.get(self.path, b"")
            self.wfile.write(answer.pop(0) if isinstance(answer, list) else answer)

    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        workspace.settings.tatoeba_url = f"http://127.0.0.1:{server.server_port}"
        yield files
        server.shutdown()


def test_fetching_keeps_linked_sentences_and_their_credit(workspace, exports):
    corpus = add_tatoeba(workspace, ["en", "French"]).corpus
    assert (corpus.name, "CC BY 2.0 FR" in corpus.credit) == ("tatoeba-en-fr", True)
    assert b"".join(exporting.export(workspace, corpus, "tsv")).decode().splitlines() == [
        "en\tfr\tcredit",
        '"Go.\tVa.\tCC BY 2.0 FR, tatoeba.org #1 & #11',
        '"Go.\tAllez.\tCC BY 2.0 FR, tatoeba.org #1 & #12',
    ]
    assert add_tatoeba(workspace, ["en", "fr"], unlinked=True).corpus.languages == {"en": 3, "fr": 3}


def test_fetches_that_fail_add_nothing(workspace, exports):
    with pytest.raises(ParadigmataError, match=r"no eng-cmn_links\.tsv\.bz2"):
        add_tatoeba(workspace, ["en", "zh"])
    exports["/fra/fra_sentences.tsv.bz2"] = exports["/fra/fra_sentences.tsv.bz2"][:-9]
    with pytest.raises(ParadigmataError, match="cut short"):
        add_tatoeba(workspace, ["en", "fr"])
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        workspace.settings.tatoeba_url = f"http://127.0.0.1:{deaf.getsockname()[1]}"
        with pytest.raises(ParadigmataError, match="cannot be reached"):
            add_tatoeba(workspace, ["en", "fr"])
    assert [corpus.name for corpus in workspace.corpora()] == ["phrases"]


def test_counts_add_up_over_different_files_and_the_same_file_changes_nothing(workspace, file):
    def add(name, content):
        add_files(workspace, "counts", [file(name, content)])
        found = translate_with(workspace, direction(workspace, "counts", "en", "fr"))("Go.", 2)
        return [each.text for each in found]

    first = "en\tfr\nGo.\tVa.\n" + "Go.\tAllez.\n" * 3
    second = "en\tfr\n" + "Go.\tVa.\n" * 2 + "Go.\tAllez.\n"
    assert add("a.tsv", first) == add("b.tsv", second) == ["Allez.", "Va."]
    before = workspace.corpus("counts")
    assert add("b again.tsv", second.replace("\n", "\r\n")) == add("b.tsv", second) == ["Allez.", "Va."]
    assert workspace.corpus("counts") == before
    assert add("c.tsv", "en\tfr\n" + "Go.\tVa.\n" * 2) == ["Va.", "Allez."]


def test_only_the_new_one_of_two_files_counts(workspace, file):
    add_files(
        workspace, "phrases", [file("again.tsv", PHRASES), file("new.tsv", "en\tfr\nI like tea.\tJ'aime le thé.\n")]
    )
    with workspace.database.reading() as connection:
        counts = {
            row.texts["en"]: row.occurrences for row in corpora.read_rows(connection, workspace.corpus("phrases"))
        }
    assert (counts["I like tea."], counts["I like dogs."]) == (2, 1)


def test_a_download_that_breaks_off_is_tried_again_and_its_escapes_are_undone(workspace, exports):
    whole = bz2.compress(b"11\tfra\tVa \\\\ viens.\n12\tfra\tAllez,\\\n13\tfra\tSeul\\\tici.\n")
    exports["/fra/fra_sentences.tsv.bz2"] = [whole[:-9], b"", whole]
    add_tatoeba(workspace, ["fr"], name="new")
    assert [texts["fr"] for texts, _ in stored(workspace, "new")] == ["Va \\ viens.", "Allez,", "Seul\tici."]


def test_one_form_with_two_lemmas_or_sets_of_features_is_two_rows(workspace, file):
    table = "see\tsaw\tV;PST\nsaw\tsaw\tV;NFIN\nsaw\tsaw\tV;IMP\nsaw\tsaw\tV;IMP\n"
    report = add_files(workspace, "forms", [file("a.en.tsv", table)])
    assert (report.added, report.duplicate, report.corpus.languages) == (3, 1, {"en": 1})


def test_a_rows_counts_and_notes_gather_over_files(workspace, file):
    for number, line in enumerate(["tea\t\t", "tea\t5\tloan", "tea\t2\tloan", "tea\t\t100% \0sure", "tea\t2\tloan"]):
        corpus = add_files(workspace, "words", [file(f"{number}.tsv", f"en\tcount\tnotes\n{line}\n")]).corpus
    with workspace.database.reading() as connection:
        [row] = corpora.read_rows(connection, corpus, detailed=True)
    assert row.details == Details(count=7, notes="loan; 100% \0sure")


PIECES = [
    "tea",
    "Où",
    "犬",
    "{0}",
    "%d",
    "<b>",
    "</b>",
    "<x1/>",
    "&amp;",
    '"',
    "\\",
    ",",
    ";",
    ".",
    " ",
    "\n",
    "\t",
    "42",
]
TEXTS = st.lists(st.sampled_from(PIECES), min_size=1, max_size=6).map("".join).map(str.strip).filter(bool)
TAGS = ["en", "en-US", "en-GB", "pt-BR", "pt-PT", "fr-CA", "sr-Latn", "zh-Hant", "es-419", "id", "no", "wbp", "x-past"]


@pytest.mark.parametrize("format", CORPUS_WRITERS)
@settings(max_examples=60, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.data())
def test_any_rows_come_back_from_each_format(file, format, data):
    tags = data.draw(st.lists(st.sampled_from(TAGS), min_size=1, max_size=1 if format == "text" else 3, unique=True))
    tags = (
        ["en"] if tags == ["wbp"] and format in ("text", "moses") else tags
    )  # a file's name carries only common codes
    texts = st.dictionaries(st.sampled_from(tags), TEXTS, min_size=1)
    details = st.builds(Details, credit=TEXTS, lemma=TEXTS, features=TEXTS, count=st.integers(0, 10**9), notes=TEXTS)
    has_details = format not in ("text", "moses") and data.draw(st.booleans())
    rows = data.draw(
        st.lists(
            st.tuples(texts, details if has_details else st.just(Details())),
            min_size=1,
            max_size=5,
            unique_by=lambda row: matching_form(" ".join(row[0].values())),
        )
    )
    corpus = CorpusExport("a", tags, "", list(DETAILS) * has_details, lambda: rows)
    name = f"a.{tags[0]}.txt" if format == "text" else f"a.{FORMATS[format].extension}"
    with open_files(
        [file(name, b"".join(CORPUS_WRITERS[format](corpus)))], ReadOptions(format="text" * (format == "text"))
    ) as plans:
        found = [(row.texts, row.details) for row in rows_of(plans, ImportCounts())]

    def held(value):
        is_flat = format in ("tsv", "text", "moses") and isinstance(value, str)
        return value.replace("\n", " ").replace("\t", " ") if is_flat else value

    assert found == [
        ({tag: held(text) for tag, text in texts.items()}, Details(*map(held, each))) for texts, each in rows
    ]
