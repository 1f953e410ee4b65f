"""The start page, and the parts of its form that answer as the user types."""

from fastapi import APIRouter, Request, Response

from paradigmata.analogy.text import Unit
from paradigmata.web.dependencies import CurrentWorkspace
from paradigmata.web.rendering import render
from paradigmata.workspace.corpora import starter
from paradigmata.workspace.review.subcorpora import subcorpus
from paradigmata.workspace.tables.seeds import has_few_analogies, seeds_for

router = APIRouter()


@router.get("/")
def start(
    request: Request,
    workspace: CurrentWorkspace,
    corpus: str = "",
    language: str = "",
    seed: str = "",
    filter: str = "",
    unit: Unit = "character",
) -> Response:
    chosen = workspace.chosen_corpus(corpus)
    examples = starter.examples(workspace, chosen, language)
    typed = {"language": language, "seed": seed, "filter": filter, "unit": unit}
    return render(request, "start.html", corpora=workspace.corpora(), corpus=chosen, examples=examples, **typed)


@router.get("/start/languages")
def languages(request: Request, workspace: CurrentWorkspace, corpus: str, language: str = "") -> Response:
    return render(request, "parts/languages.html", corpus=workspace.corpus(corpus), language=language)


@router.get("/start/count")
def count(request: Request, workspace: CurrentWorkspace, corpus: str, language: str = "", filter: str = "") -> Response:
    part = subcorpus(workspace, workspace.scope(corpus, language, filter))
    return render(request, "parts/count.html", matching=len(part) if filter else None, total=len(part.whole))


@router.get("/start/seeds")
def seeds(
    request: Request,
    workspace: CurrentWorkspace,
    corpus: str,
    language: str = "",
    seed: str = "",
    filter: str = "",
    unit: Unit = "character",
) -> Response:
    scope = workspace.scope(corpus, language, filter, unit)
    found = seeds_for(workspace, scope, seed)
    offers_words = not seed.strip() and not filter and has_few_analogies(workspace, scope)
    return render(request, "parts/seeds.html", scope=scope, seeds=found, typed=seed.strip(), offers_words=offers_words)
