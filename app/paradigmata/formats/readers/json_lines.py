"""Reading JSON Lines."""

import re
from collections.abc import Iterator
from typing import Any

import orjson

from paradigmata.errors import LimitError
from paradigmata.formats.roles import IGNORED
from paradigmata.formats.sheets import Line, Sheet, TextFile
from paradigmata.formats.titles import title_for

MAX_KEYS = 1000


def recognises(file: TextFile) -> bool:
    first_line = file.head.split("\n")[0]
    if file.suffix in (".jsonl", ".ndjson"):
        return any(line.lstrip().startswith(("{", "[", '"')) for line in file.first_lines)
    return bool(re.match(r'\{\s*".*\}\s*$', first_line))


def read(file: TextFile) -> Sheet:
    """Each line is an object with a key for each language, perhaps under "translation"; or a list; or a string."""

    def records() -> Iterator[tuple[int, dict[str, Any] | None]]:
        for number, line in file.numbered_lines():
            try:
                if line.strip():
                    yield number, _fields(orjson.loads(line))
            except orjson.JSONDecodeError:
                yield number, None

    holds_text: dict[str, bool] = {}
    for _, fields in records():
        for key, value in (fields or {}).items():
            holds_text[key] = holds_text.get(key) or not isinstance(value, list | dict)
    keys = list(holds_text)
    if len(keys) > MAX_KEYS:
        raise LimitError(f"{file.name} has {len(keys):,} different keys, and the limit is {MAX_KEYS:,}.")

    def lines() -> Iterator[Line]:
        for number, fields in records():
            if fields is None:
                yield Line(number, [], "not valid JSON")
            else:
                yield Line(number, [_cell(fields.get(key)) for key in keys])

    titles = None if all(key.isdigit() for key in keys) else keys
    roles = {place: IGNORED for place, key in enumerate(keys) if not holds_text[key]}
    return Sheet(file.name, "JSON Lines", lambda: file.unless_cut_short(lines()), file.encoding, titles, roles)


def _fields(value: object) -> dict[str, Any]:
    if not isinstance(value, dict):
        return {str(place): each for place, each in enumerate(value if isinstance(value, list) else [value])}
    if isinstance(nested := value.get("translation"), dict):
        # Here "id" is Indonesian, whatever it is outside.
        own = {title_for(key): text for key, text in nested.items()}
        return {key: each for key, each in value.items() if key != "translation"} | own
    return value


def _cell(value: object) -> str:
    return value if isinstance(value, str) else "" if value is None else orjson.dumps(value).decode()
