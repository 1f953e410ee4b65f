"""The confidence of any text, how far a corpus's confidences can be trusted, and its reference corpus."""

from typing import Annotated, Any

from fastapi import APIRouter, Form, Request, Response
from pydantic import BaseModel, Field

from paradigmata.web.dependencies import CurrentUser, CurrentWorkspace
from paradigmata.web.rendering import render, see_other
from paradigmata.workspace.review import trust

router = APIRouter()
api = APIRouter(tags=["Review"])


class Texts(BaseModel):
    corpus: str
    language: str | None = Field(None, description="The corpus's first language by default.")
    texts: list[str] = Field(max_length=1000)
    reasons: bool = Field(False, description="Also say what weighs most for and against each.")


@api.post("/confidence")
def confidences(workspace: CurrentWorkspace, asked: Texts) -> dict[str, Any]:
    """The chance that each text is right, by the corpus and all its verdicts so far."""
    scope = workspace.scope(asked.corpus, asked.language)
    return {"sentences": trust.scores(workspace, scope, asked.texts, with_reasons=asked.reasons)}


@api.get("/confidence")
def track_record(workspace: CurrentWorkspace, corpus: str, language: str | None = None) -> dict[str, Any]:
    """How the likely sentences and the others have fared with the corpus's reviewers."""
    found = trust.trust_in(workspace, workspace.scope(corpus, language))
    outcomes = {"likely": found.likely._asdict(), "unlikely": found.unlikely._asdict()}
    return found._asdict() | outcomes | {"reference": found.reference.name if found.reference else None}


@router.get("/corpus/confidence")
def trust_section(request: Request, workspace: CurrentWorkspace, corpus: str, language: str = "") -> Response:
    """The corpus's page asks for this once it is shown, since a large corpus takes a while to learn."""
    scope = workspace.scope(corpus, language)
    return render(request, "parts/trust.html", trust=trust.trust_in(workspace, scope), **scope._asdict())


@router.post("/corpus/reference")
def choose_reference(
    workspace: CurrentWorkspace, user: CurrentUser, corpus: str, reference: Annotated[str, Form()] = ""
) -> Response:
    user.require_admin("choose a reference corpus")
    trust.choose_reference(workspace, workspace.corpus(corpus), reference)
    return see_other("/corpus", corpus=corpus)
