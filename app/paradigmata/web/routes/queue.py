"""The review queue, and the jobs that fill it."""

from typing import Annotated, Any

from fastapi import APIRouter, Form, Request, Response

from paradigmata.web.dependencies import CurrentUser, CurrentWorkspace, Limit, Offset, PageNumber
from paradigmata.web.rendering import address, render, see_other
from paradigmata.web.routes.jobs import follow
from paradigmata.workspace.review import queue
from paradigmata.workspace.review.queue import QueueFilter
from paradigmata.workspace.tables.generating import start_generating
from paradigmata.workspace.translating.batches import start_offering_translations
from paradigmata.workspace.translating.new_pairs import start_generating_pairs
from paradigmata.workspace.translating.translators import direction
from paradigmata.workspace.workspace import language_in

router = APIRouter()
api = APIRouter(tags=["Review"])


@api.get("/queue")
def queued(
    workspace: CurrentWorkspace,
    user: CurrentUser,
    corpus: str,
    language: str | None = None,
    show: QueueFilter = "undecided",
    limit: Limit = 1000,
    offset: Offset = 0,
) -> dict[str, Any]:
    """The review queue, most confident first."""
    stored = workspace.corpus(corpus)
    entries = queue.queued(workspace, stored, language and language_in(stored, language), user.name, show)
    listed = [
        entry.item.as_record()
        | {"confidence": entry.confidence, "likely": entry.likely, "when_queued": entry.when_queued}
        for entry in entries[offset : offset + limit]
    ]
    return {"sentences": listed, "total": len(entries)}


@router.get("/queue")
def queue_page(
    request: Request,
    workspace: CurrentWorkspace,
    user: CurrentUser,
    corpus: str = "",
    language: str = "",
    show: QueueFilter = "undecided",
    page: PageNumber = 1,
    blind: bool = False,
) -> Response:
    if not (stored := workspace.chosen_corpus(corpus)):
        return see_other("/")
    tag = language and language_in(stored, language)
    view = queue.queue_page(workspace, stored, tag, user.name, show, page, blind=blind)
    choices = {"corpora": workspace.corpora(), "corpus": stored, "language": tag, "show": show, "blind": blind}
    return render(request, "queue.html", **view._asdict(), **choices)


@router.post("/queue/clear")
def clear(workspace: CurrentWorkspace, user: CurrentUser, corpus: Annotated[str, Form()]) -> Response:
    queue.clear_queue(workspace, workspace.corpus(corpus), user)
    return see_other("/queue", corpus=corpus)


@router.post("/queue/generate")
def generate(
    workspace: CurrentWorkspace,
    corpus: str,
    language: Annotated[str, Form()] = "",
    limit: Annotated[int, Form(ge=1, le=100_000)] = 200,
    blind: bool = False,
) -> Response:
    job = start_generating(workspace, workspace.scope(corpus, language), limit)
    return follow(job, then=address("/queue", corpus=corpus, blind=blind or None))


@router.post("/queue/pairs")
def generate_pairs(
    workspace: CurrentWorkspace,
    corpus: str,
    source: Annotated[str, Form()] = "",
    target: Annotated[str, Form()] = "",
    limit: Annotated[int, Form(ge=1, le=100_000)] = 200,
    blind: bool = False,
) -> Response:
    way = direction(workspace, corpus, source, target)
    job = start_generating_pairs(workspace, way, limit)
    return follow(job, then=address("/queue", corpus=corpus, language=way.target, blind=blind or None))


@router.post("/queue/translate")
def offer_translations(workspace: CurrentWorkspace, corpus: Annotated[str, Form()], blind: bool = False) -> Response:
    job, language = start_offering_translations(workspace, workspace.corpus(corpus))
    return follow(job, then=address("/queue", corpus=corpus, language=language, blind=blind or None))
