"""The data folder, its database and the caches over it."""

import unicodedata
from collections.abc import Hashable
from typing import NamedTuple

from sqlalchemy import URL

from paradigmata.analogy.text import Unit, matching_form
from paradigmata.errors import InputError, NotFoundError, StorageError
from paradigmata.formats.languages import find_language
from paradigmata.store import corpora
from paradigmata.store.corpora import StoredCorpus
from paradigmata.store.database import Database
from paradigmata.workspace.cache import Cache
from paradigmata.workspace.settings import Settings, read_settings

MAX_NAME = 100


class Scope(NamedTuple):
    """A subcorpus."""

    corpus: StoredCorpus
    language: str
    filter: str = ""
    unit: Unit = "character"


class Workspace:
    def __init__(self, settings: Settings | None = None) -> None:
        self.settings = settings or read_settings()
        self.home = self.settings.home.expanduser().absolute()
        try:
            self.home.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise StorageError(
                f"The data folder {self.home} cannot be made: {error.strerror}. Set PARADIGMATA_HOME."
            ) from None
        path = str(self.home / "paradigmata.sqlite3")
        self.database = Database(self.settings.database_url or URL.create("sqlite", database=path))
        self.cache = Cache(self.settings.cache_mb << 20)

    def corpora(self) -> list[StoredCorpus]:
        with self.database.reading() as connection:
            found = corpora.all_corpora(connection)
        # Another process may have changed a corpus, so this is checked on every use.
        current = {None, *(key for corpus in found for key in (cache_key(corpus), corpus.id))}
        self.cache.drop(lambda key: key[0] not in current)
        return found

    def corpus(self, name: str) -> StoredCorpus:
        found = self.corpora()
        exact = [corpus for corpus in found if corpus.name == matching_form(name)]
        if exact:
            return exact[0]
        known = f"The corpora are: {', '.join(corpus.name for corpus in found)}." if found else "Add one first."
        raise NotFoundError(f"There is no corpus named “{name[:MAX_NAME]}”. {known}")

    def chosen_corpus(self, name: str) -> StoredCorpus | None:
        """The one named or, with no name, the newest of those with most rows."""
        return self.corpus(name) if name else max(self.corpora(), key=lambda c: (c.size, c.id), default=None)

    def scope(self, corpus: str, language: str | None = None, filter: str = "", unit: Unit = "character") -> Scope:
        """With no language given, the corpus's first."""
        stored = self.corpus(corpus)
        return Scope(stored, language_in(stored, language), filter, unit)


def language_in(corpus: StoredCorpus, name: str | None) -> str:
    return (
        find_language(name, corpus.languages, f"the corpus “{corpus.name}”") if name else next(iter(corpus.languages))
    )


def cache_key(corpus: StoredCorpus) -> Hashable:
    """What the key of anything made from the corpus's rows starts with. What ignores them starts with its id.

    What belongs to no corpus starts with None.
    """
    return corpus.id, corpus.revision


def checked_name(name: str, of: str) -> str:
    cleaned = matching_form(name)
    if not cleaned or len(cleaned) > MAX_NAME or any(unicodedata.category(c) in ("Cc", "Cs") for c in cleaned):
        raise InputError(f"The name of {of} needs 1 to {MAX_NAME} characters, none of them a control character.")
    return cleaned
