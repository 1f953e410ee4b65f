"""The translation page, and batches of lines that are uploaded to it."""

from collections.abc import Iterator
from itertools import chain, islice
from typing import Annotated, Any

from fastapi import APIRouter, Form, Request, Response, UploadFile

from paradigmata.errors import InputError, LimitError
from paradigmata.formats.sheets import TextFile, spooled
from paradigmata.formats.writers import tsv
from paradigmata.progress import Progress
from paradigmata.store.queues import Queued
from paradigmata.translation.batches import translate_lines
from paradigmata.translation.cubes import cube_table
from paradigmata.web.dependencies import CurrentWorkspace, Reviewer
from paradigmata.web.job_pages import RESULT_FILE, run_job
from paradigmata.web.judging import review_data
from paradigmata.web.rendering import render, url
from paradigmata.workspace import jobs, queueing, review, translating

router = APIRouter()

MAX_LINES = 200_000
FAILED_SHOWN = 50

Field = Annotated[str, Form()]


@router.get("/translate")
def translate(
    request: Request,
    workspace: CurrentWorkspace,
    reviewer: Reviewer,
    corpus: str = "",
    source: str = "",
    target: str = "",
    text: str = "",
    filter: str = "",
) -> Response:
    corpora = [each for each in workspace.corpora() if len(each.languages) > 1]
    if not text and all(each.name != corpus for each in corpora):
        corpus = max(corpora, key=lambda each: each.size).name if corpora else ""
    way = translating.direction(workspace, corpus, source, target, filter) if corpus or text else None
    form = {"corpora": corpora, "corpus": way and way.corpus, "way": way, "text": text.strip()}
    if not way or not text:
        return render(request, "translate.html", **form, suggestions=None)
    if not translating.is_ready(workspace, way):
        here = url("/translate", corpus=corpus, source=way.source, target=way.target, text=text, filter=filter)

        def prepare(progress: Progress) -> dict[str, Any]:
            translating.translator(workspace, way, progress)
            return {"next": here}

        job = jobs.state(workspace, jobs.start(jobs.new_folder(workspace), "Learning from the corpus", prepare))
        if job.status != "done":
            return render(request, "job.html", job=job)
    found = translating.translate_with(workspace, way)(text, 5)
    standings = review.standings(workspace, way.corpus, [way.sentence(text, each.text) for each in found])
    data = [review_data([each.text], None, {each.text: s}, reviewer) for each, s in zip(found, standings, strict=True)]
    translator = translating.translator(workspace, way)
    cubes = translator.cubes(text)
    steps = [each.derivation for each in found if each.method == "cube"] + [each.step for each in cubes.results]
    table = cube_table(cubes, steps[0] if steps else found[0].derivation)
    values = {"table": table, "stored": translator.memory.translations, "failed": len(cubes.failed)}
    return render(request, "translate.html", **form, suggestions=list(zip(found, data, strict=True)), **values)


@router.get("/translate/failed")
def failed_cubes(
    request: Request, workspace: CurrentWorkspace, corpus: str, source: str, target: str, text: str, filter: str = ""
) -> Response:
    way = translating.direction(workspace, corpus, source, target, filter)
    failed = translating.translator(workspace, way).cubes(text).failed
    return render(
        request, "parts/failed_cubes.html", way=way, text=text, cubes=failed[:FAILED_SHOWN], total=len(failed)
    )


@router.post("/translate/file")
def translate_file(
    workspace: CurrentWorkspace,
    file: UploadFile,
    corpus: Field,
    source: Field,
    target: Field,
    filter: Field = "",
    queue: Annotated[bool, Form()] = False,
) -> Response:
    way = translating.direction(workspace, corpus, source, target, filter)
    with spooled(file.filename or "The file", file.file) as copy:
        lines = list(islice(TextFile(copy, None).lines(), MAX_LINES + 1))
    if len(lines) > MAX_LINES:
        raise LimitError(
            f"The page takes {MAX_LINES:,} lines at a time. The command “paradigmata translate” takes more."
        )
    if not any(map(str.strip, lines)):
        raise InputError("There is nothing to translate: the file is empty.")
    folder = jobs.new_folder(workspace)

    def work(progress: Progress) -> dict[str, Any]:
        counts, offers = {"likely": 0, "bad": 0}, list[Queued]()

        def rows() -> Iterator[list[str]]:
            for number, result in enumerate(
                translate_lines(translating.translate_with(workspace, way, progress), lines, 1)
            ):
                progress(f"{number:,} of {len(lines):,} lines translated")
                counts["likely"] += any(suggestion.likely for suggestion in result.suggestions)
                counts["bad"] += bool(result.error)
                for best in result.suggestions if queue else ():
                    if best.method != "stored":
                        offers.append(Queued(way.sentence(result.text.strip(), best.text), best.confidence))
                yield result.as_row()

        with (folder / RESULT_FILE).open("wb") as out:
            out.writelines(tsv.spreadsheet_tsv(chain([[way.source, way.target, "confidence", "method"]], rows())))
        summary = f"Lines: {len(lines):,}. With a likely translation: {counts['likely']:,}. Refused: {counts['bad']:,}."
        queueing.enqueue(workspace, way.corpus, offers)
        review_at = url("/queue", corpus=corpus, language=way.target) if offers else None
        return {"summary": summary, "download": "translations", "queue": review_at}

    return run_job(folder, f"Translating {file.filename}", work)
