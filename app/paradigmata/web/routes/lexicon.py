"""Labelled paradigms: the whole lexicon, one lemma, and the questions for a speaker."""

from typing import Annotated, Any

from fastapi import APIRouter, Form, Query, Request, Response

from paradigmata.store.items import cell_name
from paradigmata.web.dependencies import CurrentUser, CurrentWorkspace, PageNumber
from paradigmata.web.rendering import download, render, see_other
from paradigmata.workspace.inflecting import asking, exporting, pages
from paradigmata.workspace.review.lexicons import has_lexicon, lexicon_of
from paradigmata.workspace.tables.opening import LARGEST
from paradigmata.workspace.workspace import Scope

router = APIRouter()
api = APIRouter(tags=["Lexicons"])

HowMany = Annotated[int, Query(ge=1, le=1000)]
Skipped = Annotated[list[str], Query(max_length=100)]
Field = Annotated[str, Form()]


def _render(request: Request, template: str, scope: Scope, **values: Any) -> Response:
    here = {"corpus": scope.corpus.name, "language": scope.language}
    return render(request, template, corpus=scope.corpus, language=scope.language, here=here, **values)


@api.get("/inflect")
def inflect(workspace: CurrentWorkspace, corpus: str, lemma: str, features: str, language: str = "") -> dict[str, Any]:
    """The known forms of any lemma in one cell, or else the guesses, each with the analogies behind it."""
    lexicon = lexicon_of(workspace, workspace.scope(corpus, language))
    return {"forms": pages.form_records(lexicon, lemma, features, lexicon.inflect(lemma, features), explained=True)}


@api.get("/paradigm")
def paradigm(
    workspace: CurrentWorkspace, corpus: str, lemma: str, language: str = "", word_class: str = ""
) -> dict[str, Any]:
    """All the forms of any lemma by their features, and how those are set out in rows and columns."""
    return pages.paradigm_record(lexicon_of(workspace, workspace.scope(corpus, language)), lemma, word_class)


@api.get("/lexicon")
def classes(workspace: CurrentWorkspace, corpus: str, language: str = "") -> dict[str, Any]:
    """Each word class with its labels and inflection classes, and the forms that may be typing errors."""
    lexicon = lexicon_of(workspace, workspace.scope(corpus, language))
    word_classes = [
        {"name": name, "labels": labels, "classes": [each._asdict() for each in lexicon.classes(name)]}
        for name, labels in lexicon.word_classes.items()
    ]
    suspects = [
        {"lemma": lemma, "text": form, "features": label, "expected": cell.text}
        for (lemma, form, label), cell in lexicon.suspects().items()
    ]
    return {"word_classes": word_classes, "suspects": suspects}


@api.get("/questions")
def questions(workspace: CurrentWorkspace, corpus: str, language: str = "", limit: HowMany = 20) -> dict[str, Any]:
    """The holes whose answers would teach most, each with its best guess. Answer one with a verdict."""
    found = asking.questions(workspace, workspace.scope(corpus, language), limit)
    return {
        "questions": [
            {"lemma": lemma, "features": label, "text": best.text, "confidence": best.confidence}
            for lemma, label, (best, *_), _ in found
        ]
    }


@router.get("/lexicon")
def lexicon_page(
    request: Request,
    workspace: CurrentWorkspace,
    user: CurrentUser,
    corpus: str = "",
    language: str = "",
    word_class: str = "",
    page: PageNumber = 1,
    column_page: PageNumber = 1,
) -> Response:
    lexicons = [each for each in workspace.corpora() if has_lexicon(workspace, each)]
    chosen = workspace.corpus(corpus) if corpus else next(reversed(lexicons), None)
    if not chosen or not has_lexicon(workspace, chosen):
        return render(request, "no_lexicon.html", corpus=chosen, lexicons=lexicons)
    scope = workspace.scope(chosen.name, language)
    view = pages.grid_page(workspace, scope, word_class, page, column_page, user.name)
    return _render(request, "lexicon.html", scope, lexicons=lexicons, **view._asdict())


@router.get("/lexicon/paradigm")
def paradigm_page(
    request: Request,
    workspace: CurrentWorkspace,
    user: CurrentUser,
    corpus: str,
    lemma: str,
    language: str = "",
    word_class: str = "",
) -> Response:
    scope = workspace.scope(corpus, language)
    view = pages.paradigm_page(workspace, scope, lemma, word_class, user.name)
    return _render(request, "paradigm.html", scope, word_class=word_class, **view._asdict())


@router.get("/lexicon/suspects")
def suspects_page(
    request: Request, workspace: CurrentWorkspace, user: CurrentUser, corpus: str, language: str = ""
) -> Response:
    scope = workspace.scope(corpus, language)
    return _render(request, "suspects.html", scope, forms=pages.suspect_forms(workspace, scope, user.name))


@router.get("/lexicon/cell")
def form_panel(
    request: Request,
    workspace: CurrentWorkspace,
    user: CurrentUser,
    corpus: str,
    lemma: str,
    features: str,
    text: str,
    language: str = "",
) -> Response:
    scope = workspace.scope(corpus, language)
    panel = pages.form_panel(workspace, scope, lemma, features, text, user.name)
    return _render(request, "parts/form.html", scope, **panel._asdict())


@router.get("/lexicon/questions")
def question_page(
    request: Request,
    workspace: CurrentWorkspace,
    corpus: str,
    language: str = "",
    skip: Skipped = [],  # noqa: B006
    lemma: str = "",
    features: str = "",
    since: Annotated[int, Query(ge=0, le=LARGEST)] = 0,
    about: str = "",
    cell: str = "",
) -> Response:
    """With a lemma and features, it also shows what the answer for those has changed.

    The page puts its own question into its address, as `about` and `cell`, so that Back shows the same one.
    """
    scope = workspace.scope(corpus, language)
    effects = asking.effects(workspace, scope, (lemma, features), since) if lemma and features else None
    if about and cell:
        found = asking.questions_on(lexicon_of(workspace, scope), [(about, cell)])
    else:
        found = asking.questions(workspace, scope, 1, skip)
    shown = {"question": next(iter(found), None), "skip": skip, "answered": lemma, "effects": effects}
    return _render(request, "question.html", scope, **shown)


@router.post("/lexicon/questions")
def answer(
    request: Request,
    workspace: CurrentWorkspace,
    user: CurrentUser,
    corpus: str,
    lemma: Field,
    features: Field,
    guess: Field,
    form: Field = "",
    instead: Field = "",
    language: str = "",
    skip: Skipped = [],  # noqa: B006
) -> Response:
    scope = workspace.scope(corpus, language)
    if notice := asking.answer(workspace, scope, (lemma, features), guess, instead or form, user):
        onward = {"corpus": corpus, "language": language, "skip": [*skip[-98:], cell_name(lemma, features)]}
        return _render(request, "answered.html", scope, notice=notice, onward=onward)
    asked = {"lemma": lemma, "features": features, "since": scope.corpus.verdict_revision}
    return see_other("/lexicon/questions", corpus=corpus, language=language, skip=skip, **asked)


@router.get("/lexicon/questions/list")
def question_list(
    request: Request, workspace: CurrentWorkspace, corpus: str, language: str = "", limit: HowMany = 50
) -> Response:
    scope = workspace.scope(corpus, language)
    return _render(request, "questions.html", scope, questions=asking.questions(workspace, scope, limit), limit=limit)


@router.post("/lexicon/queue")
def send_to_queue(workspace: CurrentWorkspace, corpus: str, language: str = "", lemma: str = "") -> Response:
    asking.send_to_queue(workspace, workspace.scope(corpus, language), lemma)
    return see_other("/queue", corpus=corpus)


@router.get("/lexicon/export")
def export(
    workspace: CurrentWorkspace, corpus: str, format: str, language: str = "", lemma: str = "", word_class: str = ""
) -> Response:
    scope = workspace.scope(corpus, language)
    pieces = exporting.export(lexicon_of(workspace, scope), scope.language, corpus, format, lemma, word_class)
    return download(pieces, lemma or corpus, format)
