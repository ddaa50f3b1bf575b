"""Token counts without a tokenizer, which only the service has."""

import math
import string

from specpanel.config.settings import BYTES_PER_TOKEN

WORDY = (string.ascii_letters + " ").encode()


def likely_tokens(text: str) -> int:
    return math.ceil(len(text.encode()) / BYTES_PER_TOKEN)


def most_tokens(text: str) -> int:
    """A high count. Digits, punctuation and other scripts can take a token for every byte."""
    data = text.encode()
    dense = len(data.translate(None, WORDY))
    return dense + math.ceil((len(data) - dense) / 2.5)
