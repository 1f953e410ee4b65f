"""The data folder, with its database, its memory cache and its jobs."""

import unicodedata
from collections.abc import Hashable
from typing import NamedTuple

from sqlalchemy import URL

from paradigmata.analogy.text import Unit, matching_form
from paradigmata.errors import ForbiddenError, InputError, NotFoundError, StorageError
from paradigmata.formats.languages import find_language
from paradigmata.runtime.jobs import Jobs
from paradigmata.runtime.memory_cache import MemoryCache
from paradigmata.runtime.settings import Settings, read_settings
from paradigmata.store import corpora
from paradigmata.store.corpora import StoredCorpus
from paradigmata.store.database import Database

MAX_NAME = 100


class Scope(NamedTuple):
    """Which sentences of a stored corpus are meant, and what a symbol is."""

    corpus: StoredCorpus
    language: str
    filter: str = ""
    unit: Unit = "character"


class User(NamedTuple):
    """Who is asking. With no login, everyone is an administrator, under a name of their own choosing."""

    name: str = "anonymous"
    is_admin: bool = True
    has_account: bool = False

    def require_admin(self, to: str) -> None:
        if not self.is_admin:
            raise ForbiddenError(f"Only an administrator may {to}.")


ANONYMOUS = User()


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
        self.cache = MemoryCache(self.settings.cache_mb << 20)
        self.jobs = Jobs(self.home / "jobs")

    def __reduce__(self) -> tuple[type[Workspace], tuple[Settings]]:
        """Another process opens it anew."""
        return Workspace, (self.settings,)

    def corpora(self) -> list[StoredCorpus]:
        with self.database.reading() as connection:
            found = corpora.all_corpora(connection)
        # Another process may have changed a corpus, so this is checked on every use.
        current = {None, *(corpus.identity for corpus in found), *map(cache_key, found)}
        self.cache.drop(lambda key: key[0] not in current)
        return found

    def corpus(self, name: str, identity: str = "") -> StoredCorpus:
        """The corpus with that identity, whatever it is called by now; or else the one with that name."""
        found = self.corpora()
        matches = [corpus for corpus in found if corpus.identity == identity]
        matches += [corpus for corpus in found if corpus.name == matching_form(name)]
        if matches:
            return matches[0]
        known = f"The corpora are: {', '.join(corpus.name for corpus in found)}." if found else "Add one first."
        raise NotFoundError(f"There is no corpus named “{name[:MAX_NAME]}”. {known}")

    def corpus_as_shown(self, identity: str) -> StoredCorpus:
        """For a form that names verdicts by their numbers, which mean something else once a backup is restored."""
        for corpus in self.corpora():
            if corpus.identity == identity:
                return corpus
        raise NotFoundError("The corpus has been deleted or restored since that page was shown. Look at it again.")

    def chosen_corpus(self, name: str) -> StoredCorpus | None:
        """The one named or, with no name, the newest of those with most rows."""
        if name:
            return self.corpus(name)
        return max(self.corpora(), key=lambda corpus: (corpus.size, corpus.id), default=None)

    def scope(self, corpus: str, language: str | None = None, filter: str = "", unit: Unit = "character") -> Scope:
        stored = self.corpus(corpus)
        return Scope(stored, language_in(stored, language), filter, unit)


def language_in(corpus: StoredCorpus, name: str | None) -> str:
    """The corpus's tag for the language. With none given, its first."""
    if not name:
        return next(iter(corpus.languages))
    return find_language(name, corpus.languages, f"the corpus “{corpus.name}”")


def cache_key(corpus: StoredCorpus) -> Hashable:
    """What the key of anything made from the corpus's rows starts with.

    What outlasts an import starts with the corpus's identity, and what belongs to no corpus with None.
    """
    return corpus.identity, corpus.revision


def checked_name(name: str, of: str) -> str:
    cleaned = matching_form(name)
    has_controls = any(unicodedata.category(character) in ("Cc", "Cs") for character in cleaned)
    if not cleaned or len(cleaned) > MAX_NAME or has_controls:
        raise InputError(f"The name of {of} needs 1 to {MAX_NAME} characters, none of them a control character.")
    return cleaned
