import hashlib
import io
import json
import shutil
import tarfile

import numpy as np
import pytest

from paradigmata.errors import DownloadError, InputError
from paradigmata.meaning.ants import Habitat, run_ants, sigmoid
from paradigmata.meaning.vectors import angle, sense_weights
from paradigmata.progress import silent
from paradigmata.runtime.settings import Settings
from paradigmata.workspace.corpora.importing import add_files
from paradigmata.workspace.meaning import reading, setup
from paradigmata.workspace.workspace import Workspace
from servers import missing

TELESCOPE = "He watches the girl with a telescope."


@pytest.fixture(scope="module")
def prepared(tmp_path_factory):
    """Set up from what is installed. The tests never download."""
    if not (setup.find_spec(setup.PARSER) and (setup.SYSTEM_WORDNET / "index.sense").exists()):
        missing("WordNet and en_core_web_sm")
    opened = Workspace(Settings(home=tmp_path_factory.mktemp("meaning"), database_url=None))
    setup.set_up(opened, None, None, silent)
    return opened


@pytest.fixture
def ready(prepared, workspace, monkeypatch):
    (workspace.home / "meaning").symlink_to(prepared.home / "meaning")
    loaded = reading.reader(prepared)
    monkeypatch.setattr(reading, "reader", lambda _: loaded)


def relations(graph):
    return {
        (each.name, graph.nodes[each.head].text, graph.nodes[each.dependant].text)
        for each in graph.relations
        if each.chosen
    }


def glosses(graph):
    return {node.text: node.senses[0].gloss for node in graph.nodes if node.senses}


def test_the_papers_formulas():
    assert [sigmoid(x) for x in (0, 1, 2, -1)] == pytest.approx([0.5, 0.75, 0.852, 0.25], abs=1e-3)
    senses = np.array([[np.cos(turn), np.sin(turn)] for turn in (1.1, 0.5)])
    assert angle(senses, np.array([1, 0])) == pytest.approx([1.1, 0.5])
    assert sense_weights(senses, np.array([1, 0])) == pytest.approx([0.51, 1.83], abs=0.01)


def test_ants_feed_the_sense_that_a_neighbour_is_like():
    # Nests 0 and 1 are the senses of word 3, and nest 2, which is like nest 1, is the sense of word 4.
    cosines = np.array([[1, 0, 0], [0, 1, 0.8], [0, 0.8, 1]], np.float32)
    ways = map(np.array, ([3, 3, 4], [0, 1, 2, 3, 6, 8], [3, 3, 4, 0, 1, 4, 2, 3], [0, 1, 2, 0, 1, 3, 2, 3]))
    habitat = Habitat(cosines, np.zeros(3), *ways, np.ones(4), np.array([0, 0, 1, -1]))
    first, again, other = (run_ants(habitat, seed).energies for seed in (1, 1, 2))
    assert first[-1, 1] > 0 > first[-1, 0]
    assert first.tolist() == again.tolist() != other.tolist()


def test_the_papers_sentences(prepared):
    [telescope], [ronaldo] = (
        reading.read(prepared, text, 0) for text in (TELESCOPE, "Ronaldo scored a goal with his head.")
    )
    assert relations(telescope) == {
        ("agt", "watches", "He"),
        ("obj", "watches", "girl"),
        ("ins", "watches", "telescope"),
    }
    assert ("ins", "scored", "head") in relations(ronaldo)
    assert "game" in glosses(ronaldo)["scored"]
    assert "seabird" in glosses(reading.read(prepared, "The frigate has a black feather.", 0)[0])["frigate"]
    assert "warship" in glosses(reading.read(prepared, "The frigate fired its cannon.", 0)[0])["frigate"]


def test_context_overturns_the_first_sense(prepared):
    assert "financial" in glosses(reading.read(prepared, "She deposits money at the bank.", 0)[0])["bank"]


def test_the_same_seed_gives_the_same_graph(prepared):
    text = "The crane flew off. It had a long bill."
    assert reading.read(prepared, text, 3) == reading.read(prepared, text, 3) != reading.read(prepared, text, 4)


def test_unknown_words_get_a_graph_and_other_languages_a_message(prepared):
    assert ("obj", "frobnicates", "wug") in relations(reading.read(prepared, "The glorp frobnicates the wug.", 0)[0])
    assert all(reading.read(prepared, text, 0) for text in ("Oh!", "Tom?", "the"))
    for text in ("Il regarde la fille avec un télescope.", "犬が好きです。", "Der Hund ist müde.", "Я дома."):
        with pytest.raises(InputError, match="English only"):
            reading.read(prepared, text, 0)


def test_the_page_the_exports_and_the_command(ready, client, run, file):
    assert "a magnifier" in client.get("/meaning", params={"text": TELESCOPE}).text
    unl, dot = (
        client.get("/meaning/export", params={"text": TELESCOPE, "format": each}).text for each in ("unl", "dot")
    )
    assert "telescope(icl>magnifier):04.@indef)" in unl
    assert "n1 -> n3 [label=ins];" in dot
    assert (
        json.loads(run("meaning", TELESCOPE, "--format", "json")[1])
        == client.get("/api/meaning", params={"text": TELESCOPE}).json()
    )
    asked = '<wf lemma="the" pos="DET">The</wf><instance id="t0" lemma="river" pos="NOUN">rivers</instance>'
    path = file("a.xml", f"<corpus><text><sentence>{asked}</sentence></text></corpus>").path
    assert run("meaning", "--senses", path)[1] == "t0 river%1:17:00::\n"


def test_a_theme_finds_what_a_keyword_misses(ready, workspace, client, file):
    add_files(workspace, "mixed", [file("a.en.txt", "I like sushi.\nI like cars.\nGood food.\n")])
    assert "2 of 3 sentences" in client.get("/start/count?corpus=mixed&filter=theme:food").text
    assert "English only" in client.get("/start/count?corpus=phrases&language=fr&filter=theme:food").text


def test_without_it_pages_say_how_to_get_it(client, monkeypatch):
    assert "paradigmata meaning setup" in client.get("/meaning").text
    monkeypatch.setattr(reading, "find_spec", lambda _: None)
    assert "pip install" in client.get("/table?corpus=phrases&seed=a&filter=theme:food").text


def test_a_download_is_unpacked_or_else_names_the_way_round(tmp_path, monkeypatch):
    with tarfile.open(tmp_path / "words.tar.gz", "w:gz") as archive:
        archive.addfile(tarfile.TarInfo("WordNet/dict/index.sense"), io.BytesIO())
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setitem(setup.SHA256, (tmp_path / "words.tar.gz").as_uri(), "0" * 64)
    with pytest.raises(DownloadError, match="checksum differs"):
        setup._download((tmp_path / "words.tar.gz").as_uri(), scratch, "--wordnet", silent)
    assert not (scratch / "wordnet").exists()
    setup.SHA256[(tmp_path / "words.tar.gz").as_uri()] = hashlib.sha256(
        (tmp_path / "words.tar.gz").read_bytes()
    ).hexdigest()
    folder = setup._download((tmp_path / "words.tar.gz").as_uri(), scratch, "--wordnet", silent)
    assert setup._holding(folder, ["index.sense"], "WordNet").name == "dict"
    shutil.move(tmp_path / "words.tar.gz", tmp_path / "gone")
    with pytest.raises(DownloadError, match="--wordnet"):
        setup._download((tmp_path / "words.tar.gz").as_uri(), scratch, "--wordnet", silent)
