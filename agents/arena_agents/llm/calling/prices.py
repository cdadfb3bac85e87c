"""What a call costs in US dollars: by the user's prices, or else by the provider's list."""

from genai_prices import calc_price
from pydantic_ai.usage import RequestUsage

from arena_agents.llm.calling.endpoint import Endpoint
from arena_agents.llm.calling.settings import Settings


def cost_of(usage: RequestUsage, endpoint: Endpoint, settings: Settings) -> float | None:
    """`None` if the price is not known. A list price says nothing of what another address charges."""
    if settings.input_price is not None and settings.output_price is not None:
        return (usage.input_tokens * settings.input_price + usage.output_tokens * settings.output_price) / 1e6
    if not endpoint.is_official:
        return None
    try:
        return float(calc_price(usage, endpoint.model, provider_id=endpoint.provider).total_price)
    except LookupError:
        return None
