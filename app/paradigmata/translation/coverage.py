"""Whether a translation says all that its input does, and no more, with no list of any language's words.

The alignments show which words nearly always have a partner on the other side, as "not", "she" and names do, and which
partners those are. Such a word with none of them is unaccounted for.
"""

from typing import NamedTuple

import numpy as np

from paradigmata.analogy.symbols import END, Strings, Symbols
from paradigmata.arrays import Flags, Floats
from paradigmata.translation.alignment import LAST_LINK, chances_of
from paradigmata.translation.bitext import Bitext
from paradigmata.translation.examples import sentence
from paradigmata.translation.fragments import ParsedInput

STRONG_TIE = 0.85
LEAST_SUPPORT = 0.01
NEAR_EXAMPLES = 8


class Coverage(NamedTuple):
    """Each has a value for each translation."""

    given_source: Floats  # the mean log chance of its units, each given its best source unit
    given_target: Floats  # and the converse
    added: Floats  # how much of it nothing in the input accounts for
    missing: Floats  # how much of the input it leaves out
    faults: Floats  # the number of strongly tied words, on either side, that have no partner


def coverage_of(bitext: Bitext, parsed: ParsedInput, targets: Strings, units: list[str]) -> Coverage:
    """`units` spells the targets' symbols."""
    words, firsts, counts = np.unique(parsed.words, return_index=True, return_counts=True)
    distinct, which = np.unique(targets.symbols, return_inverse=True)
    forth, back = chances_of(bitext.lexicon, (words.astype(np.int64)[:, None] << 32) | distinct)  # [word, unit]
    spelt = [parsed.written[place].strip().lower() for place in firsts.tolist()]
    spelt_units = [units[unit].lower() for unit in distinct.tolist()]
    is_copy = np.array(spelt)[:, None] == np.array(spelt_units)
    forth[is_copy], back[is_copy] = np.maximum(forth[is_copy], 0.5), np.maximum(back[is_copy], 0.5)
    is_attested = _linked_in_near_examples(bitext, parsed, words, distinct)
    forth[is_attested], back[is_attested] = np.maximum(forth[is_attested], 0.1), np.maximum(back[is_attested], 0.1)
    forth[:, distinct == END] = back[:, distinct == END] = 1e-4

    lengths = np.diff(targets.starts)
    holds = np.zeros((len(lengths), len(distinct)), np.float32)  # [translation, unit]
    np.add.at(holds, (np.repeat(np.arange(len(lengths)), lengths), which), 1)
    holds[:, distinct == END] = 0
    is_held = holds > 0
    best_back = np.where(is_held[:, None, :], back, 1e-4).max(axis=2)  # [translation, word]
    unit_support = np.maximum(back.sum(axis=0), forth.max(axis=0))
    word_support = np.maximum(is_held @ forth.T, best_back)

    word_ties = _ties_of(words, bitext.ties[0], spelt)
    unit_ties = _ties_of(distinct, bitext.ties[1], spelt_units)
    lone_units = (unit_support < LEAST_SUPPORT) & (unit_ties > STRONG_TIE)
    lone_words = (word_support < LEAST_SUPPORT) & (word_ties > STRONG_TIE)
    return Coverage(
        given_source=holds @ np.log(forth.max(axis=0)) / lengths,
        given_target=np.log(best_back) @ counts / counts.sum(),
        added=holds @ (unit_ties**2 * _lack(unit_support)),
        missing=_lack(word_support) @ (word_ties**2 * counts),
        faults=(is_held @ lone_units.astype(np.float64)) + lone_words.sum(axis=1),
    )


def _linked_in_near_examples(bitext: Bitext, parsed: ParsedInput, words: Symbols, units: Symbols) -> Flags:
    """[word, unit]. An idiom's words have partners in it that they seldom have elsewhere."""
    aligned, keys = bitext.aligned, [np.zeros(0, np.int64)]
    for number in parsed.examples[:NEAR_EXAMPLES].tolist():
        source, target = sentence(aligned.sources, number).astype(np.int64), sentence(aligned.targets, number)
        partners = aligned.target_links.reach[aligned.targets.starts[number] :][: len(target)]
        for places in partners.T[:, partners[:, LAST_LINK] >= 0]:
            keys.append((source[places] << 32) | target[partners[:, LAST_LINK] >= 0])
    return np.isin((words.astype(np.int64)[:, None] << 32) | units, np.concatenate(keys), kind="sort")


def _ties_of(symbols: Symbols, ties: Floats, spelt: list[str]) -> Floats:
    """A word that was never met is likely a name, and needs a partner. A mark needs none."""
    known = np.where(symbols < len(ties), ties[symbols.clip(max=len(ties) - 1)], 0.7)
    return np.asarray(known * [1 if text[-1:].isalpha() or len(text) > 1 else 0.6 for text in spelt])


def _lack(support: Floats) -> Floats:
    return 1 / (1 + (support / 0.05) ** 1.5)
