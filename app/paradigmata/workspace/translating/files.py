"""Translating an uploaded file, and writing it out as the verdicts stand when it is downloaded."""

import base64
import io
import re
from collections.abc import Iterable
from itertools import islice
from pathlib import PureWindowsPath
from typing import Any, BinaryIO

import orjson

from paradigmata.errors import InputError, LimitError, NotFoundError
from paradigmata.formats.documents.document import Filling, Fillings
from paradigmata.formats.documents.opening import open_document
from paradigmata.formats.sheets import Source, TextFile, spooled
from paradigmata.formats.writers.tsv import spreadsheet_tsv
from paradigmata.progress import Progress
from paradigmata.runtime.jobs import RESULT_FILE, Job
from paradigmata.store.queues import Queued
from paradigmata.translation.batches import Translated, summary_of, translate_lines
from paradigmata.translation.suggestions import Suggestion
from paradigmata.workspace.review.queue import enqueue
from paradigmata.workspace.review.reviewed import reviewed_corpus
from paradigmata.workspace.translating.translators import Direction, is_found_wrong, translate_with, translator
from paradigmata.workspace.workspace import Workspace

MAX_TEXTS = 200_000


def fillings_of(results: Iterable[Translated]) -> Fillings:
    return {
        result.text: Filling(best.text, best.method == "stored")
        for result in results
        for best in result.suggestions[:1]
        if best.method != "untranslated"
    }


def start_translating_file(workspace: Workspace, way: Direction, name: str, file: BinaryIO, *, to_queue: bool) -> Job:
    name, content = PureWindowsPath(name).name, file.read()
    with spooled(name, io.BytesIO(content)) as copy:
        texts = _texts_of(copy, way)

    def work(progress: Progress) -> dict[str, Any]:
        results = []
        for result in translate_lines(translate_with(workspace, way, progress), texts, 1):
            results.append(result._replace(suggestions=[best.without_derivation() for best in result.suggestions]))
            progress(f"{len(results):,} of {len(texts):,} translated")
        offers = [
            Queued(way.pair(result.text.strip(), best.text.strip()), best.confidence)
            for result in results
            for best in result.suggestions
            if to_queue and best.method not in ("stored", "copied", "untranslated")
        ]
        if offers:
            enqueue(workspace, way.corpus, offers)
        kept = [
            [text, [[each.text, each.confidence, each.method] for each in found], error]
            for text, found, error in results
        ]
        return {
            "summary": summary_of(results),
            "download": name,
            "file": orjson.dumps([way.corpus.identity, *way[1:], base64.b64encode(content).decode(), kept]),
            "queued": {"corpus": way.corpus.name, "language": way.target} if offers else None,
        }

    key = (way.key, way.filter, name, content, to_queue)
    return workspace.jobs.start(f"Translating {name}", work, key=key, about=way.corpus.identity)


def _texts_of(source: Source, way: Direction) -> list[str]:
    if document := open_document(source, way.source, way.target):
        texts = list(dict.fromkeys(document.texts))
    else:
        texts = list(islice(TextFile(source, None).lines(), MAX_TEXTS + 1))
    if len(texts) > MAX_TEXTS:
        raise LimitError(
            f"The page takes {MAX_TEXTS:,} texts at a time. The command “paradigmata translate” takes more."
        )
    if not any(map(str.strip, texts)):
        raise InputError(f"There is nothing to translate: {'no target is empty' if document else 'the file is empty'}.")
    return texts


def translated_file(workspace: Workspace, job_id: str) -> tuple[str, bytes]:
    """Its name and its content. Plain text comes back as a TSV, with each line's confidence and method."""
    name, kept = workspace.jobs.state(job_id).result.get("download"), workspace.jobs.folder(job_id) / RESULT_FILE
    if not (name and kept.exists()):
        raise NotFoundError("That job has no file to download. Translate the file again.")
    identity, source, target, filter, content, listed = orjson.loads(kept.read_bytes())
    corpus = next((each for each in workspace.corpora() if each.identity == identity), None)
    if not corpus:
        raise NotFoundError("The corpus has been deleted or restored since. Translate the file again.")
    way = Direction(corpus, source, target, filter)
    earlier = [Translated(text, [Suggestion(*each) for each in found], error) for text, found, error in listed]
    results = _as_reviewed(workspace, way, earlier)
    with spooled(name, io.BytesIO(base64.b64decode(content))) as copy:
        if document := open_document(copy, source, target):
            return re.sub(r"\.pot$", ".po", name), document.filled(fillings_of(results))
    rows = [[source, target, "confidence", "method"], *(result.as_row() for result in results)]
    return "translations.tsv", b"".join(spreadsheet_tsv(rows))


def _as_reviewed(workspace: Workspace, way: Direction, results: list[Translated]) -> list[Translated]:
    """Only what a verdict touches is translated again, so that the rest stays as the queue shows it."""
    standings = reviewed_corpus(workspace, way.corpus).standings
    stored, translate = translator(workspace, way).memory.translations, translate_with(workspace, way)

    def reviewed(result: Translated) -> Translated:
        text, found, _ = result
        if not found or not (
            stored(text) or found[0].method == "stored" or is_found_wrong(standings, way, text, found[0])
        ):
            return result
        return Translated(text, [each for each in translate(text, 1) if not is_found_wrong(standings, way, text, each)])

    return list(map(reviewed, results))
