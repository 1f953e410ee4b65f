"""The words of a corpus as a corpus of their own, whose reference is the sentences that they came from."""

from paradigmata.analogy.text import matching_form
from paradigmata.errors import InputError
from paradigmata.formats.options import ReadOptions
from paradigmata.formats.planning import plans_for
from paradigmata.formats.sheets import Line, Sheet
from paradigmata.progress import silent
from paradigmata.store import corpora
from paradigmata.store.corpora import StoredCorpus
from paradigmata.workspace.corpora.importing import add_plans
from paradigmata.workspace.review.subcorpora import subcorpus
from paradigmata.workspace.workspace import MAX_NAME, Scope, Workspace


def store_words(workspace: Workspace, scope: Scope) -> StoredCorpus:
    """Asked for again, it adds the words that have come since."""
    source, words = scope.corpus, subcorpus(workspace, scope).words().sentences
    if not words:
        raise InputError(f"“{source.name}” has no words in {scope.language}.")
    ending = f" ({scope.language} words)" if len(source.languages) > 1 else " (words)"
    name = matching_form(source.name[: MAX_NAME - len(ending)] + ending)
    if any(each.name == name and each.reference_id != source.id for each in workspace.corpora()):
        raise InputError(f"Another corpus is named “{name}” already. Rename that one first.")
    lines = [Line(number, [word]) for number, word in enumerate(words, 1)]
    plans = plans_for([Sheet(name, "words", lambda: iter(lines), roles={0: scope.language})], ReadOptions())
    stored = add_plans(workspace, name, plans, credit=source.credit, progress=silent).corpus
    with workspace.database.writing() as connection:
        corpora.set_reference(connection, stored, source)
    return stored
