"""What a review has produced: how far the reviewers agree, and their verdicts as files."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import chain, combinations
from typing import Any, Literal, NamedTuple

from paradigmata.formats.writers import json, text, tsv, xlsx
from paradigmata.store import verdicts
from paradigmata.store.corpora import StoredCorpus
from paradigmata.store.verdicts import Verdict
from paradigmata.workspace.acceptance import accepted, ledger
from paradigmata.workspace.review import Standing, by_sentence
from paradigmata.workspace.workspace import Workspace

ReviewFormat = Literal["text", "tsv", "jsonl", "xlsx"]

FIELDS = ("text", "language", "verdict", "correction", "reviewer", "origin", "source_language", "source_text", "time")


class Agreement(NamedTuple):
    reviewers: tuple[str, str]
    shared: int  # sentences that both judged
    alike: float
    kappa: float | None  # Cohen's; undefined when both always gave the same one verdict


def agreement(workspace: Workspace, corpus: StoredCorpus) -> tuple[list[Agreement], list[Standing]]:
    """Each two reviewers' agreement, and the sentences on which some disagree."""
    groups = [group for group in by_sentence(ledger(workspace, corpus).verdicts).values() if len(group) > 1]
    tables: defaultdict[tuple[str, str], Counter[tuple[bool, bool]]] = defaultdict(Counter)
    for group in groups:
        for one, other in combinations(sorted(group, key=lambda verdict: verdict.reviewer), 2):
            tables[one.reviewer, other.reviewer][one.approves, other.approves] += 1
    disputes = [Standing(group) for group in groups if len({verdict.approves for verdict in group}) > 1]
    return [_agreement(pair, table) for pair, table in sorted(tables.items())], disputes


def _agreement(reviewers: tuple[str, str], table: Counter[tuple[bool, bool]]) -> Agreement:
    shared = table.total()
    alike = (table[True, True] + table[False, False]) / shared
    first, second = (
        (table[True, True] + table[True, False]) / shared,
        (table[True, True] + table[False, True]) / shared,
    )
    by_chance = first * second + (1 - first) * (1 - second)
    return Agreement(reviewers, shared, alike, (alike - by_chance) / (1 - by_chance) if by_chance < 1 else None)


def as_record(verdict: Verdict) -> dict[str, Any]:
    values = verdict.sentence.columns() | verdict._asdict()
    return {name: values[name] for name in FIELDS} | {
        "time": verdict.time and verdict.time.isoformat(timespec="seconds")
    }


def export(
    workspace: Workspace, corpus: StoredCorpus, format: ReviewFormat, language: str | None = None
) -> Iterator[bytes]:
    """Every verdict or, as text, only the sentences that have joined the corpus."""
    if format == "text":
        joined = (addition.sentence for addition in accepted(workspace, corpus))
        return text.lines(text.one_line(s.text) for s in joined if language in (None, s.language))
    with workspace.database.reading() as connection:
        records = list(map(as_record, verdicts.find(connection, corpus.id, language=language)))
    if format == "jsonl":
        return json.json_lines(records)
    for record in records:
        record["origin"] = "{} : {} :: {} : x".format(*record["origin"]) if record["origin"] else ""
    rows = chain([list(FIELDS)], (list(record.values()) for record in records))
    return xlsx.workbook(rows) if format == "xlsx" else tsv.spreadsheet_tsv(rows)
