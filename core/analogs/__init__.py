"""Fuzzy analogs (WIND-1)."""
