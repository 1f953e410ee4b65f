"""What `sweep.py` times. Each feature prepares one run and gives it back, or None where it does not apply."""

import os
import random
import subprocess
import sys
import time
from functools import cached_property, partial
from tempfile import TemporaryDirectory
from urllib.parse import urlencode

from paradigmata import Corpus, Substrings, Translator, solve, solve_by_edits, solve_many

VERDICTS = 20_000  # a few months of a team's work
VERBS = {"corpus": "verbs", "language": "es"}


def command(*arguments, stdin="", **environment):
    line = [sys.executable, "-m", "paradigmata", *map(str, arguments)]
    streams = {"input": stdin.encode(), "stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}

    def run():
        done = subprocess.run(line, env=os.environ | environment, check=False, **streams)
        assert not done.returncode, done.stderr.decode()

    return run


class Bench:
    """One column of the sweep: a corpus, a language and a unit, behind every interface."""

    def __init__(self, name, folder, pairs, source, target, unit, is_huge):
        self.name, self.folder, self.file, self.pairs = name, folder, folder / f"{name}.tsv", pairs
        self.source, self.target, self.unit, self.is_huge = source, target, unit, is_huge
        self.sentences = list(dict.fromkeys(source for source, _ in pairs))
        self.real = self.sentences[: len(self.sentences) // (10 if is_huge else 1)]
        self.query = {"corpus": name, "language": source, "unit": unit, "source": source, "target": target}
        self.options = ["--corpus", name, "--language", source, "--unit", unit]
        self.by_words, self.has_meaning = unit == "word", (folder / "meaning").exists()
        if not self.file.exists():
            self.file.write_text("".join(f"{x}\t{y}\n" for x, y in [(source, target), *pairs]), "utf-8")
            command("corpus", "add", name, self.file)()

    def connect(self, client, page):
        """It also has the server build what it builds once for a corpus."""
        self.client, self.tab = client, page
        self.withdraw()
        self.api("table", seed=self.sentence())()
        self.get("corpus")()
        if self.has_meaning and self.source == "en":
            self.api("table", seed=self.sentence(), filter="theme:time")()
            self.api("meaning", text="It is loaded.")()

    @cached_property
    def corpus(self):
        corpus = Corpus(self.sentences, unit=self.unit)
        corpus.filtered("e").table(self.sentence())
        return corpus

    @cached_property
    def translator(self):
        return Translator(self.pairs)

    def sentence(self):
        return random.choice(self.real)

    def seed(self):
        """A sentence with an analogy. The spaces make it new to the server's cache."""
        found = next(text for text in iter(self.sentence, None) if len(self.corpus.analogy_numbers(text, exact=False)))
        return found + " " * random.randrange(200)

    def unseen(self):
        """The first half of one sentence, and the second of another."""
        first, second = self.sentence(), self.sentence()
        if " " not in first + second:
            return first[: len(first) // 2] + second[len(second) // 2 :]
        left, right = first.split(), second.split()
        return " ".join(left[: (len(left) + 1) // 2] + right[len(right) // 2 :])

    def word(self):
        text = "".join(filter(lambda symbol: symbol.isalpha() or symbol == " ", self.sentence()))
        return max(text.split(), key=len, default="a")[: 2 if self.source == "ja" else 6]

    @cached_property
    def equations(self):
        found = []
        while len(found) < 1000:
            seed = self.seed().strip()
            found += [(seed, b, c) for b, c, _ in self.corpus.analogies(seed, exact=False)[:10]]
        return [each for each, solution in zip(found, solve_many(found, unit=self.unit), strict=True) if solution]

    def equation(self):
        return dict(zip("abc", random.choice(self.equations), strict=True))

    def lines(self):
        return "\n".join(self.sentence()[:30] for _ in range(4))

    def api(self, path, **query):
        return self.get(f"api/{path}", **query)

    def get(self, path, **query):
        return lambda: self.client.get(path, params=self.query | query).raise_for_status()

    def post(self, path, body=None, **query):
        return lambda: self.client.post(f"api/{path}", json=body, params=self.query | query).raise_for_status().json()

    def page(self, path, **query):
        def load():
            assert self.tab.goto(f"{self.client.base_url}{path}?{urlencode(self.query | query)}", timeout=0).ok

        return load

    def verdict(self, **more):
        return {"corpus": self.name, "language": self.source, "text": self.unseen(), "verdict": "accepted"} | more

    def withdraw(self):
        """Take back the verdicts of an earlier column."""
        while given := self.api("verdicts", language="", limit=5000)().json()["verdicts"]:
            taken = [each | {"verdict": "undecided", "origin": None} for each in given]
            self.post("verdicts/batch", {"corpus": self.name, "verdicts": taken})()

    @cached_property
    def reviewed(self):
        """This bench, once its corpus has many verdicts and a queue."""
        count = min(VERDICTS, len(self.sentences))
        for reviewer in "ABCD":
            kinds = random.choices(["accepted", "rejected"], [4, 1], k=count // 4)
            batch = [self.verdict(reviewer=reviewer, verdict=kind) for kind in kinds]
            self.post("verdicts/batch", {"corpus": self.name, "verdicts": batch})()
        for _ in range(10):
            self.client.post("table/queue", params=self.query | {"seed": self.seed()}).raise_for_status()
        return self

    @cached_property
    def translating(self):
        """This bench, once the server has learnt to translate."""
        self.api("translate", text=self.unseen())()
        return self

    def build_atlas(self):
        job = self.post("atlas")()
        while job["status"] == "running":
            time.sleep(0.1)
            job = self.api(f"jobs/{job['id']}")().json()
        assert job["status"] == "done", job


def table(bench, view="grown", filter=""):
    seed, corpus = bench.seed(), bench.corpus
    return lambda: corpus.filtered(filter).table(seed, view).rows


def cell(bench):
    seed = bench.seed()
    bench.get("table", seed=seed)()
    return bench.get("table/cell", seed=seed)


def more_like(bench):
    seed = bench.seed()
    keys = bench.api("table", seed=seed)().json()["row_keys"]
    return bench.api("table", seed=seed, edit=f"like:{keys[-1]}")


def after_verdict(bench):
    bench.reviewed.post("verdicts", bench.verdict())()
    return bench.api("table", seed=bench.seed())


def after_pair(bench):
    pair = {"language": bench.target, "source_language": bench.source, "source_text": bench.unseen()}
    bench.translating.post("verdicts", bench.verdict(**pair, text=random.choice(bench.pairs)[1]))()
    return bench.api("translate", text=bench.unseen())


def translate_command(bench, count):
    options = ["--corpus", bench.translating.name, "--from", bench.source, "--to", bench.target]
    return command("translate", *options, stdin="\n".join(bench.unseen() for _ in range(count)))


def elsewhere(bench, *arguments):
    """A command on an empty data folder, which it removes."""

    def run():
        with TemporaryDirectory(dir=bench.folder) as home:
            command(*arguments, PARADIGMATA_HOME=home)()

    return run


def once_a_corpus(feature):
    return lambda bench: None if bench.by_words else feature(bench)


def all_pairs(feature):
    """Its time grows with the square of the corpus."""
    return lambda bench: None if bench.is_huge else feature(bench)


def of_meaning(feature):
    return once_a_corpus(lambda bench: feature(bench) if bench.has_meaning and bench.source == "en" else None)


def of_lexicon(feature):
    """On the starter verbs. benchmarks/inflection.py times larger lexicons."""
    return once_a_corpus(lambda bench: feature(bench) if bench.name == "starter.en-fr" else None)


def of_strings(feature):
    """The corpus only supplies its inputs, so one size is enough."""
    return lambda bench: feature(bench) if bench.name.startswith("tatoeba") else None


FEATURES = {
    "Import, command": once_a_corpus(lambda b: elsewhere(b, "corpus", "add", "new", b.file)),
    "Export, command": once_a_corpus(lambda b: command("corpus", "export", b.name)),
    "Export as TMX, download": once_a_corpus(lambda b: b.get("corpus/export", format="tmx", language="")),
    "Index and first table, library": lambda b: lambda: Corpus(b.sentences, unit=b.unit).table(b.sentence()).rows,
    "A seed's analogies, library": lambda b: partial(b.corpus.analogies, b.sentence()),
    "A seed's analogies, API": lambda b: b.api("analogies", seed=b.sentence()),
    "Grown table, library": table,
    "Grown table, API": lambda b: b.api("table", seed=b.seed()),
    "Grown table, page": lambda b: b.page("table", seed=b.seed()),
    "Grown table, command": lambda b: command("table", b.seed(), *b.options),
    "Grown table as XLSX, download": lambda b: b.get("table/export", seed=b.seed(), format="xlsx"),
    "Compact table, library": lambda b: table(b, "compact"),
    "Compact table, API": lambda b: b.api("table", seed=b.seed(), view="compact"),
    "Compact table, page": lambda b: b.page("table", seed=b.seed(), view="compact"),
    "Compact table, command": lambda b: command("table", b.seed(), "--view", "compact", *b.options),
    "Sorted table, page": lambda b: b.page("table", seed=b.seed(), view="sorted"),
    "More rows like one, API": more_like,
    "An exercise, page": lambda b: b.page("table/exercise", seed=b.seed()),
    "Grown table as LaTeX, download": lambda b: b.get("table/export", seed=b.seed(), format="latex"),
    "New filter and table, library": lambda b: table(b, filter=b.word()),
    "New filter and table, page": lambda b: b.page("table", seed=b.seed(), filter=b.word()),
    "A cell's panel, fragment": cell,
    "Nearest seeds with analogies, API": lambda b: b.api("nearest", seed=b.unseen() + b.word()),
    "Start, page": lambda b: b.page(""),
    "Seeds while typing, fragment": lambda b: b.get("start/seeds", seed=b.sentence()[: random.randint(1, 12)]),
    "Concordance, page": once_a_corpus(lambda b: b.page("corpus", filter=b.word())),
    "Learning to translate, library": once_a_corpus(lambda b: lambda: vars(b).update(translator=Translator(b.pairs))),
    "Translation, library": once_a_corpus(lambda b: partial(b.translator.translate, b.unseen())),
    "Translation, API": once_a_corpus(lambda b: b.translating.api("translate", text=b.unseen())),
    "Translation, page": once_a_corpus(lambda b: b.translating.page("translate", text=b.unseen())),
    "Table in two languages, API": once_a_corpus(lambda b: b.translating.api("table", seed=b.seed(), second=b.target)),
    "Translation, command": once_a_corpus(lambda b: translate_command(b, 1)),
    "100 translations, command": once_a_corpus(lambda b: translate_command(b, 100)),
    "Translation after accepting one, API": once_a_corpus(after_pair),
    "Counting all analogies, library": all_pairs(lambda b: b.corpus.count_analogies),
    "All clusters, command": all_pairs(lambda b: command("clusters", *b.options)),
    "Generating 1,000, command": lambda b: command("generate", *b.options),
    "Building the atlas, API": once_a_corpus(lambda b: b.build_atlas),
    "Searching the atlas, page": once_a_corpus(lambda b: b.page("atlas", search=b.word() + " " + b.word())),
    "Grids of its words, command": all_pairs(
        once_a_corpus(
            lambda b: command("grids", "--words", "--min-size", 2 if len(b.sentences) < 5000 else 30, *b.options)
        )
    ),
    "100 confidences, library": lambda b: partial(b.corpus.confidences, [b.unseen() for _ in range(100)]),
    "100 confidences, API": lambda b: b.post(
        "confidence", {"corpus": b.name, "language": b.source, "texts": [b.unseen() for _ in range(100)]}
    ),
    "A paradigm, API": of_lexicon(lambda b: b.api("paradigm", lemma=b.word() + "ar", **VERBS)),
    "A paradigm, page": of_lexicon(lambda b: b.page("lexicon/paradigm", lemma=b.word() + "ar", **VERBS)),
    "A paradigm, command": of_lexicon(lambda b: command("inflect", b.word() + "ar", "--corpus", "verbs")),
    "The lexicon, page": of_lexicon(lambda b: b.page("lexicon", **VERBS)),
    "Questions, API": of_lexicon(lambda b: b.api("questions", **VERBS)),
    "A verdict, API": lambda b: b.reviewed.post("verdicts", b.verdict()),
    "Grown table after a verdict, API": after_verdict,
    "Queue, page": once_a_corpus(lambda b: b.reviewed.page("queue")),
    "Verdicts, page": once_a_corpus(lambda b: b.reviewed.page("verdicts")),
    "Verdicts, command": once_a_corpus(lambda b: command("corpus", "verdicts", b.reviewed.name)),
    "Solving, library": of_strings(lambda b: partial(solve, **b.equation(), unit=b.unit)),
    "Solving 1,000, library": of_strings(lambda b: partial(solve_many, b.equations[:1000], unit=b.unit)),
    "Solving, API": of_strings(lambda b: b.api("solve", **b.equation())),
    "Solving, page": of_strings(lambda b: b.page("solve", **b.equation())),
    "Solving, command": of_strings(lambda b: command("solve", "--unit", b.unit, "--", *b.equation().values())),
    "Solving by edits, library": of_strings(once_a_corpus(lambda b: partial(solve_by_edits, **b.equation()))),
    "Substrings of 4 lines, library": of_strings(lambda b: Substrings(b.lines(), unit=b.unit).count),
    "Substrings of 4 lines, command": of_strings(
        lambda b: command("substrings", "-", "--unit", b.unit, stdin=b.lines())
    ),
    "The first 1,000 of them, API": of_strings(lambda b: b.post("substrings", {"text": b.lines(), "unit": b.unit})),
    "The first 50, page": of_strings(lambda b: b.page("substrings", text=b.lines())),
    "Meaning graph, API": of_strings(of_meaning(lambda b: b.api("meaning", text=b.sentence()))),
    "Meaning graph, page": of_strings(of_meaning(lambda b: b.page("meaning", text=b.sentence()))),
    "Meaning graph, command": of_strings(of_meaning(lambda b: command("meaning", b.sentence()))),
    "New theme and table, API": of_meaning(lambda b: b.api("table", seed=b.seed(), filter=f"theme:food {b.word()}")),
}
