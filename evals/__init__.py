"""Measures the panel and two one-call baselines on specs with planted defects."""
