"""Tables on paper. Their sentences are model-written."""

import re
import subprocess

import pytest

from paradigmata.formats.contents import ShownCell, TableExport, Titles
from paradigmata.formats.registry import TABLE_WRITERS
from paradigmata.paradigm.cells import Cell
from servers import program

SENTENCES = {
    "fr": "Est-ce que tu aimes «\u00a0vraiment\u00a0» les {} bibliothèques à 100\u202f% & plus\u202f?",
    "ru": "Вам нравятся эти {} достопримечательностей нашего города?",
    "ja": "図書館の近くにある{}軒の日本料理のレストランがとても好きですか。",
    "ar": "هل تحب هذه المطاعم (الجديدة) رقم {} في مدينة Paris؟",
}
HEIGHT, WIDTH = 30, 11
MARGIN = 30  # points


def mark(row, column):
    return str(7_000_000 + 1000 * row + column)


def wide_table(language):
    cells = [
        [Cell(SENTENCES[language].format(mark(i, j)), "generated" if (i + j) % 3 else "attested") for j in range(WIDTH)]
        for i in range(HEIGHT)
    ]
    title = "a → b"
    translations = {cell.text: ShownCell("attested", "Do you like it?") for row in cells for cell in row}
    titles = Titles(["", *[title] * HEIGHT], ["", *[title] * WIDTH])
    return TableExport(cells, language, "Drill", titles=titles, second_language="en", translations=translations)


def pages_of(pdf):
    """The text of each, having checked that all of it lies within the margins."""
    boxes = subprocess.check_output([program("pdftotext"), "-bbox", pdf, "-"], text=True)
    pages = []
    for page in boxes.split("<page ")[1:]:
        width = float(re.match(r'width="([\d.]+)"', page)[1])
        words = re.findall(r'xMin="([-\d.]+)".*?xMax="([-\d.]+)".*?>(.*?)</word>', page)
        assert [text for left, right, text in words if float(left) < MARGIN or float(right) > width - MARGIN] == []
        pages.append(" ".join(text for _, _, text in words))
    return pages


def marks_in(text):
    return {divmod(int(found) - 7_000_000, 1000) for found in re.findall(r"7\d{6}", text)}


@pytest.mark.parametrize("language", SENTENCES)
def test_latex_compiles_and_fits_its_page(tmp_path, language):
    (tmp_path / "table.tex").write_bytes(b"".join(TABLE_WRITERS["latex"](wide_table(language))))
    command = [program("xelatex"), "-interaction=nonstopmode", "-halt-on-error", "table.tex"]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, errors="replace")
    assert run.returncode == 0, run.stdout[-1000:]
    assert re.findall("Overfull.*|Missing character.*", (tmp_path / "table.log").read_text(errors="replace"))[:3] == []
    pages = pages_of(tmp_path / "table.pdf")
    assert len(marks_in(" ".join(pages))) == HEIGHT * WIDTH
    assert all(any(row for row, _ in marks_in(page)) for page in pages)


@pytest.mark.parametrize("language", SENTENCES)
def test_a_handout_has_no_cut_row_and_no_empty_page(browser, tmp_path, language):
    with browser.new_page() as page:
        page.set_content(b"".join(TABLE_WRITERS["handout"](wide_table(language))).decode())
        page.pdf(path=tmp_path / "table.pdf", prefer_css_page_size=True)
    pages = pages_of(tmp_path / "table.pdf")
    for text in pages:
        rows, columns = map(set, zip(*marks_in(text), strict=True))
        assert 0 in rows and len(rows) > 1
        # Each head begins with its title, and each cell ends with its translation.
        assert (text.count("→"), text.count("it?")) == (len(rows) + len(columns) - 2, len(rows) * len(columns))
    assert len(marks_in(" ".join(text for text in pages if "Key" in text))) == HEIGHT * WIDTH
