"""Whole processes of `grids`, beside nlg where that is installed: time, what they cover, and whether they hold.

python benchmarks/grids.py DATA [SATURATION]
"""

import importlib.util
import subprocess
import sys
import time
from itertools import combinations
from pathlib import Path

import numpy as np

from paradigmata.analogy.definition import which_hold
from paradigmata.analogy.symbols import pack

NLG = """import multiprocessing, sys
from nlg.pipeline import strings2grids
multiprocessing.set_start_method("fork")
print(strings2grids(sys.stdin, saturation=float(sys.argv[1])))"""


def all_hold(grid):
    words = [*row for row in grid]
    numbers = np.where(np.array(grid) == "None", -1, np.arange(len(words)).reshape(len(grid), -1))
    corners = [np.zeros((0, 4), np.int64)]
    for pair in combinations(numbers.T, 2):
        ratios = np.column_stack(pair)[np.minimum(*pair) >= 0]
        first, second = np.triu_indices(len(ratios), 1)
        corners.append(np.hstack([ratios[first], ratios[second]]))
    return which_hold(pack(words), np.concatenate(corners)).all()


def report(name, arguments, words):
    start = time.perf_counter()
    printed = subprocess.run(
        [sys.executable, *arguments], input=words, capture_output=True, check=True, text=True
    ).stdout
    seconds = time.perf_counter() - start
    grids = [[row.split(" : ") for row in line.split(" :: ")] for line in printed.splitlines() if line]
    cells = [word for grid in grids for row in grid for word in row if word != "None"]
    broken = sum(not all_hold(grid) for grid in grids)
    print(f"{name}: {seconds:.1f} s; {len(grids):,} grids, of which {broken} do not hold;", end=" ")
    print(f"{len(set(cells)):,} words in {len(cells):,} cells")
    return seconds


words, saturation = (Path(sys.argv[1]) / "corpora" / "words.de.10k.txt").read_text("utf-8"), [*sys.argv, "0.5"][2]
ours = min(report("Paradigmata", ["-m", "paradigmata", "grids", "--saturation", saturation], words) for _ in range(2))
if importlib.util.find_spec("nlg"):
    print(f"nlg takes {report('nlg', ['-c', NLG, saturation], words) / ours:.0f} times as long")
