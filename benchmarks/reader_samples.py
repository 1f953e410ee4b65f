"""A file of any size in each format that is read, made from pairs of sentences."""

import struct
from itertools import accumulate
from xml.sax.saxutils import escape

import orjson


def clock(n, mark="."):
    return f"{n // 3600:02}:{n // 60 % 60:02}:{n % 60:02}{mark}000"


def quoted(text):
    return orjson.dumps(text).decode()


def word(n, text):
    """A different word for each number, since a list holds each once."""
    return text.split()[0].strip('".,!?') + "".join(chr(97 + int(digit)) for digit in str(n))


def tokens(text):
    return "".join(f"{n}\t{form}\t_\t_\t_\t_\t0\t_\t_\t_\n" for n, form in enumerate(text.split(), 1))


PO_HEADER = "Language: fr\nContent-Type: text/plain; charset=UTF-8\nPlural-Forms: nplurals=2; plural=n>1;\n"

# The file's name, its start, its text for the n-th pair, and its end.
TEXT_FORMATS = {
    "tsv": ("a.tsv", "en\tfr\n", lambda n, en, fr: f"{en}\t{fr}\n", ""),
    "csv": ("a.csv", "id,en,fr\n", lambda n, *pair: f"{n}," + ",".join('"' + text.replace('"', '""') + '"' for text in pair) + "\n", ""),
    "jsonl": ("a.jsonl", "", lambda n, en, fr: quoted({"en": en, "fr": fr}) + "\n", ""),
    "tmx": ("a.tmx", "<tmx><body>\n", lambda n, en, fr: f'<tu><tuv xml:lang="en"><seg>{escape(en)}{"<ph>%d</ph>" * (n % 9 == 0)}</seg></tuv><tuv xml:lang="fr"><seg>{escape(fr)}</seg></tuv></tu>\n', "</body></tmx>"),
    "xliff": ("a.xlf", '<xliff><file source-language="en" target-language="fr">\n', lambda n, en, fr: f'<trans-unit><source>{escape(en)}{"<x id=\'1\'/>" * (n % 9 == 0)}</source><target state="final">{escape(fr)}</target></trans-unit>\n', "</file></xliff>"),
    "po": ("a.po", f'msgid ""\nmsgstr {quoted(PO_HEADER)}\n\n', lambda n, en, fr: f"#: a.c:{n}\nmsgid {quoted(en)}\nmsgstr {quoted(fr)}\n\n", ""),
    "anki": ("a.en-fr.txt", "#separator:tab\n#html:true\n#tags column:3\n", lambda n, en, fr: f"<b>{escape(en)}</b>\t{escape(fr).replace('"', '&quot;')}\tx\n", ""),
    "subtitles": ("a.en.srt", "", lambda n, en, fr: f"{n + 1}\n{clock(n, ',')} --> {clock(n + 1, ',')}\n{f'<i>{en}</i>' if n % 9 == 0 else en}\n\n", ""),
    "toolbox": ("a.en-fr.txt", "\\_sh v3.0  400  Text\n", lambda n, en, fr: f"\\ref {n}\n\\tx {en}\n\\ge x\n\\ft {fr}\n\n", ""),
    "conllu": ("a.en.conllu", "", lambda n, en, fr: f"# text = {en}\n# text_fr = {fr}\n{tokens(en)}\n", ""),
    "webanno": ("a.en.tsv", "#FORMAT=WebAnno TSV 3.3\n\n", lambda n, en, fr: f"#Text={en}\n{n}-1\t0-1\tx\n\n", ""),
    "unimorph": ("a.en.tsv", "", lambda n, en, fr: f"{word(n // 5, 'x')}\t{word(n, en)}\tV;PST;{n % 3 + 1}\n", ""),
    "frequencies": ("a.en.txt", "", lambda n, en, fr: f"{word(n, en)} {10**7 - n}\n", ""),
    "prose": ("a.en.txt", "", lambda n, en, fr: en + (" " if n % 6 < 5 else "\n\n"), ""),
    "wordfast": ("a.txt", "%20260101~101010\t%User\n", lambda n, en, fr: f"20260101~101010\tAB\t0\tEN-US\t{en}\tFR-01\t{fr}\n", ""),
    "elan": ("a.en-fr.txt", "", lambda n, en, fr: f"tx\tA\t{clock(n)}\t{clock(n + 1)}\t{en}\nft\tA\t{clock(n)}\t{clock(n + 1)}\t{fr}\n", ""),
    "tatoeba": ("a.tsv", "", lambda n, en, fr: f"{n}\teng\t{en.replace(chr(92), chr(92) * 2)}\n", ""),
}  # fmt: skip
FORMATS = [*TEXT_FORMATS, "mo"]


def sample(format, pairs):
    """The file's name and bytes."""
    if format == "mo":
        return "a.mo", compiled([("", PO_HEADER), *pairs])
    name, start, unit, end = TEXT_FORMATS[format]
    return name, "".join([start, *(unit(n, *pair) for n, pair in enumerate(pairs)), end]).encode()


def compiled(pairs):
    strings = [text.encode() + b"\0" for side in zip(*pairs, strict=True) for text in side]
    starts = accumulate(map(len, strings), initial=28 + 8 * len(strings))
    tables = b"".join(struct.pack("<2I", len(text) - 1, start) for text, start in zip(strings, starts, strict=False))
    return struct.pack("<7I", 0x950412DE, 0, len(pairs), 28, 28 + 8 * len(pairs), 0, 0) + tables + b"".join(strings)
