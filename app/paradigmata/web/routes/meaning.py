"""A sentence's meaning graph, drawn, and its JSON twin."""

from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query, Request, Response

from paradigmata.errors import InputError
from paradigmata.web.dependencies import CurrentWorkspace
from paradigmata.web.rendering import download, render
from paradigmata.workspace.meaning import reading
lazy from paradigmata.meaning.graphs import write_graphs

router = APIRouter()
api = APIRouter(tags=["Meaning"])

Seed = Annotated[int, Query(ge=0, le=2**31)]


@api.get("/meaning")
def meaning(workspace: CurrentWorkspace, text: str = "", seed: Seed = 0) -> dict[str, Any]:
    """The UNL graph of each English sentence, with each word's senses, best first. It needs the extra `meaning`."""
    return {"sentences": [graph.as_record() for graph in reading.read(workspace, text, seed)]}


@router.get("/meaning")
def meaning_page(request: Request, workspace: CurrentWorkspace, text: str = "", seed: Seed = 0) -> Response:
    graphs, problem = [], ""
    try:
        reading.ready_folder(workspace)
        graphs = reading.read(workspace, text, seed) if text else []
    except InputError as error:
        problem = str(error)
    return render(request, "meaning.html", text=text, seed=seed, graphs=graphs, problem=problem)


@router.get("/meaning/export")
def export(
    workspace: CurrentWorkspace, text: str, seed: Seed = 0, format: Literal["unl", "json", "dot"] = "unl"
) -> Response:
    graphs = reading.read(workspace, text, seed)
    return download(iter([write_graphs(graphs, format).encode() + b"\n"]), text, format)
