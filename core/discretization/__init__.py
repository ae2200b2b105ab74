"""Rough-set discretization (RSFD) of any labelled table."""
