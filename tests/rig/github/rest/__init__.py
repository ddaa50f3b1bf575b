"""The REST endpoints. Importing a module registers its routes."""

from . import accounts, code, comments, pulls, statuses
from .routing import ROUTES, find, serve

__all__ = ["ROUTES", "accounts", "code", "comments", "find", "pulls", "serve", "statuses"]
