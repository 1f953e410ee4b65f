"""Reading JSON Lines."""

import re
from collections.abc import Iterator

import orjson

from paradigmata.errors import LimitError
from paradigmata.formats.sheets import Line, Sheet, TextFile

MAX_KEYS = 1000


def recognises(file: TextFile) -> bool:
    first_line = file.head.split("\n")[0]
    return file.suffix in (".jsonl", ".ndjson") or bool(re.match(r'\{\s*".*\}\s*$', first_line))


def read(file: TextFile) -> Sheet:
    """Each line is an object with a key for each language, perhaps under "translation"; or a list; or a string."""

    def records() -> Iterator[tuple[int, dict[str, str] | None]]:
        with file.open() as text:
            for number, line in enumerate(text, 1):
                try:
                    yield number, _fields(orjson.loads(line.strip("\ufeff\n ") or "{}"))
                except orjson.JSONDecodeError:
                    yield number, None

    keys = list(dict.fromkeys(key for _, fields in records() for key in fields or ()))
    if len(keys) > MAX_KEYS:
        raise LimitError(f"{file.name} has {len(keys):,} different keys, and the limit is {MAX_KEYS:,}.")

    def lines() -> Iterator[Line]:
        for number, fields in records():
            if fields is None:
                yield Line(number, [], "not valid JSON")
            else:
                yield Line(number, [fields.get(key, "") for key in keys])

    titles = None if all(key.isdigit() for key in keys) else keys
    return Sheet(file.name, "JSON Lines", lines, file.encoding, titles)


def _fields(value: object) -> dict[str, str]:
    if isinstance(value, dict):
        nested = value.get("translation")
        fields = value | nested if isinstance(nested, dict) else value
    else:
        fields = dict(enumerate(value if isinstance(value, list) else [value]))
    return {str(key): text for key, text in fields.items() if isinstance(text, str)}
