"""Language tags in the names of files."""

import re
from pathlib import PurePosixPath

import langcodes

from paradigmata.formats.languages import is_major, tag_for, tag_for_code
from paradigmata.formats.titles import common_role, language_of

# Some of these are languages' codes too.
_EXTENSIONS = frozenset(
    """.txt .text .tsv .tab .csv .xlsx .xls .ods .jsonl .ndjson .po .pot .mo .gmo .tmx .xlf .xliff .srt .vtt .ass
    .ssa .conllu .conll .sfm .db .tbt .dat .dic .lst .md""".split()  # noqa: SIM905
)
_SUBTAG = re.compile(r"[A-Z]{2}|[A-Z][a-z]{3}|\d{3}")  # a region or a script


def split_tag_part(name: str) -> tuple[str, str]:
    """What stands before the last dotted part of a name, less its extension, and that part."""
    path = PurePosixPath(name)
    stem, _, part = (name.removesuffix(path.suffix) if path.suffix.lower() in _EXTENSIONS else name).rpartition(".")
    return stem, part


def languages_in_file_name(name: str, count: int) -> list[str]:
    """The tags before the extension, if there are `count` of them. No other word of the name is looked at.

    >>> [languages_in_file_name(name, 2) for name in ("pairs.en-pt-BR.tsv", "how-to-be.tsv", "words.pt-BR.tsv")]
    [['en', 'pt-BR'], [], []]
    """
    stem, part = split_tag_part(name)
    if not stem:
        return []
    codes = [part] if count == 1 else _codes(part)
    tags = [tag for code in codes if (tag := tag_for_code(code)) and (len(code) == 2 or not common_role(code))]
    if len(tags) != count or len(codes) != count or (count == 1 and _may_be_two_languages(part)):
        return []
    return tags if any(is_major(tag) or "-" in tag for tag in tags) else []


def _codes(part: str) -> list[str]:
    codes: list[str] = []
    for word in re.split("[-_]", part):
        if codes and _SUBTAG.fullmatch(word) and not part.isupper():
            codes[-1] += f"-{word}"
        else:
            codes.append(word)
    return codes


def _may_be_two_languages(part: str) -> bool:
    """en-fr could be the English of France, but pt-br is hardly Portuguese and Breton."""
    codes = _codes(part)
    if len(codes) != 2 or not all(is_major(tag_for_code(code)) for code in codes):
        return False
    return langcodes.get(codes[0]).maximize().territory != codes[1].upper()


def split_aligned_name(name: str) -> tuple[str, str]:
    """A name such as train.fr, train_fr.txt or French.txt, without what tells it from its partner, and that."""
    stem, part = split_tag_part(name)
    if stem and (tag_for_code(part) or language_of(part) or part in ("src", "tgt", "trg", "source", "target")):
        return stem, part
    whole = f"{stem}.{part}" if stem else part
    for ending in re.finditer(r"(?:^|[/_ -])(?=([^/]+)$)", whole):
        if is_major(tag_for(ending[1])) and language_of(ending[1]):
            return whole[: ending.start()], ending[1]
    return name, ""
