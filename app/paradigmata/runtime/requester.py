"""Whose request is being answered, so that no one user takes every place."""

from contextvars import ContextVar

requester = ContextVar("requester", default="")
