import pytest

from paradigmata.formats.options import ReadOptions
from paradigmata.formats.reading import open_files
from paradigmata.formats.rows import ImportCounts, rows_of


@pytest.fixture
def read_all(file):
    """The rows of some files, and all that the user is told about them."""

    def read_files(files, counts=None, **options):
        counts = counts or ImportCounts()
        with open_files([file(name, content) for name, content in files.items()], ReadOptions(**options)) as plans:
            rows = list(rows_of(plans, counts))
        skips = [f"line {line}: {reason}" for _, line, reason in counts.skips]
        return rows, "\n".join([*(note for plan in plans for note in plan.report()), *counts.notes(), *skips])

    return read_files


@pytest.fixture
def read(read_all):
    return lambda *arguments, **options: [row.texts for row in read_all(*arguments, **options)[0]]
