"""The corpora that a new data folder begins with."""

from paradigmata.resources import resource
from paradigmata.runtime.settings import Settings
from paradigmata.store import milestones
from paradigmata.store.corpora import StoredCorpus
from paradigmata.workspace.workspace import Workspace
lazy from paradigmata.formats.sheets import Source
lazy from paradigmata.workspace.corpora.importing import add_files
lazy from paradigmata.workspace.tables.seeds import OFFERED, atlas_seeds, rich_seeds

FILES = {"travel": "travel.tsv", "conjugation": "conjugation.fr.txt", "verbs": "verbs.es.tsv"}
CREDIT = "Model-written for Paradigmata, and not checked by native speakers."
EXAMPLES = [
    ("travel", "en", "I like Japanese food."),
    ("travel", "en", "Where is the station?"),
    ("travel", "fr", "J'ai perdu mon passeport."),
    ("travel", "ja", "日本料理が好きです。"),
    ("conjugation", "fr", "chanter"),
]


def open_workspace(settings: Settings | None = None) -> Workspace:
    """Starter corpora are added once, so those that a user removes stay away. None joins a user's own corpus."""
    workspace = Workspace(settings)
    with workspace.database.reading() as connection:
        is_new = not milestones.has_reached(connection, "starter corpora")
    if is_new:
        taken = {corpus.name for corpus in workspace.corpora()}
        for name, file in FILES.items():
            if name not in taken:
                add_files(workspace, name, [Source(file, resource("corpora") / file)], credit=CREDIT)
        with workspace.database.writing() as connection:
            milestones.reach(connection, "starter corpora")
    return workspace


def first_seed(workspace: Workspace, corpus: StoredCorpus, language: str) -> tuple[str, str, str] | None:
    """One whose table can open the start page: the corpus's own if it has one, and else a starter's."""
    scope = workspace.scope(corpus.name, language)
    offered = examples(workspace, corpus, language)
    own = [example for example in offered if example[:2] == (corpus.name, scope.language)]
    own = own or [(corpus.name, scope.language, seed) for seed in rich_seeds(workspace, scope)]
    return next(iter(own + offered), None)


def examples(workspace: Workspace, corpus: StoredCorpus | None, language: str) -> list[tuple[str, str, str]]:
    """Seeds for the start page, each with its corpus and language: from the corpus's atlas, or else the starters'."""
    if corpus:
        scope = workspace.scope(corpus.name, language)
        if seeds := atlas_seeds(workspace, scope)[OFFERED : 2 * OFFERED]:  # the form offers the first few
            return [(corpus.name, scope.language, seed) for seed in seeds]
    starters = {each.name for each in workspace.corpora() if each.credit == CREDIT}
    return [example for example in EXAMPLES if example[0] in starters]
