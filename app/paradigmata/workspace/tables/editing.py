"""The edits that a user makes to a table. Its address lists them in order, so to undo one is to drop the last."""

from collections.abc import Callable
from dataclasses import replace

from paradigmata.analogy.text import matching_form
from paradigmata.errors import InputError
from paradigmata.paradigm.grown import COLUMNS, ROWS
from paradigmata.workspace.tables.arranging import ArrangedTable, Line

EDITS = (
    "In turn: transpose, hide:KEY, show, swap:KEY-KEY, add:SIDE:SENTENCE, more:SIDE, like:KEY or title:KEY:TEXT. "
    "SIDE is r for the rows of the table as it was built, or c for its columns."
)
AT_ONCE = frozendict(r=ROWS, c=COLUMNS)
ALIKE_AT_ONCE = 4
LONGEST_TITLE = 100

# New heads, from the opposite heads, those that are taken, and any that they should be like.
FindHeads = Callable[[list[str], set[str], str | None], list[str]]


def edited(arranged: ArrangedTable, edits: list[str], find_heads: FindHeads) -> ArrangedTable:
    editor = _Editor(arranged, find_heads)
    for edit in edits:
        editor.apply(edit)
    return editor.result()


class _Editor:
    """An edit that names a line which is no longer there does nothing, so that an old link still opens."""

    def __init__(self, arranged: ArrangedTable, find_heads: FindHeads) -> None:
        self._start, self._find_heads = arranged, find_heads
        self._lines = {"r": list(arranged.rows), "c": list(arranged.columns)}
        self._hidden: set[str] = set()
        self._typed: set[str] = set()
        self._transposed = False
        self._notice = ""
        table = arranged.table
        self._spare = dict(zip("rc", table.spare, strict=True))
        # A saved table has no spare lines, so some are searched for when they are wanted.
        self._exhausted = {side for side in "rc" if not self._spare[side] and not arranged.saved}

    def result(self) -> ArrangedTable:
        rows, columns = (self._shown(side) for side in ("cr" if self._transposed else "rc"))
        hidden = sum(map(len, self._lines.values())) - len(rows) - len(columns)
        return replace(
            self._start,
            table=replace(self._start.table, typed=frozenset(self._typed)),
            rows=rows,
            columns=columns,
            transposed=self._transposed,
            hidden=hidden,
            exhausted=frozenset(self._exhausted),
            notice=self._notice,
        )

    def apply(self, edit: str) -> None:
        self._notice = ""
        match edit.split(":", 2):
            case ["transpose"]:
                self._transposed = not self._transposed
            case ["hide", key]:
                self._hidden.add(key)
            case ["show"]:
                self._hidden.clear()
            case ["swap", keys]:
                self._swap(*keys.partition("-")[::2])
            case ["add", "r" | "c" as side, text]:
                self._add(side, text.strip())
            case ["more", "r" | "c" as side]:
                self._more(side)
            case ["like", key]:
                self._more_like(key)
            case ["title", key, title]:
                if (place := self._place(key)) is not None:
                    lines = self._lines[key[0]]
                    lines[place] = lines[place]._replace(title=matching_form(title)[:LONGEST_TITLE] or None)
            case _:
                raise InputError(f"“{edit[:40]}” is not an edit of a table. {EDITS}")

    def _shown(self, side: str) -> list[Line]:
        return [line for line in self._lines[side] if line.key not in self._hidden]

    def _place(self, key: str) -> int | None:
        return next((place for place, line in enumerate(self._lines.get(key[:1], [])) if line.key == key), None)

    def _name(self, side: str) -> str:
        return "row" if (side == "r") != self._transposed else "column"

    def _swap(self, one: str, other: str) -> None:
        here, there = self._place(one), self._place(other)
        if here is not None and there is not None and one[0] == other[0]:
            lines = self._lines[one[0]]
            lines[here], lines[there] = lines[there], lines[here]

    def _add(self, side: str, text: str) -> None:
        line, corpus = Line.of(side, text), self._start.table.corpus
        if matching_form(text) in ("", matching_form(self._start.seed)):
            self._notice = f"A new {self._name(side)} needs a sentence that differs from the seed."
        elif line.key in self._hidden and self._place(line.key) is not None:
            self._hidden.remove(line.key)
        elif self._place(line.key) is not None:
            self._notice = f"The table has that {self._name(side)} already."
        else:
            self._lines[side].append(line._replace(head=corpus.as_stored(text)))
            if text not in corpus:
                self._typed.add(text)

    def _taken(self) -> set[str]:
        return {self._start.seed, *(line.head for lines in self._lines.values() for line in lines)}

    def _found(self, side: str, like: str | None) -> list[str]:
        opposite = [self._start.seed, *(line.head for line in self._shown("c" if side == "r" else "r"))]
        return self._find_heads(opposite, self._taken(), like)

    def _more(self, side: str) -> None:
        taken = self._taken()
        heads = self._found(side, None) if self._start.saved else [x for x in self._spare[side] if x not in taken]
        self._lines[side] += [Line.of(side, head) for head in heads[: AT_ONCE[side]]]
        if len(heads) <= AT_ONCE[side]:
            self._exhausted.add(side)
        if not heads:
            self._notice = f"The corpus has no more {self._name(side)}s that fit this table. You can type one."

    def _more_like(self, key: str) -> None:
        if (place := self._place(key)) is None:
            return
        side, lines = key[0], self._lines[key[0]]
        heads = self._found(side, lines[place].head)[:ALIKE_AT_ONCE]
        lines[place + 1 : place + 1] = [Line.of(side, head) for head in heads]
        if not heads:
            self._notice = f"The corpus has no more {self._name(side)}s like that one. You can type one."
