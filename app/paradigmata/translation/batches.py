"""Translating many lines, where a bad line costs only itself."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from paradigmata.errors import InputError
from paradigmata.parallel import parallel_map
from paradigmata.translation.suggestions import Suggestion

BATCH = 32


class Translated(NamedTuple):
    text: str
    suggestions: list[Suggestion]  # none for a blank or bad line
    error: str = ""

    def as_record(self) -> dict[str, object]:
        return {
            "text": self.text,
            "suggestions": [each.as_record() for each in self.suggestions],
            "error": self.error or None,
        }

    def as_row(self) -> list[str]:
        """The text, its best translation, the confidence and the method; or the error in place of the method."""
        if not self.suggestions:
            return [self.text, "", "", self.error]
        best = self.suggestions[0]
        return [self.text, best.text, f"{best.confidence:.2f}", best.method]


def translate_lines(
    translate: Callable[[str, int], list[Suggestion]], lines: Iterable[str], limit: int
) -> Iterator[Translated]:
    def translate_line(text: str) -> Translated:
        try:
            return Translated(text, translate(text, limit) if text.strip() else [])
        except InputError as error:
            return Translated(text, [], str(error))

    remaining = iter(lines)
    while batch := list(islice(remaining, BATCH)):
        yield from parallel_map(translate_line, batch)


def summary_of(results: Sequence[Translated]) -> str:
    best = [result.suggestions[0] for result in results if result.suggestions]
    methods = Counter(each.method for each in best)
    likely = sum(each.likely for each in best) - methods["stored"]
    doubtful = len(best) - methods["stored"] - likely - methods["untranslated"]
    return (
        f"Stored translations: {methods['stored']:,}. Likely: {likely:,}. Not likely: {doubtful:,}. "
        f"Left untranslated: {methods['untranslated'] + sum(bool(result.error) for result in results):,}."
    )
