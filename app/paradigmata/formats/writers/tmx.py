"""TMX 1.4."""

import re
from collections.abc import Iterator
lazy from importlib.metadata import version
lazy from xml.sax.saxutils import escape, quoteattr

from paradigmata.formats.contents import CorpusExport
from paradigmata.formats.readers.tmx import CREATOR
from paradigmata.formats.writers.text import lines

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def write_corpus(corpus: CorpusExport) -> Iterator[bytes]:
    return lines(_document(corpus))


def _document(corpus: CorpusExport) -> Iterator[str]:
    yield '<?xml version="1.0" encoding="UTF-8"?>\n<tmx version="1.4">'
    yield (
        f'<header creationtool="{CREATOR}" creationtoolversion="{version("paradigmata")}" segtype="sentence" '
        f'o-tmf="Paradigmata" adminlang="en" srclang={quoteattr(corpus.languages[0])} datatype="plaintext">'
    )
    if corpus.credit:
        yield f"<note>{_escaped(corpus.credit)}</note>"
    yield "</header>\n<body>"
    for texts, details in corpus.rows():
        note = "".join(
            f'<prop type="x-{role}">{_escaped(str(value))}</prop>' for role, value in details.given().items()
        )
        tags = (tag for tag in corpus.languages if tag in texts)
        sides = "".join(f'<tuv xml:lang="{tag}"><seg>{_escaped(texts[tag])}</seg></tuv>' for tag in tags)
        if sides:
            yield f"<tu>{note}{sides}</tu>"
    yield "</body>\n</tmx>"


def _escaped(text: str) -> str:
    """XML 1.0 cannot hold most control characters, even escaped, so each becomes a space."""
    return escape(_NOT_XML.sub(" ", text))
