"""A zip of one line-aligned file for each language."""

import re
import tempfile
import zipfile
from collections.abc import Iterator
from itertools import chain

from paradigmata.formats.contents import CorpusExport
from paradigmata.formats.writers.text import lines, one_line, rewound


def write_corpus(corpus: CorpusExport) -> Iterator[bytes]:
    stem = re.sub(r"\W+", "-", corpus.name)
    with tempfile.TemporaryFile() as file:
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            for language in corpus.languages:
                with archive.open(f"{stem}.{language}", "w", force_zip64=True) as member:
                    member.writelines(lines(one_line(texts.get(language, "")) for texts, _ in corpus.rows()))
            if "credit" in corpus.details or corpus.credit:
                with archive.open("LICENSE", "w", force_zip64=True) as member:
                    credits = dict.fromkeys(chain([corpus.credit], (details.credit for _, details in corpus.rows())))
                    member.writelines(lines(filter(None, credits)))
        yield from rewound(file)
