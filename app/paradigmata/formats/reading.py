"""From the files that a user brings to the plans by which they are read."""

import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from paradigmata.errors import InputError
from paradigmata.formats import registry
from paradigmata.formats.archives import Unpacker
from paradigmata.formats.columns import Plan, UnnamedColumnsError
from paradigmata.formats.languages import UNKNOWN, find_language, require_tag
from paradigmata.formats.options import ReadOptions
from paradigmata.formats.planning import plans_for
from paradigmata.formats.readers.text import aligned_groups, aligned_sheet
from paradigmata.formats.roles import IGNORED, UNSETTLED
from paradigmata.formats.rows import ImportCounts, rows_of
from paradigmata.formats.sheets import Sheet, Source, TextFile
from paradigmata.formats.variants import settled

# Read as lines of text, these would fill a corpus with their markup.
_NOT_READ = frozendict(
    {
        ".json": "JSON, but not JSON Lines: put one object on each line",
        ".eaf": "an ELAN file: export it as tab-delimited text",
        ".textgrid": "a Praat TextGrid: save it as a tab-separated table",
        ".apkg": "an Anki package: export its notes as plain text",
    }
    | dict.fromkeys([".sub", ".smi", ".sbv", ".ttml"], "subtitles of a kind that is not read: save them as SRT")
    | dict.fromkeys([".html", ".htm", ".rtf", ".pdf", ".doc"], "a document: save it as plain text")
)
_DOCUMENT_STARTS = ("{\\rtf", "%pdf-", "<!doctype html", "<html")


@contextmanager
def open_sheets(sources: Sequence[Source], options: ReadOptions) -> Iterator[list[Sheet]]:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        unpacker = Unpacker(Path(folder))
        unpacked = [member for source in sources for member in unpacker.unpack(source)]
        yield list(_sheets(unpacked, options))


@contextmanager
def open_files(sources: Sequence[Source], options: ReadOptions) -> Iterator[list[Plan]]:
    with open_sheets(sources, options) as sheets:
        yield [settled(plan, options) for plan in plans_for(sheets, options)]


def _sheets(sources: list[Source], options: ReadOptions) -> Iterator[Sheet]:
    chosen = registry.reader_for(options.format) if options.format else None
    plain: list[TextFile] = []
    for source in sources:
        if binary := registry.binary_reader_of(source):
            yield from binary(source)
            continue
        file = TextFile(source, options.encoding, options.languages)
        if not file.head and len(sources) == 1:
            raise InputError(f"{file.name} is empty.")
        if read := chosen or registry.reader_of(file):
            yield read(file)
        elif not _is_alignment_of_opus(file, sources):
            _refuse_other_formats(file)
            plain.append(file)
    for files, titles in aligned_groups(plain, options.languages):
        yield aligned_sheet(files, titles) if len(files) > 1 else registry.plain_reader_of(files[0])(files[0])


def _is_alignment_of_opus(file: TextFile, sources: list[Source]) -> bool:
    """An OPUS archive holds its alignment as XML, beside the text."""
    return len(sources) > 1 and file.suffix == ".xml" and file.head.startswith("<?xml")


def _refuse_other_formats(file: TextFile) -> None:
    if file.suffix in _NOT_READ:
        raise InputError(f"{file.name} is {_NOT_READ[file.suffix]}.")
    if file.head[:20].lower().startswith(_DOCUMENT_STARTS):
        raise InputError(f"{file.name} is {_NOT_READ['.rtf']}.")
    if file.head.startswith("<?xml"):
        raise InputError(f"{file.name} is XML, but not TMX or XLIFF.")


def read_languages(
    source: Source, languages: Sequence[str | None]
) -> tuple[list[str], list[dict[str, str]], ImportCounts]:
    """The file's tags for these languages, and its rows, for use without storing them. None is its first."""
    named, counts = [require_tag(language) for language in languages if language], ImportCounts()
    with open_files([source], ReadOptions(likely=named if len(named) > 1 else ())) as plans:
        if not named and not any(plan.languages for plan in plans):
            plans = list(map(_first_column_alone, plans))
        try:
            rows = [row.texts for row in rows_of(plans, counts)]
        except UnnamedColumnsError as error:
            raise InputError(f"{error.cause} Start it with a row of language tags.") from None
    if not rows:
        raise InputError(f"There is no sentence in {source.name}.")
    tags = list(dict.fromkeys(tag for plan in plans for tag in plan.languages))
    return [find_language(name, tags, source.name) if name else tags[0] for name in languages], rows, counts


def read_lexicon(source: Source, language: str | None) -> tuple[str, list[tuple[str, str, str]], ImportCounts]:
    """The file's language, and its lemmas, forms and labels, for use without storing them."""
    counts, options = ImportCounts(), ReadOptions([language] if language else [], format="lexicon")
    with open_files([source], options) as plans:
        rows = list(rows_of(plans, counts))
    tag = next((tag for plan in plans for tag in plan.languages), UNKNOWN)
    labelled = (row for row in rows if row.details.lemma and row.details.features)
    if not (triples := [(details.lemma, texts.get(tag, ""), details.features) for texts, _, details in labelled]):
        raise InputError(f"There is no labelled form in {source.name}.")
    return tag, triples, counts


def _first_column_alone(plan: Plan) -> Plan:
    """The first column needs no name when it is the only one wanted."""
    return plan.with_roles({place: IGNORED if n else UNKNOWN for n, place in enumerate(plan.places(UNSETTLED))})
