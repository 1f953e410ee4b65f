"""Files of the kinds that users bring, through the command line."""

from pathlib import Path

import pytest

CASES = Path(__file__).with_name("cases")
GATE, SHED, TEA = (
    "The gate is open.→Le portail est ouvert.",
    "The shed is empty.→La remise est vide.",
    "The tea is hot.→Le thé est chaud.",
)
CODES = [
    "en→fr",
    "You have {0} items.→Vous avez {0} articles.",
    "The parcel weighs %d grams.→Le colis pèse %d grammes.",
    "The basket is empty.→Le panier est vide.",
]
TRAIN, BUS = "The train is late.→", "The bus is full.→"
REGIONS = [
    "en→pt-BR→pt-PT",
    f"{TRAIN}O trem está atrasado.→",
    f"{TRAIN}→O comboio está atrasado.",
    f"{BUS}O ônibus está cheio.→",
    f"{BUS}→O autocarro está cheio.",
]
FRENCH = ["fr", "Le portail est ouvert.", "La remise est vide.", "Le thé est chaud."]
COUNTS = ["en→count", "gate→1234", "gates→310", "shed→96", "sheds→12"]

# The file, its --languages, the lines of its export (… stands for the rest), and what the report must say.
RIGHT = [
    ("xliff-untranslated-states.xlf", "", ["en→fr", GATE, "The gate is shut.→", "The shed is empty.→"], "2 left without a translation"),
    ("xliff-placeholders.xlf", "", CODES, ""),
    ("tmx-placeholders.tmx", "", CODES, ""),
    ("xliff-line-break.xlf", "", ["en→fr", "Wipe your boots.→Essuyez vos bottes.", "Shut the gate.→Fermez le portail.", "Feed the hens.→Nourrissez les poules."], ""),
    ("tmx-control-character.tmx", "", ["en→fr", GATE, SHED, TEA], "1 mended, at line 10"),
    ("tmx-control-reference.tmx", "", ["en→fr", GATE, SHED, TEA], "1 mended, at line 10"),
    ("tmx-text-outside-seg.tmx", "", ["en→fr", GATE, SHED, TEA], "line 11"),
    ("tmx-portuguese-regions.tmx", "", REGIONS, ""),
    ("tmx-portuguese-regions.tmx", "en,pt-BR,pt-PT", REGIONS, ""),
    ("tmx-portuguese-regions.tmx", "en,pt", REGIONS, ""),
    ("tmx-portuguese-regions.tmx", "en,pt-BR", ["en→pt-BR", f"{TRAIN}O trem está atrasado.", TRAIN, f"{BUS}O ônibus está cheio.", BUS], "(pt-PT) was left out"),
    ("csv-french-regions.csv", "", ["en→fr-FR→fr-CA", ...], ""),
    ("csv-chinese-regions.csv", "", ["en→zh→zh-Hant", ...], ""),
    ("csv-remarks-column.csv", "", ["en→fr", GATE, SHED, TEA], "column 3 (Remarks) was left out."),
    ("csv-person-pos-columns.csv", "", ["en→fr", "I sing→je chante", ...], "column 4 (POS) was left out."),
    ("csv-weblate-export.csv", "en,fr", ["en→fr", GATE, SHED, "The tea is hot.→"], "1 left without a translation, at line 4"),
    ("po-plurals-russian.po", "", ["en→ru", "The shelf is empty.→Полка пуста.", "%d book→%d книга", "%d books→%d книг", "%d books→%d книги"], ""),
    ("po-plurals-arabic.po", "", ["en→ar", "The shelf is empty.→الرف فارغ.", "%d book→كتاب واحد", *(f"%d books→{form}" for form in ("%d كتب", "لا كتب", "كتابان", "%d كتابًا", "%d كتاب"))], ""),
    ("po-charset-koi8-r.po", "", ["en→ru", "Tea→Чай", "Soup→Суп", "Cheese→Сыр"], "taken for English"),
    ("po-charset-iso-8859-2.po", "", ["en→pl", "Candle→Świeca", "Flour→Mąka", ...], ""),
    ("po-serbian-latin.po", "", ["en→sr-Latn", "The gate is open.→Kapija je otvorena.", ...], ""),
    ("po-keys-as-msgids.po", "", ["fr", "Ouvrir un carnet", "Fermer le carnet", "Quitter le carnet"], "(msgid) was left out"),
    ("tatoeba-one-language.tsv", "", FRENCH, ""),
    ("tatoeba-one-language.tsv", "fr", FRENCH, ""),
    ("tatoeba-escaped-line-break.tsv", "-,-,en", ["en", "The sign \\ leans to the left.", "The gate is open, so the hens are out.", "The shed is empty."], ""),
    ("tatoeba-escaped-tab.tsv", "-,-,en", ["en", "The gate is open.", "Tea costs less than soup.", "The shed is empty."], ""),
    ("windows-1252-apostrophes.en.txt", "", ["en", "The gate isn’t open.", "The tea isn’t hot.", "The hens aren’t out."], ""),
    ("windows-1252-euro.en.txt", "", ["en", "Tea is €2.", "Soup is €4.", ...], ""),
    ("windows-1252-ligature.fr.txt", "", ["fr", "Ma sœur a un œuf.", "Le bœuf dort.", ...], ""),
    ("xlsx-hidden-first-sheet.xlsx", "", ["en→fr", GATE, SHED, TEA], "hidden sheet Lists was left out"),
    ("xlsx-hidden-first-sheet.xlsx", "en,fr", ["en→fr", GATE, SHED, TEA], "hidden sheet Lists was left out"),
    ("doccano-labels.jsonl", "en", ["en", "The soup was lovely.", "The tea was cold.", "The bread was fresh."], "(label) was left out"),
    ("anki-notes.txt", "en,fr", ["en→fr", GATE, SHED, "Tea & bread are ready.→Le thé et le pain sont prêts.", "The soup is cold.→La soupe est froide."], "(tags) was left out"),
    ("subtitles.en.srt", "", ["en", "The gate is open.", "The hens have gone into the orchard.", "Bring the basket."], ""),
    ("toolbox-interlinear.txt", "tr,en", ["tr→en", "Kediler uyudu.→The cats slept.", "Atlar geldi.→The horses came.", "Kuşlar uçtu.→The birds flew."], "(\\mb) was left out"),
    ("running-text.en.txt", "", ["en", "The gate was open.", "The hens had gone into the orchard.", "Nobody saw them leave.", "We took a basket at 7 a.m. and followed them.", "Were they far away?", "They were not.", "The tea was cold when we came back.", "We drank it anyway."], "cut into sentences"),
    ("frequency-list.en.txt", "", COUNTS, "kept as each row's count"),
    ("frequency-list-with-header.en.tsv", "", COUNTS, "kept as each row's count"),
    ("unimorph.tsv", "en", ["en→lemma→features", "sang→sing→V;PST", "sings→sing→V;PRS;3;SG", "walked→walk→V;PST", "walks→walk→V;PRS;3;SG"], ""),
    ("treebank.conllu", "en", ["en", "Hens slept.", "Horses waited.", "Gates creaked."], ""),
]  # fmt: skip


@pytest.mark.parametrize(("name", "languages", "lines", "told"), RIGHT, ids=[f"{case[0]} {case[1]}" for case in RIGHT])
def test_each_file_gives_its_right_result(run, name, languages, lines, told):
    status, summary, report = run("corpus", "add", "new", CASES / name, "--languages", languages)
    assert (status, "0 skipped" in summary, told in report) == (0, True, True)
    exported = run("corpus", "export", "new")[1].replace("\t", "→").splitlines()
    assert ([*exported[: len(lines) - 1], ...] if lines[-1] is ... else exported) == lines


def test_msgids_that_are_not_english_are_asked_about(run):
    run("corpus", "add", "new", CASES / "starting-corpus.de-fr.tsv")
    status, _, message = run("corpus", "add", "new", CASES / "po-german-source.po")
    assert (status, "--languages de,fr" in message, "“Die Suppe ist kalt.”" in message) == (1, True, True)
    assert "de (6), fr (6)." in run("corpus", "add", "new", CASES / "po-german-source.po", "--languages", "de,fr")[1]


@pytest.mark.parametrize(
    ("name", "end"),
    [
        ("tmx-placeholders.tmx", b"The parcel"),
        ("xliff-placeholders.xlf", b"</trans-unit>"),
        ("po-plurals-russian.po", b'msgid_plural "%d bo'),
        ("po-serbian-latin.po", b'msgid "The tea is hot."\n'),
        ("doccano-labels.jsonl", b"The bread"),
        ("csv-weblate-export.csv", b'"The tea is'),
        ("subtitles.en.srt", b"00:00:06,500 --"),
        ("treebank.conllu", b"creaked\tcreak"),
        ("unimorph.tsv", b"walk\twalks"),
        ("tatoeba-one-language.tsv", b"103\tf"),
        ("xlsx-hidden-first-sheet.xlsx", b"sheet2.xml"),
    ],
)
def test_a_file_that_is_cut_short_is_named_and_stores_nothing(run, file, name, end):
    whole = (CASES / name).read_bytes()
    status, _, message = run(
        "corpus",
        "add",
        "new",
        file(name, whole[: whole.index(end) + len(end)]).path,
        "--languages",
        "en,fr" if "weblate" in name else "",
    )
    assert (status, name in message, "cut short" in message) == (1, True, True)
    assert "new" not in run("corpus", "list")[1]


@pytest.mark.parametrize("suffix", ["tmx", "xlf", "po", "mo", "jsonl", "srt", "conllu", "xlsx", "sfm"])
@pytest.mark.parametrize(("content", "cause"), [("", "is empty"), ("Go.\tVa.\nCome.\tViens.\n", "is not")])
def test_an_empty_file_or_one_of_another_format_is_named(run, file, suffix, content, cause):
    status, _, message = run("corpus", "add", "new", file(f"a.{suffix}", content).path)
    assert (status, f"a.{suffix} {cause}" in message) == (1, True)
    assert "new" not in run("corpus", "list")[1]
