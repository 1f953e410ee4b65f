"""The second language of a table: stored translations where there are some, and suggestions where not."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from paradigmata.errors import InputError, LimitError
from paradigmata.formats.contents import ShownCell
from paradigmata.parallel import parallel_map
from paradigmata.store.items import Item
from paradigmata.translation.suggestions import Suggestion
from paradigmata.workspace.review.cells import CellReview, cell_reviews
from paradigmata.workspace.translating.translators import Direction, translate_with, translator
from paradigmata.workspace.workspace import Workspace

MOST_TRANSLATED = 3000  # cells, for one request


class Translation(NamedTuple):
    pair: Item
    suggestion: Suggestion | None  # None if it is stored
    review: CellReview | None

    @property
    def shown(self) -> ShownCell:
        if self.review and self.review.standing != "undecided":
            return ShownCell(self.review.standing, self.review.chain[-1])
        return ShownCell("generated" if self.suggestion else "attested", self.pair.text)

    def is_hidden(self, hides_unlikely: bool) -> bool:
        """A sentence that was given back untranslated always is."""
        best = self.suggestion
        return best is not None and (best.method == "untranslated" or (hides_unlikely and not best.likely))


def translations(
    workspace: Workspace, way: Direction, texts: Sequence[str], reviewer: str = "", *, stored_only: bool = False
) -> dict[str, Translation]:
    """By text."""
    texts = list(dict.fromkeys(filter(None, texts)))
    if len(texts) > MOST_TRANSLATED and not stored_only:
        raise LimitError(
            f"The table has {len(texts):,} sentences, and at most {MOST_TRANSLATED:,} are translated at once. "
            "Turn the second language off, or make the table smaller."
        )
    memory, translate = translator(workspace, way).memory, translate_with(workspace, way)

    def suggested(text: str) -> tuple[Item, Suggestion]:
        with suppress(InputError):  # it is too long, which should not cost the other cells their translations
            return way.pair(text, (best := translate(text, 1)[0]).text), best
        return way.pair(text, text), Suggestion(text, 0, "untranslated")

    stored = {text: own[0][0].target for text in texts if (own := memory.translations(text))}
    found: list[tuple[Item, Suggestion | None]] = [(way.pair(*pair), None) for pair in stored.items()]
    if not stored_only:
        found += parallel_map(suggested, [text for text in texts if text not in stored])
    reviews = cell_reviews(workspace, way.corpus, [[pair] for pair, _ in found], reviewer)
    return {
        pair.source_text: Translation(pair, suggestion, review)
        for (pair, suggestion), review in zip(found, reviews, strict=True)
    }
