"""The repository's settings over the organisation's."""

from specpanel.config.settings import CONFIG_PATH, Config

DEFAULTS_NAME = "the organisation's defaults"


def load_config(data: bytes | None, name: str = CONFIG_PATH, defaults: str = "") -> Config:
    """Mappings merge key by key; lists and values replace. Raises one BadInput that lists every mistake."""
    if not data and not defaults.strip():
        return Config()
    # Imported here so that a repository with no settings never pays for yaml.
    from specpanel.config.checks import checked
    from specpanel.config.reader import Reader

    reader = Reader()
    reader.read(defaults.encode(errors="surrogateescape"), DEFAULTS_NAME)
    reader.read(data or b"", name)
    return checked(reader)
