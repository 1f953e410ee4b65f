"""Where the templates, static files, migrations and starter corpora are."""

from pathlib import Path


def resource(folder: str) -> Path:
    """A wheel holds these folders inside the package; a checkout holds them at its root."""
    package = Path(__file__).parent
    return package / folder if (package / folder).is_dir() else package.parent.parent / folder
