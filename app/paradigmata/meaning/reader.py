"""From English text to UNL graphs."""

import threading
from collections.abc import Sequence
from importlib import import_module
from typing import Any, NamedTuple

import numpy as np
lazy from spacy.tokens import Doc

from paradigmata.analogy.text import MAX_SYMBOLS, matching_form
from paradigmata.arrays import Floats
from paradigmata.errors import InputError, LimitError
from paradigmata.meaning.ants import Habitat, run_ants
from paradigmata.meaning.clues import Clues
from paradigmata.meaning.graphs import Candidate, Graph, Node, Relation
from paradigmata.meaning.parsing import Arc, Word, arcs_of, relation_of, words_of
from paradigmata.meaning.vectors import Concepts, Vectors, priors, unit
from paradigmata.meaning.wordnet import Sense
from paradigmata.parallel import parallel_map

RUNS = 2
NESTS = 8  # for each word, its likeliest senses
ANTS_SAY = 0.2  # the weight of their finding beside that of the clues
OTHER_LANGUAGES = ("fr", "de", "es", "it", "pt", "nl", "tr", "pl", "sv", "id")


class Options(NamedTuple):
    seed: int = 0
    clues: bool = True  # without them, and with one run, it is the paper's algorithm alone
    ants: bool = True


class Reader:
    def __init__(self, concepts: Concepts, parser: Any) -> None:
        self.concepts, self._parser, self._clues = concepts, parser, Clues(concepts)
        self._lock = threading.Lock()
        self._foreign = [import_module(f"spacy.lang.{code}.stop_words").STOP_WORDS for code in OTHER_LANGUAGES]

    def read(self, text: str, options: Options = Options()) -> list[Graph]:  # noqa: B008
        """A graph for each sentence. The same seed gives the same graphs."""
        form = matching_form(text)
        if len(form) > MAX_SYMBOLS:
            raise LimitError(f"The text has {len(form):,} characters, and the limit is {MAX_SYMBOLS:,}.")
        if not any(map(str.isalpha, form)):
            raise InputError("There is no word to read. Give an English sentence.")
        with self._lock:
            document = self._parser(form)
        self._refuse_other_languages([token.lower_ for token in document if token.is_alpha])
        return self._graphs([(sentence, {}) for sentence in document.sents], options)

    def read_tagged(
        self, sentences: Sequence[tuple[list[str], dict[int, tuple[str, str]]]], options: Options
    ) -> list[Graph]:
        """A text that is cut into tokens already, with the lemma and part of speech of some."""
        documents = (
            Doc(self._parser.vocab, words, sent_starts=[n == 0 for n in range(len(words))]) for words, _ in sentences
        )
        with self._lock:
            parsed = list(self._parser.pipe(documents))
        return self._graphs(
            [(document[:], given) for document, (_, given) in zip(parsed, sentences, strict=True)], options
        )

    def _refuse_other_languages(self, words: list[str]) -> None:
        english = self._parser.Defaults.stop_words
        unknown = [word for word in words if word not in english and not self.concepts.wordnet.word_senses(word)]
        own = sum(word in english for word in words)
        has_other_grammar = bool(unknown) and any(
            sum(word in listed for word in words) > max(own, 1) for listed in self._foreign
        )
        is_other_script = sum(not word.isascii() for word in unknown) * 2 > len(words)
        if has_other_grammar or is_other_script or (not own and len(unknown) * 3 >= len(words) * 2 > 2):
            raise InputError("This does not look like English, and meaning graphs are for English only.")

    def _graphs(self, sentences: list[tuple[Any, dict[int, tuple[str, str]]]], options: Options) -> list[Graph]:
        listed = [words_of(sentence, self.concepts.wordnet, given) for sentence, given in sentences]
        themes = [self.concepts.of_text(sentence.text) for sentence, _ in sentences]
        whole = np.sum(themes, axis=0)
        graphs = []
        for place, ((sentence, _), words) in enumerate(zip(sentences, listed, strict=True)):
            # The text node carries the rest of the text, and most of all the sentences on either side.
            around = np.sum(themes[max(0, place - 2) : place + 3], axis=0) - themes[place]
            text = unit(unit(whole - themes[place]) + unit(around)) if len(sentences) > 1 else None
            graphs.append(self._graph(sentence.text, words, text, options))
        return graphs

    def _graph(self, sentence: str, words: list[Word], text: Vectors | None, options: Options) -> Graph:
        arcs, nests, clues = arcs_of(words), list[list[Sense]](), list[Floats]()
        themes = np.array([unit(priors(word.senses) @ self.concepts.of_senses(word.senses)) for word in words])
        for word, its_own in zip(words, themes, strict=True):
            around = themes.sum(axis=0) - its_own + (0 if text is None else text)
            theme = unit(around) * (np.linalg.norm(around) > 0.01)
            own = (
                self._clues.of_senses(word, words, theme)
                if options.clues and word.senses
                else np.zeros(len(word.senses))
            )
            best = np.argsort(-own, kind="stable")[: NESTS if options.clues else None]
            nests.append([word.senses[number] for number in best])
            clues.append(own[best] - own.max(initial=-np.inf))
        attachments = np.array([self._clues.of_attachment(arc, words) * options.clues for arc in arcs])
        vectors = self.concepts.of_senses([sense for senses in nests for sense in senses])
        habitat = _habitat(words, arcs, clues, vectors, text)
        runs = parallel_map(
            lambda run: run_ants(habitat, options.seed * RUNS + run), range(RUNS if options.clues else 1)
        )
        energies, excitations = (np.mean([run[field] for run in runs], axis=0) for field in range(2))
        say, late = ANTS_SAY * options.ants, len(energies) // 2
        findings = np.arcsinh(energies[-1]) * say

        nodes, first = [], 0
        for word, senses, own in zip(words, nests, clues, strict=True):
            part, first = slice(first, first + len(senses)), first + len(senses)
            shares = _shares(own + findings[part])
            ranked = [
                self._candidate(word, senses[n], shares[n], energies[:, part][:, n])
                for n in np.argsort(-shares, kind="stable")
            ]
            oscillates = False
            if senses:
                leaders = (own + say * np.arcsinh(energies[late:, part])).argmax(axis=1)
                oscillates = bool(np.count_nonzero(np.diff(leaders)) > 1)
            nodes.append(Node(word.token.text, word.token.i, word.attributes, ranked, oscillates))
        trails = excitations[late:, len(habitat.energies) :].mean(axis=0)[: 2 * len(arcs)].reshape(-1, 2).min(axis=1)
        scores = attachments + 3 * say * np.log(trails + 0.01)
        return Graph(sentence, nodes, [self._relation(place, arcs, scores, words, nodes) for place in range(len(arcs))])

    def _candidate(self, word: Word, sense: Sense, share: float, energies: Floats) -> Candidate:
        wordnet = self.concepts.wordnet
        synset, kind = wordnet.synset(sense.synset), next(wordnet.ancestors(sense.synset, 1), None)
        lemma = sense.key.split("%")[0]
        synonyms = [each for each in synset.words if each.lower() != lemma]
        restriction = (
            f"icl>{wordnet.synset(kind).words[0]}"
            if kind is not None
            else "".join(f"equ>{each}" for each in synonyms[:1])
        )
        name = (f"{lemma}({restriction})" if restriction else lemma).replace("_", " ")
        return Candidate(sense.key, name, synset.definition, round(float(share), 3), energies.round(2).tolist())

    def _relation(self, place: int, arcs: list[Arc], scores: Floats, words: list[Word], nodes: list[Node]) -> Relation:
        arc = arcs[place]
        rivals = [number for number, other in enumerate(arcs) if other.dependant == arc.dependant]
        shares = _shares(scores[rivals])
        # A sense key holds its lexicographer file after its part of speech.
        category = next((int(sense.key.split("%")[1].split(":")[1]) for sense in nodes[arc.dependant].senses), None)
        name = arc.relation or relation_of(arc.preposition, words[arc.head].part, category)
        return Relation(
            name,
            arc.head,
            arc.dependant,
            round(float(shares[rivals.index(place)]), 3),
            rivals[shares.argmax()] == place,
        )


def _shares(scores: Floats) -> Floats:
    weights = np.exp(scores - scores.max(initial=-np.inf))
    return np.asarray(weights / weights.sum())


def _habitat(
    words: list[Word], arcs: list[Arc], clues: list[Floats], vectors: Vectors, text: Vectors | None
) -> Habitat:
    """Nodes: the nests, then the words and the text node, then a relation node for each arc that has a rival."""
    owners = [place for place, own in enumerate(clues) for _ in own] + [len(words)] * (text is not None)
    vectors = vectors if text is None else np.vstack([vectors, text])
    lexical = len(owners)
    edges = [(nest, lexical + owner, owner) for nest, owner in enumerate(owners)]
    nodes, direct = lexical + len(words) + 1, []
    for arc in arcs:
        if sum(other.dependant == arc.dependant for other in arcs) > 1:
            group = len(words) + 1 + 2 * arc.dependant
            edges += [(nodes, lexical + arc.head, group), (nodes, lexical + arc.dependant, group + 1)]
            nodes += 1
        else:
            direct.append(len(edges))
            edges += [(lexical + arc.head, lexical + arc.dependant, -1)] * 2
    roots = set(range(len(words))) - {arc.dependant for arc in arcs}
    edges += [(lexical + len(words), lexical + root, -1) for root in sorted(roots) if text is not None]
    ones, others, groups = np.array(edges, np.int64).reshape(-1, 3).T
    # Every arc has two links, so that they can be read in pairs; the second of a direct arc is never walked.
    links = np.setdiff1d(np.arange(len(edges)), np.array(direct, np.int64) + 1)
    origins, ends = np.concatenate([ones[links], others[links]]), np.concatenate([others[links], ones[links]])
    order = np.argsort(origins, kind="stable")
    starts = np.searchsorted(origins[order], np.arange(nodes + 1))
    energies = np.concatenate([*clues, np.zeros(int(text is not None))])
    return Habitat(
        vectors @ vectors.T,
        energies,
        np.array(owners, np.int64),
        starts,
        ends[order],
        np.tile(links, 2)[order],
        np.ones(len(edges)),
        groups.copy(),
    )
