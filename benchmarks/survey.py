"""Whole processes of `clusters` and `generate`: time and peak memory, beside nlg where that is installed.

python benchmarks/survey.py DATA [--growth]
"""

import importlib.util
import random
import sys
import tempfile
from pathlib import Path

from common import pairs_of, process, sentences_of

NLG = "import sys; from nlg.pipeline import words2clusters; print(words2clusters(sys.stdin))"


def report(label, arguments, sentences):
    with tempfile.TemporaryFile() as file:
        file.write("\n".join(sentences).encode())
        file.seek(0)
        seconds, megabytes, lines = process(arguments, file)
    print(f"{label}, {len(sentences):,} strings: {seconds:.1f} s, {megabytes:.0f} MB, {lines:,} lines", flush=True)
    return seconds, megabytes


data, ours = Path(sys.argv[1]), ["-m", "paradigmata", "clusters"]
english = sentences_of(data, "en")
report("loading the kernels", ["-m", "paradigmata", "generate"], english[:3000])
if "--growth" in sys.argv:
    languages = ("fr", "ja", "ar", "ko", "tur", "rus")
    everything = sorted({text for language in languages for pair in pairs_of(data, language) for text in pair})
    for size in (10_000, 30_000, 60_000):
        report("English", ours, random.Random(0).sample(english, size))
    report("every language together", ours, everything)
else:
    words = (data / "corpora" / "words.de.20k.txt").read_text("utf-8").splitlines()
    mine = report("clusters", ours, words)
    if importlib.util.find_spec("nlg"):
        theirs = report("nlg", ["-c", NLG], words)
        print(f"nlg takes {theirs[0] / mine[0]:.0f} times as long, in {theirs[1] / mine[1]:.0f} times the memory")
    report("clusters", ours, english)
    report("generate", ["-m", "paradigmata", "generate", "--limit", "10000"], english)
