"""What the verdicts make of a corpus's labelled forms. A form is judged as a pair, whose source is its cell."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from paradigmata.analogy.text import matching_form
from paradigmata.lexicon.facts import forms_in
from paradigmata.store import corpora
from paradigmata.store.corpora import StoredCorpus, StoredRow
from paradigmata.store.items import Item
from paradigmata.workspace.review.imported import rows_holding
from paradigmata.workspace.review.standings import Standings
from paradigmata.workspace.workspace import Workspace


class FormChange(NamedTuple):
    since: int  # the id of the verdict that brought it about
    is_right: bool
    language: str
    triple: tuple[str, str, str]  # lemma, form and label
    rows: tuple[int, ...] = ()  # the imported ones that hold it


def form_changes(workspace: Workspace, corpus: StoredCorpus, standings: Standings) -> list[FormChange]:
    """Each form that has joined its cell or is out of it, the oldest first."""
    judged = [
        each
        for key, each in standings.by_key.items()
        if len(key) == 2 and each.status != "undecided" and each.item.cell
    ]
    if not judged:
        return []
    holders = rows_holding(workspace, corpus, {(each.item.language, matching_form(each.item.text)) for each in judged})
    ids = {row.id for each in judged for row in holders[each.item.language, matching_form(each.item.text)]}
    imported: dict[object, list[int]] = {}
    for row in labelled_rows(workspace, corpus, ids):
        for language, text in row.texts.items():
            imported.setdefault(Item.of_form(language, row.details.lemma, text, row.details.features).key, []).append(
                row.id
            )
    changes = []
    for standing in judged:
        item, rows = standing.item, tuple(imported.get(standing.item.key, ()))
        is_right = standing.status == "accepted"
        may_stay = standing.status == "disputed" and standing.has_acceptance and rows
        if item.cell and not may_stay and not (is_right and standings.doubted_sentences(item.key)):
            since = max(each.id for each in (*standing.deciding, *standing.corrections_to_it))
            lemma, label = item.cell
            forms = [item.text] if rows or not is_right else forms_in(item.text)  # a reviewer may type two
            changes += [FormChange(since, is_right, item.language, (lemma, form, label), rows) for form in forms]
    return sorted(changes)


def labelled_rows(workspace: Workspace, corpus: StoredCorpus, ids: Iterable[int]) -> Iterator[StoredRow]:
    with workspace.database.reading() as connection:
        rows = list(corpora.rows_with_ids(connection, corpus, ids, detailed=True))
    return (row for row in rows if row.details.lemma and row.details.features)
