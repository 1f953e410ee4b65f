"""Accuracy and speed of the solver, beside nlg's C solver where that is installed.

python benchmarks/solver.py DATA
"""

import sys
from pathlib import Path
from statistics import median

from common import rows_of, seconds
from paradigmata.analogy.solver import solve, solve_many

try:
    from _nlg import solvenlg
except ImportError:
    solvenlg = None

for name in ("words", "sentences"):
    rows = rows_of(Path(sys.argv[1]) / "equations" / f"{name}.tsv")
    equations = [tuple(row[:3]) for row in rows]
    solvers = {"solve_many": solve_many}
    if solvenlg:
        solvers["nlg"] = lambda equations: [solvenlg(a, b, c) for a, b, c in equations]
    turns = [[seconds(solver, equations) for solver in solvers.values()] for _ in range(41)]
    times = dict(zip(solvers, map(median, zip(*turns, strict=True)), strict=True))
    for label, solver in solvers.items():
        right = sum(answer == row[3] for answer, row in zip(solver(equations), rows, strict=True))
        each, ratio = times[label] / len(rows) * 1e6, times[label] / times["solve_many"]
        print(f"{name:9}  {label:10}  {right / len(rows):.2%} right  {each:.2f} µs each  ×{ratio:.2f}")
    print(
        f"{name:9}  the attested form is among the solutions: {sum(r[3] in solve(*r[:3]) for r in rows) / len(rows):.2%}"
    )
