"""Writing a corpus in the formats that `reading` reads."""

import re
import tempfile
import zipfile
from collections.abc import Callable, Iterable, Iterator
from importlib.metadata import version
from itertools import chain, islice
from typing import Literal, NamedTuple
from xml.sax.saxutils import escape, quoteattr

from paradigmata.analogy.text import matching_form
from paradigmata.formats import writing
from paradigmata.formats.columns import CREDIT
from paradigmata.formats.delimited import uses_quoting
from paradigmata.formats.xml import CREDIT_PROPERTY

CorpusFormat = Literal["tsv", "text", "moses", "tmx", "jsonl", "xlsx"]

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


class CorpusExport(NamedTuple):
    name: str
    languages: list[str]
    credit: str  # of the whole corpus
    has_credits: bool  # whether any row has one
    rows: Callable[[], Iterable[tuple[dict[str, str], str]]]  # texts by language, and a credit


def write_corpus(corpus: CorpusExport, format: CorpusFormat) -> Iterator[bytes]:
    if format == "tsv":
        return _tsv(corpus)
    if format == "xlsx":
        return writing.xlsx(_grid(corpus))
    if format == "jsonl":
        return writing.json_lines(texts | ({CREDIT: credit} if credit else {}) for texts, credit in corpus.rows())
    if format == "tmx":
        return writing.lines(_tmx(corpus))
    return _moses(corpus) if format == "moses" else writing.lines(_distinct(corpus, corpus.languages[0]))


def _tsv(corpus: CorpusExport) -> Iterator[bytes]:
    """Unquoted, unless the sentences' own quotes would then be taken for a spreadsheet's."""
    start = b"".join(writing.tsv(islice(_grid(corpus), 20_000))).decode()[: 1 << 20]
    if not uses_quoting(start):
        return writing.tsv(_grid(corpus))
    return writing.tsv([writing.quoted(cell) if '"' in cell else cell for cell in row] for row in _grid(corpus))


def _grid(corpus: CorpusExport) -> Iterator[list[str]]:
    yield corpus.languages + [CREDIT] * corpus.has_credits
    for texts, credit in corpus.rows():
        yield [texts.get(language, "") for language in corpus.languages] + [credit] * corpus.has_credits


def _distinct(corpus: CorpusExport, language: str) -> Iterator[str]:
    seen = {""}
    for texts, _ in corpus.rows():
        if (form := matching_form(texts.get(language, ""))) not in seen:
            seen.add(form)
            yield writing.one_line(texts[language])


def _moses(corpus: CorpusExport) -> Iterator[bytes]:
    """A zip of one line-aligned file for each language."""
    stem = re.sub(r"\W+", "-", corpus.name)
    with tempfile.TemporaryFile() as file:
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            for language in corpus.languages:
                with archive.open(f"{stem}.{language}", "w", force_zip64=True) as member:
                    member.writelines(writing.tsv([texts.get(language, "")] for texts, _ in corpus.rows()))
            if corpus.has_credits or corpus.credit:
                with archive.open("LICENSE", "w", force_zip64=True) as member:
                    credits = dict.fromkeys(chain([corpus.credit], (credit for _, credit in corpus.rows())))
                    member.writelines(writing.lines(filter(None, credits)))
        yield from writing.rewound(file)


def _tmx(corpus: CorpusExport) -> Iterator[str]:
    yield '<?xml version="1.0" encoding="UTF-8"?>\n<tmx version="1.4">'
    yield (
        f'<header creationtool="Paradigmata" creationtoolversion="{version("paradigmata")}" segtype="sentence" '
        f'o-tmf="Paradigmata" adminlang="en" srclang={quoteattr(corpus.languages[0])} datatype="plaintext">'
    )
    yield f"<note>{_xml(corpus.credit)}</note>" * bool(corpus.credit) + "</header>\n<body>"
    for texts, credit in corpus.rows():
        note = f'<prop type="{CREDIT_PROPERTY}">{_xml(credit)}</prop>' if credit else ""
        sides = (
            f'<tuv xml:lang="{tag}"><seg>{_xml(texts[tag])}</seg></tuv>' for tag in corpus.languages if tag in texts
        )
        yield f"<tu>{note}{''.join(sides)}</tu>"
    yield "</body>\n</tmx>"


def _xml(text: str) -> str:
    """XML 1.0 cannot hold most control characters, even escaped, so each becomes a space."""
    return escape(_NOT_XML.sub(" ", text))
