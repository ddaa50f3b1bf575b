"""Sizes as people type them."""

import re

UNITS = {"": 1, "B": 1, "KB": 10**3, "MB": 10**6, "GB": 10**9}


def parse_size(text):
    match = re.fullmatch(r"(\d+)\s*([KMG]?B)?", text.strip().upper())
    if not match:
        raise ValueError(f"not a size: {text}")
    return int(match[1]) * UNITS[match[2] or ""]
