"""The write-once files from which all state is derived."""
