"""Every format, with what reads and writes it. The pages and the command line offer what is listed here."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from paradigmata.errors import InputError
from paradigmata.formats.contents import CorpusExport, Records, TableExport
from paradigmata.formats.readers import delimited, json_lines, po, xliff
from paradigmata.formats.readers import tmx as tmx_reader
from paradigmata.formats.sheets import Sheet, TextFile
from paradigmata.formats.writers import handout, html, json, latex, moses, text, tmx, tsv, xlsx

type Writer[Content] = Callable[[Content], Iterator[bytes]]  # it yields its file in pieces


@dataclass(frozen=True)
class Format:
    label: str
    extension: str
    media_type: str = "text/plain; charset=utf-8"
    recognises: Callable[[TextFile], bool] | None = None
    read: Callable[[TextFile], Sheet] | None = None
    write_corpus: Writer[CorpusExport] | None = None
    write_table: Writer[TableExport] | None = None
    write_records: Writer[Records] | None = None


# A file is read as the first format that recognises it, so the loosest come last. Workbooks are not text, and plain
# text files may belong together, so `reading` deals with those two itself.
FORMATS = frozendict(
    tmx=Format(
        "TMX",
        "tmx",
        "application/x-tmx+xml",
        recognises=tmx_reader.recognises,
        read=tmx_reader.read,
        write_corpus=tmx.write_corpus,
    ),
    xliff=Format("XLIFF", "xlf", "application/xliff+xml", recognises=xliff.recognises, read=xliff.read),
    po=Format("PO", "po", recognises=po.recognises, read=po.read),
    jsonl=Format(
        "JSON Lines",
        "jsonl",
        "application/jsonl",
        recognises=json_lines.recognises,
        read=json_lines.read,
        write_corpus=json.write_corpus,
        write_records=json.write_records,
    ),
    handout=Format("Handout", "html", "text/html; charset=utf-8", write_table=handout.write_table),
    tsv=Format(
        "TSV",
        "tsv",
        "text/tab-separated-values; charset=utf-8",
        recognises=delimited.recognises,
        read=delimited.read,
        write_corpus=tsv.write_corpus,
        write_table=tsv.write_table,
        write_records=tsv.write_records,
    ),
    xlsx=Format(
        "XLSX",
        "xlsx",
        "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
        write_corpus=xlsx.write_corpus,
        write_table=xlsx.write_table,
        write_records=xlsx.write_records,
    ),
    html=Format("HTML", "html", "text/html; charset=utf-8", write_table=html.write_table),
    latex=Format("LaTeX", "tex", "application/x-tex", write_table=latex.write_table),
    moses=Format("Moses (zip)", "zip", "application/zip", write_corpus=moses.write_corpus),
    text=Format("Text", "txt", write_corpus=text.write_corpus, write_table=text.write_table),
    json=Format("JSON", "json", "application/json"),
    unl=Format("UNL", "unl"),
    dot=Format("DOT", "dot", "text/vnd.graphviz"),
)

CORPUS_WRITERS = {name: format.write_corpus for name, format in FORMATS.items() if format.write_corpus}
TABLE_WRITERS = {name: format.write_table for name, format in FORMATS.items() if format.write_table}
RECORD_WRITERS = {name: format.write_records for name, format in FORMATS.items() if format.write_records}


def format_of(file: TextFile) -> Format | None:
    return next((format for format in FORMATS.values() if format.recognises and format.recognises(file)), None)


def writer_for[Content](name: str, writers: dict[str, Writer[Content]]) -> Writer[Content]:
    if name not in writers:
        raise InputError(f"“{name}” is not a format for this. Choose one of: {', '.join(writers)}.")
    return writers[name]
