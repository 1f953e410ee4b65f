import pytest

from paradigmata import InputError, Lexicon
from paradigmata.formats.reading import read_lexicon
from paradigmata.workspace.inflecting.exporting import export

SHEET = "lemma,gloss,singular,plural\nkedi,cat,kedi,kediler\nev,house,ev,\nat,horse,at,atlar / atla\nsu,water,su,-\n"
FORMS = [
    ("kedi", "kedi", "singular"),
    ("kedi", "kediler", "plural"),
    ("ev", "ev", "singular"),
    ("ev", "", "plural"),
    ("at", "at", "singular"),
    ("at", "atlar", "plural"),
    ("at", "atla", "plural"),
    ("su", "su", "singular"),
    ("su", "—", "plural"),
]


def triples(source):
    return read_lexicon(source, None)[1]


@pytest.mark.parametrize(
    ("name", "text", "encoding"),
    [
        ("a.csv", SHEET, "utf-8"),
        ("a.csv", SHEET.replace(",", ";").replace("\n", "\r\n"), "utf-8-sig"),
        ("a.txt", SHEET.replace(",", "\t"), "utf-16"),
        ("a.csv", "Nouns,,,\n" + SHEET + ",,,\n", "utf-8"),
    ],
)
def test_a_sheet_has_forms_holes_and_cells_that_do_not_exist(file, name, text, encoding):
    assert triples(file(name, text, encoding)) == FORMS


@pytest.mark.parametrize("line", [",dog,it,itler", "it,dog,it,itler,itlar"])
def test_a_malformed_line_costs_that_line_and_is_named(run, file, line):
    source = file("a.csv", SHEET + line + "\n")
    assert triples(source) == FORMS
    assert "line 6" in run("inflect", "--all", "-c", source.path)[2]


def test_a_verb_has_no_hole_in_a_column_of_nouns(file):
    text = "lemma\tplural\tpast\ncat\tcats\t\nwalk\t\twalked\n"
    assert triples(file("a.tsv", text)) == [("cat", "cats", "plural"), ("walk", "walked", "past")]


def test_a_row_with_no_form_has_the_cells_of_its_word_class(file):
    text = "lemma,POS,plural,past\ncat,N,cats,\nwalk,V,,walked\ndog,N,,\n"
    assert list(Lexicon(triples(file("a.csv", text))).holes()) == [("dog", "N;plural")]


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("lemma,Present,,Past,\n,sg,pl,sg,pl\namare,amat,amant,amabat,amabant\n", ("amare", "amat", "Present sg")),
        ("lemma,yo,tú,él\namar,amo,amas,ama\n", ("amar", "amo", "yo")),
        ("sg,pl\nkedi,kediler\nev,evler\n", ("kedi", "kediler", "pl")),
        ("lemma,gender,IPA,plural\nTag,m,tak,Tage\n", ("Tag", "Tage", "plural")),
        ("lemma,plural,dual\nسنة,سنوات، سنون,سنتان\n", ("سنة", "سنوات", "plural")),
        ("lemma,plural,genitive\nmilk,n/a,milks\n", ("milk", "—", "plural")),
        ("go\tgoes\tV;3;SG\nbe\tis\tV;SG;3\n", ("go", "goes", "V;3;SG")),
    ],
)
def test_a_lexicon_is_recognised_as_people_type_it(run, file, text, first):
    run("corpus", "add", "mine", file("a.tsv" if "\t" in text else "a.csv", text).path)
    rows = [tuple(line.split("\t")) for line in run("inflect", "--all", "-c", "mine")[1].splitlines()]
    assert rows[0] == first
    assert "V;SG;3" not in {row[2] for row in rows}


def test_a_title_that_comes_twice_is_refused(file):
    with pytest.raises(InputError, match="2 columns titled “sg”"):
        triples(file("a.csv", "lemma,sg,pl,sg,pl\namare,amat,amant,amabat,amabant\n"))


def test_an_affix_is_never_the_lemma_and_turkish_capitals_are_undone(file):
    text = "\\ref 1\n\\tx İpler , yediniz Işıklar\n\\mb ip -ler ye -di -niz ışık -lar\n\\ge rope -Pl eat -PST -2pl light -Pl\n"
    assert triples(file("a.txt", text)) == [
        ("ip", "ipler", "Pl"),
        ("ye", "yediniz", "PST;2pl"),
        ("ışık", "ışıklar", "Pl"),
    ]


def test_a_treebank_gives_its_inflected_words(file):
    lines = [
        "# text = Dogs bark.",
        "1\tDogs\tdog\tNOUN\t_\tNumber=Plur\t2\tnsubj\t_\t_",
        "2\tbark\tbark\tVERB\t_\tMood=Ind|Tense=Pres\t0\troot\t_\t_",
        "3\t.\t.\tPUNCT\t_\t_\t2\tpunct\t_\t_",
    ]
    assert triples(file("a.conllu", "\n".join(lines) + "\n\n")) == [
        ("dog", "dogs", "NOUN;Number=Plur"),
        ("bark", "bark", "VERB;Mood=Ind;Tense=Pres"),
    ]


def test_a_glossed_text_gives_its_words_and_one_with_no_glosses_says_so(file):
    text = "\\ref 1\n\\tx Evlerde oturdu.\n\\mb ev -ler -de otur -du\n\\ge house -PL -LOC sit -PST\n\\ft She sat.\n"
    assert triples(file("a.txt", text)) == [("ev", "evlerde", "PL;LOC"), ("otur", "oturdu", "PST")]
    with pytest.raises(InputError, match="not glossed"):
        triples(file("b.txt", "\\ref 1\n\\tx Oturdu.\n\\ft She sat.\n"))


def exported(format):
    return b"".join(export(Lexicon(FORMS), "tr", "nouns", format))


@pytest.mark.parametrize(("format", "name"), [("unimorph", "a.tsv"), ("xlsx", "a.xlsx")])
def test_a_generated_form_that_is_read_again_is_a_hole(file, format, name):
    assert triples(file(name, exported(format))) == FORMS


@pytest.mark.parametrize(
    ("format", "marked"),
    [("unimorph", "r\tplural\tgenerated"), ("anki", 'r (?)"\t"generated"'), ("latex", "\\itshape evl")],
)
def test_exports_mark_what_was_generated(format, marked):
    assert marked in exported(format).decode()
