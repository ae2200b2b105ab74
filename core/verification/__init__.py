"""Scores, hold-out groups and intervals for any yes/no forecast."""
