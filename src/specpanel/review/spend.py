"""What model calls cost, and which of them gave nothing."""

from specpanel.frozen import Frozen


class Spend(Frozen):
    calls: int = 0
    usd: float = 0
    input_tokens: int = 0  # neither read from the cache nor written to it
    cache_write_tokens: int = 0
    cache_read_tokens: int = 0
    output_tokens: int = 0
    unpriced_tokens: int = 0  # of all four kinds, on models with no known price

    def __add__(self, other: "Spend") -> "Spend":
        # Rounded, so that the order in which calls end cannot show in the total.
        return Spend(**{name: round(amount + getattr(other, name), 12) for name, amount in self})


class Gap(Frozen):
    """A seat that gave no usable reply."""

    seat: str
    reason: str
