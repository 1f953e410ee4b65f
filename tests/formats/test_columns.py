"""The one rule for columns, and variants of a language."""

import pytest

from paradigmata import InputError, NotFoundError
from paradigmata.formats.languages import find_language, tag_for
from paradigmata.formats.tatoeba_languages import NAMES, code_for, tag_of_code

PAIRS = [("The gate is open.", "Le portail est ouvert."), ("Tea is hot.", "Le thé est chaud."), ("Go on.", "Continue.")]
ROWS = [{"en": english, "fr": french} for english, french in PAIRS]


def table(header, shape="{en}\t{fr}"):
    return header + "\n" * bool(header) + "".join(shape.format(n=n, **row) + "\n" for n, row in enumerate(ROWS, 1))


@pytest.mark.parametrize(
    "title", ["Person", "POS", "Remarks", "label", "Ref", "Male", "IPA", "Checked by", "Urdu Phonetic", "Frenchman"]
)
def test_a_title_that_is_no_language_is_left_out_and_reported(read_all, title):
    rows, report = read_all({"a.tsv": table(f"English\tFrench\t{title}", "{en}\t{fr}\tsee page {n}")})
    assert [row.texts for row in rows] == ROWS
    assert f"column 3 ({title}) was left out." in report


@pytest.mark.parametrize(
    "cell",
    [
        "{n}",
        "s{n}",
        "farm.00{n}",
        "00:0{n}:07.250",
        "2026-03-0{n} 10:00",
        "eng",
        "Ann",
        "menu.item_{n}x",
        "9f3a{n}be1-77",
    ],
)
def test_ids_times_and_constants_are_never_text(read, cell):
    files = {"a.tsv": table("", cell + "\t{en}\t{fr}").replace("eng", "en")}
    assert read(files, languages=["en", "fr"]) == ROWS
    with pytest.raises(InputError, match=r"column 1 holds .* cannot be text"):
        read(files, languages=["de", "en", "fr"])


def test_words_with_tone_numbers_are_text(read):
    assert read({"a.tsv": "ma1\tmother\nni3hao3\thello\nshui3\twater\n"}, languages=["zh", "en"])[2]["zh"] == "shui3"


@pytest.mark.parametrize("header", ["en\tid", "en\tno", "English\tKuuk Yak Nagal", "source\ttarget", ""])
def test_what_could_be_text_is_asked_about_with_its_first_cells(read, header):
    with pytest.raises(InputError, match=r"(?s)“Le portail est ouvert\.”, “Le thé.*--languages en,"):
        read({"a.tsv": table(header)})
    assert read({"a.tsv": table(header)}, languages=["en", "fr"]) == ROWS


def test_a_languages_exact_name_or_code_is_enough(read):
    assert list(read({"a.tsv": table("Warlpiri\tmnw")})[0]) == ["mnw", "wbp"]
    assert list(read({"a.en-id.tsv": table("en\tid")})[0]) == ["en", "id"]
    assert read({"a.jsonl": '{"id": "7", "translation": {"id": "Ya.", "no": "Ja."}}'}) == [{"id": "Ya.", "no": "Ja."}]


@pytest.mark.parametrize("name", ["how-to-be.tsv", "notes_en_fr.tsv", "it.is.tsv", "words.pt-BR.tsv"])
def test_no_languages_come_from_chance_words_in_a_name(read, name):
    with pytest.raises(InputError, match="does not name"):
        read({name: table("")})


@pytest.mark.parametrize(
    "name", ["it.txt", "my_notes.txt", "list.new.txt", "to.do.list.txt", "French lesson.txt", "a.en-fr.txt"]
)
def test_a_lone_column_with_no_tag_is_an_unnamed_language(read, name):
    assert read({name: "Go on.\n"}) == [{"und": "Go on."}]


def test_a_file_that_names_no_language_joins_only_a_corpus_of_one(read):
    assert read({"a.txt": "Go on.\n"}, existing=["en"]) == [{"en": "Go on."}]
    with pytest.raises(InputError, match="does not name its language"):
        read({"a.txt": "Go on.\n"}, existing=["en", "fr"])


def test_too_few_languages_never_name_a_column_of_speakers(read):
    assert read({"a.tsv": "A\tGo on.\nB\tWhy?\nA\tIt is late.\n"}, languages=["en"])[1] == {"en": "Why?"}
    with pytest.raises(InputError, match="does not name"):
        read({"a.tsv": "Ann\tPlease go on.\nBob\tWhy should I?\n"}, languages=["en"])


def test_titles_over_numbers_are_a_header_and_the_report_says_so(read_all):
    rows, report = read_all({"a.de.tsv": "Eintrag\tAnzahl\nTor\t12\nTee\t7\n"})
    assert [(row.texts, row.details.count) for row in rows] == [({"de": "Tor"}, 12), ({"de": "Tee"}, 7)]
    assert "line 1 was taken for the columns' titles" in report


def test_a_named_language_is_never_relabelled(read):
    with pytest.raises(InputError, match="has no pt-BR"):
        read({"a.tsv": table("en\tpt-PT")}, languages=["en", "pt-BR"])


@pytest.mark.parametrize(
    ("own", "stored", "options", "result"),
    [
        ("pt-BR", [], {}, "pt-BR"),
        ("pt-BR", ["pt-PT"], {}, "pt-BR"),
        ("pt-BR", ["pt"], {}, "Are they the same"),
        ("pt-BR", ["pt"], {"languages": ["en", "pt-BR"]}, "Are they the same"),
        ("pt-BR", ["pt"], {"variants": "same"}, "pt"),
        ("pt-BR", ["pt"], {"variants": "apart"}, "pt-BR"),
        ("pt-BR", ["pt"], {"languages": ["en", "pt"]}, "pt"),
        ("pt-BR", ["pt", "pt-BR"], {}, "pt-BR"),
        ("pt", [], {"languages": ["en", "pt-BR"]}, "pt-BR"),
        ("pt", ["pt-BR"], {}, "Are they the same"),
        ("pt", ["pt-BR"], {"languages": ["en", "pt"]}, "pt-BR"),
        ("pt", ["pt-BR", "pt-PT"], {"variants": "same"}, "Say which it is"),
        ("sr-Latn", ["sr"], {}, "sr-Latn"),
    ],
)
def test_variants_stay_apart_across_imports(read, own, stored, options, result):
    files, options = {"a.tsv": table(f"en\t{own}")}, {"existing": ["en", *stored], **options}
    if " " in result:
        with pytest.raises(InputError, match=result):
            read(files, **options)
    else:
        assert list(read(files, **options)[0]) == ["en", result]


def test_a_tag_finds_the_only_variant_but_never_another_region():
    assert find_language("en", ["en-GB", "fr"], "it") == "en-GB"
    assert find_language("pt-BR", ["pt", "pt-PT"], "it") == "pt"
    with pytest.raises(NotFoundError):
        find_language("pt-BR", ["en", "pt-PT"], "it")
    with pytest.raises(InputError, match="could be pt-BR or pt-PT"):
        find_language("pt", ["pt-BR", "pt-PT"], "it")


@pytest.mark.parametrize(
    ("name", "tag"),
    {
        "Portuguese (Brazil)": "pt-BR", "Brazilian Portuguese": "pt-BR", "English (US)": "en-US", "French [fr]": "fr",
        "Chinese (Traditional)": "zh-Hant", "Serbian (Latin)": "sr-Latn", "Kurdish (Sorani)": "ckb", "pt-rBR": "pt-BR",
        "sr_RS.UTF-8@latin": "sr-Latn-RS", "ca@valencia": "ca-valencia", "de_DE@euro": "de-DE", "Mon": "mnw", "tok": "tok",
        "Slovak / Czech": None, "French (notes)": None, "English notes": None, "Persians": None,
    }.items(),
)  # fmt: skip
def test_names_are_matched_exactly(name, tag):
    assert tag_for(name) == tag


def test_each_of_tatoebas_names_and_codes_is_its_own_language():
    assert [(code_for(name), code_for(code)) for code, name in NAMES.items()] == [(code, code) for code in NAMES]
    assert len(set(map(tag_of_code, NAMES)) - {None}) == len(NAMES)


@pytest.mark.parametrize(
    ("name", "code"),
    {
        "tok": "tok", "isv": "isv", "cycl": "cycl", "Ladino": "lad", "Mon": "mnw", "Ga": "gaa", "ga": "gle", "mon": "mon",
        "Punjabi (Western)": "pnb", "Mono (USA)": "mnr", "Congo Swahili": "swc", "Malay (Vernacular)": "zlm",
        "Coastal Kadazan": "kzj", "Meadow Mari": "mhr", "Komi-Zyrian": "kpv", "Inuktitut": "ike", "Konkani (Goan)": "gom",
        "Central Bikol": "bcl", "Syriac": "syc", "Pulaar": "fuc", "Northern Haida": "hdn", "Central Kanuri": "knc",
        "West-Central Oromo": "gaz", "Kelantan-Pattani Malay": "mfa", "Ho": "hoc", "Laz": "lzz", "Lak": "lbe", "Gun": "guw",
        "msa": "zsm", "swa": "swh", "nor": "nob", "lav": "lvs", "ger": "deu", "fre": "fra", "chi": "cmn", "Berber": "ber",
        "Interslavic": "isv", "CycL": "cycl", "Old Aramaic": "oar", "Jewish Babylonian Aramaic": "tmr", "Hitchiti": "mik",
        "Naga (Tangshang)": "nst", "Southern Zaza (Dimli)": "diq", "Chinese": "cmn", "Mandarin": "cmn", "Persian": "pes",
        "Malay": "zsm", "Swahili": "swh", "Norwegian": "nob", "Toki Pona": "tok", "pt-BR": "por", "en": "eng",
    }.items(),
)  # fmt: skip
def test_tatoebas_code(name, code):
    assert code_for(name) == code


@pytest.mark.parametrize("name", ["English and French", "English, French", "en-fr", "eng-fra", "en fr"])
def test_two_languages_in_one_name_are_refused(name):
    with pytest.raises(InputError, match="en fr"):
        code_for(name)


@pytest.mark.parametrize(
    "header",
    [
        "English sentence\tFrench sentence",
        "Source (EN)\tTarget (FR)",
        "en_text\tfr_text",
        "L1\tL2",
        "Column1\tColumn2",
        "English gloss\tFrench equivalent",
        "# Glossary",
    ],
)
def test_titles_that_name_no_language_exactly_are_still_no_row(read, header):
    assert read({"a.tsv": table(header)}, languages=["en", "fr"]) == ROWS


def test_a_row_below_sentences_is_no_header(read):
    assert len(read({"a.en-fr.tsv": "Hi there.\tSalut.\nQuestion\tQuestion\n" + table("")})) == 5


def test_rows_that_name_their_own_languages_are_never_merged(read):
    assert read({"a.csv": "language,text\nen,Go.\nfr,Va.\n"}) == [{"en": "Go."}, {"fr": "Va."}]
    memory = table("", "en\t{en}\tfr\t{fr}") + "en\tGo.\tde\tGeh.\n"
    assert read({"a.tsv": memory}) == [*ROWS, {"de": "Geh.", "en": "Go."}]


def test_a_word_list_may_have_dotted_glosses_or_the_title_lexeme(read):
    assert read({"a.tsv": "kaku\tolder.brother\nyanu\tgo.PST\n"}, languages=["wbp", "en"])[1]["en"] == "go.PST"
    assert read({"a.csv": "Lexeme,English,POS\nkaku,brother,n\n"}, languages=["wbp", "en"]) == [
        {"en": "brother", "wbp": "kaku"}
    ]


def test_a_draft_in_a_table_is_no_translation(read):
    rows = read({"a.csv": "en,fr,Status\nGo.,Non.,draft\nStop.,Stop.,new\ncat,chat,new\n"})
    assert rows == [{"en": "Go."}, {"en": "Stop."}, {"en": "cat", "fr": "chat"}]


def test_unimorph_and_tatoeba_files_that_were_saved_again_as_csv(read):
    assert read({"a.en.csv": "sing,sang,V;PST\nsing,sings,V;PRS;3;SG\n"}) == [{"en": "sang"}, {"en": "sings"}]
    assert read({"a.csv": "1,fra,Va.\n2,fra,Viens.\n"}) == [{"fr": "Va."}, {"fr": "Viens."}]
