"""Jobs that translate many texts: an uploaded file, or the sentences that reviewers have accepted."""

from collections import defaultdict
from itertools import islice
from typing import Any, BinaryIO

from paradigmata.errors import InputError, LimitError
from paradigmata.formats.sheets import TextFile, spooled
from paradigmata.formats.writers.tsv import spreadsheet_tsv
from paradigmata.progress import Progress
from paradigmata.runtime.jobs import Job
from paradigmata.store.corpora import StoredCorpus
from paradigmata.store.queues import Queued
from paradigmata.translation.batches import translate_lines
from paradigmata.workspace.review.queue import enqueue, untranslated
from paradigmata.workspace.translating.translators import Direction, translate_with
from paradigmata.workspace.workspace import Workspace

MAX_LINES = 200_000


def start_translating_file(workspace: Workspace, way: Direction, name: str, file: BinaryIO, *, to_queue: bool) -> Job:
    with spooled(name, file) as copy:
        lines = list(islice(TextFile(copy, None).lines(), MAX_LINES + 1))
    if len(lines) > MAX_LINES:
        raise LimitError(
            f"The page takes {MAX_LINES:,} lines at a time. The command “paradigmata translate” takes more."
        )
    if not any(map(str.strip, lines)):
        raise InputError("There is nothing to translate: the file is empty.")

    def work(progress: Progress) -> dict[str, Any]:
        return _translate_file(workspace, way, lines, progress, to_queue=to_queue)

    key = (way.key, way.filter, lines, to_queue)
    return workspace.jobs.start(f"Translating {name}", work, key=key, about=way.corpus.identity)


def _translate_file(
    workspace: Workspace, way: Direction, lines: list[str], progress: Progress, *, to_queue: bool
) -> dict[str, Any]:
    rows = [[way.source, way.target, "confidence", "method"]]
    offers = []
    likely = refused = 0
    for number, result in enumerate(translate_lines(translate_with(workspace, way, progress), lines, 1)):
        progress(f"{number:,} of {len(lines):,} lines translated")
        rows.append(result.as_row())
        refused += bool(result.error)
        for best in result.suggestions:
            likely += best.likely
            if to_queue and best.method != "stored":
                offers.append(Queued(way.pair(result.text.strip(), best.text), best.confidence))
    if offers:
        enqueue(workspace, way.corpus, offers)
    return {
        "summary": f"Lines: {len(lines):,}. With a likely translation: {likely:,}. Refused: {refused:,}.",
        "download": "translations",
        "file": b"".join(spreadsheet_tsv(rows)),
        "queued": {"corpus": way.corpus.name, "language": way.target} if offers else None,
    }


def start_offering_translations(workspace: Workspace, corpus: StoredCorpus) -> tuple[Job, str]:
    """Queue the best translation of each accepted sentence into each other language. Also gives the commonest one."""
    waiting = defaultdict(list)
    for sentence, target in untranslated(workspace, corpus):
        waiting[sentence.language, target].append(sentence.text)

    def work(progress: Progress) -> dict[str, Any]:
        for (source, target), texts in waiting.items():
            _offer(workspace, Direction(corpus, source, target), texts, progress)
        return {}

    key = (corpus.identity, "offer translations")
    job = workspace.jobs.start("Translating the accepted sentences", work, key=key, about=corpus.identity)
    _, commonest_target = max(waiting, key=lambda languages: len(waiting[languages]), default=("", ""))
    return job, commonest_target


def _offer(workspace: Workspace, way: Direction, texts: list[str], progress: Progress) -> None:
    try:
        translate = translate_with(workspace, way, progress)
    except InputError:  # these two languages never meet in a row
        return
    offers = []
    for number, result in enumerate(translate_lines(translate, texts, 1)):
        progress(f"{number:,} of {len(texts):,} translated into {way.target}")
        offers += [Queued(way.pair(result.text, best.text), best.confidence) for best in result.suggestions]
    enqueue(workspace, way.corpus, offers)
