"""Word senses, attachments, speed, and whether thematic fit would help confidence. Run `meaning setup` first.

python benchmarks/meaning.py DATA
"""

import sys
from pathlib import Path

import numpy as np

from common import rows_of, seconds, sentences_of, spread
from paradigmata.formats.readers.senses import tagged_texts
from paradigmata.formats.sheets import Source, TextFile
from paradigmata.meaning.reader import Options
from paradigmata.meaning.vectors import content_words, unit
from paradigmata.workspace.meaning import reading
from paradigmata.workspace.workspace import Workspace

SYSTEMS = {"whole": Options(), "clues without ants": Options(ants=False), "ants alone": Options(clues=False)}


def senses(folder, name):
    gold = {key: rest for key, *rest in map(str.split, (folder / f"{name}.gold.key.txt").read_text().splitlines())}
    texts = list(tagged_texts(TextFile(Source(name, folder / f"{name}.data.xml"), None)))
    asked = [
        (gold[key], wordnet.senses(*each.given[n])) for text in texts for each in text for n, key in each.ids.items()
    ]
    scores = {
        "random": np.mean([np.mean([sense.key in right for sense in listed]) for right, listed in asked]),
        "first sense": np.mean([listed[0].key in right for right, listed in asked]),
    }
    for label, options in SYSTEMS.items():
        read = (zip(text, reader.read_tagged([each[:2] for each in text], options), strict=True) for text in texts)
        nodes = ((each.ids.get(node.token), node) for pairs in read for each, graph in pairs for node in graph.nodes)
        scores[label] = sum(node.senses[0].key in gold[key] for key, node in nodes if key) / len(gold)
    print(f"{name}:", ", ".join(f"{label} {score:.1%}" for label, score in scores.items()), flush=True)


def attachments(path):
    cases, right = [line.split() for line in path.read_text().splitlines()], dict.fromkeys(SYSTEMS, 0)
    for _, verb, noun, preposition, other, site in cases:
        words = ["They", verb, "the", noun, preposition, "the", other, "."]
        for label, options in SYSTEMS.items():
            [graph] = reader.read_tagged([(words, {})], options)
            heads = [
                graph.nodes[r.head].token for r in graph.relations if r.chosen and graph.nodes[r.dependant].token == 6
            ]
            right[label] += (heads == [3]) == (site == "N")
    baseline = np.mean([(case[3].lower() == "of") == (case[5] == "N") for case in cases])
    print(
        f"attachment: baseline {baseline:.1%},",
        ", ".join(f"{label} {n / len(cases):.1%}" for label, n in right.items()),
    )


def thematic_fit():
    """How well the least cosine between a word and the rest of its sentence tells right sentences from wrong."""
    fits = {"right": [], "wrong": []}
    for label, text in rows_of(Path(__file__).with_name("labels") / "confidence-training.tsv"):
        vectors = [vector for vector in map(reader.concepts.of_word, content_words(text)) if vector.any()]
        if text.isascii() and len(vectors) > 1:
            fits[label].append(min(vector @ unit(sum(vectors) - vector) for vector in vectors))
    print(f"thematic fit: area under the ROC curve {np.mean(np.subtract.outer(fits['right'], fits['wrong']) > 0):.2f}")


if __name__ == "__main__":
    data, reader = Path(sys.argv[1]), reading.reader(Workspace())
    wordnet = reader.concepts.wordnet
    reader.read("The frigate has loaded its kernels.")
    print("a Tatoeba sentence:", spread([seconds(reader.read, text) for text in sentences_of(data, "en")[::600]]))
    thematic_fit()
    for each in ("senseval2", "semeval2007"):
        senses(data / "senses", each)
    attachments(data / "senses" / "ppattach.dev.txt")
