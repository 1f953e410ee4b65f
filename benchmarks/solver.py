"""Accuracy and speed of the solver, beside nlg's C solver where that is installed.

python benchmarks/solver.py DATA
"""

import sys
from pathlib import Path
from statistics import median

from common import rows_of, seconds
from paradigmata import solve, solve_by_edits, solve_many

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
    among = sum(row[3] in solve(*row[:3]) for row in rows) / len(rows)
    print(f"{name:9}  the attested form is among the solutions: {among:.2%}")
    default = solve_many(equations)
    for label, costs in (("insertions and deletions", (1, float("inf"))), ("with substitutions", (1, 1))):
        edited = [next(iter(solve_by_edits(*equation, costs=costs, limit=1)), None) for equation in equations]
        agrees = sum(x == y for x, y in zip(edited, default, strict=True)) / len(rows)
        right = sum(answer == row[3] for answer, row in zip(edited, rows, strict=True)) / len(rows)
        print(f"{name:9}  edit solver, {label}: {right:.1%} right, agrees with the default on {agrees:.1%}")
