"""The corpora that a new data folder begins with."""

from paradigmata.resources import resource
from paradigmata.store import milestones
from paradigmata.workspace.settings import Settings
from paradigmata.workspace.workspace import Workspace
lazy from paradigmata.formats.sheets import Source
lazy from paradigmata.workspace.importing import add_files

FILES = {"travel": "travel.tsv", "conjugation": "conjugation.fr.txt"}
CREDIT = "Model-written for Paradigmata, and not checked by native speakers."
EXAMPLES = [
    ("travel", "en", "I like Japanese food."),
    ("travel", "en", "Where is the station?"),
    ("travel", "fr", "J'ai perdu mon passeport."),
    ("travel", "ja", "日本料理が好きです。"),
    ("conjugation", "fr", "chanter"),
]


def open_workspace(settings: Settings | None = None) -> Workspace:
    """Starter corpora are added once, so those that a user removes stay away."""
    workspace = Workspace(settings)
    with workspace.database.reading() as connection:
        is_new = not milestones.has_reached(connection, "starter corpora")
    if is_new:
        # Slow to import, and needed once.
        for name, file in FILES.items():
            add_files(workspace, name, [Source(file, resource("corpora") / file)], credit=CREDIT)
        with workspace.database.writing() as connection:
            milestones.reach(connection, "starter corpora")
    return workspace
