"""The one layer that caches: whole answers for a station and a set of parameters."""
