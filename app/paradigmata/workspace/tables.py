"""Opening a table from a request."""

import hashlib
from collections.abc import Sequence

from pydantic import BaseModel, Field

from paradigmata.analogy.text import Unit, matching_form
from paradigmata.errors import InputError
from paradigmata.paradigm.cells import View
from paradigmata.workspace.arranging import ArrangedTable, Line
from paradigmata.workspace.saving import load_table
from paradigmata.workspace.subcorpora import keyed_subcorpus
from paradigmata.workspace.workspace import Workspace

LARGEST = 2**31 - 1


class TableRequest(BaseModel):
    corpus: str = ""
    language: str | None = Field(None, description="The corpus's first language by default.")
    seed: str = ""
    view: View = "grown"
    filter: str = Field("", description="An egrep-style pattern. Case is ignored unless it holds a capital.")
    unit: Unit = "character"
    paradigm: int = Field(0, ge=0, description="Which of the seed's grown tables, best first.")
    partner: str | None = Field(None, description="Grow the table from the change of the seed into this sentence.")
    rows: int | None = Field(None, ge=1, description="The height of a grown table.")
    columns: int | None = Field(None, ge=1, description="The width of a grown table.")
    hide: list[str] = Field([], description="The keys of lines to leave out.")
    swap: list[str] = Field([], description="Pairs of lines that change places, in turn, as key-key.")
    transposed: bool = False
    at: int | None = Field(None, ge=0, description="Leave out the sentences accepted after this verdict.")
    saved: int | None = Field(
        None, ge=1, le=LARGEST, description="Open this saved table, whatever the corpus and seed."
    )


def open_table(workspace: Workspace, request: TableRequest) -> ArrangedTable:
    entry = stored = None
    if request.saved:
        entry, scope, table, stored = load_table(workspace, request.saved)
    elif not request.corpus:
        raise InputError("Name a corpus.")
    else:
        scope = workspace.scope(request.corpus, request.language, request.filter, request.unit)
        key, corpus = keyed_subcorpus(workspace, scope, request.at)
        options = request.model_dump(include={"seed", "view", "rows", "columns", "paradigm", "partner"})
        # Kept so that explaining a cell or turning a page need not search again.
        table = workspace.cache.get(
            (*key, "table", *options.values()), lambda: corpus.table(**options), lambda _: 1 << 18
        )
    rows, columns = (_arranged(heads, side, request) for heads, side in zip(table.layout, "rc", strict=True))
    return ArrangedTable(
        scope, table, (columns, rows) if request.transposed else (rows, columns), request.transposed, entry, stored
    )


def _arranged(heads: Sequence[str], side: str, request: TableRequest) -> list[Line]:
    # A key names its line's head, so a link still means the same when the corpus has grown.
    keys = [side + hashlib.blake2b(matching_form(head).encode(), digest_size=5).hexdigest() for head in heads]
    lines = list(map(Line, range(len(keys)), keys, strict=False))[1:]
    places = {line.key: place for place, line in enumerate(lines)}
    for one, _, other in (pair.partition("-") for pair in request.swap):
        if one in places and other in places:
            lines[places[one]], lines[places[other]] = lines[places[other]], lines[places[one]]
            places[one], places[other] = places[other], places[one]
    hidden = set(request.hide)
    return [line for line in lines if line.key not in hidden]
