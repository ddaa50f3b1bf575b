"""Codes that open doors."""

import secrets

PICKUP_DIGITS = 6


def new_code(in_use, digits=PICKUP_DIGITS):
    while True:
        code = "".join(secrets.choice("0123456789") for _ in range(digits))
        if code not in in_use:
            return code


def redeem(store, locker_id, code):
    entry = store.pop((locker_id, code), None)
    return entry.door if entry else None
