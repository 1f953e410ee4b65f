"""The JSON API for verdicts and the queue."""

from typing import Annotated, Any, Literal

from fastapi import APIRouter, Body, HTTPException, Query, Request
from pydantic import BaseModel, Field

from paradigmata.store.queues import QueueFilter
from paradigmata.store.verdicts import Decision, Sentence, Verdict
from paradigmata.web.dependencies import CurrentWorkspace, Offset, Reviewer, account_of
from paradigmata.workspace import outcomes, queueing, review, saving
from paradigmata.workspace.workspace import language_in

router = APIRouter(tags=["Review"])

Limit = Annotated[int, Query(ge=0, le=1_000_000)]


class VerdictIn(BaseModel):
    language: str
    text: str
    verdict: Decision = Field(description="undecided takes back this reviewer's verdict.")
    correction: str = ""
    reviewer: str | None = Field(None, description="On a server with a login, it is always the account.")
    origin: tuple[str, str, str] | None = Field(None, description="A, B and C of the equation that gave the text.")
    source_language: str = Field("", description="For a translation.")
    source_text: str = ""

    def given(self, request: Request, reviewer: str) -> Verdict:
        sentence = Sentence(self.language, self.text, self.source_language, self.source_text, self.origin or ())
        return Verdict(
            sentence, reviewer if account_of(request) else self.reviewer or reviewer, self.verdict, self.correction
        )


class CorpusVerdictIn(VerdictIn):
    corpus: str


class StandingOut(BaseModel):
    text: str
    verdict: str = Field(description="Of all the reviewers: accepted, rejected, disputed or undecided.")
    correction: str


def _standings(given: list[VerdictIn], standings: list[review.Standing]) -> list[StandingOut]:
    return [
        StandingOut(text=v.text, verdict=s.verdict, correction=s.correction)
        for v, s in zip(given, standings, strict=True)
    ]


@router.post("/verdicts")
def give_verdict(
    request: Request, workspace: CurrentWorkspace, reviewer: Reviewer, verdict: CorpusVerdictIn
) -> StandingOut:
    """Accept or reject a sentence. It replaces the same reviewer's earlier verdict."""
    return _standings(
        [verdict], review.give(workspace, workspace.corpus(verdict.corpus), [verdict.given(request, reviewer)])
    )[0]


@router.post("/verdicts/batch")
def give_verdicts(
    request: Request,
    workspace: CurrentWorkspace,
    reviewer: Reviewer,
    corpus: Annotated[str, Body()],
    verdicts: Annotated[list[VerdictIn], Body(max_length=5000)],
    account: Annotated[str, Body(description="If given, the verdicts are refused from any other account.")] = "",
) -> dict[str, list[StandingOut]]:
    """Several verdicts: all are stored, or none."""
    if account and account != reviewer:  # someone else has logged in, in another tab of the same browser
        raise HTTPException(401, f"These are {account}'s verdicts. Log in as {account} to save them.")
    standings = review.give(
        workspace, workspace.corpus(corpus), [verdict.given(request, reviewer) for verdict in verdicts]
    )
    return {"standings": _standings(verdicts, standings)}


@router.get("/verdicts")
def verdicts(
    workspace: CurrentWorkspace,
    corpus: str,
    language: str | None = None,
    verdict: Literal["accepted", "rejected"] | None = None,
    limit: Limit = 1000,
    offset: Offset = 0,
) -> dict[str, Any]:
    """Verdicts, newest first, and how many there are in all."""
    stored = workspace.corpus(corpus)
    tag = language and language_in(stored, language)
    found, total = review.listed(workspace, stored, slice(offset, offset + limit), language=tag, verdict=verdict)
    return {"verdicts": list(map(outcomes.as_record, found)), "total": total}


@router.get("/queue")
def queue(
    workspace: CurrentWorkspace,
    reviewer: Reviewer,
    corpus: str,
    language: str | None = None,
    show: QueueFilter = "undecided",
    limit: Limit = 1000,
    offset: Offset = 0,
) -> dict[str, Any]:
    """The review queue, most confident first."""
    stored = workspace.corpus(corpus)
    tag = language and language_in(stored, language)
    found, total = queueing.queue_page(workspace, stored, tag, reviewer, show, slice(offset, offset + limit))
    fields = ("text", "language", "origin", "source_language", "source_text")
    listed = [{name: getattr(sentence, name) for name in fields} | {"confidence": score} for sentence, score in found]
    return {"sentences": listed, "total": total}


@router.get("/agreement")
def agreement(workspace: CurrentWorkspace, corpus: str) -> dict[str, Any]:
    """How far each two reviewers agree, and the verdicts on the sentences where some do not."""
    pairs, disputes = outcomes.agreement(workspace, workspace.corpus(corpus))
    disputed = [list(map(outcomes.as_record, standing.verdicts)) for standing in disputes]
    return {"pairs": [pair._asdict() for pair in pairs], "disputes": disputed}


@router.get("/saved")
def saved_tables(workspace: CurrentWorkspace) -> dict[str, Any]:
    """The saved tables. Open one with /api/table?saved=ID."""
    return {"tables": [table._asdict() for table in saving.saved_tables(workspace)]}
