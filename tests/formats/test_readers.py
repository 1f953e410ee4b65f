"""What is particular to each format. All the sentences are model-written."""

import io

import pytest
from babel.messages import mofile, pofile

from paradigmata import InputError

PO_HEADER = 'msgid ""\nmsgstr "Language: {}\\nContent-Type: text/plain; charset={}\\nPlural-Forms: {}\\n"\n\n'


def xliff(*units):
    return f'<xliff xmlns:sdl="s" xmlns:mq="MQXliff"><file source-language="en" target-language="fr">{"".join(units)}</file></xliff>'


def tmx(*pairs):
    unit = '<tu><tuv xml:lang="en"><seg>{}</seg></tuv><tuv xml:lang="fr"><seg>{}</seg></tuv></tu>\n'
    return f"<tmx><body>\n{''.join(unit.format(*pair) for pair in pairs)}</body></tmx>"


@pytest.mark.parametrize(
    ("segment", "text"),
    [
        ('a <bpt i="1">&lt;b></bpt><hi>b</hi><ept i="1">&lt;/b></ept>', "a <b>b</b>"),
        ("a<ph>&lt;br/></ph>b", "a\nb"),
        ('a <ph x="7"/> <bpt i="3"/>b<ept i="3"/>', "a <x1/> <g2>b</g2>"),
        (f'a <bpt i="1">&lt;cf {"x" * 70}></bpt>b<ept i="1">&lt;/cf></ept>', "a <g1>b</g1>"),
        ('a <ph>&lt;mq:rxt displaytext="x" val="&amp;lt;n&amp;gt;" /></ph>', "a <n>"),
        ("a\nb\tc", "a\nb\tc"),
    ],
)
def test_inline_codes_stay_as_text(read, segment, text):
    assert read({"a.tmx": tmx((segment, segment))}) == [{"en": text, "fr": text}]


def test_codes_keep_their_numbers_when_the_translation_moves_them(read):
    unit = '<trans-unit><source><g id="4">red</g> <x id="9"/></source><target><x id="9"/> <g id="4">rouge</g></target></trans-unit>'
    assert read({"a.xlf": xliff(unit)}) == [{"en": "<g1>red</g1> <x2/>", "fr": "<x2/> <g1>rouge</g1>"}]


def test_xliff_2_takes_codes_from_its_original_data(read):
    data = '<originalData><data id="a">%s</data><data id="b">[b]</data><data id="c">[/b]</data></originalData>'
    source = '<source>Hi <ph id="1" dataRef="a"/>,\n      <pc id="2" dataRefStart="b" dataRefEnd="c">go</pc></source>'
    assert read({"a.xlf": f'<xliff srcLang="en"><unit>{data}<segment>{source}</segment></unit></xliff>'}) == [
        {"en": "Hi %s, [b]go[/b]"}
    ]


@pytest.mark.parametrize(
    "unit",
    [
        '<trans-unit><source>Go.</source><target state="needs-review-translation">Non.</target></trans-unit>',
        '<trans-unit><source>Go.</source><target state-qualifier="fuzzy-match">Non.</target></trans-unit>',
        '<trans-unit mq:status="PreTranslated"><source>Go.</source><target>Non.</target></trans-unit>',
        '<unit><segment state="initial"><source>Go.</source><target>Non.</target></segment></unit>',
        '<trans-unit><seg-source><mrk mtype="seg" mid="1">Go.</mrk></seg-source><target><mrk mtype="seg" mid="1">Non.</mrk>'
        '</target><sdl:seg-defs><sdl:seg id="1" conf="Draft"/></sdl:seg-defs></trans-unit>',
    ],
)
def test_an_unfinished_target_is_no_translation(read, unit):
    assert read({"a.xlf": xliff(unit)}) == [{"en": "Go."}]


@pytest.mark.parametrize("bad", ["Tea & cake", "a&nbsp;b", "<b>open", "1 < 2", "a</b>"])
def test_one_bad_xml_unit_costs_only_itself(read_all, bad):
    rows, report = read_all({"a.tmx": tmx(("One.", "Un."), (bad, "x"), ("Two.", "Deux."))})
    assert [row.texts["en"] for row in rows] == ["One.", "Two."]
    assert "line 3: not well-formed XML" in report


def test_xml_is_mended_wherever_its_chunks_end(read_all):
    rows, report = read_all({"a.tmx": tmx(*((f"a{n}&#x0B;&#11;&#x1f;&#1;b", "c") for n in range(3000)))})
    assert [row.forms[0] for row in rows] == [f"a{n} b" for n in range(3000)]
    assert "12,000 mended" in report


def test_xml_follows_its_declared_encoding(read):
    document = '<?xml version="1.0" encoding="ISO-8859-2"?>' + tmx(("Flour", "Mąka"))
    assert read({"a.tmx": document.encode("iso-8859-2")})[0]["fr"] == "Mąka"


def test_one_bad_po_entry_costs_only_itself(read_all):
    entries = 'msgid "One"\nmsgstr "Un"\n\nmsgid "Say "hi""\nmsgstr "x"\n\n#, fuzzy\n#~ msgid "Old"\n#~ msgstr "y"\n\n'
    rows, report = read_all({"fr.po": entries + 'msgctxt "n"\nmsgid "Two\\n"\n"lines"\nmsgstr "Deux\\nlignes"\n'})
    assert [row.texts for row in rows] == [{"en": "One", "fr": "Un"}, {"en": "Two\nlines", "fr": "Deux\nlignes"}]
    assert "line 4: not valid PO" in report


def test_a_po_saved_again_as_utf_8_is_read_as_that(read):
    assert read({"a.po": PO_HEADER.format("ru", "CP1251", "") + 'msgid "Tea"\nmsgstr "Чай"\n'})[0]["ru"] == "Чай"


def test_a_language_with_one_plural_form_uses_it_for_both(read):
    entry = 'msgid "%d book"\nmsgid_plural "%d books"\nmsgstr[0] "本%d冊"\n'
    rows = read({"a.po": PO_HEADER.format("ja", "UTF-8", "nplurals=1; plural=0;") + entry})
    assert rows == [{"en": "%d book", "ja": "本%d冊"}, {"en": "%d books", "ja": "本%d冊"}]


@pytest.mark.parametrize("charset", ["UTF-8", "ISO-8859-2"])
def test_mo_gives_the_rows_of_its_po(read, charset):
    entries = (
        'msgid "%d egg"\nmsgid_plural "%d eggs"\nmsgstr[0] "%d jajko"\nmsgstr[1] "%d jajka"\nmsgstr[2] "%d jajek"\n'
    )
    formula = "nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 ? 1 : 2);"
    po = (
        PO_HEADER.format("pl", charset, formula) + entries + '\nmsgctxt "food"\nmsgid "Flour"\nmsgstr "Mąka"\n'
    ).encode(charset)
    mofile.write_mo(compiled := io.BytesIO(), pofile.read_po(io.BytesIO(po)))
    rows = read({"a.mo": compiled.getvalue()})
    assert [row["pl"] for row in rows] == ["%d jajko", "%d jajek", "%d jajka", "Mąka"]
    assert rows == read({"a.po": po})
    with pytest.raises(InputError, match="cut short"):
        read({"a.mo": compiled.getvalue()[:-9]})


def test_anki_follows_its_headers(read):
    headers = "#separator:Semicolon\n#html:false\n#deck:Farm\n#columns:x;y;English;French\n#guid column:1\n#notetype column:2\n"
    notes = 'k9;Basic;"a <b>; c";{{c1::oui::hint}}[sound:a.mp3]\n# a comment\nz;Cloze;"two\n#lines";deux\n'
    assert read({"a.txt": headers + notes}) == [{"en": "a <b>; c", "fr": "oui"}, {"en": "two\n#lines", "fr": "deux"}]


VTT = """WEBVTT

NOTE checked

intro
00:01.000 --> 00:02.000 align:start
<v Ann>The hens have gone

00:02.000 --> 00:03.000
<00:02.500>into the orchard &amp; beyond.

00:03.000 --> 00:04.000
[a gate creaks]
- Who is there?
- Nobody.
"""
ASS = """[Script Info]
[Events]
Format: Layer, Start, End, Style, Name, MarginL, MarginR, MarginV, Effect, Text
Dialogue: 0,0:00:01.00,0:00:02.00,Default,,0,0,0,,{\\i1}The hens have gone\\Ninto the orchard & beyond.
Comment: 0,0:00:01.00,0:00:02.00,Default,,0,0,0,,checked
Dialogue: 0,0:00:03.00,0:00:04.00,Default,,0,0,0,,- Who is there?\\N- Nobody.
"""


@pytest.mark.parametrize("files", [{"a.en.vtt": VTT}, {"a.en.ass": ASS}])
def test_subtitles_give_whole_turns(read, files):
    assert [row["en"] for row in read(files)] == [
        "The hens have gone into the orchard & beyond.",
        "Who is there?",
        "Nobody.",
    ]


def test_lines_of_japanese_join_without_a_space(read):
    assert read({"a.ja.srt": "1\n00:00:01,000 --> 00:00:02,000\n駅は\nどこですか。\n"}) == [{"ja": "駅はどこですか。"}]


def test_toolbox_joins_wrapped_bundles_and_keeps_notes(read_all):
    record = "\\ref 1\n\\tx Kediler  ve\n\\ge cats and\n\n\\tx atlar geldi.\n\\ft The cats and\nhorses came.\n\\nt said fast\n"
    [row], _ = read_all({"a.tr-en.txt": record})
    assert (row.texts, row.details.notes) == (
        {"en": "The cats and horses came.", "tr": "Kediler ve atlar geldi."},
        "said fast",
    )


def test_a_toolbox_lexicon_gives_headwords_and_examples(read):
    entries = "\\lx at\n\\ps n\n\\ge horse\n\\xv At geldi.\n\\xe The horse came.\n\\ge steed\n\n\\lx kuş\n"
    rows = [(row["tr"], row.get("en")) for row in read({"a.tr-en.db": entries})]
    assert rows == [("at", "horse"), ("at", "steed"), ("At geldi.", "The horse came."), ("kuş", None)]
    national = read({"a.db": "\\lx at\n\\de a horse\n\\gn kuda\n"}, languages=["tr", "en", "id"])
    assert national == [{"en": "a horse", "id": "kuda", "tr": "at"}]


def test_conllu_writes_out_a_sentence_that_has_no_text_comment(read):
    tokens = [("1", "Va", "_"), ("2-3", "au", "_"), ("2", "à", "_"), ("3", "le", "_"), ("4", "lit", "SpaceAfter=No"), ("4.1", "x", "_"), ("5", ".", "_")]  # fmt: skip
    lines = "".join("\t".join([number, form, *"_" * 7, misc]) + "\n" for number, form, misc in tokens)
    assert read({"fr_gsd-ud-dev.conllu": "# text_en = Go to bed.\n" + lines}) == [
        {"en": "Go to bed.", "fr": "Va au lit."}
    ]


def test_wordfast(read):
    header = "%20260101~101010\t%User ID\t%TU=1\t%EN-US\t%Wordfast TM v5\t%FR-01\t%---\n"
    assert read({"a.txt": header + '20260101~101010\tAB\t0\tEN-US\tTea &tA; "now"\tFR-01\tTh&\'E9; &tA;\tx\n'}) == [
        {"en": 'Tea &tA; "now"', "fr": "Thé &tA;"}
    ]


def test_elan_sets_the_tiers_of_one_time_side_by_side(read):
    first, second = "00:00:01.000\t1.0\t00:00:02.500\t2.5", "00:00:03.000\t3.0\t00:00:04.000\t4.0"
    lines = [f"tx@A\tA\t{first}\tAtlar geldi.", f"tx@B\tB\t{second}\tEvet.", f"ft@A\tA\t{first}\tThe horses came.", f"ft@B\tB\t{second}\tYes."]  # fmt: skip
    rows = read({"a.txt": "\n".join(lines)}, languages=["tr", "en"])
    assert rows == [{"en": "The horses came.", "tr": "Atlar geldi."}, {"en": "Yes.", "tr": "Evet."}]
    speakers = f"Ann\t\t{first}\tAtlar geldi.\nAnn\t\t{second.replace('3', '5')}\tGel.\nBob\t\t{second}\tEvet.\n"
    assert [row["tr"] for row in read({"a.txt": speakers}, languages=["tr"])] == ["Atlar geldi.", "Evet.", "Gel."]


def test_webanno(read):
    assert read({"a.en.tsv": "#FORMAT=WebAnno TSV 3.3\n\n\n#Text=Go\\\\on.\n1-1\t0-2\tGo\n"}) == [{"en": "Go\\on."}]


def test_a_tatoeba_file_may_hold_several_languages(read):
    lines = (
        "1\teng\tGo on now.\tann\t\\N\t2020-01-01 10:00:00\n2\tcmn\t走。\t\\N\t\\N\t\\N\n3\t\\N\tHm.\t\\N\t\\N\t\\N\n"
    )
    assert read({"sentences_detailed.csv": lines}) == [{"en": "Go on now."}, {"zh": "走。"}]


@pytest.mark.parametrize(
    "content",
    [
        "   12 tea\n    7 new york\n    3 gate\n",
        "word count\ntea 12\nnew york 7\ngate 3\n",
        "1\ttea\t12\n2\tnew york\t7\n3\tgate\t3\n",
    ],
)
def test_frequency_lists(read_all, content):
    rows, _ = read_all({"a.en.txt": content})
    assert [(row.texts["en"], row.details.count) for row in rows] == [("tea", 12), ("new york", 7), ("gate", 3)]


def test_lines_that_end_in_numbers_are_no_frequency_list(read):
    lines = ["Gate 12", "Room 7", "Gate 3", "Platform 9"]
    assert [row["en"] for row in read({"a.en.txt": "\n".join(lines)})] == lines


def test_wrapped_prose_is_joined_and_cut(read):
    sentences = [f"On day {n} the hens went out through the open gate and nobody saw them leave." for n in range(400)]
    words = " ".join(sentences).split()
    wrapped = "\n".join(" ".join(words[start : start + 13]) for start in range(0, len(words), 13))
    for content in (wrapped, " ".join(sentences)):
        assert [row["en"] for row in read({"a.en.txt": content})] == sentences
    assert len(read({"a.en.txt": wrapped}, format="text")) == wrapped.count("\n") + 1


def test_a_list_with_some_lines_of_two_sentences_is_kept_whole_with_a_notice(read_all):
    rows, report = read_all({"a.en.txt": "It is late. Go home.\nWhy?\n"})
    assert (len(rows), "several sentences" in report) == (2, True)


def cues(*texts, header=""):
    return header + "".join(f"00:00:0{n}.000 --> 00:00:0{n + 1}.000\n{text}\n\n" for n, text in enumerate(texts))


@pytest.mark.parametrize(
    ("content", "sentences"),
    [
        (
            cues("I gave it to", "Mary.", "昨日、私は", "川へ行きました。"),
            ["I gave it to Mary.", "昨日、私は川へ行きました。"],
        ),
        (cues("(door slams)", "[sighs] I know.", "JOHN: Why?", "- Yes. - No."), ["I know.", "Why?", "Yes.", "No."]),
        (cues("<v Ann>Coming?\n<v Bob>No.", header="WEBVTT\n\n"), ["Coming?", "No."]),
        (
            cues(" \nso we went", "so we went\nto the river", "to the river\n ", header="WEBVTT\n\n"),
            ["so we went", "to the river"],
        ),
    ],
)
def test_cues_become_sentences(read, content, sentences):
    assert [row["und"] for row in read({"a.txt": content})] == sentences


def test_elan_with_times_in_milliseconds_and_the_translation_first(read):
    export = "ft\t\t1000\t2000\t1000\tYes.\ntx\t\t1000\t2000\t1000\tEvet.\n"
    assert read({"a.txt": export}, languages=["tr", "en"]) == [{"en": "Yes.", "tr": "Evet."}]


@pytest.mark.parametrize(
    "sentence",
    ["The word !Kung is short.", "«Кто там?» — спросил он.", "「行こう。早く。」と彼は言った。", "1. The dog sleeps."],
)
def test_prose_is_not_cut_within_a_sentence(read, sentence):
    assert read({"a.txt": sentence}, format="prose") == [{"und": sentence}]


def test_one_stray_byte_is_named_and_garbles_nothing(read):
    sound = "".join(f"Le café {n} est prêt.\n" for n in range(60)).encode()
    with pytest.raises(InputError, match="not valid utf-8 at line 61"):
        read({"a.txt": sound + "Un thé.\n".encode("cp1252")})
    with pytest.raises(InputError, match="cut short"):
        read({"a.txt": sound + "Un thé".encode()[:-1]})


def test_xliff_sources_that_are_keys_are_left_out(read):
    unit = "<trans-unit><source>app.menu.{}</source><target>{}</target></trans-unit>"
    assert read({"a.xlf": xliff(unit.format("open", "Ouvrir"), unit.format("quit", "Quitter"))})[0] == {"fr": "Ouvrir"}
