"""Telling which kind of document a file is."""

from paradigmata.errors import InputError
from paradigmata.formats import registry
from paradigmata.formats.documents import po, subtitles, tables, xliff
from paradigmata.formats.documents.document import Document
from paradigmata.formats.readers import po as po_reader
from paradigmata.formats.readers import subtitles as subtitle_reader
from paradigmata.formats.readers import workbooks
from paradigmata.formats.readers import xliff as xliff_reader
from paradigmata.formats.sheets import Source, TextFile

_OPENERS = {
    po_reader.read: po.open_document,
    xliff_reader.read: xliff.open_document,
    subtitle_reader.read: subtitles.open_document,
}
_TABLES = (".csv", ".tsv", ".tab")


def open_document(source: Source, source_language: str, target_language: str) -> Document | None:
    """None for plain text, which is translated line by line."""
    if source.path.is_file() and workbooks.recognises(source):
        return tables.open_workbook(source, source_language, target_language)
    file = TextFile(source, None)
    reader = registry.reader_of(file)
    if reader in _OPENERS:
        return _OPENERS[reader](file, source_language, target_language)
    if file.suffix in _TABLES:
        return tables.open_delimited(file, source_language, target_language)
    if file.head.startswith("<?xml") or file.suffix in (".tmx", ".jsonl", ".json", ".conllu"):
        raise InputError(
            f"{file.name} cannot be translated as a file. Give text, PO, XLIFF, subtitles or a spreadsheet."
        )
    return None
