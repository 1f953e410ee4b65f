"""The start page, and the parts of its form that answer as the user types."""

from fastapi import APIRouter, Request, Response

from paradigmata.analogy.text import Unit
from paradigmata.store.corpora import StoredCorpus
from paradigmata.web.dependencies import CurrentWorkspace
from paradigmata.web.rendering import render
from paradigmata.workspace.corpora import starter
from paradigmata.workspace.review.subcorpora import subcorpus
from paradigmata.workspace.tables.opening import TableRequest
from paradigmata.workspace.tables.page import Sample, sample_of
from paradigmata.workspace.tables.seeds import has_few_analogies, seeds_for
from paradigmata.workspace.workspace import Workspace

router = APIRouter()

QUICK_TO_LOAD = 5000  # rows. The table of a larger corpus follows when the page has been shown.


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
    is_quick = chosen is not None and chosen.size <= QUICK_TO_LOAD
    sample = _sample(workspace, chosen, language) if chosen and is_quick else None
    shown = {"examples": examples, "sample": sample, "is_loading": chosen and not is_quick}
    return render(request, "start.html", corpora=workspace.corpora(), corpus=chosen, **shown, **typed)


@router.get("/start/table")
def sample_table(request: Request, workspace: CurrentWorkspace, corpus: str, language: str = "") -> Response:
    return render(request, "parts/sample.html", sample=_sample(workspace, workspace.corpus(corpus), language))


def _sample(workspace: Workspace, corpus: StoredCorpus, language: str) -> Sample | None:
    found = starter.first_seed(workspace, corpus, language)
    return found and sample_of(workspace, TableRequest(corpus=found[0], language=found[1], seed=found[2]))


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
