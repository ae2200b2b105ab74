"""D-basis rules and relevance for any table of 0 and 1."""


def warm_up() -> None:
    """Compile the kernels, or load them from disk."""
    import numpy as np

    from core.rules.mining import find_rules

    find_rules(np.eye(2, dtype=bool), np.array([True, False]), 1)
