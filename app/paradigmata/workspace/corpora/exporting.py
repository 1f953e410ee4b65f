"""Exporting a corpus, as it was imported or as it is reviewed."""

from collections.abc import Iterator

from paradigmata.formats.contents import CorpusExport
from paradigmata.formats.registry import CORPUS_WRITERS, writer_for
from paradigmata.formats.roles import Details
from paradigmata.store import corpora
from paradigmata.store.corpora import StoredCorpus
from paradigmata.workspace.review.reviewed import Content, reviewed_corpus
from paradigmata.workspace.workspace import Workspace, language_in


def export(
    workspace: Workspace, corpus: StoredCorpus, format: str, *, language: str | None = None, content: Content = "with"
) -> Iterator[bytes]:
    """All the languages, or only one. The text format always holds one."""
    write = writer_for(format, CORPUS_WRITERS)
    languages = [language_in(corpus, language)] if language or format == "text" else list(corpus.languages)
    reviewed = reviewed_corpus(workspace, corpus)

    def rows() -> Iterator[tuple[dict[str, str], Details]]:
        for texts, details in reviewed.rows(content):
            kept = {tag: texts[tag] for tag in languages if tag in texts}
            if kept or (not texts and format != "moses"):  # a row with no text is a hole of a paradigm
                yield kept, details

    with workspace.database.reading() as connection:
        in_use = corpora.details_in_use(connection, corpus)
    return write(CorpusExport(corpus.name, languages, corpus.credit, in_use, rows))
