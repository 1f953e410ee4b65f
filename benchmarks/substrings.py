"""The two comparisons of Gosme and Lepage (2009) on plain-Python baselines, and `Substrings` beside those.

python benchmarks/substrings.py TEXT

TEXT holds ten sentences of about 30 characters, one a line. Memory is compared on its first three.
"""

import sys
import time
from collections import defaultdict
from itertools import combinations
from pathlib import Path

from common import seconds
from paradigmata import Substrings


class Baseline:
    def __init__(self, lines):
        found = {line[i:j] for line in lines for i in range(len(line) + 1) for j in range(i, len(line) + 1)}
        self.terms = sorted(found, key=lambda term: (len(term), term))
        self.numbers = {term: number for number, term in enumerate(self.terms)}
        self.children = [{} for _ in self.terms]
        for term in self.terms[1:]:
            self.children[self.numbers[term[:-1]]][term[-1]] = self.numbers[term]

    @staticmethod
    def canonical(a, b, c, d):
        (a, d), (b, c) = sorted((a, d)), sorted((b, c))
        return min((a, b, c, d), (b, a, d, c))

    def successors(self, a, b, c, d):
        for x, y, z, w in ((a, b, c, d), (a, c, b, d), (c, d, a, b), (b, d, a, c)):
            for symbol in self.children[x].keys() & self.children[y].keys():
                yield self.canonical(self.children[x][symbol], self.children[y][symbol], z, w)

    def depth_first(self):
        """The number of analogies whose terms differ, and the most that were held at once."""
        stack, seen = [(0, 0, 0, 0)], {(0, 0, 0, 0)}
        while stack:
            new = set(self.successors(*stack.pop())) - seen
            seen |= new
            stack += new
        return sum(len(set(analogy)) == 4 for analogy in seen), len(seen)

    def breadth_first(self, from_empty):
        groups = defaultdict(lambda: defaultdict(list))
        for term in [] if from_empty else self.terms[1:]:
            groups[term[-1]][len(term)].append((self.numbers[term[:-1]], self.numbers[term]))
        level, count, most, depth = {(0, 0, 0, 0)} if from_empty else set(), 0, 0, 0
        while level or depth < 2 * len(self.terms[-1]):
            depth += 1
            following = {new for old in level for new in self.successors(*old)}
            if not from_empty:
                following = {(a, b, c, d) for a, b, c, d in following if not (a == b and c == d)}
                for by_length in groups.values():
                    for length in range(1, (depth + 1) // 2 + 1):
                        short, long = by_length[length], by_length[depth + 1 - length]
                        pairs = combinations(short, 2) if short is long else ((x, y) for x in short for y in long)
                        following.update(self.canonical(*x, *y) for x, y in pairs)
            count += sum(len(set(analogy)) == 4 for analogy in following)
            level, most = following, max(most, len(level) + len(following))
        return count, most


if __name__ == "__main__":
    sentences = Path(sys.argv[1]).read_text("utf-8").splitlines()
    small = Baseline(sentences[:3])
    (_, deep), (_, broad) = small.depth_first(), small.breadth_first(from_empty=True)
    print(f"held at once: {deep:,} depth first, {broad:,} breadth first: {1 - broad / deep:.1%} less", flush=True)
    total = Substrings("\n".join(sentences)).count()
    ours, times = seconds(lambda: Substrings("\n".join(sentences)).count()), {}
    for from_empty in (False, True):
        start = time.perf_counter()
        assert Baseline(sentences).breadth_first(from_empty)[0] == total
        times[from_empty] = time.perf_counter() - start
    print(f"{total:,} analogies: {times[True]:.1f} s from the empty analogy, {times[False]:.1f} s from the first ones")
    print(f"that is {1 - times[False] / times[True]:.0%} less; Substrings takes {ours:.2f} s,", end=" ")
    print(f"{times[False] / ours:.0f} times less than the quicker baseline")
