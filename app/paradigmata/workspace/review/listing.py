"""A corpus's verdicts as a list, a page or a file."""

from collections.abc import Iterator
from datetime import UTC
from typing import Any, NamedTuple

from paradigmata.formats.contents import Records
from paradigmata.formats.registry import RECORD_WRITERS, writer_for
from paradigmata.formats.writers.text import lines, one_line
from paradigmata.store import verdicts
from paradigmata.store.corpora import StoredCorpus
from paradigmata.store.verdicts import Verdict
from paradigmata.workspace.paging import Paging
from paradigmata.workspace.review.agreement import Agreement, agreements, disputes
from paradigmata.workspace.review.notices import why_not_in_effect
from paradigmata.workspace.review.reviewed import reviewed_corpus
from paradigmata.workspace.review.rules import Standing
from paradigmata.workspace.workspace import Workspace

FIELDS = (
    "text",
    "language",
    "verdict",
    "correction",
    "reviewer",
    "origin",
    "source_language",
    "source_text",
    "time",
    "settles",
)
PAGE, DISPUTES_PAGE = 100, 25


class VerdictsPage(NamedTuple):
    verdicts: list[tuple[Verdict, str | None]]  # newest first, each with why it does not take effect
    paging: Paging
    agreements: list[Agreement]
    disputes: list[Standing]
    dispute_paging: Paging


def verdicts_page(workspace: Workspace, corpus: StoredCorpus, page: int, disputes_page: int) -> VerdictsPage:
    standings = reviewed_corpus(workspace, corpus).standings
    with workspace.database.reading() as connection:
        paging = Paging.within(page, PAGE, verdicts.count(connection, corpus))
        newest = verdicts.newest(connection, corpus, paging.span)
    listed = [(verdict, why_not_in_effect(verdict, standings)) for verdict in newest]
    disputed = disputes(standings)[::-1]
    dispute_paging = Paging.within(disputes_page, DISPUTES_PAGE, len(disputed))
    return VerdictsPage(listed, paging, agreements(standings), disputed[dispute_paging.span], dispute_paging)


def verdict_records(workspace: Workspace, corpus: StoredCorpus, span: slice, **equal: str | None) -> dict[str, Any]:
    """Some of the verdicts, newest first, and how many there are."""
    with workspace.database.reading() as connection:
        found = verdicts.newest(connection, corpus, span, **equal)
        return {"verdicts": list(map(as_record, found)), "total": verdicts.count(connection, corpus, **equal)}


def agreement_record(workspace: Workspace, corpus: StoredCorpus) -> dict[str, Any]:
    standings = reviewed_corpus(workspace, corpus).standings
    sides = ([*standing.verdicts, *standing.corrections_to_it] for standing in disputes(standings))
    return {
        "pairs": [agreement._asdict() for agreement in agreements(standings)],
        "disputes": [list(map(as_record, some)) for some in sides],
    }


def as_record(verdict: Verdict) -> dict[str, Any]:
    item = verdict.item
    return {
        "text": item.text,
        "language": item.language,
        "verdict": verdict.verdict,
        "correction": verdict.correction,
        "reviewer": verdict.reviewer,
        "origin": item.origin,
        "source_language": item.source_language,
        "source_text": item.source_text,
        "time": verdict.time and verdict.time.replace(tzinfo=UTC).isoformat(timespec="seconds"),
        "settles": verdict.settles,
    }


def export_verdicts(
    workspace: Workspace, corpus: StoredCorpus, format: str, language: str | None = None
) -> Iterator[bytes]:
    """Every verdict or, as text, only the sentences that have joined the corpus."""
    if format == "text":
        accepted = reviewed_corpus(workspace, corpus).accepted
        return lines(dict.fromkeys(one_line(item.text) for item in accepted if language in (None, item.language)))
    write = writer_for(format, RECORD_WRITERS)
    with workspace.database.reading() as connection:
        records = list(map(as_record, verdicts.current(connection, corpus, language=language)))
    if format != "jsonl":  # the cells of the others hold only text
        for record in records:
            record["origin"] = "{} : {} :: {} : x".format(*record["origin"]) if record["origin"] else ""
            record["settles"] = "yes" if record["settles"] else ""
    return write(Records(FIELDS, records))
