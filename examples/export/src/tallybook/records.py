"""Reading records from the sharded store."""

import heapq
from dataclasses import dataclass
from datetime import date
from decimal import Decimal


@dataclass(frozen=True)
class Record:
    id: str
    booked_on: date
    description: str
    category: str
    amount: Decimal
    currency: str


def count(shards, account_id, start, end):
    return sum(shard.count(account_id, start, end) for shard in shards)


def scan(shards, account_id, start, end):
    """Yield the account's records in the range, oldest first."""
    streams = [shard.scan(account_id, start, end) for shard in shards]
    return heapq.merge(*streams, key=lambda record: (record.booked_on, record.id))
