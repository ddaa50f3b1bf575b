"""Holds the fake GitHub, and the requests sent to it, to GitHub's own schemas."""

from .validator import validate, validate_event

__all__ = ["validate", "validate_event"]
