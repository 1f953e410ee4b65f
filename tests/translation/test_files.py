"""Translating a file and handing it back in its own format."""

import io
import subprocess

import openpyxl
import pytest
from lxml import etree

from servers import program

MEMORY = (
    "en\tfr\nOpen the file.\tOuvrez le fichier.\nClose the file.\tFermez le fichier.\nOpen the door.\tOuvrez la porte.\n"
    "Delete %s\tSupprimer %s\n%d file\t%d fichier\n%d files\t%d fichiers\n"
)
TEMPLATE = """# A comment.
msgid ""
msgstr ""
"Content-Type: text/plain; charset=CHARSET\\n"
"Plural-Forms: nplurals=INTEGER; plural=EXPRESSION;\\n"

#: a.c:1
msgctxt "menu"
msgid "Open the file."
msgstr ""

#. Keep it short.
#, python-format
msgid "Delete %(name)s\\n"
msgstr ""

msgid "Close the door."
msgstr "Porte !"

#, c-format
msgid "%d file"
msgid_plural "%d files"
msgstr[0] ""
msgstr[1] ""

msgid "Qwfp"
msgstr ""

#~ msgid "Old"
#~ msgstr ""
"""


@pytest.fixture
def translated(run, file, tmp_path):
    def translate(name, content, target="fr"):
        memory = file("memory.tsv", MEMORY.replace("fr", target, 1)).path
        options = ["--from", "en", "--to", target, "--input", file(name, content).path, "--output", tmp_path / "done"]
        status, _, message = run("translate", "-c", memory, *options)
        return (tmp_path / "done").read_bytes() if status == 0 else message

    return translate


def test_only_the_empty_targets_of_a_template_are_filled(translated, tmp_path):
    done = translated("a.pot", TEMPLATE).decode()
    header, _, body = done.partition("\n\n")
    assert body == (
        TEMPLATE.partition("\n\n")[2]
        .replace('file."\nmsgstr ""', 'file."\nmsgstr "Ouvrez le fichier."')
        .replace("#, python", "#, fuzzy, python")
        .replace('\\n"\nmsgstr ""', '\\n"\nmsgstr "Supprimer %(name)s\\n"')
        .replace('[0] ""\nmsgstr[1] ""', '[0] "%d fichier"\nmsgstr[1] "%d fichiers"')
    )
    assert all(part in header for part in ("# A comment.", "charset=UTF-8", "Language: fr", "nplurals=2"))
    subprocess.run(
        [program("msgfmt"), "--check-format", "--use-fuzzy", "-o", tmp_path / "a.mo", tmp_path / "done"], check=True
    )


def test_more_plural_forms_than_the_source_has_need_review(translated):
    done = translated("a.pot", TEMPLATE, "ru").decode()
    assert '#, fuzzy, c-format\nmsgid "%d file"' in done
    assert 'msgstr[2] "%d fichiers"' in done


def test_a_file_for_another_language_is_refused_and_nothing_is_written(translated, tmp_path):
    assert "is de, and not fr" in translated("a.po", 'msgid ""\nmsgstr "Language: de\\n"\n\nmsgid "Go"\nmsgstr ""\n')
    assert not (tmp_path / "done").exists()


def test_xliff_1(translated):
    units = [
        "<source>Open the file.</source><note>Keep.</note>",
        '<source>Delete <ph id="1">%d</ph></source><target state="new"/>',
        '<source>Close <g id="7">the door</g>.</source>',
        "<source>Close the door.</source><target>Porte !</target>",
        '<source>A. B.</source><seg-source><mrk mtype="seg" mid="1">Open the door.</mrk> <mrk mtype="seg" mid="2">Close the door.</mrk></seg-source>',
    ]
    body = "".join(f'<trans-unit id="{n}">{unit}</trans-unit>' for n, unit in enumerate(units))
    document = f'<xliff version="1.2" xmlns="urn:oasis:names:tc:xliff:document:1.2"><!-- c --><file original="a" datatype="plaintext" source-language="en"><body>{body}</body></file></xliff>'
    done = translated("a.xlf", document).decode()
    review = '<target state="needs-review-translation">'
    for part in (
        'target-language="fr"',
        "<!-- c -->",
        '</source><target state="translated">Ouvrez le fichier.</target><note>',
        f'{review}Supprimer <ph id="1">%d</ph></target>',
        f'{review}Fermez <g id="7">la porte</g>.</target>',
        "<target>Porte !</target>",
        f'{review}<mrk mtype="seg" mid="1">Ouvrez la porte.</mrk> <mrk mtype="seg" mid="2">Fermez la porte.</mrk></target>',
    ):
        assert part in done


def test_xliff_2(translated):
    segments = '<segment><source>Open the file.</source></segment><segment><source><pc id="1">Delete <ph id="2"/></pc></source></segment>'
    document = f'<xliff version="2.0" srcLang="en" xmlns="urn:oasis:names:tc:xliff:document:2.0"><file id="f"><unit id="u">{segments}</unit></file></xliff>'
    done = translated("a.xlf", document)
    root = etree.fromstring(done)
    assert (root.get("trgLang"), [each.get("state") for each in root.iter("{*}segment")]) == (
        "fr",
        ["translated", "initial"],
    )
    assert b'<target><pc id="1">Supprimer <ph id="2"/></pc></target>' in done


def test_a_csv_keeps_its_columns_and_marks_what_needs_review(translated):
    table = "id;English;French\r\n1;Open the file.;\r\n2;Close the door.;\r\n3;Open the door.;Porte !\r\n"
    assert translated("a.csv", table).decode().split("\r\n") == [
        "id;English;French;state", "1;Open the file.;Ouvrez le fichier.;", "2;Close the door.;Fermez la porte.;fuzzy", "3;Open the door.;Porte !;", "",
    ]  # fmt: skip


def test_a_workbook_keeps_its_formulas_and_styles_and_gains_no_formula(translated):
    book = openpyxl.Workbook()
    for row in (["en", "count"], ["Close the door.", "=1+1"], ["-5", 2]):
        book.active.append(row)
    book.active["A1"].font = openpyxl.styles.Font(bold=True)
    book.save(saved := io.BytesIO())
    page = openpyxl.load_workbook(io.BytesIO(translated("a.xlsx", saved.getvalue()))).active
    assert list(page.values)[:2] == [
        ("en", "count", "fr", "state"),
        ("Close the door.", "=1+1", "Fermez la porte.", "fuzzy"),
    ]
    assert (page["A1"].font.bold, page["C3"].value, page["C3"].data_type) == (True, "-5", "s")


def test_subtitles_keep_their_times_and_styles(translated):
    cues = "1\n00:00:01,000 --> 00:00:02,000\n{}\n\n2\n00:00:03,000 --> 00:00:04,000\n{}\n"
    done = translated("a.srt", cues.format("<i>Close the door.</i>", "Open the file.\nOpen the door.")).decode()
    assert done == cues.format("<i>Fermez la porte.</i>", "Ouvrez le fichier.\nOuvrez la porte.")
