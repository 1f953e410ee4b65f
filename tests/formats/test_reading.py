import bz2
import gzip
import io
import lzma
import zipfile
from compression import zstd

import pytest

from paradigmata import InputError, LimitError
from paradigmata.formats import archives
from paradigmata.formats.languages import find_language
from paradigmata.formats.rows import ImportCounts
from paradigmata.formats.writers import json, xlsx

ROWS = [{"en": "Where is the café?", "fr": "Où est le café ?"}, {"en": "Yes, please.", "fr": "Oui, s’il vous plaît."}]
TSV = "Where is the café?\tOù est le café ?\nYes, please.\tOui, s’il vous plaît.\n"
HEADED = "en\tfr\n" + TSV


def zipped(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def ods(text):
    spaces = " ".join(f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in ("office", "table", "text"))
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    rows = "".join(
        f"<table:table-row>{''.join(map(cell.format, line.split(chr(9))))}</table:table-row>"
        for line in text.splitlines()
    )
    table = f'<table:table table:name="A">{rows}</table:table>'
    body = f"<office:body><office:spreadsheet>{table}</office:spreadsheet></office:body>"
    content = f"<office:document-content {spaces}>{body}</office:document-content>"
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<m/>",
            "content.xml": content,
        }
    )


def tmx(*units, prolog=""):
    return (
        f'<?xml version="1.0"?>{prolog}<tmx><header/><body>{"".join(f"<tu>{unit}</tu>" for unit in units)}</body></tmx>'
    )


def tuv(language, text, attribute="xml:lang"):
    return f'<tuv {attribute}="{language}"><seg>{text}</seg></tuv>'


ENGLISH, FRENCH = ("".join(row[tag] + "\n" for row in ROWS) for tag in ("en", "fr"))
TMX = tmx(*(tuv("en-US", row["en"]) + tuv("FR", row["fr"], "lang") for row in ROWS))
SAME = {
    "header": {"a.tsv": HEADED},
    "names, ids, titles and blanks": {
        "a.tsv": "My list\n\nid\tEnglish\tfrançais\n"
        + "".join(f"{n}\t{line}\t\n\n" for n, line in enumerate(TSV.splitlines()))
    },
    "languages in the name": {"a.en-fr.txt": TSV},
    "a csv of tabs": {"a.csv": HEADED},
    "semicolons": {"a.csv": HEADED.replace("\t", ";")},
    "Excel's hint": {"a.csv": "sep=;\r\n" + HEADED.replace("\t", ";")},
    "tabs with quotes for commas": {
        "a.tsv": 'en\tfr\nWhere is the café?\tOù est le café ?\n"Yes, please."\t"Oui, s’il vous plaît."\n'
    },
    "CR": {"a.tsv": HEADED.replace("\n", "\r")},
    "BOM and CRLF": {"a.tsv": "\ufeff" + HEADED.replace("\n", "\r\n")},
    "UTF-16": {"a.txt": HEADED.encode("utf-16")},
    "Windows-1252": {"a.tsv": HEADED.encode("cp1252")},
    "gz": {"a.tsv.gz": gzip.compress(HEADED.encode())},
    "bz2": {"a.tsv.bz2": bz2.compress(HEADED.encode())},
    "xz": {"a.tsv.xz": lzma.compress(HEADED.encode())},
    "zst": {"a.tsv.zst": zstd.compress(HEADED.encode())},
    "Moses": {"train.eng": ENGLISH, "train.fra": FRENCH + "\n"},
    "Moses in a zip": {
        "a.zip": zipped({"README": "Hello", "c.en-fr.en": ENGLISH, "c.en-fr.fr": FRENCH, "c.xml": "<?xml ?>"})
    },
    "XLSX": {"a.xlsx": b"".join(xlsx.workbook(line.split("\t") for line in ("Title\n\n" + HEADED).splitlines()))},
    "ODS": {"a.ods": ods(HEADED)},
    "JSON Lines": {"a.jsonl": b"".join(json.json_lines({"id": "7", "translation": row} for row in ROWS))},
    "TMX": {"a.tmx": TMX},
    "TMX in UTF-16": {"a.tmx": TMX.encode("utf-16")},
    "XLIFF 1.2, segmented": {
        "a.sdlxliff": '<xliff><file source-language="en" target-language="fr"><trans-unit><source>All</source>'
        + "".join(
            f"<{tag}>"
            + " ".join(f'<mrk mtype="seg" mid="{n}"><g>{row[side]}</g></mrk>' for n, row in enumerate(ROWS))
            + f"</{tag}>"
            for tag, side in (("seg-source", "en"), ("target", "fr"))
        )
        + '</trans-unit><trans-unit translate="no"><source>Code</source></trans-unit></file></xliff>'
    },
    "XLIFF 2": {
        "a.xlf": '<xliff xmlns="urn:oasis:names:tc:xliff:document:2.0" srcLang="en" trgLang="fr"><file><unit>'
        + "".join(
            "<segment><source><pc>{en}</pc></source><target>{fr}</target></segment>".format(**row) for row in ROWS
        )
        + "</unit></file></xliff>"
    },
    "PO": {
        "a.po": 'msgid ""\nmsgstr "Language: fr\\n"\n'
        + "".join('\nmsgid "{en}"\nmsgstr ""\n"{fr}"\n'.format(**row) for row in ROWS)
    },
}


@pytest.mark.parametrize("files", SAME.values(), ids=SAME)
def test_every_form_gives_the_same_rows(read, files):
    assert read(files) == ROWS


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("我喜欢狗。\n你喜欢音乐吗？\n车站在哪里？", "gb18030"),
        ("犬が好きです。\n駅はどこですか。", "shift_jis"),
        ("Я люблю собак.\nГде вокзал?", "cp1251"),
        ("Я люблю собак.\nГде вокзал?", "koi8-r"),
        ("La casa è grande.\nIl caffè è caldo.", "cp1252"),
        ("Příliš žluťoučký kůň úpěl.\nKde je nádraží?", "cp1250"),
        ("Świeca i mąka są na stole.\nGdzie jest książka?", "iso-8859-2"),
    ],
)
def test_older_encodings(read, text, encoding):
    assert [row["und"] for row in read({"a.txt": text.encode(encoding)})] == text.split("\n")


@pytest.mark.parametrize("opening", ['"Never closed', '"Closed by a curl”', '"Quoted."', '"One." "Two."'])
def test_a_quote_in_a_tsv_stays_and_swallows_nothing(read, opening):
    last = {"en": 'Ends in one"', "fr": "Fin"}
    assert read({"a.tsv": f'en\tfr\n{opening}\tUn\n{TSV}Ends in one"\tFin\n'}) == [
        {"en": opening, "fr": "Un"},
        *ROWS,
        last,
    ]


def test_an_open_quote_in_a_csv_swallows_nothing(read):
    assert [row["en"] for row in read({"a.csv": 'en,fr\n"Open,Un\nTwo,Deux\n"Three",Trois\n'})] == [
        '"Open',
        "Two",
        "Three",
    ]


def test_a_csv_of_one_column_keeps_its_commas(read):
    assert [row["und"] for row in read({"a.csv": "Yes, please.\nNo, thanks.\nGo.\n"})] == [
        "Yes, please.",
        "No, thanks.",
        "Go.",
    ]


@pytest.mark.parametrize("separator", ["\u2028", "\x85", "\r", "\t", "\f"])
def test_only_line_feeds_end_the_lines_of_a_moses_pair(read, separator):
    assert (
        read({"a.en": ENGLISH.replace("is the", f"is{separator}the") + "Go.\n", "a.fr": FRENCH + "Va.\n"})[1] == ROWS[1]
    )


def test_a_quoted_line_break_stays(read):
    assert read({"a.csv": 'en,fr\r\n"Go\r\non.",Va.\r\n'}) == [{"en": "Go\non.", "fr": "Va."}]


def test_regions_are_kept(read):
    mixed = tmx(tuv("es-ES", "uno") + tuv("en", "one"), tuv("ES", "dos") + '<tuv xml:lang="en"/>')
    assert read({"a.tmx": mixed}) == [{"es-ES": "uno", "en": "one"}, {"es": "dos"}]
    assert read({"a.tmx": tmx(tuv("en-US", "color") + tuv("en-gb", "colour"))}) == [
        {"en-US": "color", "en-GB": "colour"}
    ]


def test_a_fuzzy_translation_is_not_taken(read):
    assert read({"a.fr.po": '#, fuzzy\nmsgid "Yes"\nmsgstr "Non"\n'}) == [{"en": "Yes"}]


def test_given_languages_pick_or_name_columns(read):
    assert read({"a.tsv": HEADED}, languages=["French"]) == [{"fr": row["fr"]} for row in ROWS]
    assert read({"a.tsv": TSV}, languages=["-", "fr"]) == [{"fr": row["fr"]} for row in ROWS]
    assert read({"a.tsv": "source\ttarget\n" + TSV}, languages=["en", "fr"]) == ROWS
    assert read({"one.txt": ENGLISH, "two.txt": FRENCH}, languages=["en", "fr"]) == ROWS
    assert read({"a.tsv": "be\twas\ngo\twent\n"}, languages=["en", "x-past"])[0] == {"en": "be", "x-past": "was"}


def test_short_words_are_no_header(read):
    assert len(read({"a.en-es.tsv": "I\tyo\nhe\tel\nwe\tnosotros\n"})) == 3
    assert read({"a.en-fr.tsv": "bed\tlit\n"}) == [{"en": "bed", "fr": "lit"}]
    assert read({"a.tsv": "en\tsv\ndog\thund\n"}) == [{"en": "dog", "sv": "hund"}]


def test_given_languages_respect_the_order_in_a_files_name(read):
    assert read({"a.fr-en.tsv": "Oui.\tYes.\n"}, languages=["en", "fr"]) == [{"en": "Yes.", "fr": "Oui."}]


def test_files_pair_off_within_the_folders_of_a_zip(read):
    members = {"a/t.en": ENGLISH, "a/t.fr": FRENCH, "./licenses.en": ENGLISH, "./licenses.fr": FRENCH}
    assert read({"a.zip": zipped(members | {"en/train.txt": ENGLISH, "fr/train.txt": FRENCH})}) == ROWS * 3


def test_each_skip_has_its_line_and_reason(read):
    counts = ImportCounts()
    assert read({"a.csv": f"en;fr\n{'a' * 200_000};b\n{TSV.replace(chr(9), ';')}One; two;Un\n"}, counts) == ROWS
    assert [(line, reason[:22]) for _, line, reason in counts.skips] == [
        (2, "a sentence of 200,000 "),
        (5, "more cells than the ot"),
    ]


@pytest.mark.parametrize(
    ("files", "options", "message"),
    [
        ({"a.tsv": TSV}, {}, "--languages en,fr"),
        ({"a.en": ENGLISH, "a.fr": FRENCH * 2}, {}, "a.en has 2 lines and a.fr has 4 lines"),
        ({"a.txt": ENGLISH}, {"languages": ["en", "fr"]}, "has 1 column"),
        ({"a.txt": ENGLISH}, {"languages": ["Elvishh"]}, "is not a language"),
        ({"a.txt": "Go.\n" + ENGLISH}, {"encoding": "ascii"}, "not valid ascii at line 2"),
        ({"a.txt": ENGLISH}, {"encoding": "klingon"}, "not a text encoding"),
        ({"a.gz": gzip.compress(TSV.encode())[:-12]}, {}, "cut short"),
        ({"a.tmx": TMX[:-20]}, {}, "cut short"),
        ({"a.png": b"\x89PNG\r\n\x1a\n" + bytes(range(256))}, {}, "not text"),
    ],
)
def test_what_is_ambiguous_or_broken_names_its_cause(read, files, options, message):
    with pytest.raises(InputError, match=message):
        read(files, **options)


def test_entities_neither_swell_nor_read_files(read, file):
    nested = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    with pytest.raises(LimitError, match="entities"):
        read({"a.tmx": tmx(tuv("en", "&e9;"), prolog=f'<!DOCTYPE tmx [<!ENTITY e0 "ha">{nested}]>')})
    external = f'<!DOCTYPE tmx [<!ENTITY e SYSTEM "{file("own.txt", "secret").path.as_uri()}">]>'
    assert read({"a.tmx": tmx(tuv("en", "&e;"), tuv("en", "Go."), prolog=external)}) == [{"en": "Go."}]


def test_unpacking_stops_at_the_limit(read, monkeypatch):
    monkeypatch.setattr(archives, "MAX_UNPACKED", 10_000)
    with pytest.raises(LimitError, match="too large"):
        read({"a.gz": gzip.compress(b"a\n" * 10_000)})


@pytest.mark.parametrize("name", ["en", "eng", "EN", "en-US", "English", "anglais"])
def test_names_of_a_language(name):
    assert find_language(name, ["fr", "en"], "it") == "en"
