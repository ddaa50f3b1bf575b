"""Markdown views of a review. The one place where text is escaped."""
