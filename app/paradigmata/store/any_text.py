"""A column type for users' text, which may hold a null character. PostgreSQL's own text type cannot."""

import re
from typing import Any

from sqlalchemy import Dialect, Text, TypeDecorator

ESCAPE = "\ufdd0"  # a noncharacter, which Unicode sets aside for a program's own use
_ESCAPED = re.compile(f"{ESCAPE}([0{ESCAPE}])")


class AnyText(TypeDecorator[str]):
    impl = Text
    cache_ok = True

    def bind_processor(self, dialect: Dialect) -> Any:
        return escaped if dialect.name == "postgresql" else None

    def result_processor(self, dialect: Dialect, coltype: Any) -> Any:
        return _unescaped if dialect.name == "postgresql" else None


def escaped(text: str | None) -> str | None:
    return text and text.replace(ESCAPE, ESCAPE * 2).replace("\0", f"{ESCAPE}0")


def _unescaped(text: str | None) -> str | None:
    if text and ESCAPE in text:
        return _ESCAPED.sub(lambda match: "\0" if match[1] == "0" else ESCAPE, text)
    return text
