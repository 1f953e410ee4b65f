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
    """The database cannot be reached, is busy or has no room. Trying again may work."""


class DownloadError(ParadigmataError):
    """Another site cannot be reached, or did not send all that was asked for."""


class SetupError(InputError):
    """An optional extra is not installed, or not set up."""


class ForbiddenError(ParadigmataError):
    """The account may not do that."""


class BusyError(ParadigmataError):
    """Too much work is waiting already. Trying again may work."""
