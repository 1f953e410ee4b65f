"""Seeds to offer: those that have many analogies, and those that match what is being typed."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice

from paradigmata.analogy.text import MAX_SYMBOLS, matching_form
from paradigmata.scoring.trial import are_sentences
from paradigmata.workspace.review.reviewed import reviewed_corpus
from paradigmata.workspace.review.subcorpora import subcorpus, without_additions
from paradigmata.workspace.tables.atlases import stored_atlas
from paradigmata.workspace.workspace import Scope, Workspace

SAMPLED, TRIED = 15_000, 60  # the shortest sentences, and how many of them are searched for among the rest
OFFERED = 6


def seeds_for(workspace: Workspace, scope: Scope, typed: str) -> list[str]:
    return suggest_seeds(workspace, scope, typed) if typed.strip() else rich_seeds(workspace, scope)


def has_few_analogies(workspace: Workspace, scope: Scope) -> bool:
    """Whether it is made of sentences, and so few of them are alike that its words would give better tables."""
    corpus = subcorpus(workspace, scope)
    return len(rich_seeds(workspace, scope)) < OFFERED and are_sentences(corpus.sentences)


def atlas_seeds(workspace: Workspace, scope: Scope) -> list[str]:
    """Those of the atlas's richest tables, if there is an atlas. Any that has since been found wrong is left out."""
    atlas = stored_atlas(workspace, scope)
    if not atlas:
        return []
    doubted = reviewed_corpus(workspace, scope.corpus).doubted_forms(scope.language)
    return [table["seed"] for table in atlas.content["tables"] if matching_form(table["seed"]) not in doubted]


def rich_seeds(workspace: Workspace, scope: Scope) -> list[str]:
    """The atlas's best seeds or, with no atlas, the best of a sample of short sentences."""
    if not scope.filter and (seeds := atlas_seeds(workspace, scope)):
        return seeds[:OFFERED]
    key, corpus = without_additions(workspace, scope)

    def find() -> list[str]:
        sample = corpus.subset(corpus.shortest(SAMPLED))
        short = sample.sentences[len(sample) // 20 : max(len(corpus) // 8, 60)]
        counts = Counter[str]()
        for seed in short[:: len(short) // TRIED + 1]:
            counts[seed] = len(sample.analogy_numbers(seed, exact=False))
        return [seed for seed, count in counts.most_common(OFFERED) if count]

    return workspace.cache.get((*key, "rich seeds"), find, lambda _: 0)


def suggest_seeds(workspace: Workspace, scope: Scope, typed: str, limit: int = 8) -> list[str]:
    """The shortest sentences that start with what was typed, then those that hold it; or else those most like it."""
    key, base = without_additions(workspace, scope)
    corpus = subcorpus(workspace, scope)

    def build() -> tuple[str, list[int]]:
        numbers = base.shortest(len(base)).tolist()
        return _folded([base.forms[number] for number in numbers]), numbers

    base_lines, numbers = workspace.cache.get((*key, "folded"), build, lambda _: base.nbytes // 6)
    added_lines = _folded(corpus.forms[len(base) :])
    wanted = matching_form(typed).casefold()
    found: dict[int, None] = {}
    for part in ("\n" + wanted, wanted):
        in_base = (numbers[line] for line in islice(_lines_with(part, base_lines), 2 * limit))
        in_added = (len(base) + line for line in _lines_with(part, added_lines))
        found |= dict.fromkeys(sorted(chain(in_base, in_added), key=lambda number: len(corpus.forms[number])))
        if len(found) >= limit:
            break
    return [corpus.sentences[number] for number in islice(found, limit)] or corpus.nearest(typed[:MAX_SYMBOLS], limit)


def _folded(forms: list[str]) -> str:
    """Each after a line feed."""
    return "\n".join(["", *forms]).casefold()


def _lines_with(part: str, lines: str) -> Iterator[int]:
    line, start = -1, 0
    while 0 <= start < len(lines) and (place := lines.find(part, start)) >= 0:
        line += lines.count("\n", start, place + 1)
        yield line
        start = lines.find("\n", place + 1)
