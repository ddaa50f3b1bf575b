"""Asking a model: typed replies, retries, the prompt cache and the budget."""
