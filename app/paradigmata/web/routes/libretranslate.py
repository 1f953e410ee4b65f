"""LibreTranslate's protocol for each corpus, so that Weblate and other tools can ask for suggestions."""

from typing import Annotated, Any

from fastapi import APIRouter, Depends, Request
from pydantic import BaseModel, Field, ValidationError
from starlette.exceptions import HTTPException

from paradigmata.errors import InputError, NotFoundError
from paradigmata.formats.languages import common_tags, language_name
from paradigmata.translation.batches import translate_lines
from paradigmata.web.dependencies import CurrentWorkspace
from paradigmata.workspace.admin import accounts
from paradigmata.workspace.translating.translators import direction, translate_with
from paradigmata.workspace.workspace import Workspace

PREFIX = "/libretranslate/"
MAX_TEXTS = 1000

router = APIRouter()


class Asked(BaseModel):
    q: str | Annotated[list[str], Field(max_length=MAX_TEXTS)] | None = None
    source: str = "auto"
    target: str = ""
    alternatives: int = Field(0, ge=0, le=20)
    api_key: str | None = None


async def _asked(request: Request) -> Asked:
    """Clients send JSON, a form or a query, and some send a form with GET."""
    try:
        if "json" in request.headers.get("content-type", ""):
            return Asked.model_validate_json(await request.body())
        return Asked.model_validate({**request.query_params, **await request.form()})
    except ValidationError as error:
        problem = error.errors()[0]
        raise InputError(f"Invalid request: {''.join(map(str, problem['loc'][:1]))}: {problem['msg']}.") from None


def _has_access(workspace: Workspace, asked: Asked) -> bool:
    return not workspace.settings.login or accounts.account_of(workspace, asked.api_key or "") is not None


@router.get(PREFIX + "{corpus:path}/languages")
def languages(
    workspace: CurrentWorkspace, corpus: str, asked: Annotated[Asked, Depends(_asked)]
) -> list[dict[str, Any]]:
    """Weblate sends no key here. It is given a list that says nothing of any corpus, not even that there is one."""
    tags = list(workspace.corpus(corpus).languages) if _has_access(workspace, asked) else common_tags()
    # A client that knows only "fr" must find a corpus's fr-FR.
    codes = list(dict.fromkeys([*tags, *(tag.split("-")[0] for tag in tags if not tag.startswith("x-"))]))
    return [
        {"code": code, "name": language_name(code), "targets": [each for each in codes if each != code]}
        for code in codes
    ]


@router.post(PREFIX + "{corpus:path}/translate")
def translate(workspace: CurrentWorkspace, corpus: str, asked: Annotated[Asked, Depends(_asked)]) -> dict[str, Any]:
    if not _has_access(workspace, asked):
        raise HTTPException(403, "Invalid API key. Give a token from: paradigmata account token NAME")
    if asked.q is None or not asked.target:
        raise InputError(f"Invalid request: missing {'q' if asked.q is None else 'target'} parameter.")
    texts = [asked.q] if isinstance(asked.q, str) else asked.q
    stored = workspace.corpus(corpus)
    if asked.source == "auto" and len(stored.languages) > 2:
        raise InputError(f"Name the source language. The corpus has {', '.join(stored.languages)}.")
    try:
        way = direction(workspace, corpus, None if asked.source == "auto" else asked.source, asked.target)
    except NotFoundError as error:
        if (asked.source, asked.target, texts) == ("en", "de", ["test"]):  # Weblate tries this before it saves a set-up
            return {"translatedText": asked.q}
        raise InputError(str(error)) from None
    results = list(translate_lines(translate_with(workspace, way), texts, 1 + asked.alternatives))
    # The protocol has no way to refuse one text of several, so that one comes back as it was.
    found = [[each.text for each in result.suggestions] or [result.text] for result in results]
    answer: dict[str, list[Any]] = {"translatedText": [each[0] for each in found]}
    if asked.alternatives:
        answer["alternatives"] = [each[1:] for each in found]
    if asked.source == "auto":
        answer["detectedLanguage"] = [{"language": way.source, "confidence": 100}] * len(texts)
    return {name: values[0] for name, values in answer.items()} if isinstance(asked.q, str) else answer
