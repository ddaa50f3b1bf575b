"""What tokens cost, from the price list that ships inside genai-prices."""

from contextlib import suppress

from specpanel.model.sdk import finish_install
from specpanel.review.spend import Spend

# Each knows its own spelling of model ids. With None, the id decides.
PRICE_LISTS = ("anthropic", "aws", "google", None)


def cost(
    model: str, *, input: int = 0, cache_write: int = 0, cache_read: int = 0, output: int = 0
) -> float | None:
    """USD for one call, or None if the model has no known price. `input` leaves out cached tokens."""
    finish_install()
    from genai_prices import Usage, calc_price

    usage = Usage(
        input_tokens=input + cache_write + cache_read,
        cache_write_tokens=cache_write,
        cache_read_tokens=cache_read,
        output_tokens=output,
    )
    for provider in PRICE_LISTS:
        with suppress(LookupError):
            return float(calc_price(usage, model, provider_id=provider).total_price)
    return None


def bill(model: str, *, input: int = 0, cache_write: int = 0, cache_read: int = 0, output: int = 0) -> Spend:
    usd = cost(model, input=input, cache_write=cache_write, cache_read=cache_read, output=output)
    return Spend(
        calls=1,
        usd=usd or 0,
        input_tokens=input,
        cache_write_tokens=cache_write,
        cache_read_tokens=cache_read,
        output_tokens=output,
        unpriced_tokens=input + cache_write + cache_read + output if usd is None else 0,
    )
