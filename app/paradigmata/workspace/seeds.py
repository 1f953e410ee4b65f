"""Seeds to offer: those that have many analogies, and those that match what is being typed."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice

from paradigmata.analogy.text import MAX_SYMBOLS, matching_form
from paradigmata.corpus.search import GLANCE
from paradigmata.errors import LimitError
from paradigmata.workspace.atlases import stored_atlas
from paradigmata.workspace.subcorpora import keyed_subcorpus, subcorpus
from paradigmata.workspace.workspace import Scope, Workspace

SAMPLED, TRIED = 15_000, 60  # the shortest sentences, and how many of them are searched for among the rest


def rich_seeds(workspace: Workspace, scope: Scope, limit: int = 6) -> list[str]:
    """The seeds of the atlas's richest tables or, with no atlas, the best of a sample of short sentences."""
    atlas = None if scope.filter else stored_atlas(workspace, scope)
    if atlas and atlas.content["tables"]:
        return [table["seed"] for table in atlas.content["tables"][:limit]]
    key, corpus = keyed_subcorpus(workspace, scope, 0)

    def find() -> list[str]:
        sample = corpus.subset(corpus.shortest(SAMPLED))
        short = sample.sentences[len(sample) // 20 : max(len(corpus) // 8, 60)]
        counts = {}
        with suppress(LimitError):  # the sentences are so alike that further searches would be refused too
            for seed in short[:: len(short) // TRIED + 1]:
                counts[seed] = len(sample.analogy_numbers(seed, GLANCE))
        return [seed for seed in sorted(counts, key=lambda seed: -counts[seed])[:limit] if counts[seed]]

    return workspace.cache.get((*key, "rich seeds"), find, lambda _: 0)


def suggest_seeds(workspace: Workspace, scope: Scope, typed: str, limit: int = 8) -> list[str]:
    """The shortest sentences that start with what was typed, then those that hold it; or else those most like it."""
    (key, imported), corpus = keyed_subcorpus(workspace, scope, 0), subcorpus(workspace, scope)

    def build() -> tuple[str, list[int]]:
        numbers = imported.shortest(len(imported)).tolist()
        return _folded([imported.forms[number] for number in numbers]), numbers

    lines, numbers = workspace.cache.get((*key, "folded"), build, lambda _: imported.nbytes // 6)
    later, wanted = _folded(corpus.forms[len(imported) :]), matching_form(typed).casefold()
    found: dict[int, None] = {}
    for part in ("\n" + wanted, wanted):
        own = (numbers[line] for line in islice(_lines_with(part, lines), 2 * limit))
        added = (len(imported) + line for line in _lines_with(part, later))
        found |= dict.fromkeys(sorted(chain(own, added), key=lambda number: len(corpus.forms[number])))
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
