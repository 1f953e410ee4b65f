"""Feed each reader damaged files. Anything but rows or a clear refusal is printed, and its file is kept.

python benchmarks/fuzz_readers.py SECONDS [FORMAT...]
"""

import random
import signal
import sys
import tempfile
import time
import traceback
from pathlib import Path

from paradigmata import ParadigmataError
from paradigmata.formats.options import ReadOptions
from paradigmata.formats.reading import open_files
from paradigmata.formats.registry import READERS
from paradigmata.formats.rows import ImportCounts, rows_of
from paradigmata.formats.sheets import Source
from reader_samples import FORMATS, sample

HANG = 5  # seconds of processor time
CASES = Path(__file__).parent.parent / "tests/formats/cases"
PAIRS = [("The gate is open.", "Le portail est ouvert."), ('Say "hi" & go.', "Où ça ?"), ("Tea, %d.", "お茶。")] * 3
PIECES = [
    piece.encode()
    for piece in (
        *"\t\n\r\\\"'<>&;:,#{}[]%@=-_. 0\0\x0b\ufeff²٣é犬",
        *("\n\n", "&#11;", "-->", "99999999999999999999", "x-", "en-", "\\N", "\\lx ", "\\tx ", "1-2\t", "msgstr[3] "),
        *("msgid_plural ", "#, fuzzy\n", "<g>", "</g>", '<bpt i="1"/>', "<ept/>", "WEBVTT\n", "{{c1::", "#columns:"),
        *("[Script Info]\n", "Dialogue:", "# text_", "charset=", "#separator:", "<tu>", "</tu>", "plural=n/0"),
    )
]


def damaged(content, generator):
    for _ in range(generator.choice([1, 1, 2, 3, 8])):
        start = generator.randrange(len(content) + 1)
        end = start + generator.choice([0, 0, 1, 1, 5, 40, len(content)] if generator.random() < 0.5 else [0, 1])
        other = generator.randrange(len(content) + 1)
        piece = generator.choice([generator.choice(PIECES)] * 4 + [b"", generator.randbytes(1), content[other:][:60]])
        content = content[:start] + piece * (20_000 if generator.random() < 0.005 else 1) + content[end:]
    return content


def hang(*_):
    raise TimeoutError("It hangs.")


def fuzz(format, seconds, folder):
    generator, faults, runs, read = random.Random(format), set(), 0, 0
    name, content = sample(format, PAIRS)
    cases = [path for path in sorted(CASES.iterdir()) if path.name.startswith(format[:7]) or path.suffix[1:] == format]
    seeds = [(name, content), *((path.name, path.read_bytes()) for path in cases)]
    end = time.process_time() + seconds
    while time.process_time() < end:
        name, content = generator.choice(seeds)
        (path := folder / format).write_bytes(damaged(content, generator))
        forced = generator.choice([None, format if format in READERS else None])
        options = ReadOptions(
            generator.choice([(), ["en"], ["en", "fr"]]), generator.choice([None, "utf-8"]), format=forced
        )
        runs += 1
        signal.setitimer(signal.ITIMER_PROF, HANG)
        try:
            with open_files([Source(name, path)], options) as plans:
                list(rows_of(plans, ImportCounts()))
                read += bool([plan.report() for plan in plans])
        except ParadigmataError:
            pass
        except Exception as error:
            ours = [frame for frame in traceback.extract_tb(error.__traceback__) if "paradigmata/" in frame.filename]
            if (place := f"{Path(ours[-1].filename).name}:{ours[-1].lineno}") not in faults:
                faults.add(place)
                print(f"{place}: {error!r:.150} in {path.copy(folder / f'{format}-{runs}')}", flush=True)
        signal.setitimer(signal.ITIMER_PROF, 0)
    print(f"{format}: {runs:,} files, {read:,} of them read, {len(faults)} faults", flush=True)


if __name__ == "__main__":
    signal.signal(signal.SIGPROF, hang)
    scratch = Path(tempfile.mkdtemp())
    for each in sys.argv[2:] or FORMATS:
        fuzz(each, float(sys.argv[1]), scratch)
