"""All that the translation page shows for one text."""

from collections.abc import Callable
from typing import Any, NamedTuple

from paradigmata.progress import Progress
from paradigmata.runtime.jobs import Job
from paradigmata.translation.cubes import cube_table
from paradigmata.translation.suggestions import Step, Suggestion
from paradigmata.workspace.review.cells import CellReview, cell_reviews
from paradigmata.workspace.translating.translators import Direction, translate_with, translator
from paradigmata.workspace.workspace import Workspace

SUGGESTIONS = 5


class TranslationPage(NamedTuple):
    suggestions: list[tuple[Suggestion, CellReview | None]]
    table: list[list[str | None]]  # the stored sentences that the text has analogies with
    stored: Callable[[str], list[tuple[Step, float]]]  # their translations
    failed: int  # cubes


def translation_page(workspace: Workspace, way: Direction, text: str, reviewer: str) -> TranslationPage | Job:
    """The page or, while the translator is still being learnt, the job that learns it."""
    if job := learning(workspace, way):
        return job
    found = translate_with(workspace, way)(text, SUGGESTIONS)
    reviews = cell_reviews(workspace, way.corpus, [[way.pair(text, each.text)] for each in found], reviewer)
    learnt = translator(workspace, way)
    cubes = learnt.cubes(text)
    steps = [each.derivation for each in found if each.method == "cube"] + [each.step for each in cubes.results]
    table = cube_table(cubes, steps[0] if steps else found[0].derivation)
    return TranslationPage(list(zip(found, reviews, strict=True)), table, learnt.memory.translations, len(cubes.failed))


def learning(workspace: Workspace, way: Direction) -> Job | None:
    """The job that learns the translator, unless that is ready."""
    if way.key in workspace.cache:
        return None

    def learn(progress: Progress) -> dict[str, Any]:
        translator(workspace, way._replace(filter=""), progress)
        return {}

    try:
        job = workspace.jobs.start("Learning from the corpus", learn, key=way.key, about=way.corpus.identity)
    except OSError:  # with no room on the disk for a job, the request waits for the learning itself
        return None
    return None if job.status == "done" else job


def failed_cubes(workspace: Workspace, way: Direction, text: str) -> list[tuple[Step, ...]]:
    return translator(workspace, way).cubes(text).failed
