import shutil

import pytest

from paradigmata import jit


@pytest.mark.parametrize(
    ("changed", "is_seen"),
    [
        ("analogy/distance.py", True),  # its own
        ("analogy/symbols.py", True),  # that of its callees
        ("analogy/text.py", True),  # it has no kernel, and only gives a constant
        ("paradigm/table.py", False),
    ],
)
def test_a_kernel_is_compiled_again_when_a_file_that_it_uses_changes(tmp_path, monkeypatch, changed, is_seen):
    def fingerprint(copy, addition):
        package = shutil.copytree(source, tmp_path / copy, ignore=shutil.ignore_patterns("__pycache__"))
        with (package / changed).open("a") as file:
            file.write(addition)
        monkeypatch.setattr(jit, "PACKAGE", package)
        return jit.fingerprint(package / "analogy/distance.py")

    source = jit.PACKAGE
    assert (fingerprint("before", "") != fingerprint("after", "MAX_SYMBOLS = 9\n")) == is_seen
