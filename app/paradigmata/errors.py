"""The errors that Paradigmata raises on purpose. Each message is written for the user."""


class ParadigmataError(Exception):
    """The root of them all."""


class InputError(ParadigmataError, ValueError):
    """A sentence, pattern, option or file cannot be used as given."""


class LimitError(InputError):
    """The input is past one of the stated limits."""


class NotFoundError(ParadigmataError, LookupError):
    """No corpus, language or saved thing has that name."""


class StorageError(ParadigmataError):
    """The database cannot be reached, or is busy. Trying again may work."""


class DownloadError(ParadigmataError):
    """Another site cannot be reached, or did not send all that was asked for."""


class SetupError(InputError):
    """An optional extra is not installed, or not set up."""
