"""Ceiling and visibility forecasts from fuzzy analogs (WIND-1)."""
