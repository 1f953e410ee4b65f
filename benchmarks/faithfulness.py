"""Whether translations keep their numbers, codes and polarity, and how they do on software messages.

python benchmarks/faithfulness.py DATA [cases] [messages] [numbers] [negations [SEED]]

Needs sacrebleu, and gettext for msgmerge and msgfmt. `negations` prints the likely translations of stored sentences
whose negation was added or removed, to be labelled.
"""

import gzip
import random
import re
import subprocess
import sys
import tempfile
from collections import Counter
from contextlib import redirect_stdout
from functools import cache
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po, write_po

from common import chrf, pairs_of, split_messages
from paradigmata import Translator, matching_form
from paradigmata.parallel import parallel_map

# Written apart from the product's own patterns, so that it does not mark its own work.
CODE = re.compile(
    r"%(?:\(\w+\))?[-#0-9.*]*(?:ll|[lzh])?[a-zA-Z]|\{\w*\}|</?\w+>|(?<![\w-])--?[a-zA-Z][\w-]*|https?://[^\s\"]+\w"
)
FOUR_PAIRS = [
    ("The key is here.", "La clé est ici."),
    ("The plane is here.", "L'avion est ici."),
    ("The plane is red.", "L'avion est rouge."),
    ("The key is old.", "La clé est vieille."),
]
TURKISH = [
    ("Good morning.", "İyi sabahlar."),
    ("Very good.", "Çok iyi."),
    ("Good books.", "İyi kitaplar."),
    ("Old books.", "Eski kitaplar."),
    ("Very old.", "Çok eski."),
]
POSITIVE = r"^(?!.*(\bpas\b|\bne\b|\bn['’]))"
CASES = [  # the memory, the input, and a pattern that the first suggestion must match
    ("fr", "I was born in Boston in 1959.", r"^\D*1959\D*$"),
    ("fr", "I studied in Boston from 2030 to 2070.", r"^\D*2030\D+2070\D*$"),
    ("fr", "In 1949, there was a shortage of water and rice in Japan.", r"^En 1949, il y a eu une pénurie d'eau et de riz au Japon\.$"),
    ("fr", "Take 2.5 mg twice a day.", r"^\D*2[.,]5 mg\D*$"),
    ("fr", "He paid $1,250 for it.", r"^\D*\$1[,\s]250\D*$"),
    ("fr", "Tom called to say that he could attend today's meeting.", POSITIVE),
    ("fr", "I should have to tell you to keep your room clean.", POSITIVE),
    ("fr", "See https://example.org/help/new-user for more.", r" https://example\.org/help/new-user( |\.$)"),
    ("fr", "Write to help@example.org today.", r" help@example\.org( |\.$)"),
    ("fr", "Click <b>Save</b> to keep the file.", r"^\w[^<>]* <b>\w+</b> [^<>]+$"),
    ("fr", "You have {count} new messages.", r" \{count\} "),
    ("fr", "Don't use the --force option.", r" --force( |\.$)"),
    ("fr", "Qwfp zxcv bnmk.", r"^Qwfp zxcv bnmk\.$"),
    ("fr", "  Thank you.\n", r"^  Merci\s!\n\Z"),
    ("web", "Delete %(query)s", r"^Supprimer %\(query\)s$"),
    ("web", "%(setting_type)s updated.", r"%\(setting_type\)s"),
    ("database", "one of -d/--dbname and -f/--file must be specified", r" -d/--dbname .* -f/--file "),
    ("four", "The plane is old.", r"^L'avion"),
    ("turkish", "Very good books.", r"^Çok iyi kitaplar\.$"),
]  # fmt: skip


@cache
def learnt(data, name):
    small = {"four": FOUR_PAIRS, "turkish": TURKISH}
    if name in ("web", "database"):
        return Translator(split_messages(data, name, "test")[0])
    return Translator(small.get(name) or pairs_of(data, name))


def best_of(translator, texts):
    return parallel_map(lambda text: translator.translate(text, 1)[0], list(texts))


def cases(data):
    for name, text, pattern in CASES:
        best = learnt(data, name).translate(text)[0]
        is_marked = (best.method == "untranslated") == text.startswith("Qwfp") and not (name == "four" and best.likely)
        print("right" if re.search(pattern, best.text) and is_marked else "WRONG", repr(best.text), best.confidence)


def codes_of(text):
    return Counter(CODE.findall(re.sub(r"(?<=%)\d+\$|%%", "", text)))


def messages(data):
    for name in ("database", "web"):
        references = {text: matching_form(own) for text, [own] in split_messages(data, name, "test")[1].items()}
        best = dict(zip(references, best_of(learnt(data, name), references), strict=True))
        broken = sum(bool(codes_of(text) - codes_of(each.text)) for text, each in best.items())
        lost = sum(text.endswith("\n") != each.text.endswith("\n") for text, each in best.items())
        likely = [matching_form(each.text) == references[text] for text, each in best.items() if each.likely]
        merged, complaints = with_gettext(data, name)
        wanted = [[reference] for reference in references.values()]
        print(
            f"{name}: {len(best)} messages, chrF {chrf([each.text for each in best.values()], wanted):.1f}",
            f"(msgmerge {chrf([merged.get(text) or text for text in references], wanted):.1f});",
            f"codes broken in {broken} of {sum(bool(codes_of(text)) for text in best)}; last line breaks lost: {lost};",
            f"likely {len(likely) / len(best):.0%}, of which {sum(likely) / len(likely):.0%} exact; msgfmt: {complaints}",
        )


def with_gettext(data, name):
    """msgmerge's fuzzy matches, and what msgfmt says of the catalogue that the command fills."""
    with tempfile.TemporaryDirectory() as folder, redirect_stdout(None):
        memory, template, merged, done = (Path(folder, f"{stem}.po") for stem in ("memory", "new", "merged", "done"))
        # A few of the memory's entries have a plural form too many, which msgmerge would refuse.
        for path, part in ((memory, "memory"), (template, "new")):
            with gzip.open(Path(data, "localisation", f"{name}-{part}.fr.po.gz")) as file:
                read, catalogue = read_po(file), Catalog("fr", fuzzy=False)
            for each in filter(lambda each: each.id, read):
                empty = ("", "") if each.pluralizable else ""
                added = catalogue.add(each.id, each.string if part == "memory" else empty, context=each.context)
                added.flags = set(each.flags) & ({"c-format"} if name == "database" else set(each.flags))
            with path.open("wb") as file:
                write_po(file, catalogue)
        subprocess.run(["msgmerge", "--quiet", memory, template, "-o", merged], check=True)
        command = ["translate", "-c", memory, "--from", "en", "--to", "fr", "--input", template, "--output", done]
        subprocess.run([sys.executable, "-m", "paradigmata", *command], check=True)
        checking = ["msgfmt", "--check-format", "--use-fuzzy", "-o", Path(folder, "done.mo"), done]
        complaints = subprocess.run(checking, capture_output=True, text=True, check=False).stderr
        with merged.open("rb") as file:
            return {each.id: each.string for each in read_po(file)}, complaints or "passes"


def numbers(data):
    for language in ("fr", "ja", "rus"):
        generator, pairs = random.Random(3), pairs_of(data, language)
        stored = sorted({source for source, _ in pairs if re.search(r"\d", source)})
        changed = [
            re.sub(r"\d", lambda _, generator=generator: generator.choice("23456789"), source)
            for source in generator.sample(stored, min(300, len(stored)))
        ]
        wrong = [
            (text, each.text)
            for text, each in zip(changed, best_of(learnt(data, language), changed), strict=True)
            if each.method != "stored" and digits_of(text) - digits_of(each.text)
        ]
        print(f"{language}: of {len(changed)} sentences with changed numbers, {len(wrong)} lose one", *wrong)


def digits_of(text):
    return Counter(re.sub(r"\D", "", number) for number in re.findall(r"\d+(?:[.,:/\s]\d+)*", text))


AUXILIARY = r"\b(could|should|would|is|are|was|were|must)"


def with_polarity_changed(sentence):
    """None unless it is a statement whose change is sure to be English."""
    if not sentence.endswith(".") or re.search(
        r"\b(any\w*|no\w*|never|yet|either|ever)\b", sentence.replace("not", "")
    ):
        return None
    for negative, positive in (
        (AUXILIARY + "n't", r"\1"),
        (r"\bcan't", "can"),
        (r"\bwon't", "will"),
        (r" don't| not\b", ""),
    ):
        if re.search(negative, sentence):
            return re.sub(negative, positive, sentence, count=1)
    changed = re.sub(AUXILIARY + " ", r"\1n't ", sentence, count=1)
    return changed if changed != sentence and "n't" not in sentence else None


def negations(data):
    for language in ("fr", "ja", "rus"):
        stored = {source for source, _ in pairs_of(data, language)}
        changed = sorted(set(filter(None, map(with_polarity_changed, stored))) - stored)
        generator = random.Random(int(sys.argv[-1]) if sys.argv[-1].isdigit() else 6)
        added = [text for text in changed if "n't" in text]
        chosen = generator.sample(added, 150) + generator.sample(sorted(set(changed) - set(added)), 150)
        for text, best in zip(chosen, best_of(learnt(data, language), chosen), strict=True):
            if best.likely:
                print(language, text, best.text, sep="\t")


if __name__ == "__main__":
    for part in (cases, messages, numbers, negations):
        if part.__name__ in sys.argv[2:] or (not sys.argv[2:] and part is not negations):
            part(sys.argv[1])
