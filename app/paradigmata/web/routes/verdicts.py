"""Giving verdicts, listing them, and settling disputes."""

from typing import Annotated, Any, Literal

from fastapi import APIRouter, Form, HTTPException, Request, Response
from pydantic import BaseModel, Field

from paradigmata.store.items import Item
from paradigmata.store.verdicts import Verdict, Word
from paradigmata.web.dependencies import CurrentUser, CurrentWorkspace, Limit, Offset, PageNumber
from paradigmata.web.rendering import as_json, download, render, see_other
from paradigmata.workspace.review import giving, listing
from paradigmata.workspace.review.cells import cell_reviews
from paradigmata.workspace.review.giving import Batch, Receipt
from paradigmata.workspace.tables.opening import LARGEST
from paradigmata.workspace.workspace import language_in

router = APIRouter()
api = APIRouter(tags=["Review"])

Token = Annotated[str, Field(pattern=r"^[\w.-]{1,100}$")]
VerdictId = Annotated[int, Form(ge=1, le=LARGEST)]


class VerdictIn(BaseModel):
    language: str
    text: str
    verdict: Word = Field(description="undecided takes back this reviewer's verdict.")
    correction: str = ""
    reviewer: str | None = Field(None, description="On a server with a login, it is always the account.")
    origin: tuple[str, str, str] | None = Field(None, description="A, B and C of the equation that gave the text.")
    source_language: str = Field("", description="For a translation.")
    source_text: str = ""
    lemma: str = Field("", description="For a labelled form, with its features.")
    features: str = ""
    settles: bool = Field(False, description="For an administrator: it overrides all the other verdicts.")

    def as_verdict(self) -> Verdict:
        item = Item(self.language, self.text, self.source_language, self.source_text, self.origin or ())
        if self.lemma or self.features:
            item = Item.of_form(self.language, self.lemma, self.text, self.features, item.origin)
        return Verdict(item, self.reviewer or "", self.verdict, self.correction, self.settles)


class CorpusVerdictIn(VerdictIn):
    corpus: str


class BatchOfVerdicts(BaseModel):
    corpus: str
    verdicts: list[VerdictIn] = Field(max_length=5000)
    account: str = Field("", description="If given, the verdicts are refused from any other account.")
    identity: str = Field("", description="What the pages know the corpus by, so that it is found after a rename.")
    id: Token | None = Field(None, description="A name of your choosing. The batch is stored once, however often sent.")
    undo: Token | None = Field(None, description="The id of a batch to undo first.")
    age: float = Field(0, ge=0, le=1e9, description="How many seconds ago they were given. They replace no later one.")
    sender: Token | None = Field(
        None, description="One sender's batches are taken to come in order, whatever their age."
    )
    avoids_disputes: bool = Field(False, description="Leave out each verdict that differs from a colleague's.")


class StandingOut(BaseModel):
    text: str
    verdict: str = Field(description="Of all the reviewers: accepted, rejected, disputed or undecided.")
    correction: str = Field(description="With accepted: the text that they accept in its place.")
    notice: str | None = Field(description="Why this verdict does not take effect, if it does not.")


def _standing_out(given: VerdictIn, receipt: Receipt) -> StandingOut:
    standing, notice = receipt
    if standing.status != "corrected":
        return StandingOut(text=given.text, verdict=standing.status, correction="", notice=notice)
    return StandingOut(text=given.text, verdict="accepted", correction=standing.deciding[0].correction, notice=notice)


@api.post("/verdicts")
def give_verdict(workspace: CurrentWorkspace, user: CurrentUser, verdict: CorpusVerdictIn) -> StandingOut:
    """Accept, reject or correct a sentence or a pair. It replaces the same reviewer's earlier verdict."""
    [receipt] = giving.give(workspace, workspace.corpus(verdict.corpus), [verdict.as_verdict()], user)
    return _standing_out(verdict, receipt)


@api.post("/verdicts/batch")
def give_verdicts(
    workspace: CurrentWorkspace, user: CurrentUser, batch: BatchOfVerdicts
) -> dict[str, list[StandingOut]]:
    """Several verdicts: all are stored, or none."""
    if batch.account and batch.account != user.name:  # someone else has logged in, in another tab of the same browser
        raise HTTPException(401, f"These are {batch.account}'s verdicts. Log in as {batch.account} to save them.")
    corpus = workspace.corpus(batch.corpus, batch.identity)
    if batch.undo:
        giving.undo(workspace, corpus, batch.undo, user)
    given = [verdict.as_verdict() for verdict in batch.verdicts]
    as_sent = Batch(batch.id, batch.sender, batch.age, batch.avoids_disputes)
    receipts = giving.give(workspace, corpus, given, user, as_sent) if given else []
    return {"standings": list(map(_standing_out, batch.verdicts, receipts, strict=True))}


@api.get("/verdicts")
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
    return listing.verdict_records(workspace, stored, slice(offset, offset + limit), language=tag, verdict=verdict)


@api.get("/agreement")
def agreement(workspace: CurrentWorkspace, corpus: str) -> dict[str, Any]:
    """How far each two reviewers agree, and the verdicts in each dispute."""
    return listing.agreement_record(workspace, workspace.corpus(corpus))


class CellIn(BaseModel):
    language: str
    solutions: list[str] = Field(min_length=1)
    source_language: str = ""
    source_text: str = ""

    def items(self) -> list[Item]:
        return [Item(self.language, text, self.source_language, self.source_text) for text in self.solutions]


class CellsIn(BaseModel):
    corpus: str
    identity: str
    cells: list[CellIn]
    blind: bool


@router.post("/cells")
def cells(workspace: CurrentWorkspace, user: CurrentUser, asked: CellsIn) -> Response:
    """How a page's cells stand now."""
    corpus = workspace.corpus(asked.corpus, asked.identity)
    reviews = cell_reviews(workspace, corpus, [cell.items() for cell in asked.cells], user.name, blind=asked.blind)
    return as_json([review and review._asdict() for review in reviews])


@router.get("/verdicts")
def verdicts_page(
    request: Request, workspace: CurrentWorkspace, corpus: str = "", page: PageNumber = 1, disputes: PageNumber = 1
) -> Response:
    if not (stored := workspace.chosen_corpus(corpus)):
        return see_other("/")
    view = listing.verdicts_page(workspace, stored, page, disputes)
    return render(request, "verdicts.html", **view._asdict(), corpora=workspace.corpora(), corpus=stored)


@router.get("/verdicts/export")
def export(workspace: CurrentWorkspace, corpus: str, format: str = "tsv") -> Response:
    return download(listing.export_verdicts(workspace, workspace.corpus(corpus), format), f"{corpus} verdicts", format)


@router.post("/verdicts/withdraw")
def withdraw(
    workspace: CurrentWorkspace, user: CurrentUser, identity: str, verdict: VerdictId, page: PageNumber = 1
) -> Response:
    stored = workspace.corpus_as_shown(identity)
    giving.withdraw(workspace, stored, verdict, user)
    return see_other("/verdicts", corpus=stored.name, page=page)


@router.post("/verdicts/settle")
def settle(
    request: Request,
    workspace: CurrentWorkspace,
    user: CurrentUser,
    identity: str,
    on: VerdictId,
    verdict: Annotated[Literal["accepted", "rejected"], Form()] = "accepted",
    correction: Annotated[str, Form()] = "",
    disputes: PageNumber = 1,
) -> Response:
    """`on` is one of the verdicts in the dispute."""
    stored = workspace.corpus_as_shown(identity)
    if notice := giving.settle(workspace, stored, on, verdict, correction, user):
        return render(request, "settled.html", corpus=stored, notice=notice)
    return see_other("/verdicts", corpus=stored.name, disputes=disputes)
