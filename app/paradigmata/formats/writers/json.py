"""JSON and JSON Lines."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import orjson

from paradigmata.formats.contents import CorpusExport, Records, TableExport
from paradigmata.formats.writers.text import lines
lazy from paradigmata.formats.titles import title_for
lazy from paradigmata.paradigm.cells import Cell
lazy from paradigmata.paradigm.table import SeedTable


def json_lines(records: Iterable[Mapping[str, Any]]) -> Iterator[bytes]:
    return lines(orjson.dumps(record).decode() for record in records)


def write_corpus(corpus: CorpusExport) -> Iterator[bytes]:
    return json_lines(
        {title_for(tag): text for tag, text in texts.items()} | details.given() for texts, details in corpus.rows()
    )


def write_records(records: Records) -> Iterator[bytes]:
    return json_lines(records.records)


def table_record(table: SeedTable, export: TableExport) -> dict[str, Any]:
    """`export` holds the table's cells, or a page of them."""

    def cell_record(cell: Cell) -> dict[str, Any]:
        fields: dict[str, Any] = {
            "text": cell.text,
            "kind": cell.kind,
            "confidence": cell.confidence,
            "likely": cell.likely,
            "others": cell.others,
            "support": cell.support,
        }
        if cell.text in export.judged:
            fields["verdict"], fields["chosen"] = export.judged[cell.text]
        if translation := export.translations.get(str(fields.get("chosen", cell.text))):
            fields["translation"] = {"text": translation.text, "kind": translation.look}
        return fields

    return {
        "seed": export.cells[0][0].text,
        "view": table.view,
        "rows": [list(map(cell_record, row)) for row in export.cells],
        "measures": export.measures._asdict(),
        "row_titles": export.titles.rows if export.titles else [],
        "column_titles": export.titles.columns if export.titles else [],
        "has_analogies": table.has_analogies and table.shape != (1, 1),
        "is_exact": table.is_exact,
        "paradigms": len(table.paradigms),
        "more_rows": table.more_rows,
        "more_columns": table.more_columns,
    }
