"""All that the address of a table's page holds, and the links that are made from it."""

from typing import Annotated, Any, Self
from urllib.parse import urlencode

from pydantic import Field

from paradigmata.paradigm.exercises import Place
from paradigmata.web.rendering import url
from paradigmata.workspace.tables.arranging import ArrangedTable
from paradigmata.workspace.tables.opening import TableRequest

TRAIL_STEPS = 6
TRAIL_LENGTH = 2500  # characters of an address, of which web servers take about 8,000


class TableState(TableRequest):
    row_page: int = Field(default=1, ge=1)
    column_page: int = Field(default=1, ge=1)
    trail: list[str] = Field(default=[])  # the seeds that led here
    left: list[str] = Field(default=[])  # and the rest of the address at which each of them was left

    def pinned_to(self, arranged: ArrangedTable) -> Self:
        """With all that was left to defaults, and the verdict revision, so that reviewing does not rearrange it."""
        scope = arranged.scope._asdict() | {"corpus": arranged.scope.corpus.name}
        built: dict[str, Any] = {
            "seed": arranged.seed,
            "view": arranged.table.view,
            "at": arranged.at,
            "version": arranged.version,
        }
        built |= {"edit": []} if arranged.is_newer_than(self.version) else {}
        return self.model_copy(update=scope | built | {"second": arranged.second or self.second})

    def values(self, **changes: Any) -> dict[str, Any]:
        """Those that differ from their defaults."""
        values = self.model_dump(include=set(TableState.model_fields)) | changes
        defaults = {name: field.default for name, field in TableState.model_fields.items()}
        return {name: value for name, value in values.items() if value != defaults.get(name)}

    def link(self, path: str = "/table", **changes: Any) -> str:
        return url(path, **self.values(**changes))

    def bare(self, path: str, **changes: Any) -> str:
        """For what needs the table, but not the way that led to it."""
        return self.link(path, trail=[], left=[], **changes)

    def after(self, edit: str, **changes: Any) -> str:
        return self.link(edit=[*self.edit, edit], **changes)

    def fresh(self, **changes: Any) -> str:
        """A link to another table, which takes over none of this one's arrangement."""
        kept = {"corpus", "language", "seed", "view", "filter", "unit", "second", "trail", "left"}
        return TableState(**self.model_dump(include=kept)).link(**changes)

    def onward(self) -> str:
        """The start of a link to the table of another seed."""
        return self.fresh(seed="", **self.longer_trail()) + "&seed="

    def longer_trail(self) -> dict[str, list[str]]:
        own = urlencode(self.values(corpus="", language=None, seed="", trail=[], left=[]), doseq=True)
        steps = [*zip(self.trail, self._left(), strict=True), (self.seed, own)][-TRAIL_STEPS:]
        while len(steps) > 1 and len(urlencode(steps)) > TRAIL_LENGTH:
            del steps[0]
        if len(urlencode(steps)) > 2 * TRAIL_LENGTH:  # Back still leads there
            steps = []
        return {"trail": [seed for seed, _ in steps], "left": [left for _, left in steps]}

    def back_to(self, step: int) -> str:
        """A link to a table of the trail, as it was left."""
        earlier: dict[str, Any] = {"seed": self.trail[step], "trail": self.trail[:step], "left": self._left()[:step]}
        if not (left := self._left()[step]):
            return self.fresh(**earlier)
        return TableState(corpus=self.corpus, language=self.language).link(**earlier) + "&" + left

    def _left(self) -> list[str]:
        return self.left if len(self.left) == len(self.trail) else [""] * len(self.trail)


class SheetState(TableState):
    """For what is printed or practised."""

    hide_unlikely: bool = False
    chosen: bool = False  # whether the blanks were chosen, even if there are none
    blank: list[Annotated[str, Field(pattern=r"^[0-9]{1,6}\.[0-9]{1,6}$")]] = Field(default=[])  # each as row.column

    @property
    def blanks(self) -> list[Place] | None:
        places = [(int(row), int(column)) for row, column in (each.split(".") for each in self.blank)]
        return places if places or self.chosen else None
