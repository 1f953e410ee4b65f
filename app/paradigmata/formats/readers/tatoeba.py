"""Tatoeba's weekly exports: bzip2-packed, tab-separated, with no quoting and no header."""

import bz2
import http.client
import urllib.error
import urllib.request
from collections import defaultdict
from collections.abc import Iterator, Sequence

import langcodes

from paradigmata.errors import DownloadError, InputError, LimitError, NotFoundError
from paradigmata.formats.archives import MAX_UNPACKED
from paradigmata.formats.columns import CREDIT, Column, Plan
from paradigmata.formats.languages import distinct_tags, require_tag
from paradigmata.formats.sheets import Line, Sheet
from paradigmata.progress import Progress

ATTRIBUTION = "Sentences by the contributors of tatoeba.org, under the licence CC BY 2.0 FR."
TIMEOUT = 30  # seconds of silence

# Tatoeba files these under one of their varieties, and not under the ISO 639-3 code of the whole.
_VARIETIES = {
    "zh": "cmn",
    "fa": "pes",
    "ms": "zsm",
    "sw": "swh",
    "no": "nob",
    "lv": "lvs",
    "ku": "kmr",
    "ne": "npi",
    "fil": "tgl",
}


def code_for(language: str) -> str:
    """Tatoeba's code for a language. A code of three letters is taken as its own."""
    tag = langcodes.get(require_tag(language))
    if len(language) == 3 and language.isascii() and language.islower() and language not in ("zho", "fas"):
        return language
    try:
        return _VARIETIES.get(tag.language or "") or tag.to_alpha3()
    except LookupError:
        raise InputError(f"Tatoeba has no language “{language}”.") from None


def fetch(languages: Sequence[str], exports: str, *, unlinked: bool, progress: Progress) -> Plan:
    """Each sentence of the first language beside its translations into the others, with their numbers as credit."""
    codes = list(map(code_for, languages))
    if not codes or len(set(codes)) < len(codes):
        raise InputError("Name one language or more, each once.")
    first, others = codes[0], codes[1:]
    links: list[defaultdict[str, list[str]]] = [defaultdict(list) for _ in others]
    for other, linked in zip(others, links, strict=True):
        for own, partner in _table(f"{exports}/{first}/{first}-{other}_links.tsv.bz2", 2, progress):
            linked[own].append(partner)
    wanted = [set().union(*links), *(set().union(*linked.values()) for linked in links)]
    keeps_all = unlinked or not others
    texts = [
        {
            n: text
            for n, _, text in _table(f"{exports}/{code}/{code}_sentences.tsv.bz2", 3, progress)
            if keeps_all or n in numbers
        }
        for code, numbers in zip(codes, wanted, strict=True)
    ]

    def groups() -> Iterator[list[str]]:
        for number in texts[0]:
            partners = [
                [n for n in linked.get(number, ()) if n in known]
                for linked, known in zip(links, texts[1:], strict=True)
            ]
            for turn in range(max([int(keeps_all), *map(len, partners)])):
                yield [number, *(some[turn % len(some)] if some else "" for some in partners)]
        for side in range(1, len(codes) if unlinked else 0):
            yield from ([n * (s == side) for s in range(len(codes))] for n in texts[side] if n not in wanted[side])

    def lines() -> Iterator[Line]:
        for place, numbers in enumerate(groups(), 1):
            credit = "CC BY 2.0 FR, tatoeba.org " + " & ".join(f"#{number}" for number in numbers if number)
            yield Line(place, [*(known.get(number, "") for known, number in zip(texts, numbers, strict=True)), credit])

    columns = [Column(role, role) for role in (*distinct_tags(list(map(require_tag, languages))), CREDIT)]
    return Plan(Sheet("Tatoeba", "Tatoeba", lines), columns, 0, [])


def _table(url: str, width: int, progress: Progress) -> Iterator[list[str]]:
    name, size = url.rpartition("/")[2], 0
    progress(f"Downloading {name}")
    try:
        with (
            urllib.request.urlopen(url, timeout=TIMEOUT) as response,
            bz2.open(response, "rt", encoding="utf-8", newline="\n") as text,
        ):
            for number, line in enumerate(text, 1):
                cells, size = line.rstrip("\n").split("\t", width - 1), size + len(line)
                if size > MAX_UNPACKED:
                    raise LimitError(f"{name} unpacks to more than {MAX_UNPACKED >> 30} GB.")
                if len(cells) == width:
                    yield cells
                if number % 50_000 == 0:
                    progress(f"Downloading {name}: {number:,} lines")
    except urllib.error.HTTPError as error:
        if error.code == 404:
            raise NotFoundError(
                f"Tatoeba has no {name}: it lacks that language, or any link between the two. "
                "You can give Tatoeba's own three-letter codes, such as cmn for Mandarin."
            ) from None
        raise DownloadError(f"Tatoeba answered {error.code} for {name}. Try again later.") from None
    except urllib.error.URLError as error:
        raise DownloadError(f"Tatoeba cannot be reached ({error.reason}). Check the network and try again.") from None
    except EOFError, OSError, UnicodeError, http.client.HTTPException:
        raise DownloadError(
            f"The download of {name} was cut short or damaged, so nothing was added. Try again."
        ) from None
