"""A panel of models that improves a spec in the pull request where it is written."""

__version__ = "0.1.0"
