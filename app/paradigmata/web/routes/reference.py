"""The API's docs, drawn from its OpenAPI description."""

from fastapi import APIRouter, Request, Response

from paradigmata.web.rendering import as_json, render

router = APIRouter()


@router.get("/api/docs")
@router.get("/docs")
def reference(request: Request) -> Response:
    return render(request, "reference.html", api=request.app.openapi())


@router.get("/openapi.json")
def description(request: Request) -> Response:
    """Where tools look first."""
    return as_json(request.app.openapi())
