"""The sentences of a WebAnno TSV 3 file, as WebAnno and INCEpTION export it."""

import re
from collections.abc import Iterator

from paradigmata.formats.readers.conllu import LEFT_OUT
from paradigmata.formats.roles import UNSETTLED
from paradigmata.formats.sheets import Line, Sheet, TextFile

_ESCAPES = frozendict(t="\t", n="\n", r="\r", f=" ", b=" ")


def recognises(file: TextFile) -> bool:
    return file.head.startswith("#FORMAT=WebAnno TSV 3")


def read(file: TextFile) -> Sheet:
    def lines() -> Iterator[Line]:
        for number, block in file.blocks():
            text = "\n".join(line.removeprefix("#Text=") for line in block if line.startswith("#Text="))
            yield Line(number, [re.sub(r"\\(.)", lambda match: _ESCAPES.get(match[1], match[1]), text)])

    return Sheet(file.name, "WebAnno TSV", lines, file.encoding, roles={0: UNSETTLED}, notes=[LEFT_OUT])
