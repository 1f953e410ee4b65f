"""Every format, with what reads and writes it. The pages and the command line offer what is listed here."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from paradigmata.errors import InputError
from paradigmata.formats.contents import CorpusExport, Records, TableExport
from paradigmata.formats.readers import (
    anki,
    conllu,
    delimited,
    elan,
    frequencies,
    json_lines,
    lexicons,
    mo,
    po,
    prose,
    subtitles,
    tatoeba,
    toolbox,
    unimorph,
    webanno,
    wordfast,
    workbooks,
    xliff,
)
from paradigmata.formats.readers import text as text_reader
from paradigmata.formats.readers import tmx as tmx_reader
from paradigmata.formats.sheets import Sheet, Source, TextFile
from paradigmata.formats.writers import handout, html, json, latex, moses, text, tmx, tsv, xlsx

type Reader = Callable[[TextFile], Sheet]
type BinaryReader = Callable[[Source], list[Sheet]]
type Writer[Content] = Callable[[Content], Iterator[bytes]]  # it yields its file in pieces


@dataclass(frozen=True)
class Format:
    label: str
    extension: str
    media_type: str = "text/plain; charset=utf-8"
    recognises: Callable[[TextFile], bool] | None = None
    read: Reader | None = None
    is_plain: bool = False  # it is tried only for a file that is not line-aligned with another
    recognises_binary: Callable[[Source], bool] | None = None
    read_binary: BinaryReader | None = None
    suffixes: tuple[str, ...] = ()  # a file with one of these is in this format or another known one, or is refused
    write_corpus: Writer[CorpusExport] | None = None
    write_table: Writer[TableExport] | None = None
    write_records: Writer[Records] | None = None


# A file is read as the first format that recognises it, so the loosest come last.
FORMATS = frozendict(
    tmx=Format(
        "TMX",
        "tmx",
        "application/x-tmx+xml",
        recognises=tmx_reader.recognises,
        read=tmx_reader.read,
        suffixes=(".tmx",),
        write_corpus=tmx.write_corpus,
    ),
    xliff=Format(
        "XLIFF",
        "xlf",
        "application/xliff+xml",
        recognises=xliff.recognises,
        read=xliff.read,
        suffixes=(".xlf", ".xliff", ".sdlxliff", ".mqxliff"),
    ),
    po=Format("PO", "po", recognises=po.recognises, read=po.read, suffixes=(".po", ".pot")),
    mo=Format("MO", "mo", recognises_binary=mo.recognises, read_binary=mo.read, suffixes=(".mo", ".gmo")),
    jsonl=Format(
        "JSON Lines",
        "jsonl",
        "application/jsonl",
        recognises=json_lines.recognises,
        read=json_lines.read,
        suffixes=(".jsonl", ".ndjson"),
        write_corpus=json.write_corpus,
        write_records=json.write_records,
    ),
    subtitles=Format(
        "Subtitles",
        "srt",
        recognises=subtitles.recognises,
        read=subtitles.read,
        suffixes=(".srt", ".vtt", ".ass", ".ssa"),
    ),
    anki=Format("Anki", "txt", recognises=anki.recognises, read=anki.read),
    toolbox=Format("Toolbox", "txt", recognises=toolbox.recognises, read=toolbox.read, suffixes=(".sfm",)),
    webanno=Format("WebAnno TSV", "tsv", recognises=webanno.recognises, read=webanno.read),
    conllu=Format("CoNLL-U", "conllu", recognises=conllu.recognises, read=conllu.read, suffixes=(".conllu",)),
    wordfast=Format("Wordfast", "txt", recognises=wordfast.recognises, read=wordfast.read),
    tatoeba=Format("Tatoeba", "tsv", recognises=tatoeba.recognises, read=tatoeba.read),
    elan=Format("ELAN export", "txt", recognises=elan.recognises, read=elan.read),
    unimorph=Format("UniMorph", "tsv", recognises=unimorph.recognises, read=unimorph.read),
    lexicon=Format("Lexicon (labelled forms)", "tsv", read=lexicons.read),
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
    csv=Format("CSV", "csv", read=delimited.read_csv),
    xlsx=Format(
        "XLSX",
        "xlsx",
        "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
        recognises_binary=workbooks.recognises,
        read_binary=workbooks.read,
        suffixes=(".xlsx", ".ods"),
        write_corpus=xlsx.write_corpus,
        write_table=xlsx.write_table,
        write_records=xlsx.write_records,
    ),
    html=Format("HTML", "html", "text/html; charset=utf-8", write_table=html.write_table),
    latex=Format("LaTeX", "tex", "application/x-tex", write_table=latex.write_table),
    moses=Format("Moses (zip)", "zip", "application/zip", write_corpus=moses.write_corpus),
    frequencies=Format(
        "Frequency list", "txt", recognises=frequencies.recognises, read=frequencies.read, is_plain=True
    ),
    prose=Format("Running text (prose)", "txt", recognises=prose.recognises, read=prose.read, is_plain=True),
    text=Format(
        "Text",
        "txt",
        read=text_reader.read,
        is_plain=True,
        write_corpus=text.write_corpus,
        write_table=text.write_table,
    ),
    json=Format("JSON", "json", "application/json"),
    unl=Format("UNL", "unl"),
    dot=Format("DOT", "dot", "text/vnd.graphviz"),
)

READERS = {name: format.read for name, format in FORMATS.items() if format.read}
CORPUS_WRITERS = {name: format.write_corpus for name, format in FORMATS.items() if format.write_corpus}
TABLE_WRITERS = {name: format.write_table for name, format in FORMATS.items() if format.write_table}
RECORD_WRITERS = {name: format.write_records for name, format in FORMATS.items() if format.write_records}


def binary_reader_of(source: Source) -> BinaryReader | None:
    formats = FORMATS.values()
    return next(
        (each.read_binary for each in formats if each.recognises_binary and each.recognises_binary(source)), None
    )


def reader_of(file: TextFile) -> Reader | None:
    """None for plain text."""
    claimed = next((format for format in FORMATS.values() if file.suffix in format.suffixes), None)
    for name, format in FORMATS.items():
        # Any text with tabs would pass for TSV.
        is_open = not format.is_plain and not (claimed and name == "tsv")
        if is_open and format.recognises and format.recognises(file):
            return format.read
    if claimed:
        cause = (
            f"is not {claimed.label}, though its name says so. It may be cut short, or need its format named"
            if file.head
            else "is empty"
        )
        raise InputError(f"{file.name} {cause}.")
    return None


def plain_reader_of(file: TextFile) -> Reader:
    plain = (each.read for each in FORMATS.values() if each.is_plain and each.recognises and each.recognises(file))
    return next(plain, None) or text_reader.read


def reader_for(name: str) -> Reader:
    if name not in READERS:
        raise InputError(f"“{name}” is not a format to read. Choose one of: {', '.join(READERS)}.")
    return READERS[name]


def writer_for[Content](name: str, writers: dict[str, Writer[Content]]) -> Writer[Content]:
    if name not in writers:
        raise InputError(f"“{name}” is not a format for this. Choose one of: {', '.join(writers)}.")
    return writers[name]
