"""The start page, and the parts of its form that answer as the user types."""

from fastapi import APIRouter, Request, Response

from paradigmata.analogy.text import Unit
from paradigmata.web.dependencies import CurrentWorkspace
from paradigmata.web.rendering import render
from paradigmata.workspace import starter
from paradigmata.workspace.atlases import stored_atlas
from paradigmata.workspace.seeds import rich_seeds, suggest_seeds
from paradigmata.workspace.subcorpora import subcorpus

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
    corpora = workspace.corpora()
    chosen = workspace.chosen_corpus(corpus)
    examples = [
        example
        for example in starter.EXAMPLES
        if any(c.name == example[0] and c.credit == starter.CREDIT for c in corpora)
    ]
    if chosen and (atlas := stored_atlas(workspace, scope := workspace.scope(chosen.name, language))):
        examples = [(chosen.name, scope.language, table["seed"]) for table in atlas.content["tables"][6:12]] or examples
    typed = {"language": language, "seed": seed, "filter": filter, "unit": unit}
    return render(request, "start.html", corpora=corpora, corpus=chosen, examples=examples, **typed)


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
    found = suggest_seeds(workspace, scope, seed) if seed.strip() else rich_seeds(workspace, scope)
    return render(request, "parts/seeds.html", scope=scope, seeds=found, typed=seed.strip())
