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
ANTS_WEIGHT = 0.2  # of their finding, beside that of the clues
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
        tagged = [(document[:], given) for document, (_, given) in zip(parsed, sentences, strict=True)]
        return self._graphs(tagged, options)

    def _refuse_other_languages(self, words: list[str]) -> None:
        english = self._parser.Defaults.stop_words
        unknown = [word for word in words if word not in english and not self.concepts.wordnet.word_senses(word)]
        english_count = sum(word in english for word in words)
        foreign_counts = (sum(word in stop_words for word in words) for stop_words in self._foreign)
        has_other_grammar = bool(unknown) and any(count > max(english_count, 1) for count in foreign_counts)
        is_other_script = sum(not word.isascii() for word in unknown) * 2 > len(words)
        is_mostly_unknown = len(words) > 1 and len(unknown) * 3 >= len(words) * 2
        if has_other_grammar or is_other_script or (is_mostly_unknown and not english_count):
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
        arcs = arcs_of(words)
        nests, clues = self._nests(words, text, options)
        attachments = np.array([self._clues.of_attachment(arc, words) if options.clues else 0.0 for arc in arcs])
        vectors = self.concepts.of_senses([sense for senses in nests for sense in senses])
        habitat = _habitat(words, arcs, clues, vectors, text)

        run_count = RUNS if options.clues else 1
        runs = parallel_map(lambda run: run_ants(habitat, options.seed * RUNS + run), range(run_count))
        energies = np.mean([run.energies for run in runs], axis=0)
        excitations = np.mean([run.excitations for run in runs], axis=0)
        ants_weight = ANTS_WEIGHT if options.ants else 0.0
        findings = ants_weight * np.arcsinh(energies)  # [sample, nest]
        late = len(energies) // 2  # the first sample of the second half

        nodes = []
        first = 0
        for word, senses, own_clues in zip(words, nests, clues, strict=True):
            own_nests = slice(first, first + len(senses))
            first += len(senses)
            sense_scores = own_clues + findings[:, own_nests]
            shares = _shares(sense_scores[-1])
            own_energies = energies[:, own_nests]
            ranked = [
                self._candidate(word, senses[number], shares[number], own_energies[:, number])
                for number in np.argsort(-shares, kind="stable")
            ]
            oscillates = False
            if senses:
                leaders = sense_scores[late:].argmax(axis=1)
                oscillates = bool(np.count_nonzero(np.diff(leaders)) > 1)
            nodes.append(Node(word.token.text, word.token.i, word.attributes, ranked, oscillates))

        # After the nests' links come two for each arc, whose trail is the fainter of them.
        link_means = excitations[late:, len(habitat.energies) :].mean(axis=0)
        trails = link_means[: 2 * len(arcs)].reshape(-1, 2).min(axis=1)
        scores = attachments + 3 * ants_weight * np.log(trails + 0.01)
        relations = [self._relation(place, arcs, scores, words, nodes) for place in range(len(arcs))]
        return Graph(sentence, nodes, relations)

    def _nests(
        self, words: list[Word], text: Vectors | None, options: Options
    ) -> tuple[list[list[Sense]], list[Floats]]:
        """For each word, its likeliest senses, and their starting energies, of which the highest is 0."""
        nests, clues = [], []
        themes = np.array([unit(priors(word.senses) @ self.concepts.of_senses(word.senses)) for word in words])
        for word, own_theme in zip(words, themes, strict=True):
            around = themes.sum(axis=0) - own_theme + (0 if text is None else text)
            theme = unit(around) if np.linalg.norm(around) > 0.01 else np.zeros_like(around)
            if options.clues and word.senses:
                scores = self._clues.of_senses(word, words, theme)
            else:
                scores = np.zeros(len(word.senses))
            best = np.argsort(-scores, kind="stable")
            if options.clues:
                best = best[:NESTS]
            nests.append([word.senses[number] for number in best])
            clues.append(scores[best] - scores.max(initial=-np.inf))
        return nests, clues

    def _candidate(self, word: Word, sense: Sense, share: float, energies: Floats) -> Candidate:
        wordnet = self.concepts.wordnet
        synset = wordnet.synset(sense.synset)
        hypernym = next(wordnet.ancestors(sense.synset, 1), None)
        lemma = sense.key.split("%")[0]
        synonyms = [each for each in synset.words if each.lower() != lemma]
        if hypernym is not None:
            name = f"{lemma}(icl>{wordnet.synset(hypernym).words[0]})"
        elif synonyms:
            name = f"{lemma}(equ>{synonyms[0]})"
        else:
            name = lemma
        name = name.replace("_", " ")
        return Candidate(sense.key, name, synset.definition, round(float(share), 3), energies.round(2).tolist())

    def _relation(self, place: int, arcs: list[Arc], scores: Floats, words: list[Word], nodes: list[Node]) -> Relation:
        arc = arcs[place]
        rivals = [number for number, other in enumerate(arcs) if other.dependant == arc.dependant]
        shares = _shares(scores[rivals])
        senses = nodes[arc.dependant].senses
        category = _category_of(senses[0].key) if senses else None
        name = arc.relation or relation_of(arc.preposition, words[arc.head].part, category)
        share = round(float(shares[rivals.index(place)]), 3)
        is_chosen = rivals[shares.argmax()] == place
        return Relation(name, arc.head, arc.dependant, share, is_chosen)


def _category_of(sense_key: str) -> int:
    """A sense key holds its lexicographer file after its part of speech."""
    fields = sense_key.split("%")[1].split(":")
    return int(fields[1])


def _shares(scores: Floats) -> Floats:
    weights = np.exp(scores - scores.max(initial=-np.inf))
    return np.asarray(weights / weights.sum())


def _habitat(
    words: list[Word], arcs: list[Arc], clues: list[Floats], vectors: Vectors, text: Vectors | None
) -> Habitat:
    """Nodes: the nests, then the words and the text node, then a relation node for each arc that has a rival."""
    owners = [place for place, own in enumerate(clues) for _ in own]
    energies = np.concatenate([*clues, np.zeros(0 if text is None else 1)])
    if text is not None:  # the text has one nest, as if it were a last word
        owners.append(len(words))
        vectors = np.vstack([vectors, text])
    first_word = len(owners)
    text_node = first_word + len(words)
    node_count = text_node + 1

    # An edge is two nodes and a group of rivals.
    edges = [(nest, first_word + owner, owner) for nest, owner in enumerate(owners)]
    unwalked = []
    for arc in arcs:
        head, dependant = first_word + arc.head, first_word + arc.dependant
        has_rival = sum(other.dependant == arc.dependant for other in arcs) > 1
        if has_rival:
            group = len(words) + 1 + 2 * arc.dependant
            edges += [(node_count, head, group), (node_count, dependant, group + 1)]
            node_count += 1
        else:
            # Every arc has two links, so that they can be read in pairs; the second of a direct arc is never walked.
            edges += [(head, dependant, -1)] * 2
            unwalked.append(len(edges) - 1)
    if text is not None:
        roots = set(range(len(words))) - {arc.dependant for arc in arcs}
        edges += [(text_node, first_word + root, -1) for root in sorted(roots)]

    ones, others, groups = np.array(edges, np.int64).reshape(-1, 3).T
    links = np.setdiff1d(np.arange(len(edges)), np.array(unwalked, np.int64))
    origins = np.concatenate([ones[links], others[links]])
    ends = np.concatenate([others[links], ones[links]])
    order = np.argsort(origins, kind="stable")
    return Habitat(
        cosines=vectors @ vectors.T,
        energies=energies,
        words=np.array(owners, np.int64),
        starts=np.searchsorted(origins[order], np.arange(node_count + 1)),
        neighbours=ends[order],
        links=np.tile(links, 2)[order],
        excitations=np.ones(len(edges)),
        groups=groups.copy(),
    )
