"""Fetching Tatoeba's weekly exports, which are packed with bzip2."""

import bz2
import http.client
import time
import urllib.error
import urllib.request
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial

from paradigmata.errors import DownloadError, InputError, LimitError, NotFoundError
from paradigmata.formats.archives import MAX_UNPACKED
from paradigmata.formats.columns import Column, Plan
from paradigmata.formats.readers.tatoeba import records
from paradigmata.formats.roles import CREDIT
from paradigmata.formats.sheets import Line, Sheet
from paradigmata.formats.tatoeba_languages import code_for, tag_of_code
from paradigmata.progress import Progress

ATTRIBUTION = "Sentences by the contributors of tatoeba.org, under the licence CC BY 2.0 FR."
TIMEOUT = 30  # seconds of silence
PAUSES = (1, 4)  # seconds before each further try


class _BrokenOffError(DownloadError):
    pass


def fetch(languages: Sequence[str], exports: str, *, unlinked: bool, progress: Progress) -> Plan:
    """Each sentence of the first language beside its translations into the others, with their numbers as credit."""
    codes = list(map(code_for, languages))
    if not codes or len(set(codes)) < len(codes):
        raise InputError("Name one language or more, each once.")
    first, others = codes[0], codes[1:]
    links = [
        _retried(partial(_links, f"{exports}/{first}/{first}-{other}_links.tsv.bz2", progress)) for other in others
    ]
    wanted = [set().union(*links), *(set().union(*linked.values()) for linked in links)]
    keeps_all = unlinked or not others
    texts = [
        _retried(
            partial(_texts, f"{exports}/{code}/{code}_sentences.tsv.bz2", None if keeps_all else numbers, progress)
        )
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

    columns = [Column(role, role) for role in (*(tag_of_code(code) or code for code in codes), CREDIT)]
    return Plan(Sheet("Tatoeba", "Tatoeba", lines), columns, 0, [])


def _links(url: str, progress: Progress) -> dict[str, list[str]]:
    linked = defaultdict(list)
    for own, partner, *_ in _table(url, 2, progress):
        linked[own].append(partner)
    return linked


def _texts(url: str, wanted: Collection[str] | None, progress: Progress) -> dict[str, str]:
    return {number: text for number, _, text, *_ in _table(url, 3, progress) if wanted is None or number in wanted}


def _retried[Result](download: Callable[[], Result]) -> Result:
    for pause in PAUSES:
        try:
            return download()
        except _BrokenOffError:
            time.sleep(pause)
    return download()


def _table(url: str, width: int, progress: Progress) -> Iterator[list[str]]:
    name, size = url.rpartition("/")[2], 0
    progress(f"Downloading {name}")
    try:
        with (
            urllib.request.urlopen(url, timeout=TIMEOUT) as response,
            bz2.open(response, "rt", encoding="utf-8", newline="\n") as text,
        ):
            for number, cells in records(text):
                size += sum(map(len, cells))
                if size > MAX_UNPACKED:
                    raise LimitError(f"{name} unpacks to more than {MAX_UNPACKED >> 30} GB.")
                if len(cells) >= width:
                    yield cells
                if number % 50_000 == 0:
                    progress(f"Downloading {name}: {number:,} lines")
    except urllib.error.HTTPError as error:
        error.close()
        if error.code == 404:
            raise NotFoundError(
                f"Tatoeba has no {name}: it lacks that language, or any link between the two."
            ) from None
        kind = _BrokenOffError if error.code >= 500 else DownloadError
        raise kind(f"Tatoeba answered {error.code} for {name}. Try again later.") from None
    except urllib.error.URLError as error:
        raise DownloadError(f"Tatoeba cannot be reached ({error.reason}). Check the network and try again.") from None
    except EOFError, OSError, UnicodeError, http.client.HTTPException:
        raise _BrokenOffError(
            f"The download of {name} was cut short or damaged {len(PAUSES) + 1} times, so nothing was added."
        ) from None
