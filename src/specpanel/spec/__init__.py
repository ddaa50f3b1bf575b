"""A Markdown spec as text and sections. Pure."""
